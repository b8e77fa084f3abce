"""The milestones, from the easiest. `storage/history/achievements` finds them in the history."""

from enum import Enum, auto
from typing import NamedTuple

from qtmines.core.rules import Grade, Level


class Feat(Enum):
    """All but the first need a ranked win: no help, on a board that was not seen before."""

    FIRST_WIN = auto()
    UNAIDED = auto()
    LEVEL = auto()
    GRADE = auto()  # A no-guess board of this grade or a harder one.
    TIME = auto()
    CHAIN = auto()
    NO_FLAGS = auto()  # On Intermediate or Expert.


class Milestone(NamedTuple):
    feat: Feat
    level: Level | None = None  # Asked for by LEVEL and TIME; for the others, where to try.
    grade: Grade | None = None
    seconds: int = 0  # The time to beat.


FIRST_WIN = Milestone(Feat.FIRST_WIN, Level.BEGINNER, Grade.EASY)
CHAIN = Milestone(Feat.CHAIN, Level.INTERMEDIATE, Grade.HARD)
MILESTONES = (
    FIRST_WIN,
    Milestone(Feat.UNAIDED, Level.BEGINNER, Grade.EASY),
    Milestone(Feat.LEVEL, Level.BEGINNER),
    Milestone(Feat.GRADE, Level.BEGINNER, Grade.EASY),
    Milestone(Feat.TIME, Level.BEGINNER, seconds=60),
    Milestone(Feat.GRADE, Level.BEGINNER, Grade.MEDIUM),
    Milestone(Feat.LEVEL, Level.INTERMEDIATE),
    Milestone(Feat.TIME, Level.BEGINNER, seconds=30),
    Milestone(Feat.TIME, Level.INTERMEDIATE, seconds=180),
    Milestone(Feat.NO_FLAGS, Level.INTERMEDIATE),
    Milestone(Feat.LEVEL, Level.EXPERT),
    CHAIN,
    Milestone(Feat.GRADE, Level.INTERMEDIATE, Grade.HARD),
    Milestone(Feat.TIME, Level.INTERMEDIATE, seconds=90),
    Milestone(Feat.TIME, Level.EXPERT, seconds=300),
    Milestone(Feat.TIME, Level.BEGINNER, seconds=10),
    Milestone(Feat.GRADE, Level.EXPERT, Grade.FIENDISH),
    Milestone(Feat.TIME, Level.INTERMEDIATE, seconds=45),
    Milestone(Feat.TIME, Level.EXPERT, seconds=120),
    Milestone(Feat.TIME, Level.EXPERT, seconds=60),
)

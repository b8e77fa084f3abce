"""What a player chooses before a game: size, mines and how the board behaves."""

from dataclasses import dataclass
from enum import StrEnum

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.core.grid import Grid

MAX_SIDE = 200


class Level(StrEnum):
    BEGINNER = "beginner"
    INTERMEDIATE = "intermediate"
    EXPERT = "expert"


LEVELS = {
    Level.BEGINNER: (9, 9, 10),
    Level.INTERMEDIATE: (16, 16, 40),
    Level.EXPERT: (30, 16, 99),
}
"""Width, height and mines of each level."""


class Mode(StrEnum):
    CLASSIC = "classic"
    NO_GUESS = "no-guess"
    FAIR = "fair"


class FirstClick(StrEnum):
    OPENING = "opening"
    SAFE = "safe"


class Grade(StrEnum):
    """The hardest reasoning that a no-guess board needs."""

    EASY = "easy"  # one number
    MEDIUM = "medium"  # two numbers
    HARD = "hard"  # longer chains or the mine count
    FIENDISH = "fiendish"  # chains, several times over; reported only when it was asked for


def most_mines(width: int, height: int) -> int:
    return width * height - 1


def check_size(width: int, height: int, mines: int) -> None:
    """Refuse a board that cannot be played, naming the allowed range."""
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        message = _("Each side must be 1 to {most} cells; {width}x{height} is outside that.")
        raise UserError(message.format(most=MAX_SIDE, width=width, height=height))
    most = most_mines(width, height)
    if most < 1:
        raise UserError(_("A board needs at least two cells: one mine and one safe cell."))
    if not 1 <= mines <= most:
        message = _("A {width}x{height} board takes 1 to {most} mines, not {mines}.")
        raise UserError(message.format(width=width, height=height, most=most, mines=mines))


@dataclass(frozen=True, slots=True)
class Rules:
    width: int = LEVELS[Level.BEGINNER][0]
    height: int = LEVELS[Level.BEGINNER][1]
    mines: int = LEVELS[Level.BEGINNER][2]
    mode: Mode = Mode.CLASSIC
    first_click: FirstClick = FirstClick.OPENING
    grade: Grade | None = None  # Asked of a no-guess board; None takes any.
    question_marks: bool = False
    click_chord: bool = True

    def __post_init__(self) -> None:
        check_size(self.width, self.height, self.mines)

    @property
    def grid(self) -> Grid:
        return Grid(self.width, self.height)

    @property
    def shape(self) -> tuple[int, int, int]:
        return self.width, self.height, self.mines

    @property
    def level(self) -> Level | None:
        """The level of this size, or None for a custom one."""
        return next((level for level, shape in LEVELS.items() if shape == self.shape), None)

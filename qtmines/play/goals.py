"""Which milestone to aim for, and when to suggest a larger board."""

from collections.abc import Collection
from dataclasses import replace

from qtmines.core.lesson import Lesson, Topic
from qtmines.core.milestones import MILESTONES, Feat, Milestone
from qtmines.core.record import Record
from qtmines.core.rules import LEVELS, Level, Mode, Rules
from qtmines.storage.history import achievements
from qtmines.storage.history.entry import Selection
from qtmines.storage.history.store import History

WINS_BEFORE_STEP = 3
_OUTGROWN = 6  # Places below the hardest milestone reached.
_STEPS = {Level.BEGINNER: Level.INTERMEDIATE, Level.INTERMEDIATE: Level.EXPERT}


def next_goal(reached: Collection[Milestone]) -> Milestone | None:
    """Return the easiest that is left. Those far below the player's best come last."""
    # A lucky board can be behind any time on Beginner.
    telling = (each for each in reached if each.level is not Level.BEGINNER)
    hardest = max(map(MILESTONES.index, telling), default=0)
    first = max(hardest - _OUTGROWN, 0)
    ordered = MILESTONES[first:] + MILESTONES[:first]
    left = (each for each in ordered if each not in reached)
    return min(left, key=lambda goal: _is_slower(goal, reached), default=None)


def _is_slower(goal: Milestone, reached: Collection[Milestone]) -> bool:
    """Tell whether this is a time to beat, and a harder one on Expert is beaten already."""
    harder = MILESTONES[MILESTONES.index(goal) :]
    return goal.feat is Feat.TIME and any(
        each.feat is Feat.TIME and each.level is Level.EXPERT and each in reached for each in harder
    )


def is_behind(lesson: Lesson, reached: Collection[Milestone]) -> bool:
    """Whoever has won a larger board unaided can read one number, whatever slips they make."""
    larger = (Milestone(Feat.LEVEL, level) for level in _STEPS.values())
    return lesson in Topic.ONE_NUMBER.lessons and any(each in reached for each in larger)


def rules_for(goal: Milestone, rules: Rules) -> Rules:
    """Return the player's rules, changed as little as it takes to try for a goal."""
    width, height, mines = LEVELS[goal.level] if goal.level else rules.shape
    rules = replace(rules, width=width, height=height, mines=mines)
    if goal.grade:
        return replace(rules, mode=Mode.NO_GUESS, grade=goal.grade)
    return replace(rules, grade=None) if goal.feat is Feat.TIME else rules


def step_up(history: History, record: Record) -> Level | None:
    """Return the level to suggest after this win: once, if it is neither played nor outgrown."""
    level = record.rules.level
    if level not in _STEPS or history.count(Selection(LEVELS[_STEPS[level]])):
        return None
    is_due = history.database.read(
        lambda db: achievements.is_nth_win(db, record.key, level, WINS_BEFORE_STEP)
    )
    if not is_due or Milestone(Feat.LEVEL, Level.EXPERT) in history.database.read(
        achievements.reached
    ):
        return None
    return _STEPS[level]

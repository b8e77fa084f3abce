"""The milestones in words."""

from qtmines.base.i18n import _, ngettext
from qtmines.core.milestones import MILESTONES, Feat, Milestone
from qtmines.core.rules import Grade, Level
from qtmines.wording import terms


def title(milestone: Milestone) -> str:
    match milestone:
        case Milestone(Feat.LEVEL, Level() as level):
            return _("{level} cleared").format(level=terms.level_name(level))
        case Milestone(Feat.TIME, Level() as level, seconds=seconds):
            text = _("{level} under {seconds} s")
            return text.format(level=terms.level_name(level), seconds=seconds)
        case Milestone(Feat.GRADE, grade=Grade() as grade):
            return _("Pure logic ({grade})").format(grade=terms.grade_name(grade))
    return {
        Feat.FIRST_WIN: _("First win"),
        Feat.UNAIDED: _("All by yourself"),
        Feat.CHAIN: _("A chain, unaided"),
        Feat.NO_FLAGS: _("No flags needed"),
    }[milestone.feat]


def task(milestone: Milestone) -> str:
    """Say what it takes."""
    match milestone:
        case Milestone(Feat.LEVEL, Level() as level):
            return _("Win on {level} without help.").format(level=terms.level_name(level))
        case Milestone(Feat.TIME, Level() as level, seconds=seconds):
            text = _("Win on {level} in under {seconds} seconds, without help or a pause.")
            return text.format(level=terms.level_name(level), seconds=seconds)
        case Milestone(Feat.GRADE, grade=Grade() as grade):
            text = _("Clear a no-guess board of the grade {grade} without help.")
            return text.format(grade=terms.grade_name(grade))
    return {
        Feat.FIRST_WIN: _("Open every safe cell of any board."),
        Feat.UNAIDED: _("Win with no hint, no odds and no undo."),
        Feat.CHAIN: _("Win without help, past a step that takes three or more numbers together."),
        Feat.NO_FLAGS: _("Win on Intermediate or Expert without help or a single flag."),
    }[milestone.feat]


def count(reached: int) -> str:
    return _("{count} of {total}").format(count=reached, total=len(MILESTONES))


def news(reached: int) -> str:
    text = ngettext("A new milestone!", "{count} new milestones!", reached)
    return text.format(count=reached)


def more(unlisted: int) -> str:
    return ngettext("and {count} more", "and {count} more", unlisted).format(count=unlisted)


def step_up(level: Level) -> str:
    return _("Ready for {level}?").format(level=terms.level_name(level))

"""The course's short lines. The start panel shows them, so this must not import the solver."""

from qtmines.core.i18n import _, ngettext
from qtmines.core.lesson import Lesson


def title(lesson: Lesson) -> str:
    return {
        Lesson.NUMBERS: _("What a number means"),
        Lesson.SAFE_CELLS: _("Finding safe cells"),
        Lesson.ONE_ONE: _("The 1-1 pattern"),
        Lesson.ONE_TWO: _("The 1-2 pattern"),
        Lesson.ONE_TWO_ONE: _("The 1-2-1 pattern"),
        Lesson.ONE_TWO_TWO_ONE: _("The 1-2-2-1 pattern"),
        Lesson.REDUCTION: _("Reducing numbers"),
        Lesson.COUNTING: _("Counting mines"),
    }[lesson]


def next_lesson(lesson: Lesson) -> str:
    return _("Next lesson: {title}").format(title=title(lesson))


def drills_waiting(count: int) -> str:
    text = ngettext("{count} drill is waiting", "{count} drills are waiting", count)
    return text.format(count=count)

"""The course's short lines. The start panel shows them, so this must not import the solver."""

from qtmines.base.i18n import _, ngettext
from qtmines.core.lesson import Lesson, Topic


def title(lesson: Lesson) -> str:
    return {
        Lesson.NUMBERS: _("What a number means"),
        Lesson.SAFE_CELLS: _("Finding safe cells"),
        Lesson.ONE_ONE: _("The 1-1 pattern"),
        Lesson.ONE_TWO: _("The 1-2 pattern"),
        Lesson.ONE_TWO_ONE: _("The 1-2-1 pattern"),
        Lesson.ONE_TWO_TWO_ONE: _("The 1-2-2-1 pattern"),
        Lesson.REDUCTION: _("Reducing numbers"),
        Lesson.THREE_NUMBERS: _("Three numbers together"),
        Lesson.CHAINS: _("Following a chain"),
        Lesson.CASES: _("Trying both cases"),
        Lesson.COUNTING: _("Counting mines"),
        Lesson.REGIONS: _("Counting region by region"),
        Lesson.SAFEST_GUESS: _("The safest guess"),
        Lesson.FIFTY_FIFTY: _("A true 50/50"),
    }[lesson]


def topic_name(topic: Topic) -> str:
    return {
        Topic.ONE_NUMBER: _("One number"),
        Topic.TWO_NUMBERS: _("Two numbers"),
        Topic.CHAINS: _("Chains and cases"),
        Topic.COUNTING: _("The mine count"),
        Topic.GUESSING: _("Guessing well"),
    }[topic]


def mastered(count: int) -> str:
    return _("Lessons mastered: {count} of {all}").format(count=count, all=len(Lesson))


def losses(count: int) -> str:
    return ngettext("{count} loss", "{count} losses", count).format(count=count)


def what_losses_say(topic: Topic | None, count: int) -> str:
    """Say why `topic` is worth practising: `count` recent losses turned on it."""
    if topic is None:
        return _("Once you have lost a few games, this page shows what they had in common.")
    text = {
        Topic.ONE_NUMBER: _("One number could have prevented {count} of your recent losses."),
        Topic.TWO_NUMBERS: _("Two numbers could have prevented {count} of your recent losses."),
        Topic.CHAINS: _("A chain of numbers could have prevented {count} of your recent losses."),
        Topic.COUNTING: _("Counting the mines could have prevented {count} of your recent losses."),
        Topic.GUESSING: _("Your recent losses were all forced guesses."),
    }[topic]
    return text.format(count=count)


def next_lesson(lesson: Lesson) -> str:
    return _("Next lesson: {title}").format(title=title(lesson))


def drills_waiting(count: int) -> str:
    text = ngettext("{count} drill is waiting", "{count} drills are waiting", count)
    return text.format(count=count)

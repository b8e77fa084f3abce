"""The course's short lines. The start panel shows them, so this must not import the solver."""

from qtmines.base.i18n import _, ngettext
from qtmines.core.lesson import Lesson, Topic
from qtmines.core.rating import Rung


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


def what_losses_say(topic: Topic, count: int) -> str:
    """Say why `topic` is worth practising: `count` recent losses turned on it."""
    text = {
        Topic.ONE_NUMBER: _("One number could have prevented {count} of your recent losses."),
        Topic.TWO_NUMBERS: _("Two numbers could have prevented {count} of your recent losses."),
        Topic.CHAINS: _("A chain of numbers could have prevented {count} of your recent losses."),
        Topic.COUNTING: _("Counting the mines could have prevented {count} of your recent losses."),
        Topic.GUESSING: _("Forced guesses caused {count} of your recent losses."),
    }[topic]
    return text.format(count=count)


def next_lesson(lesson: Lesson) -> str:
    return _("Next lesson: {title}").format(title=title(lesson))


def lesson_link(lesson: Lesson) -> str:
    return _("Lesson: {title}").format(title=title(lesson))


def mistakes_due(count: int) -> str:
    text = ngettext("{count} mistake to try again", "{count} mistakes to try again", count)
    return text.format(count=count)


def rung_name(rung: Rung) -> str:
    return {
        Rung.ONE_NUMBER: _("One number"),
        Rung.MINE_FIRST: _("Find the mine first"),
        Rung.SEVERAL_MINES: _("Several mines first"),
        Rung.TWO_NUMBERS: _("Two numbers"),
        Rung.HIDDEN_PATTERNS: _("Hidden patterns"),
        Rung.TWO_PATTERNS: _("Pattern after pattern"),
        Rung.THREE_NUMBERS: _("Three numbers"),
        Rung.COUNTING: _("The mine count"),
        Rung.CHAINS: _("Chains and cases"),
        Rung.LONG_PROOFS: _("Long proofs"),
    }[rung]


def rung_line(rung: Rung) -> str:
    return _("Rung {number}: {name}").format(number=int(rung), name=rung_name(rung))

"""The ladder, the rush, returning mistakes and the page of progress, in words."""

from statistics import mean

from qtmines.base.i18n import _, ngettext
from qtmines.core.rating import Rung
from qtmines.wording.terms import decimal


def rung_advice(rung: Rung) -> str:
    """Say what to look for, without saying where."""
    return {
        Rung.ONE_NUMBER: _("Look for a number that already touches all its mines."),
        Rung.MINE_FIRST: _("One number gives a mine away. That mine satisfies another number."),
        Rung.SEVERAL_MINES: _("Find the certain mines, and then a number that they satisfy."),
        Rung.TWO_NUMBERS: _("No number is enough alone. Compare two that stand side by side."),
        Rung.HIDDEN_PATTERNS: _("Take the certain mines off the numbers, and then compare two."),
        Rung.TWO_PATTERNS: _("One pair of numbers gives a mine, and with it another pair helps."),
        Rung.THREE_NUMBERS: _("No pair is enough. Look for two numbers that work on a third."),
        Rung.COUNTING: _("The numbers alone are not enough. Use the count of mines left too."),
        Rung.CHAINS: _("Suppose that a cell is a mine, or try two cases, and see what follows."),
        Rung.LONG_PROOFS: _("No three numbers are enough. Take your time."),
    }[rung]


def rating(points: int) -> str:
    return _("Rating {points}").format(points=points)


def change(points: int) -> str:
    return f"{points:+}".replace("-", "−")


def to_next_rung(points: int) -> str:
    rung = Rung.at(points)
    if rung == len(Rung):
        return _("The top rung")
    text = _("{points} to rung {number}")
    return text.format(points=Rung(rung + 1).floor - points, number=rung + 1)


def comes_back(days: int) -> str:
    if days == 1:
        return _("It comes back tomorrow, turned or mirrored.")
    text = ngettext(
        "It comes back in {count} day, turned or mirrored.",
        "It comes back in {count} days, turned or mirrored.",
        days,
    )
    return text.format(count=days)


def hints_per_game(counts: list[int], games: int) -> str:
    """Compare the mean of the last so many games with that of the first."""
    if not counts:
        return _("You have taken no hints in your recent games.")
    if not games:
        return _("Hints in your last game: {count}.").format(count=counts[-1])
    text = _("Lately {now} a game, at first {before}.")
    return text.format(
        now=decimal(mean(counts[-games:]), 1), before=decimal(mean(counts[:games]), 1)
    )


def games_ago(count: int) -> str:
    return ngettext("{count} game ago", "{count} games ago", count).format(count=count)


def wins(games: int, won: int, with_help: int) -> str:
    text = _("Recent games: {games}. Won: {won}, of which {helped} with help.")
    return text.format(games=games, won=won, helped=with_help)

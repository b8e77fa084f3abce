"""A finished game as a row of a table, for the window and the terminal alike."""

from typing import Protocol

from qtmines.base.i18n import _, pgettext
from qtmines.core.game import Status
from qtmines.core.metrics import Measure
from qtmines.core.rules import FirstClick, Grade, Mode
from qtmines.core.verdict import Verdict
from qtmines.wording import terms
from qtmines.wording.figures import NOTHING as NOTHING
from qtmines.wording.figures import Counts, solved, stored_rows
from qtmines.wording.review import verdict_name

FIGURES = range(4, 10)
"""The columns that hold numbers, and so line up on the right."""


class FinishedGame(Counts, Protocol):
    """What is needed of the history's entries, which this layer may not import."""

    @property
    def played_at(self) -> int: ...
    @property
    def shape(self) -> tuple[int, int, int]: ...
    @property
    def mode(self) -> Mode: ...
    @property
    def status(self) -> Status: ...
    @property
    def verdict(self) -> Verdict | None: ...
    @property
    def time_ms(self) -> int: ...
    @property
    def bbbv(self) -> int: ...
    @property
    def solved_bbbv(self) -> int: ...
    @property
    def bbbv_per_second(self) -> float | None: ...
    @property
    def efficiency(self) -> float | None: ...
    @property
    def clicks(self) -> int: ...
    @property
    def grade(self) -> Grade | None: ...
    @property
    def own(self) -> bool: ...
    @property
    def daily(self) -> str: ...
    @property
    def paused(self) -> bool: ...
    @property
    def assisted(self) -> bool: ...
    @property
    def seen(self) -> bool: ...
    @property
    def imported(self) -> bool: ...
    @property
    def player(self) -> str: ...


def headings() -> list[str]:
    return [
        _("Date"),
        _("Board"),
        _("Mode"),
        _("Result"),
        _("Time"),
        _("3BV"),
        _("3BV/s"),
        _("Efficiency"),
        _("Clicks"),
        "ZiNi",
        _("Notes"),
    ]


def cells(game: FinishedGame) -> list[str]:
    return [
        terms.date_and_time(game.played_at),
        terms.size_name(*game.shape),
        mode_and_grade(game.mode, game.grade),
        result(game.status, game.verdict),
        terms.seconds(game.time_ms),
        str(game.bbbv) if game.status is Status.WON else solved(game.solved_bbbv, game.bbbv),
        NOTHING if game.bbbv_per_second is None else terms.decimal(game.bbbv_per_second),
        NOTHING if game.efficiency is None else terms.percent(game.efficiency),
        str(game.clicks),
        NOTHING if game.zini is None else str(game.zini),
        _notes(game),
    ]


def summary(game: FinishedGame) -> str:
    """Give a game's figures, those too for which the table has no column."""
    lines = [f"{name}: {text}" for name, text in zip(headings(), cells(game), strict=True)][:-1]
    return "\n".join(lines + [f"{row.name}: {row.value}" for row in stored_rows(game)])


def result(status: Status, verdict: Verdict | None) -> str:
    if status is Status.LOST and verdict:
        return _("Lost: {verdict}").format(verdict=verdict_name(verdict))
    return terms.result_name(status)


def mode_and_grade(mode: Mode, grade: Grade | None) -> str:
    name = terms.mode_name(mode)
    return _("{mode}, {grade}").format(mode=name, grade=terms.grade_name(grade)) if grade else name


def kind_name(mode: Mode, first_click: FirstClick, grade: Grade | None) -> str:
    """Name the games that compete for a best time on one board."""
    if mode is Mode.NO_GUESS:
        return mode_and_grade(mode, grade)
    if first_click is FirstClick.OPENING:
        return _("{mode}, first click opens an area").format(mode=terms.mode_name(mode))
    return _("{mode}, first click only safe").format(mode=terms.mode_name(mode))


def style_name(used_flags: bool) -> str:
    return _("With flags") if used_flags else _("No flags")


def measure_name(measure: Measure) -> str:
    names = {Measure.TIME: _("Time"), Measure.SPEED: _("3BV/s")}
    return names.get(measure, _("Efficiency"))


def measure_text(measure: Measure, value: float) -> str:
    if measure is Measure.TIME:
        return terms.seconds(round(value))
    return terms.decimal(value) if measure is Measure.SPEED else terms.percent(value)


def new_record(measure: Measure, used_flags: bool) -> str:
    """Say that a game beat a record of its own style of play."""
    if measure is Measure.TIME:
        return _("Your best time with flags!") if used_flags else _("Your best time without flags!")
    if measure is Measure.SPEED:
        return _("A new 3BV/s record!")
    return _("A new efficiency record!")


def _notes(game: FinishedGame) -> str:
    if game.imported and not game.own:
        return _("imported: {player}").format(player=game.player) if game.player else _("imported")
    notes = (
        (game.imported, pgettext("note on a game", "imported, yours")),
        (game.daily, pgettext("note on a game", "daily board")),
        (game.paused, pgettext("note on a game", "paused")),
        (game.assisted, pgettext("note on a game", "assisted")),
        (game.seen, pgettext("note on a game", "board seen before")),
    )
    return ", ".join(note for applies, note in notes if applies)

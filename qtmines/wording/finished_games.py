"""A finished game as a row of a table, for the window and the terminal alike."""

import time
from typing import Protocol

from qtmines.core.game import Status
from qtmines.core.i18n import _, pgettext
from qtmines.core.rules import Mode
from qtmines.core.verdict import Verdict
from qtmines.wording import terms
from qtmines.wording.review import verdict_name

NOTHING = "–"
FIGURES = range(4, 8)
"""The columns that hold numbers, and so line up on the right."""


class FinishedGame(Protocol):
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
    def bbbv_per_second(self) -> float | None: ...
    @property
    def efficiency(self) -> float | None: ...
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
        _("Notes"),
    ]


def cells(game: FinishedGame) -> list[str]:
    return [
        time.strftime("%Y-%m-%d %H:%M", time.localtime(game.played_at)),
        terms.size_name(*game.shape),
        terms.mode_name(game.mode),
        result(game.status, game.verdict),
        terms.seconds(game.time_ms),
        str(game.bbbv),
        NOTHING if game.bbbv_per_second is None else terms.decimal(game.bbbv_per_second),
        NOTHING if game.efficiency is None else terms.percent(game.efficiency),
        _notes(game),
    ]


def result(status: Status, verdict: Verdict | None) -> str:
    if status is Status.LOST and verdict:
        return _("Lost: {verdict}").format(verdict=verdict_name(verdict))
    return terms.result_name(status)


def _notes(game: FinishedGame) -> str:
    if game.imported:
        return _("imported: {player}").format(player=game.player) if game.player else _("imported")
    notes = (
        (game.daily, pgettext("note on a game", "daily board")),
        (game.paused, pgettext("note on a game", "paused")),
        (game.assisted, pgettext("note on a game", "assisted")),
        (game.seen, pgettext("note on a game", "board seen before")),
    )
    return ", ".join(note for applies, note in notes if applies)

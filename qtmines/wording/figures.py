"""A game's figures as rows of a name, a value and what it means."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from qtmines.base.i18n import _, ngettext, pgettext
from qtmines.core.game import Status
from qtmines.wording import terms

if TYPE_CHECKING:
    from qtmines.core.clicks import Clicks
    from qtmines.core.metrics import Figures
    from qtmines.wording.results import Placing

NOTHING = "–"


class Row(NamedTuple):
    name: str
    value: str
    meaning: str


class Counts(Protocol):
    """What `Figures` and the history's entries both have. An entry may not be measured yet."""

    @property
    def opens(self) -> int | None: ...
    @property
    def marks(self) -> int | None: ...
    @property
    def chords(self) -> int | None: ...
    @property
    def useful_opens(self) -> int | None: ...
    @property
    def useful_marks(self) -> int | None: ...
    @property
    def useful_chords(self) -> int | None: ...
    @property
    def openings(self) -> int | None: ...
    @property
    def islands(self) -> int | None: ...
    @property
    def zini(self) -> int | None: ...
    @property
    def path_cells(self) -> float | None: ...


def stored_rows(counts: Counts) -> list[Row]:
    """For a game in the history, whose table has the other figures."""
    return [] if counts.zini is None else [*_clicks(counts), *_board(counts)[1:], *_path(counts)]


def detail_rows(figures: Figures) -> list[Row]:
    """For a finished game. The time is left out: a result shows that in any case."""
    rows = [_bbbv(str(figures.bbbv)), *_rates(figures)]
    if figures.status is not Status.WON:
        meaning = _("How much of the board's 3BV was cleared.")
        rows.append(Row(_("Solved"), terms.chance(figures.share_solved), meaning))
        if figures.estimated_ms:
            meaning = _("How long the whole board would have taken at this pace.")
            rows.append(Row(_("Estimated time"), terms.seconds(figures.estimated_ms), meaning))
    return [*rows, *_clicks(figures), *_board(figures), *_path(figures)]


def running_rows(figures: Figures) -> list[Row]:
    """For a replay as it plays. The rows are the same at every moment, so nothing jumps."""
    bbbv = _bbbv(solved(figures.solved_bbbv, figures.bbbv))
    return [bbbv, *_rates(figures), *_clicks(figures), *_board(figures), *_path(figures)]


def line_figures() -> dict[str, str]:
    """Return the figures that the one line of a compact window can have, and their names."""
    return {
        "speed": _("3BV/s"),
        "bbbv": _("3BV"),
        "efficiency": _("Efficiency"),
        "clicks": _("Clicks"),
        "zini": "ZiNi",
        "rank": _("Rank"),
    }


def brief(figures: Figures, chosen: Sequence[str], placing: Placing | None) -> list[str]:
    """For that line. A loss begins with its time, and the time that a win would have taken."""
    won, (speed, efficiency) = figures.status is Status.WON, _rates(figures)
    values = {
        "speed": speed.value,
        "bbbv": str(figures.bbbv) if won else f"{figures.solved_bbbv}/{figures.bbbv}",
        "efficiency": efficiency.value,
        "clicks": str(figures.clicks),
        "zini": str(figures.zini),
        "rank": solved(placing.rank, placing.among) if placing and placing.rank else NOTHING,
    }
    parts = [] if won else [terms.seconds(figures.time_ms)]
    if not won and figures.estimated_ms:
        parts.append(_("Est. {time}").format(time=terms.seconds(figures.estimated_ms)))
    shown = ((name, values[key]) for key, name in line_figures().items() if key in chosen)
    return parts + [f"{name} {value}" for name, value in shown if value != NOTHING]


def solved(part: int, bbbv: int) -> str:
    return _("{part} of {whole}").format(part=part, whole=bbbv)


def live_rows(clicks: Clicks, ms: int) -> list[Row]:
    """For the game under way. Solved 3BV and useful flags would give the layout away."""
    rate = terms.decimal(clicks.total * 1000 / ms) if ms >= 1000 else NOTHING
    return [
        Row(_("Left clicks"), str(clicks.left), _("Clicks that open one cell.")),
        Row(_("Right clicks"), str(clicks.right), _("Clicks that set or remove a flag.")),
        Row(_("Chords"), str(clicks.chords), _("Clicks on a number that open its neighbours.")),
        Row(_("Idle clicks"), str(clicks.wasted), _("Clicks that changed nothing.")),
        Row(_("Clicks/s"), rate, _("All clicks, divided by the time so far.")),
    ]


def _bbbv(value: str) -> Row:
    meaning = _("The fewest left clicks that clear this board. Higher means more work.")
    return Row(_("3BV"), value, meaning)


def _rates(figures: Figures) -> list[Row]:
    speed, efficiency = figures.bbbv_per_second, figures.efficiency
    return [
        Row(
            _("3BV/s"),
            NOTHING if speed is None else terms.decimal(speed),
            _("Your speed: the 3BV cleared each second."),
        ),
        Row(
            _("Efficiency"),
            NOTHING if efficiency is None else terms.percent(efficiency),
            _("The 3BV cleared for each click. Good chords can take it over 100%."),
        ),
    ]


def _clicks(figures: Counts) -> list[Row]:
    return [
        Row(
            _("Left clicks"),
            _useful(figures.opens, figures.useful_opens),
            _("A left click is useful if it opens a safe cell."),
        ),
        Row(
            _("Right clicks"),
            _useful(figures.marks, figures.useful_marks),
            _("A right click is useful if it puts the first flag on a mine."),
        ),
        Row(
            _("Chords"),
            _useful(figures.chords, figures.useful_chords),
            _("A chord opens the cells around a number. It is useful if it opens safe ones."),
        ),
    ]


def _useful(count: int | None, useful: int | None) -> str:
    text = ngettext("{count} ({useful} useful)", "{count} ({useful} useful)", useful or 0)
    return text.format(count=count, useful=useful) if count else "0"


def _board(figures: Counts) -> list[Row]:
    return [
        Row(
            "ZiNi",
            str(figures.zini),
            _("About the fewest clicks that clear this board with flags and chords."),
        ),
        Row(
            pgettext("figure", "Openings"),
            str(figures.openings),
            _("Empty areas, each of which opens with one click."),
        ),
        Row(
            pgettext("figure", "Islands"),
            str(figures.islands),
            _("Groups of numbers that no empty area opens."),
        ),
    ]


def _path(figures: Counts) -> list[Row]:
    if figures.path_cells is None:
        return []
    cells = round(figures.path_cells)
    length = ngettext("{count} cell", "{count} cells", cells).format(count=cells)
    return [Row(_("Pointer path"), length, _("How far the pointer moved, in widths of a cell."))]

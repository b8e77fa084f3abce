"""The moments at which a replay can stop and explain: of its review, and of its pace."""

from collections.abc import Sequence
from typing import NamedTuple

from qtmines.base.i18n import _
from qtmines.core.grid import Cell, Grid
from qtmines.core.record import Record
from qtmines.gui.replay.pace_model import PaceModel
from qtmines.gui.session.notice import SEPARATOR, Advice, Notice, Tone
from qtmines.solver.coach.pace.across_games import Moment
from qtmines.solver.coach.pace.findings import Part, Shortcut, SlowSpot, Waste
from qtmines.solver.coach.pace.shortcuts import nearest
from qtmines.solver.coach.review import Mark, MarkKind
from qtmines.wording import pace as words
from qtmines.wording import pace_parts, review
from qtmines.wording.explanation import Explanation


class Stretch(NamedTuple):
    """From one click to the next: a costly moment that is no finding of its own game."""

    move: int
    ms: int
    cell: Cell
    since_ms: int
    moment: Moment


ReplayMark = Mark | SlowSpot | Waste | Shortcut | Stretch
_BAD = (MarkKind.MISTAKE, MarkKind.NEEDLESS_GUESS, MarkKind.WRONG_FLAG)


def in_order(marks: Sequence[Mark], pace: PaceModel) -> list[ReplayMark]:
    """A hesitation gives way to the slow spot that holds it, with the rest of its patch."""
    pauses = {act.move for spot in pace.slow_spots for act in spot.pauses}
    kept = [one for one in marks if not (one.kind is MarkKind.HESITATION and one.move in pauses)]
    merged: list[ReplayMark] = [*pace.slow_spots, *pace.shortcuts, *pace.waste, *kept]
    return sorted(merged, key=lambda mark: mark.move)


def at_moment(moment: Moment, record: Record, pace: PaceModel) -> ReplayMark:
    """Return the mark that explains a moment."""
    before, move = record.moves[max(moment.move - 1, 0)], record.moves[moment.move]
    return _finding_at(moment, pace) or Stretch(moment.move, move.ms, move.cell, before.ms, moment)


def _finding_at(moment: Moment, pace: PaceModel) -> ReplayMark | None:
    if moment.part is Part.CLICKS:
        return nearest(pace.shortcuts, moment.move)
    if moment.part is Part.WASTED_CLICKS:
        return next((one for one in pace.waste if one.move == moment.move), None)
    if moment.part in (Part.SHORT_TRAVEL, Part.LONG_TRAVEL):
        return None
    return next((one for one in pace.slow_spots if one.move == moment.move), None)


def name(mark: ReplayMark) -> str:
    if isinstance(mark, SlowSpot):
        return words.slow_spot_name(mark)
    if isinstance(mark, Shortcut):
        return _("Fewer clicks")
    if isinstance(mark, Stretch):
        return _moment_name(mark.moment)
    return words.waste_name(mark.kind) if isinstance(mark, Waste) else review.mark_name(mark.kind)


def _moment_name(moment: Moment) -> str:
    return SEPARATOR.join([pace_parts.part_name(moment.part), words.tenths(moment.ms)])


def advice(mark: ReplayMark, grid: Grid, pace: PaceModel) -> Advice:
    tone = Tone.PLAIN
    if isinstance(mark, SlowSpot):
        told = words.explain_slow_spot(mark, grid, pace.study.pace.usual_ms if pace.study else 0)
    elif isinstance(mark, Shortcut):
        told = words.explain_shortcut(mark)
    elif isinstance(mark, Waste):
        told = words.explain_waste(mark)
    elif isinstance(mark, Stretch):
        told = Explanation(
            pace_parts.part_meaning(mark.moment.part), numbers=frozenset([mark.cell])
        )
    else:
        told, tone = review.explain_mark(mark), Tone.BAD if mark.kind in _BAD else tone
    return Advice(Notice(name(mark), words.unbroken(told.text), tone), told)


def with_times(
    advice: Advice, grid: Grid, mark: ReplayMark, moment: Moment, whole_ms: int
) -> Advice:
    """Give a moment's two times, in place of those of its slow spot."""
    if isinstance(mark, SlowSpot):
        told = words.explain_slow_move(mark, grid)
        title = _moment_name(moment) if mark.stuck else name(mark)
        advice = Advice(Notice(title, told.text or pace_parts.part_meaning(moment.part)), told)
    footnote = words.unbroken(pace_parts.moment_times(moment, whole_ms))
    return advice._replace(notice=advice.notice._replace(footnote=footnote))

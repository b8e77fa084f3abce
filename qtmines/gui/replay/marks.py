"""The moments at which a replay can stop and explain: of its review, and of its pace."""

from collections.abc import Sequence

from qtmines.gui.session.notice import Advice, Notice, Tone
from qtmines.solver.coach.pace.findings import SlowSpot, Waste
from qtmines.solver.coach.review import Mark, MarkKind
from qtmines.wording import pace, review

ReplayMark = Mark | SlowSpot | Waste


def in_order(
    marks: Sequence[Mark], slow_spots: Sequence[SlowSpot], waste: Sequence[Waste]
) -> list[ReplayMark]:
    """A slow spot gives way to the review's hesitation at the same move, which has the proof."""
    hesitations = {mark.move for mark in marks if mark.kind is MarkKind.HESITATION}
    spots = [spot for spot in slow_spots if spot.move not in hesitations]
    merged: list[ReplayMark] = [*spots, *waste, *marks]
    return sorted(merged, key=lambda mark: mark.move)


def name(mark: ReplayMark) -> str:
    if isinstance(mark, SlowSpot):
        return pace.slow_spot_name(mark)
    return pace.waste_name(mark.kind) if isinstance(mark, Waste) else review.mark_name(mark.kind)


def advice(mark: ReplayMark) -> Advice:
    tone = Tone.PLAIN
    if isinstance(mark, SlowSpot):
        told = pace.explain_slow_spot(mark)
    elif isinstance(mark, Waste):
        told = pace.explain_waste(mark)
    else:
        told = review.explain_mark(mark)
        if mark.kind not in (MarkKind.FORCED_GUESS, MarkKind.HESITATION):
            tone = Tone.BAD
    return Advice(Notice(name(mark), pace.unbroken(told.text), tone), told)

"""Telling flags from other signs on covered cells by where they stand.

Games draw flags in more ways than the network knows, and players draw things that look like them.
But flags stand on mines, nearly always.
"""

from collections.abc import Sequence
from dataclasses import replace

from qtmines.screenshots.cell_look import SIDE
from qtmines.screenshots.cells import Group
from qtmines.screenshots.reading import Reading
from qtmines.screenshots.signs import FLAG, MINE
from qtmines.solver.logic.probability import ImpossiblePosition, solve

_SAME_SIGN = 1.3
_BEYOND_DOUBT = 0.04


def with_flags_checked(reading: Reading, signs: Sequence[Group]) -> Reading:
    """Doubt a strange flag that would be wrong, and take a sign that is always right for a flag."""
    marks = list("".join(reading.rows))
    kinds = _kinds([one for one in signs if marks[one.cells[0]] in "HF" and one.likeliest != MINE])
    try:
        odds = solve(reading.position) if kinds else None
    except ImpossiblePosition:  # Then there is no advice at all.
        odds = None
    if not odds:
        return reading
    unsure = set(reading.unsure)
    has_flags = any(kind.is_clearly(FLAG) for kind in kinds)
    for kind in kinds:
        cells = set(kind.cells) - reading.unsure
        right, wrong = len(cells & odds.mined), len(cells & odds.safe)
        is_plain = len(kinds) == 1 and kind.costs[FLAG] < _BEYOND_DOUBT
        if wrong and not (is_plain or (kind.is_clearly(FLAG) and right > 2 * wrong)):
            unsure.update(cell for cell in cells if marks[cell] == "F")
        elif not (wrong or has_flags) and _may_be_flag(kind) and 2 * right > max(2, len(cells)):
            for cell in cells:
                marks[cell] = "F"
    return replace(reading, rows=reading.grid.rows(marks), unsure=frozenset(unsure))


def _kinds(signs: Sequence[Group]) -> list[Group]:
    """Join the signs that look alike, whatever their tiles. The most common comes first."""
    kinds: list[Group] = []
    for sign in sorted(signs, key=lambda one: one.doubt):
        kind = next((kind for kind in kinds if kind.sign_distance(sign) < _SAME_SIGN), None)
        if kind:
            kind.cells.extend(sign.cells)
        else:
            kinds.append(replace(sign, cells=list(sign.cells)))
    return sorted(kinds, key=lambda kind: -len(kind.cells))


def _may_be_flag(sign: Group) -> bool:
    """The mines of a lost game stand on mines too, and so may a player's dots."""
    is_unlike_mine = sign.costs[FLAG] < sign.costs[MINE] + 1
    return (
        is_unlike_mine
        and max(abs(sign.outline.x - SIDE / 2), abs(sign.outline.y - SIDE / 2)) < SIDE / 8
    )

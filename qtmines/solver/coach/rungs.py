"""How hard a puzzle is, judged by its proofs: its rung, and its place on that rung."""

from itertools import combinations

from qtmines.core.grid import Grid
from qtmines.core.position import Position
from qtmines.core.rating import RUNG_POINTS, Rung
from qtmines.core.verdict import Reasoning
from qtmines.solver.logic.bits import Bits, cells_of
from qtmines.solver.logic.deduce import Knowledge
from qtmines.solver.proofs.inferences import Kind
from qtmines.solver.proofs.steps import Idea, Proof, hardest
from qtmines.solver.proofs.walk import walk

_Number = tuple[Bits, int]  # Its undecided neighbours, and the mines among them.

LINES = {
    Rung.ONE_NUMBER: range(1, 3),
    Rung.MINE_FIRST: range(2, 5),
    Rung.SEVERAL_MINES: range(3, 7),
    Rung.TWO_NUMBERS: range(2, 7),
    Rung.HIDDEN_PATTERNS: range(3, 9),
    Rung.TWO_PATTERNS: range(5, 12),
    Rung.THREE_NUMBERS: range(3, 11),
    Rung.COUNTING: range(3, 13),
    Rung.CHAINS: range(5, 14),
    Rung.LONG_PROOFS: range(7, 19),
}
"""How many sentences the first proof of a puzzle may take."""

_LONG_PROOF_NUMBERS = 5  # In one chain, pair of cases or count.
_MOST_SIMPLE_REGIONS = 3


def rung_of(proof: Proof, grid: Grid) -> Rung | None:
    """Return the rung of the proof of a safe cell, or None if it is too tangled to be fair."""
    key = hardest(proof)
    alike = [step for step in proof if step.idea.reasoning is key.idea.reasoning]
    if key.idea.reasoning is Reasoning.ONE_NUMBER:
        return Rung(min(len(proof), Rung.SEVERAL_MINES))
    if key.idea.reasoning is Reasoning.TWO_NUMBERS:
        if len(alike) > 1:
            return Rung.TWO_PATTERNS
        is_plain = key.is_named(grid) and not key.rests_on
        return Rung.TWO_NUMBERS if is_plain else Rung.HIDDEN_PATTERNS
    if key.idea < Idea.SUPPOSE:
        return Rung.THREE_NUMBERS if len(alike) == 1 else Rung.CHAINS
    kinds = [inference.kind for inference in key.inferences]
    if not kinds or kinds.count(Kind.SUPPOSE) + kinds.count(Kind.FIRST_CASE) > 1:
        return None
    if key.idea.reasoning is Reasoning.CHAIN:
        return Rung.CHAINS if len(key.clues) < _LONG_PROOF_NUMBERS else Rung.LONG_PROOFS
    if not key.clues:
        return None  # The counter is at 0, which takes no thought.
    adds_up = key.idea <= Idea.COUNT_MINED and Kind.EITHER_WAY not in kinds
    if len(key.clues) <= _MOST_SIMPLE_REGIONS:
        return Rung.COUNTING if adds_up else None
    return Rung.LONG_PROOFS


def difficulty_on(rung: Rung, proofs: list[Proof]) -> int:
    """Place a puzzle on its rung by the sentences that all its proofs take."""
    lines, usual = sum(len(walk(proof)) for proof in proofs), LINES[rung]
    share = min((lines - usual.start + 0.5) / len(usual), 0.99)
    return rung.floor + int(share * RUNG_POINTS)


def three_numbers_find_a_safe_cell(position: Position) -> bool:
    """Try every layout of every three linked numbers, again and again with the mines found."""
    known = Knowledge.given(position, position.flags)
    bits = known.bits
    while True:
        known.use_pairs()
        if known.safe:
            return True
        needs = known.frontier().needs
        numbers = {(bits.block(cell) & known.undecided, need) for cell, need in needs.items()}
        mined = 0
        for middle in numbers:
            beside = [other for other in numbers if other[0] & middle[0] and other != middle]
            for first, second in combinations(beside, 2):
                safe, mines = _decided_by(middle, first, second)
                if safe:
                    return True
                mined |= mines
        if not mined:
            return False
        known.learn(0, mined)


def _decided_by(*numbers: _Number) -> tuple[Bits, Bits]:
    """Return the cells that are safe in all the layouts of these numbers, and those mined."""
    layouts, seen = [0], 0
    for cells, need in numbers:
        fresh = [1 << cell for cell in cells_of(cells & ~seen)]
        layouts = [
            layout | sum(more)
            for layout in layouts
            if (lacking := need - (layout & cells).bit_count()) >= 0
            for more in combinations(fresh, lacking)
        ]
        seen |= cells
    safe = mined = seen
    for layout in layouts:
        safe, mined = safe & ~layout, mined & layout
    return safe, mined

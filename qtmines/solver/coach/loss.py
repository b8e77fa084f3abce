"""Whether a loss could have been avoided, when only the last position is known."""

from typing import NamedTuple

from qtmines.core.loss import Loss
from qtmines.core.position import Position
from qtmines.core.verdict import Verdict
from qtmines.solver.logic.probability import Odds
from qtmines.solver.proofs.prove import prove
from qtmines.solver.proofs.steps import Proof


class Judged(NamedTuple):
    verdict: Verdict | None  # None if the position does not tell.
    proof: Proof = ()  # In the cells of `position.padded()`.


def is_all_open(position: Position, loss: Loss) -> bool:
    """Tell whether no safe cell is covered: the game was won, or opened the rest at its end."""
    covered, around = frozenset(position.covered()), position.grid.around
    numbers = {cell: number for cell, number in enumerate(position.numbers) if cell not in covered}
    return covered <= loss.mines.union(position.flags, *map(around, numbers)) and all(
        len(covered.intersection(around(cell))) <= number for cell, number in numbers.items()
    )


def judge_loss(position: Position, loss: Loss, odds: Odds) -> Judged:
    """Without the mine that was hit, a mistake counts as the lesser fault: a needless guess."""
    if is_all_open(position, loss):
        return Judged(None)
    padded = position.padded()
    flagged = padded.outers(position.flags & odds.mined)
    near = None if loss.hit is None else padded.outer(loss.hit)
    if near is not None and loss.hit in odds.mined:
        proof = prove(padded.position, frozenset([near]), True, flagged, near=near)
        return Judged(Verdict.MISTAKE, proof)
    if odds.safe:
        proof = prove(padded.position, padded.outers(odds.safe), False, flagged, near=near)
        return Judged(Verdict.NEEDLESS_GUESS, proof)
    is_all_known = odds.exact and position.total is not None and not position.unsure
    return Judged(Verdict.FORCED_GUESS if is_all_known else None)

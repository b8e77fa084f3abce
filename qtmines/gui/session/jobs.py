"""Hints and odds, for a worker process. The solver is imported there, and not at launch."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qtmines.core.grid import Cell
from qtmines.core.position import Position

if TYPE_CHECKING:
    from qtmines.wording.explanation import Explanation


def hint(position: Position, known: frozenset[Cell], no_guess: bool) -> Explanation:
    from qtmines.wording import hints

    return hints.hint(position, known, no_guess=no_guess)


def odds(position: Position) -> tuple[dict[Cell, float], bool]:
    """Return the chances, and whether they are all there."""
    from qtmines.solver.logic.probability import solve

    solved = solve(position)
    return solved.chance, solved.exact

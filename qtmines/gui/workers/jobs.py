"""What the window asks of a worker process. The solver is imported there, and not at launch."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from qtmines.core.grid import Cell
from qtmines.core.position import Position
from qtmines.core.record import Record

if TYPE_CHECKING:
    from qtmines.solver.coach.review import Review
    from qtmines.wording.explanation import Explanation


def load_referee() -> None:
    import qtmines.solver.deal.fair
    import qtmines.solver.deal.generate  # noqa: F401


def hint(position: Position, known: frozenset[Cell]) -> Explanation:
    from qtmines.wording import hints

    return hints.hint(position, known)


def odds(position: Position) -> tuple[dict[Cell, float], bool]:
    """Return the chances, and whether they are all there."""
    from qtmines.solver.logic.probability import solve

    solved = solve(position)
    return solved.chance, solved.exact


def review(record: Record, progress: Callable[[int, int], None]) -> Review:
    from qtmines.solver.coach.review import review

    return review(record, progress)

"""An explanation and its steps, for the terminal and for JSON."""

from collections.abc import Iterable, Iterator

from qtmines.cli.output import cell_json
from qtmines.core.grid import Cell, Grid
from qtmines.wording.explanation import Explanation


def walk_lines(told: Explanation, grid: Grid) -> Iterator[str]:
    """Yield the answer and then its numbered steps, each above its cells by row and column."""
    yield told.text
    if cells := told.where(grid):
        yield cells
    for number, step in enumerate(told.steps if len(told.steps) > 1 else (), 1):
        yield f"{number:>2}. {step.text}"
        if cells := step.where(grid):
            yield f"    {cells}"


def walk_json(told: Explanation, grid: Grid) -> list[dict[str, object]]:
    """Return the value of the field `steps`."""

    def listed(cells: Iterable[Cell]) -> list[object]:
        return [cell_json(grid, cell) for cell in sorted(cells)]

    return [
        {
            "text": step.text,
            "numbers": listed(claim.numbers),
            "safe": listed(claim.safe),
            "mined": listed(claim.mined),
            "role": claim.role.value,
            "depth": claim.depth,
            "area": listed(claim.area),
            "at_least": claim.least,
            "at_most": claim.most,
            "mines_left": claim.mines_left,
            "known_mines": listed(step.known_mines),
            "letters": {letter: cell_json(grid, cell) for cell, letter in step.letters.items()},
        }
        for step in told.steps
        if (claim := step.claim)
    ]

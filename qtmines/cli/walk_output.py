"""An explanation and its steps, for the terminal and for JSON."""

from collections.abc import Iterator

from qtmines.cli.output import cell_json, cells_json
from qtmines.core.grid import Grid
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
    return [
        {
            "text": step.text,
            "numbers": cells_json(grid, claim.numbers),
            "safe": cells_json(grid, claim.safe),
            "mined": cells_json(grid, claim.mined),
            "role": claim.role.value,
            "depth": claim.depth,
            "area": cells_json(grid, claim.area),
            "at_least": claim.least,
            "at_most": claim.most,
            "mines_left": claim.mines_left,
            "known_mines": cells_json(grid, step.known_mines),
            "letters": {letter: cell_json(grid, cell) for cell, letter in step.letters.items()},
        }
        for step in told.steps
        if (claim := step.claim)
    ]

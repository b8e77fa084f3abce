"""A board as text, fitted to a terminal."""

from qtmines.core.game import Game, Look
from qtmines.core.grid import Cell

_SIGNS = ".12345678#F?X*!"  # By look.
# The terminal's own palette, which suits its background. No sign depends on its colour.
_COLOURS = {
    **dict(zip("12345678", ("94", "32", "31", "35", "33", "36", "1", "1"), strict=True)),
    ".": "2",
    "#": "2",
    "F": "1;91",
    "?": "1",
    "X": "1;97;41",
    "*": "1",
    "!": "1;7",
}


def draw(game: Game, room: int | None = None, coloured: bool = False) -> str:
    """Return the board under its row and column numbers, in lines of at most `room` characters.

    Where that is tight, column numbers read downward; where it is too little, the board is cut
    into strips.
    """
    grid = game.grid
    columns, digits = range(1, grid.width + 1), len(str(grid.width))
    margin = len(f"{grid.height} |")
    if room is None or margin + grid.width * (digits + 1) <= room:
        return _strip(game, columns, digits, coloured)
    fitting = max((room - margin) // 2, 1)
    if 10 < fitting < grid.width:
        fitting -= fitting % 10
    strips = (columns[first : first + fitting] for first in range(0, grid.width, fitting))
    return "\n\n".join(_strip(game, strip, 1, coloured) for strip in strips)


def _strip(game: Game, columns: range, cell_width: int, coloured: bool) -> str:
    grid = game.grid
    margin, gap = len(str(grid.height)), " " * cell_width
    digits = max(len(str(columns[-1])), cell_width)
    labels = [f"{column:>{digits}}" for column in columns]
    lines = [
        f"{'':>{margin}} | " + " ".join(label[place : place + cell_width] for label in labels)
        for place in range(0, digits, cell_width)
    ]
    lines.append(f"{'-' * margin}-+{'-' * (cell_width + 1) * len(columns)}")
    for row in range(grid.height):
        signs = [_sign(game, row * grid.width + column - 1) for column in columns]
        if coloured:
            signs = [f"\x1b[{_COLOURS[sign]}m{sign}\x1b[0m" for sign in signs]
        lines.append(f"{row + 1:>{margin}} |{gap}{gap.join(signs)}")
    return "\n".join(lines)


def _sign(game: Game, cell: Cell) -> str:
    """A finished game shows its whole field."""
    look = game.look(cell)
    hidden = game.status.is_over and look in (Look.COVERED, Look.QUESTION)
    return _SIGNS[game.board.numbers[cell] if hidden else look]

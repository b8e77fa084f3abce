"""Writing positions as JSMinesweeper does (`.mine`): `WxHxM`, then what each cell shows.

That format has no way to say that the total is unknown or that an edge is cut. Such a position
gets `?` for its total, and a last line of our own. `pasted.reader` reads both kinds.
"""

from qtmines.core.position import Position

VERSION = 1  # Of our own last line.


def text(position: Position) -> str:
    total = "?" if position.mines is None else position.mines
    lines = [f"{position.grid.width}x{position.grid.height}x{total}", *position.rows()]
    if position.total is None:
        edges = f", cut: {' '.join(position.cut_edges())}" if position.cut else ""
        lines.append(f"qtmines position {VERSION}{edges}")
    return "".join(f"{line}\n" for line in lines)

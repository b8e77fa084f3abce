"""Writing positions as JSMinesweeper does (`.mine`): `WxHxM`, then what each cell shows.

That format has no way to say that the total is unknown or that an edge is cut. Such a position
gets `?` for its total, and a last line of our own. `pasted.reader` reads both kinds.

A cell that may be misread is written as covered, so that no program builds a proof on it. One
more line says what it was read as, and which edges are in doubt: `unsure: top r3c4=2 r5c1=F`.
"""

from qtmines.core.position import Edge, Position

VERSION = 2  # Of our own last lines. Without the line of doubts, they are still version 1.


def text(position: Position) -> str:
    total = "?" if position.mines is None else position.mines
    grid, doubts = position.grid, _doubts(position)
    lines = [f"{grid.width}x{grid.height}x{total}", *position.with_unsure_covered().rows()]
    if position.total is None or doubts:
        edges = f", cut: {' '.join(position.cut_edges())}" if position.cut else ""
        lines.append(f"qtmines position {VERSION if doubts else 1}{edges}")
    if doubts:
        lines.append(f"unsure: {' '.join(doubts)}")
    return "".join(f"{line}\n" for line in lines)


def _doubts(position: Position) -> list[str]:
    marks, label = "".join(position.rows()), position.grid.label
    cells = ["r{}c{}={}".format(*label(cell), marks[cell]) for cell in sorted(position.unsure)]
    return [*(edge for edge in Edge if edge in position.unsure_edges), *cells]

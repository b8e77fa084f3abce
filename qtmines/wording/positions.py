"""What is not known about a position, in words."""

from qtmines.base.i18n import _, ngettext, pgettext
from qtmines.core.grid import Cell
from qtmines.core.position import COVERED, Edge, Position
from qtmines.wording import terms
from qtmines.wording.explanation import place


def size(position: Position) -> str:
    width, height = position.grid.width, position.grid.height
    if position.total is not None:
        return terms.size_name(width, height, position.total)
    if position.cut and position.cut == position.unsure_edges:
        return _("{width}×{height}, perhaps part of a larger board").format(
            width=width, height=height
        )
    if position.cut:
        return _("{width}×{height}, part of a larger board").format(width=width, height=height)
    return _("{width}×{height}, mine total unknown").format(width=width, height=height)


def edge_name(edge: Edge) -> str:
    return {
        Edge.TOP: pgettext("edge", "Top"),
        Edge.RIGHT: pgettext("edge", "Right"),
        Edge.BOTTOM: pgettext("edge", "Bottom"),
        Edge.LEFT: pgettext("edge", "Left"),
    }[edge]


def cut_edges(position: Position) -> str:
    names = ", ".join(map(edge_name, position.cut_edges()))
    return _("Cut edges: {edges}").format(edges=names)


def assumption(position: Position, density: float) -> str:
    """Say what the odds rest on when the mine total cannot be used."""
    if position.cut:
        text = _("Part of a board has no mine total. Odds assume that {share} of cells are mines.")
    else:
        text = _("Safe means safe for any total. Odds assume that {share} of cells are mines.")
    return text.format(share=terms.percent(density))


def unread() -> str:
    return _("This picture cannot be read: it shows an unknown skin, or no board.")


def question(position: Position, about: Cell | Edge) -> str:
    """Ask whether something in doubt is as it seems."""
    if isinstance(about, Edge):
        return {
            Edge.TOP: _("Does the board end at the top edge?"),
            Edge.RIGHT: _("Does the board end at the right edge?"),
            Edge.BOTTOM: _("Does the board end at the bottom edge?"),
            Edge.LEFT: _("Does the board end at the left edge?"),
        }[about]
    number = position.numbers[about]
    if number == COVERED:
        text = _("Is the cell at {place} covered?")
    elif number:
        text = _("Is the number at {place} really {number}?")
    else:
        text = _("Is the cell at {place} open and blank?")
    return text.format(place=place(position.grid, about), number=number)


def unsure(position: Position) -> str:
    if position.is_unread:
        return unread()
    grid, cells = position.grid, position.unsure
    text = ngettext(
        "{count} cell may be misread: {cells}.",
        "{count} cells may be misread: {cells}.",
        len(cells),
    )
    listed = pgettext("between cells", "; ").join(place(grid, cell) for cell in sorted(cells))
    return text.format(count=len(cells), cells=listed)

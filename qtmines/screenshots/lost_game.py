"""Tell that a picture shows a game that is over, and which mine was hit.

A mine on a cell is not enough: some games draw hints, odds or flags that way.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from math import dist

from PIL import Image

from qtmines.core.grid import Cell, Grid
from qtmines.core.loss import Loss
from qtmines.core.position import COVERED, Position
from qtmines.screenshots.cell_look import SIDE, CellLook, Colour, look_of
from qtmines.screenshots.reading import Reading
from qtmines.solver.logic.deduce import certain_cells
from qtmines.solver.logic.impossible import ImpossiblePosition

_OTHER_COLOUR = 40
_MOST_HIT = 2  # A chord can open more than one.
FEWEST_SHOWN = 3  # Mines. Fewer may be flags or the pointer, misread.
_LONG_RUN = 5
_SAMPLED = 12


def with_loss(picture: Image.Image, reading: Reading) -> Reading:
    position = reading.position
    unreached = unreached_cells(position)
    mines = reading.shown_mines.union(*_other_mines(picture, reading, unreached))
    if not mines or len(mines) > 0.4 * position.grid.size or position.is_unread:
        return reading
    if len(_in_straight_runs(position.grid, mines)) > len(mines) / 2:
        return reading  # The edge or the text of a window that lies over the board.
    safe = _certain(position)[0]
    # The classic game shows each wrong flag as a mine with a cross.
    if len(mines & safe) > len(mines) / 3:
        return reading
    mines -= safe
    hit = _hit(picture, reading, mines)
    # A flag or two may be misread as mines, and the flags alone may satisfy most numbers.
    is_all_shown = (
        len(mines) >= FEWEST_SHOWN and _share_explained(position, mines | position.flags) > 0.8
    )
    is_over = (
        hit is not None
        or (is_all_shown and len(mines & unreached) >= len(unreached) / 25)
        or (_is_strewn(mines, unreached) and not _lie_on_covered_tiles(picture, reading, mines))
    )
    return replace(reading, loss=Loss(mines, hit)) if is_over else reading


def _other_mines(
    picture: Image.Image, reading: Reading, unreached: frozenset[Cell]
) -> Iterator[frozenset[Cell]]:
    """Yield signs whose shape was not known, but that lie as mines do, or alone on a red tile."""
    marks = "".join(reading.rows)
    for group in reading.groups:
        first = min(group)
        if marks[first] != "H" or len(unreached) == len(marks):
            continue  # Without any number, the signs may be digits that were not made out.
        is_strewn = _is_strewn(group, unreached)
        # Far from the numbers, it is more likely a button that floats over the board.
        if is_strewn or (len(group) == 1 and first not in unreached):
            look = _look(picture, reading, first)
            is_hit = _is_red(look.face) and not _may_be_first_flag(reading, first)
            if look.sign and (is_strewn or is_hit):
                yield group


def _may_be_first_flag(reading: Reading, cell: Cell) -> bool:
    """A player flags a mine that the numbers prove, far more often than they open one."""
    position = reading.position.settled([cell])
    return not (position.flags or reading.shown_mines) and cell in _certain(position)[1]


def _is_red(face: Colour) -> bool:
    return face[0] > max(face[1:]) + 2 * _OTHER_COLOUR


def unreached_cells(position: Position) -> frozenset[Cell]:
    """Return the covered cells that no number speaks of."""
    opened = (cell for cell, number in enumerate(position.numbers) if number != COVERED)
    return frozenset(position.covered()).difference(*map(position.grid.around, opened))


def _is_strewn(cells: frozenset[Cell], unreached: frozenset[Cell]) -> bool:
    """Tell whether cells lie as mines do. A player's marks are beside the numbers."""
    return max(4, 0.3 * len(cells)) <= len(cells & unreached) <= 0.35 * len(unreached)


def _in_straight_runs(grid: Grid, cells: frozenset[Cell]) -> set[Cell]:
    found: set[Cell] = set()
    for (row, column), (down, across) in product(map(grid.place, cells), ((0, 1), (1, 0))):
        run = {grid.at(row + step * down, column + step * across) for step in range(_LONG_RUN)}
        if run <= cells:
            found |= cells & run
    return found


def _certain(position: Position) -> tuple[frozenset[Cell], frozenset[Cell]]:
    try:
        return certain_cells(position)
    except ImpossiblePosition:
        return frozenset(), frozenset()


def _share_explained(position: Position, mines: frozenset[Cell]) -> float:
    """Return the share of numbers that touch as many of these mines as they say."""
    fits = [
        len(mines.intersection(position.grid.around(cell))) >= number
        for cell, number in enumerate(position.numbers)
        if 0 < number < COVERED
    ]
    return sum(fits) / max(1, len(fits))


def _hit(picture: Image.Image, reading: Reading, mines: frozenset[Cell]) -> Cell | None:
    """Return the mine on a tile of a colour of its own."""
    faces = {cell: _look(picture, reading, cell).face for cell in mines}
    covered = _covered_faces(picture, reading, mines)
    covered += _faces(picture, reading, sorted(reading.position.flags - reading.unsure))
    odd = [
        cell
        for cell, face in sorted(faces.items())
        if not _is_among(face, covered)
        and sum(dist(face, other) < _OTHER_COLOUR for other in faces.values()) <= _MOST_HIT
    ]
    if red := [cell for cell in odd if _is_red(faces[cell])]:
        return red[0]
    if len(odd) != 1 or _is_one_too_many(reading.position, odd[0], mines):
        return None
    if len(mines) >= FEWEST_SHOWN:
        return odd[0]
    # The pointer may pass for a mine, on a tile that it lights up.
    opened = [cell for cell, number in enumerate(reading.position.numbers) if number != COVERED]
    is_opened = _is_among(faces[odd[0]], _faces(picture, reading, opened))
    return odd[0] if is_opened and odd[0] in reading.shown_mines else None


def _is_one_too_many(position: Position, cell: Cell, mines: frozenset[Cell]) -> bool:
    """Tell whether every number beside a cell has its mines without it, as with a wrong flag."""
    around, marked = position.grid.around, mines | position.flags
    return cell not in position.unsure and all(
        len(marked.intersection(around(near))) > position.numbers[near]
        for near in [near for near in around(cell) if position.numbers[near] != COVERED] or [cell]
    )


def _lie_on_covered_tiles(picture: Image.Image, reading: Reading, mines: frozenset[Cell]) -> bool:
    face = _look(picture, reading, min(mines)).face
    return _is_among(face, _covered_faces(picture, reading, mines))


def _covered_faces(picture: Image.Image, reading: Reading, mines: frozenset[Cell]) -> list[Colour]:
    marks = "".join(reading.rows)
    cells = [cell for cell in reading.position.sure_covered() if marks[cell] == "H"]
    plain = [cell for cell in cells if cell not in mines and cell not in reading.shown_mines]
    return _faces(picture, reading, plain)


def _faces(picture: Image.Image, reading: Reading, cells: list[Cell]) -> list[Colour]:
    step = len(cells) // _SAMPLED | 1  # An odd step meets both colours of a chequered board.
    return [_look(picture, reading, cell).face for cell in cells[::step]]


def _is_among(face: Colour, others: Iterable[Colour]) -> bool:
    return any(dist(face, other) < _OTHER_COLOUR for other in others)


def _look(picture: Image.Image, reading: Reading, cell: Cell) -> CellLook:
    left, top, right, bottom = reading.box
    width, height = (right - left) / reading.grid.width, (bottom - top) / reading.grid.height
    row, column = reading.grid.place(cell)
    x, y = left + column * width, top + row * height
    ends = min(picture.width, round(x + width)), min(picture.height, round(y + height))
    box = max(0, round(x)), max(0, round(y)), *ends
    small = picture.crop(box).resize((SIDE, SIDE), Image.Resampling.BICUBIC)
    look = look_of(small)
    if sorted(map(abs, look.rim[4:]))[1] > _OTHER_COLOUR:  # A large sign was taken for the tile.
        return look_of(small, tuple(small.crop((2, 2, 4, 4)).reduce(2).tobytes()))
    return look

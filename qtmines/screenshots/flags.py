"""Telling flags from other looks of covered cells by where they stand.

Games draw flags in more ways than the network knows, some only as a tile of another colour, and
players draw things that look like them. But flags stand on mines, nearly always.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import dist
from typing import NamedTuple

from qtmines.core.grid import Cell
from qtmines.core.position import Edge, Position
from qtmines.screenshots.cell_look import SIDE, Vector
from qtmines.screenshots.cells import Group
from qtmines.screenshots.lost_game import unreached_cells
from qtmines.screenshots.reading import Reading
from qtmines.screenshots.signs import DIGITS, FLAG, MINE
from qtmines.solver.logic.probability import ImpossiblePosition, solve

_SAME_SIGN = 1.3
_BEYOND_DOUBT = 0.04
_PLAIN_FLAG = 0.4
_LIKE_A_FLAG = 2
_MANY_UNREACHED = 20  # Among so many cells, there is nearly always a mine.
_SAME_TILE = 14
_SAME_FACE = 30
_FAR_FACE = 90  # A tile under the pointer is seldom lit up by so much.


class _Proven(NamedTuple):
    safe: frozenset[Cell]
    mined: frozenset[Cell]
    unreached: frozenset[Cell]

    def show_flags(self, cells: Sequence[Cell], fewest: int) -> bool:
        """Tell whether most cells are mines, and no more are safe than a player gets wrong."""
        right = len(self.mined.intersection(cells))
        return right >= max(fewest, len(cells) / 2, 8 * len(self.safe.intersection(cells)))

    def show_hints(self, cells: Sequence[Cell]) -> bool:
        """Whoever marks the safe cells marks the mines too, and those are no flags."""
        return 2 * len(self.safe.intersection(cells)) > max(2, len(cells))


def with_flags_checked(reading: Reading, singles: Sequence[Group]) -> Reading:
    """Doubt a strange flag that would be wrong, and take a look that stands on mines for a flag."""
    marks = list("".join(reading.rows))
    covered = [
        replace(one, cells=own)
        for one in singles
        if (own := [cell for cell in one.cells if marks[cell] in "HF"])
    ]
    kinds = _kinds([one for one in covered if one.shape])
    faces = _faces([one for one in covered if not one.shape and one.cells[0] not in reading.unsure])
    if not (kinds or faces[1:]) or not (proven := _proven(reading.position, kinds)):
        return reading
    unsure = set(reading.unsure)
    flags = _flag_signs(kinds, singles, proven)
    flags += [kind for kind in kinds if kind not in flags and _is_like(kind, flags, proven)]
    for kind in kinds:
        cells = set(kind.cells)
        right, wrong = len(cells & proven.mined), len(cells & proven.safe)
        is_plain = len(kinds) == 1 and kind.costs[FLAG] < _BEYOND_DOUBT
        if wrong >= max(3, right / 4) and len(cells) > 0.8 * sum(len(one.cells) for one in covered):
            for cell in cells:  # No sign, but the pattern of a covered tile.
                marks[cell] = "H"
        elif kind in flags:
            # A sign that is on several mines hides no digit.
            unsure -= cells - proven.safe if right > 1 else set()
            for cell in cells:
                marks[cell] = "F"
        elif flags and cells <= unsure and len(cells) == 1 and kind.likeliest != FLAG:
            marks[kind.cells[0]] = "H"  # The pointer, most likely.
        if wrong and not (is_plain or (kind.is_clearly(FLAG) and right > 2 * wrong)):
            doubted = cells & proven.safe if kind in flags else cells
            unsure.update(cell for cell in doubted if marks[cell] == "F")
    if "F" not in marks and not reading.shown_mines:
        for cell in _flag_tiles(faces, proven):
            marks[cell] = "F"
            unsure.update(proven.safe & {cell})
    plain = [cell for kind in kinds if kind.costs[FLAG] < _PLAIN_FLAG for cell in kind.cells]
    blanks = (cell for one in covered if not one.contrast for cell in one.cells)
    return replace(
        reading,
        rows=reading.grid.rows(marks),
        unsure=frozenset(unsure),
        plain_flags=frozenset(plain),
        signless=frozenset(unsure.intersection(blanks) if plain else ()),
        shown_mines=frozenset(cell for cell in reading.shown_mines if marks[cell] != "F"),
    )


def _proven(position: Position, kinds: Sequence[Group]) -> _Proven | None:
    """Return what the numbers say of covered cells, and of the signs that are in doubt."""
    signed = [cell for kind in kinds for cell in kind.cells]
    # Edges in doubt are mostly ends, and the likeliest name is all that is sought here.
    for ends in dict.fromkeys((position.unsure_edges, frozenset[Edge]())):
        with suppress(ImpossiblePosition):
            odds = solve(position.settled(signed, ends))
            return _Proven(odds.safe, odds.mined, unreached_cells(position))
    return None  # Then there is no advice at all.


def _kinds(signs: Sequence[Group]) -> list[Group]:
    """Join the signs that look alike, whatever their tiles. The most common comes first."""
    kinds: list[Group] = []
    for sign in sorted(signs, key=lambda one: one.doubt):
        kind = next((kind for kind in kinds if kind.sign_distance(sign) < _SAME_SIGN), None)
        if kind:
            kind.cells.extend(sign.cells)
            kind.costs[FLAG] = min(kind.costs[FLAG], sign.costs[FLAG])
        else:
            kinds.append(replace(sign, cells=list(sign.cells), costs=dict(sign.costs)))
    return sorted(kinds, key=lambda kind: -len(kind.cells))


class _Face(NamedTuple):
    """Blank tiles of one colour, or of colours that fade into each other."""

    colours: set[Vector]
    cells: list[Cell]

    def gap(self, colour: Vector) -> float:
        return min([dist(colour, own) for own in self.colours])


def _faces(blanks: Sequence[Group]) -> list[_Face]:
    """The most common comes first."""
    cells = defaultdict[Vector, list[Cell]](list)
    for one in blanks:
        cells[tuple([round(part / 8) * 8 for part in one.tile[:3]])] += one.cells
    faces: list[_Face] = []
    for colour, own in cells.items():
        joined = _Face({colour}, own)
        for near in [face for face in faces if face.gap(colour) < _SAME_FACE]:
            faces.remove(near)
            joined = _Face(joined.colours | near.colours, joined.cells + near.cells)
        faces.append(joined)
    return sorted(faces, key=lambda face: -len(face.cells))


def _flag_signs(kinds: Sequence[Group], singles: Sequence[Group], proven: _Proven) -> list[Group]:
    """Beside flags of a known shape, only what looks much like them is a flag too."""
    found = [
        kind
        for kind in kinds
        if kind.costs[FLAG] < min(_LIKE_A_FLAG, kind.costs[MINE])
        and proven.show_flags(kind.cells, 1 + (kind != kinds[0]))
    ]
    if found or any(kind.is_clearly(FLAG) or proven.show_hints(kind.cells) for kind in kinds):
        return found
    # A lost game shows every mine, also where no number reaches.
    signed = {cell for kind in kinds for cell in kind.cells}
    hides_mines = not proven.mined <= signed or len(proven.unreached) >= _MANY_UNREACHED
    is_under_way = hides_mines and signed.isdisjoint(proven.unreached)
    for kind in kinds:
        is_like_mine = kind.costs[MINE] < min(3, kind.costs[FLAG] - 1)
        may_be_mine = is_like_mine and (not is_under_way or _is_opened(kind, singles))
        if proven.show_flags(kind.cells, _fewest(kind)) and not may_be_mine:
            return [kind]
    return []


def _is_like(sign: Group, flags: Sequence[Group], proven: _Proven) -> bool:
    """A flag may be lit up, or lie a little differently in its cell."""
    is_near = any(
        dist(sign.outline, flag.outline) < 1.2 and sign.shape_distance(flag) < 2 for flag in flags
    )
    return is_near and sign.likeliest != MINE and proven.mined.issuperset(sign.cells)


def _is_opened(sign: Group, singles: Sequence[Group]) -> bool:
    return any(one.is_clearly(DIGITS) and dist(one.tile, sign.tile) < _SAME_TILE for one in singles)


def _fewest(sign: Group) -> int:
    """A player's own dots and digits may stand on a few mines by chance."""
    is_aside = max(abs(sign.outline.x - SIDE / 2), abs(sign.outline.y - SIDE / 2)) > SIDE / 8
    return 4 if is_aside or sign.is_clearly(DIGITS) else 2


def _flag_tiles(faces: Sequence[_Face], proven: _Proven) -> list[Cell]:
    """Return the cells of the one colour that stands on mines, if covered cells have another."""
    if any(proven.show_hints(face.cells) for face in faces[1:] if faces[2:]):
        return []
    found = []
    for face in faces:
        gaps = [
            face.gap(colour) for other in faces if other is not face for colour in other.colours
        ]
        if gaps and proven.show_flags(face.cells, 1 if min(gaps) > _FAR_FACE else 2):
            found.append(face)
    if len(found) == len(faces):  # Late in a game. The greyer tiles are then the covered ones.
        found = sorted(found, key=lambda face: max(map(_vividness, face.colours)))[1:]
    return found[0].cells if len(found) == 1 else []


def _vividness(colour: Vector) -> float:
    return max(colour) - min(colour)

"""Comparing each cell with the board's own, to find what was drawn over it.

The network names a sign by its shape alone, and finds a digit in many a dot, ring or pointer. But
a game draws all its digits at one height and place, each always alike, and never on a covered tile.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import dist
from statistics import median

from qtmines.core.grid import Cell, Grid
from qtmines.screenshots.cells import Group
from qtmines.screenshots.signs import DIGITS
from qtmines.screenshots.zeros import possible_zeros

_SAME_TILE = 14
_FAINT = 30  # Compression leaves little of such a digit.
_MOST_COMPARED = 60


def on_covered_tiles(singles: Sequence[Group], marks: str) -> list[Group]:
    """Return the signs that lie on a covered tile, where the board's digits do not."""
    digits = [one for one in singles if one.is_clearly(DIGITS)]
    if not digits:
        return []
    # Such signs may have made the zeros seem covered too.
    usual = [
        median(part)
        for part in zip(*(one.tile for one in digits for _cell in one.cells), strict=True)
    ]
    blanks = [one for one in singles if not one.shape and dist(one.tile, usual) > _SAME_TILE / 2]
    if not (covered := _tiles(blanks, marks, "H")):
        return []
    apart = sorted(gap for one in digits for gap in [_nearest(one, covered)] * len(one.cells))
    near = min(2 * _SAME_TILE, 0.45 * apart[len(apart) * 3 // 4])
    if near < _SAME_TILE / 2:
        return []
    zeros = _tiles(singles, marks, "0")
    return [
        one
        for one in singles
        if one.shape and _nearest(one, covered) < min(near, _nearest(one, zeros))
    ]


def not_on_covered_tiles(singles: Sequence[Group], marks: str) -> set[Cell]:
    """Return the strange signs that were taken for covered cells, but may hide a digit."""
    strange = [one for one in singles if one.shape and marks[one.cells[0]] == "H"]
    if not strange:
        return set()
    covered = _tiles([one for one in singles if not one.shape], marks, "H")
    opened = _tiles(singles, marks, "0" + DIGITS)
    return {
        cell
        for one in strange
        if _nearest(one, covered) > min(2 * _SAME_TILE, _nearest(one, opened))
        for cell in one.cells
    }


def unopened(grid: Grid, singles: Sequence[Group], marks: str, signs: Sequence[Group]) -> set[Cell]:
    """Return what may be an opening that was read as covered, which breaks no rule."""
    signed = {cell for one in signs for cell in one.cells}
    named = {cell: mark for cell, mark in enumerate(marks) if mark != "H" or cell in signed}
    zeros = possible_zeros(grid, named, misread=0.25)
    others = [one for one in singles if not one.shape and not zeros.issuperset(one.cells)]
    covered = _tiles(others, marks, "H") if zeros else []
    strange = (
        one
        for one in singles
        if zeros.intersection(one.cells) and _nearest(one, covered) > _SAME_TILE / 2
    )
    return zeros.intersection(cell for one in strange for cell in one.cells)


def unlike_their_kind(singles: Sequence[Group], marks: str) -> set[Cell]:
    """Return the cells read as open that do not look as the board's other open cells do."""
    kinds: dict[str, list[Group]] = defaultdict(list)
    for one in singles:
        for mark in {marks[cell] for cell in one.cells}:
            kinds[mark].append(one)
    digits = [one for mark in DIGITS for one in kinds[mark]]
    odd = [*_out_of_style(digits), *_odd_zeros(kinds["0"], digits, kinds["H"])]
    for mark in DIGITS:
        odd += _odd_digits(kinds[mark], mark)
    return {cell for one in odd for cell in one.cells if marks[cell].isdigit()}


def _out_of_style(digits: list[Group]) -> Iterator[Group]:
    clear = [one.outline for one in digits if one.is_clearly(DIGITS) for _cell in one.cells]
    if len(clear) < 3:
        return
    height, x, y, spread = (median(part) for part in zip(*clear, strict=True))
    for one in digits:
        own = one.outline
        if (
            abs(own.height - height) > 1.5 + 0.15 * height
            or abs(own.y - y) > 2.5
            or abs(own.x - x) > 3.5
            or own.spread > 0.6 + 1.5 * spread
        ):
            yield one


def _odd_digits(kind: list[Group], digit: str) -> Iterator[Group]:
    if not kind:
        return
    clear = [one for one in kind if one.likeliest == digit and one.doubt < 0.5]
    compared = (clear or kind)[:_MOST_COMPARED]
    usual = min(
        compared[:12],
        key=lambda one: sum(
            len(other.cells) * min(2, one.sign_distance(other)) for other in compared
        ),
    )
    count = sum(len(one.cells) for one in kind)
    for one in kind:
        if one.is_clearly(digit):  # Some games fade the numbers that have all their flags.
            is_odd = one.shape_distance(usual) > 1.6
        else:
            is_rare_and_unclear = count < 3 and one.costs[digit] > 0.35
            is_odd = is_rare_and_unclear or one.contrast < _FAINT or one.sign_distance(usual) > 1.1
        if is_odd:
            yield one


def _odd_zeros(zeros: list[Group], digits: list[Group], covered: list[Group]) -> Iterator[Group]:
    """A faint sign may be a faded digit, and a strange tile a covered one, perhaps painted over."""
    if not zeros:
        return
    contrast = median(one.contrast for one in zeros for _cell in one.cells)
    alike = [one.tile for one in digits[:: 1 + len(digits) // _MOST_COMPARED]]
    if any(not one.shape for one in covered):  # Then zeros may have a look of their own.
        tiles = [one.tile for one in zeros for _cell in one.cells]
        alike.append(tuple(median(part) for part in zip(*tiles, strict=True)))
    for one in zeros:
        is_smudged = one.contrast > max(20, 1.5 * contrast)
        if is_smudged or _nearest(one, alike) > 2.5 * _SAME_TILE:
            yield one


def _tiles(singles: Sequence[Group], marks: str, among: str) -> list[tuple[float, ...]]:
    tiles = {
        tuple(round(part / 4) * 4.0 for part in one.tile)
        for one in singles
        if marks[one.cells[0]] in among
    }
    return sorted(tiles)[:: 1 + len(tiles) // _MOST_COMPARED]


def _nearest(one: Group, tiles: Sequence[tuple[float, ...]]) -> float:
    return min([dist(one.tile, tile) for tile in tiles], default=255)

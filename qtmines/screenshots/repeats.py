"""Lay a lattice over a board without lines, by where its tiles repeat."""

from itertools import accumulate
from math import dist, sqrt

from PIL import Image, ImageChops

from qtmines.screenshots.axis import CellAxis
from qtmines.screenshots.cells import Cells
from qtmines.screenshots.lattice import MIN_CELLS, Lattice

_SAME_TILE = 8  # Levels of 255, for each value of a thumbnail.
_REACH = 10  # Cells beyond the first guess that may belong to the board.
_KNOWN_TILES = 12


def repeating(picture: Image.Image, rough: Lattice) -> Lattice | None:
    """`rough` has the right pitch and lies mostly on the board, but may cut through its cells."""
    if not 36 < rough.grid.size < 700:  # Too few cells to tell, or too slow.
        return None
    part = picture.crop(rough.box)
    turned = part.transpose(Image.Transpose.TRANSPOSE)
    columns, rows = _between_signs(part, rough.columns), _between_signs(turned, rough.rows)
    tiles = _common_tiles(Cells(picture, Lattice(columns, rows)).thumbnails(rim=False))
    if len(tiles) < 3:
        return None
    wide = Lattice(_widened(columns, picture.width), _widened(rows, picture.height))
    reach = _SAME_TILE * sqrt(len(tiles[0]))
    known = [
        any(dist(one, tile) < reach for tile in tiles)
        for one in Cells(picture, wide).thumbnails(rim=False)
    ]
    width = wide.columns.count
    lines = [known[start : start + width] for start in range(0, len(known), width)]
    across = _run([sum(column) for column in zip(*lines, strict=True)])
    down = _run([sum(line) for line in lines])
    found = Lattice(wide.columns.part(*across), wide.rows.part(*down))
    return found if min(found.columns.count, found.rows.count) >= MIN_CELLS else None


def _between_signs(part: Image.Image, axis: CellAxis) -> CellAxis:
    """Move the lines to where neighbouring cells differ least, which is between their signs."""
    change = ImageChops.difference(part, ImageChops.offset(part, round(axis.pitch), 0))
    profile = change.convert("L").resize((24 * axis.count, 1), Image.Resampling.BOX).tobytes()
    pile = [sum(profile[24 + phase :: 24]) for phase in range(24)]
    sums = [0, *accumulate(pile * 2)]
    quietest = min(range(24), key=lambda phase: sums[phase + 10] - sums[phase]) + 5
    return CellAxis(axis.line(quietest % 24 / 24), axis.pitch, axis.count - 1)


def _common_tiles(thumbnails: list[tuple[int, ...]]) -> list[tuple[int, ...]]:
    reach, counts = _SAME_TILE * sqrt(len(thumbnails[0])), dict[tuple[int, ...], int]()
    for thumbnail in thumbnails[:400]:
        tile = next((tile for tile in counts if dist(tile, thumbnail) < reach), thumbnail)
        counts[tile] = counts.get(tile, 0) + 1
    common = sorted(counts, key=counts.__getitem__, reverse=True)[:_KNOWN_TILES]
    common = [tile for tile in common if counts[tile] > 1]
    return common if sum(counts[tile] for tile in common) > 0.7 * sum(counts.values()) else []


def _widened(axis: CellAxis, side: int) -> CellAxis:
    before, after = int(axis.start / axis.pitch), int((side - axis.end) / axis.pitch)
    return axis.part(-min(_REACH, before), axis.count + min(_REACH, after))


def _run(counts: list[int]) -> tuple[int, int]:
    """Return the lines around the fullest one that are at least half as full."""
    first = last = counts.index(most := max(counts))
    while first > 0 and 2 * counts[first - 1] > most:
        first -= 1
    while last < len(counts) and 2 * counts[last] > most:
        last += 1
    return first, last

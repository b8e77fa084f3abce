"""Find the board: the largest block of evenly spaced lines that cross each other.

For each likely cell size, a few cells are fitted where lines repeat both ways. The block then
grows while the lines go on, and is fitted again each time, so that a fractional size stays exact.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil, floor, inf
from statistics import fmean, median

from PIL import Image, ImageChops, ImageFilter

from qtmines.core.grid import Grid
from qtmines.core.position import Edge
from qtmines.screenshots.axis import CellAxis, fit
from qtmines.screenshots.edges import STRIP, LongLines, edge_map, likely_pitches
from qtmines.screenshots.reading import Box

MIN_CELLS = 3  # On a side.
OVERHANG = 0.28  # The share of a cell that may lie outside the picture.


@dataclass(frozen=True, slots=True)
class Lattice:
    columns: CellAxis
    rows: CellAxis
    score: float = inf  # Grows with the cells that have lines all round, if they were counted.

    @property
    def has_few_lines(self) -> bool:
        return self.score < 0.5 * self.grid.size

    @property
    def grid(self) -> Grid:
        return Grid(self.columns.count, self.rows.count)

    @property
    def box(self) -> Box:
        columns, rows = self.columns, self.rows
        return round(columns.start), round(rows.start), round(columns.end), round(rows.end)

    def placed(self, factor: int, left: float, top: float) -> "Lattice":
        """Return the lattice in a picture of which a part was searched at a smaller scale."""
        return Lattice(self.columns.placed(factor, left), self.rows.placed(factor, top), self.score)

    def without(self, lines: Mapping[Edge, int]) -> "Lattice":
        """Leave out so many lines of cells at each edge."""
        top, right, bottom, left = (lines.get(edge, 0) for edge in Edge)
        columns = self.columns.part(left, self.columns.count - right)
        return replace(self, columns=columns, rows=self.rows.part(top, self.rows.count - bottom))

    def has_same_cells(self, other: "Lattice") -> bool:
        return all(
            own.count == others.count and abs(own.start - others.start) < own.pitch / 4
            for own, others in ((self.columns, other.columns), (self.rows, other.rows))
        )


class LatticeFinder:
    def __init__(self, picture: Image.Image) -> None:
        self._size = picture.size
        self._upright = edge_map(picture)
        self._level = edge_map(picture.transpose(Image.Transpose.TRANSPOSE))

    def candidates(self) -> list[Lattice]:
        """Return the blocks of cells in the picture, the best first."""
        upright, level = LongLines(self._upright), LongLines(self._level)
        found: list[Lattice] = []
        for width, height in likely_pitches(upright, level, min(self._size)):
            across, down = ceil(self._size[0] / width), ceil(self._size[1] / height)
            both = ImageChops.darker(
                upright.where(width, (across, down)),
                level.where(height, (down, across)).transpose(Image.Transpose.TRANSPOSE),
            )
            density = both.filter(ImageFilter.GaussianBlur(2)).tobytes()
            row, column = divmod(density.index(max(density)), across)
            x, y = (column + 0.5) * self._size[0] / across, (row + 0.5) * self._size[1] / down
            if any(_is_multiple(known, x, y, min(width, height)) for known in found):
                continue
            start = Lattice(CellAxis(x - 3 * width, width, 6), CellAxis(y - 3 * height, height, 6))
            lattice = self._grown(start)
            if lattice and not any(lattice.has_same_cells(known) for known in found):
                found.append(lattice)
        beyond_chance = {one: one.score - self._chance_score(one) for one in found}
        found.sort(key=beyond_chance.__getitem__, reverse=True)
        return found[:1] + [one for one in found[1:] if beyond_chance[one] > 0]

    def _chance_score(self, lattice: Lattice) -> float:
        """Return the score between the lines. On a grainy wallpaper it is as high as on them."""
        columns, rows = (
            CellAxis(axis.line(0.5), axis.pitch, axis.count - 1)
            for axis in (lattice.columns, lattice.rows)
        )
        across, down = (0, columns.count), (0, rows.count)
        upright = _lines_seen(_line_strengths(self._upright, columns, rows), across, down)
        level = _lines_seen(_line_strengths(self._level, rows, columns), down, across)
        return 1.3 * max(0, _score(upright, level, across, down))

    def leave_out(self, lattice: Lattice) -> None:
        """Forget the lines of what proved to be no board: they may have hidden a smaller one."""
        left, top, right, bottom = lattice.box
        self._upright.paste(0, (left, top // STRIP, right, bottom // STRIP))
        self._level.paste(0, (top, left // STRIP, bottom, right // STRIP))

    def fitted(self, rough: Lattice, slack: float) -> Lattice:
        """Move a lattice onto the lines. Each of its ends may move by `slack` cells."""
        columns = fit(self._upright, rough.columns, rough.rows, slack)
        return replace(rough, columns=columns, rows=fit(self._level, rough.rows, columns, slack))

    def _grown(self, lattice: Lattice) -> Lattice | None:
        scores: list[float] = []
        for _round in range(7):
            before = lattice = self.fitted(lattice, 0.2)
            lattice = self._extent(lattice)
            counts = lattice.columns.count, lattice.rows.count
            if min(counts) < MIN_CELLS:
                return None
            if lattice.has_same_cells(before):
                lattice = replace(before, score=lattice.score)
                break
            scores.append(lattice.score)
            if len(scores) > 2 and max(scores[-2:]) <= max(scores[:-2]):
                break  # Two rounds without a gain: it wanders over text or wallpaper.
        return lattice if lattice.score > 0 else None

    def _extent(self, lattice: Lattice) -> Lattice:
        """Return the block of lined cells that overlaps a lattice, up to three times its size."""
        columns, left = _widened(lattice.columns, self._size[0])
        rows, top = _widened(lattice.rows, self._size[1])
        if min(columns.count, rows.count) < MIN_CELLS:
            return Lattice(columns, rows, 0)
        across = max(left, 0), min(left + lattice.columns.count, columns.count)
        down = max(top, 0), min(top + lattice.rows.count, rows.count)
        upright = _lines_seen(_line_strengths(self._upright, columns, rows), across, down)
        level = _lines_seen(_line_strengths(self._level, rows, columns), down, across)
        for _round in range(2):
            across = _lined_span(level, upright, across, down)
            down = _lined_span(upright, level, down, across)
        score = _score(upright, level, across, down)
        columns = lattice.columns.part(across[0] - left, across[1] - left)
        return Lattice(columns, lattice.rows.part(down[0] - top, down[1] - top), score)


def _score(
    upright: list[list[bool]],
    level: list[list[bool]],
    across: tuple[int, int],
    down: tuple[int, int],
) -> float:
    return sum(
        (upright[y][x] and upright[y][x + 1] and level[x][y] and level[x][y + 1]) - 0.15
        for y in range(*down)
        for x in range(*across)
    )


def _is_multiple(known: Lattice, x: float, y: float, pitch: float) -> bool:
    """Tell whether a trial would only find every second or third line of a known lattice."""
    columns, rows = known.columns, known.rows
    inside = columns.start < x < columns.end and rows.start < y < rows.end
    return (
        inside
        and pitch > 1.4 * min(columns.pitch, rows.pitch)
        and known.score > 0.6 * columns.count * rows.count
    )


def _widened(axis: CellAxis, side: int) -> tuple[CellAxis, int]:
    """Return an axis with more cells at both ends, and where in it the old one starts."""
    first = max(-axis.count, ceil(-axis.start / axis.pitch - OVERHANG))
    last = min(2 * axis.count, floor((side - axis.start) / axis.pitch + OVERHANG))
    return axis.part(first, last), -first


def _line_strengths(edges: Image.Image, axis: CellAxis, other: CellAxis) -> list[list[float]]:
    """For each cell of `other`, tell how much of each line of `axis` runs along it, of 255."""
    reach = max(1.5, axis.pitch * 0.16)
    windows = [
        (max(0, round(line - reach)), round(line + reach) + 1, round(line + axis.pitch - reach))
        for line in axis.lines()
    ]
    width, height = edges.size
    left, right = min(windows[0][0], width - 1), max(1, min(max(windows[-1][1:]), width))
    # The picture's own edge serves as a line: those have no window.
    parts = [
        (slice(start - left, end - left), slice(end - left, after - left), 2 * (after - end + 1))
        if start > 0 and end < width
        else None
        for start, end, after in windows
    ]
    seen = []
    for cell in range(other.count):
        top = max(0, other.line(cell + 0.1) / STRIP)
        box = (left, top, right, min(height, other.line(cell + 0.9) / STRIP))
        strip = edges.resize((right - left, 1), Image.Resampling.BOX, box).tobytes()
        seen.append(
            [max(strip[part[0]]) - sum(strip[part[1]]) / part[2] if part else 255 for part in parts]
        )
    return seen


def _lines_seen(
    strengths: list[list[float]], lines: tuple[int, int], cells: tuple[int, int]
) -> list[list[bool]]:
    """Keep the lines that are nearly as whole as those known so far: letters make shorter ones."""
    known = [value for row in strengths[slice(*cells)] for value in row[slice(*lines)]]
    least = min(185, max(125, 0.8 * median(known or [0])))
    return [[value > least for value in row] for row in strengths]


def _lined_span(
    crossing: list[list[bool]], sides: list[list[bool]], span: tuple[int, int], on: tuple[int, int]
) -> tuple[int, int]:
    """Return the run of columns that the lines between the rows `on` cross. Or the reverse.

    A frame runs along the board as a line does, but no lines cross it.
    """
    if on[1] - on[0] < 2 or span[1] <= span[0]:
        return span[0], span[0]
    crossed = [fmean(lines[on[0] + 1 : on[1]]) for lines in crossing]
    lined = [fmean(line) for line in zip(*sides[on[0] : on[1]], strict=True)]
    usual = fmean(crossed[span[0] : span[1]])
    gains = []
    for index, share in enumerate(crossed):
        # Where every line crosses, one side is enough: the board's outermost line may be missing.
        side = (max if share > 0.85 else min)(lined[index], lined[index + 1])
        gains.append(min(share, 1.5 * side + 0.1) - 0.45 * usual - 0.02)
    middle = (span[0] + span[1]) // 2
    first = max(range(max(span[0], middle - 1), min(span[1], middle + 2)), key=gains.__getitem__)

    def reach(ahead: list[float]) -> int:
        """Go on over a single faint line, but not over a frame."""
        for count, (gain, following) in enumerate(pairwise([*ahead, 0])):
            if gain <= 0 and (gain < -0.33 * usual or following <= 0):
                return count
        return len(ahead)

    return first - reach(gains[:first][::-1]), first + reach(gains[first:])

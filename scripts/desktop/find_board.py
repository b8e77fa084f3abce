"""Finds a square board on a screen, whatever its colours and whatever stands around it.

A line through a row of covered cells crosses one flat stretch for each cell, all of one colour
and length, and close together. Nothing else in a window does that.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

SMALLEST_CELL = 12
_STEP = 5  # Every fifth line is enough.


class Board(NamedTuple):
    across: range
    down: range
    side: int

    def middle_of(self, row: int, column: int) -> tuple[int, int]:
        def middle(pixels: range, index: int) -> int:
            return pixels[int((index + 0.5) * len(pixels) / self.side)]

        return middle(self.across, column), middle(self.down, row)


def find_board(pixels: Sequence[int], width: int, side: int) -> Board | None:
    """Return the board of `side` by `side` cells. One row and one column must be all covered."""
    rows = (pixels[start : start + width] for start in range(0, len(pixels), width * _STEP))
    columns = (pixels[x::width] for x in range(0, width, _STEP))
    across, down = _commonest_span(rows, side), _commonest_span(columns, side)
    return Board(across, down, side) if across and down else None


def _commonest_span(lines: Iterable[Sequence[int]], side: int) -> range | None:
    spans = Counter(span for line in lines for span in _spans(line, side))
    return spans.most_common(1)[0][0] if spans else None


def _spans(line: Sequence[int], side: int) -> Iterator[range]:
    """Yield the extent of each chain of exactly `side` stretches that are alike."""
    chains: list[list[range]] = []
    start = 0
    for colour, same in groupby(line):
        stretch = range(start, start := start + len(list(same)))
        if len(stretch) < SMALLEST_CELL:
            continue
        last = chains[-1][-1] if chains else None
        if (
            last
            and line[last.start] == colour
            and abs(len(last) - len(stretch)) <= 2
            and stretch.start - last.stop < len(stretch) / 2
        ):
            chains[-1].append(stretch)
        else:
            chains.append([stretch])
    return (range(chain[0].start, chain[-1].stop) for chain in chains if len(chain) == side)

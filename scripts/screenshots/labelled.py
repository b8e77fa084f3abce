"""A picture with its true position, and judging the advice that a reading of it leads to."""

from cmath import rect
from dataclasses import dataclass, replace
from math import ceil, floor, radians
from typing import NamedTuple

from PIL import Image

from qtmines.core.grid import Cell
from qtmines.core.position import COVERED, Edge, Position
from qtmines.screenshots.reading import Reading
from qtmines.solver.logic.probability import ImpossiblePosition, solve

Area = tuple[float, float, float, float]


class Advice(NamedTuple):
    unproven: list[str]  # What is called certain, though the picture does not prove it.
    is_due: bool  # Whether the cells in full view prove a safe cell.
    is_given: bool


@dataclass(frozen=True)
class Labelled:
    picture: Image.Image
    truth: Position
    box: Area  # Of the true cells. It may reach outside the picture.
    hidden: Area = (0, 0, 0, 0)  # Painted over, along one whole side of the board.
    tilt: float = 0  # The picture is handed over turned right by so many degrees.

    @property
    def pitch(self) -> tuple[float, float]:
        left, top, right, bottom = self.box
        return (right - left) / self.truth.grid.width, (bottom - top) / self.truth.grid.height

    def handed_over(self) -> Image.Image:
        colour = self.picture.getpixel((0, 0))
        return self.picture.rotate(-self.tilt, Image.Resampling.BICUBIC, True, fillcolor=colour)

    def point(self, column: float, row: float) -> tuple[float, float]:
        return self.box[0] + column * self.pitch[0], self.box[1] + row * self.pitch[1]

    def cropped(self, area: Area) -> "Labelled":
        left, top = max(0, round(area[0])), max(0, round(area[1]))
        right, bottom = map(min, self.picture.size, map(round, area[2:]))
        box = self.box[0] - left, self.box[1] - top, self.box[2] - left, self.box[3] - top
        return Labelled(self.picture.crop((left, top, right, bottom)), self.truth, box)

    def resized(self, picture: Image.Image) -> "Labelled":
        x, y = picture.width / self.picture.width, picture.height / self.picture.height
        left, top, right, bottom = self.box
        return Labelled(picture, self.truth, (left * x, top * y, right * x, bottom * y))

    def in_view(self, share: float = 0.95) -> tuple[Position, int, int]:
        """Return the part whose cells show at least this share, and its first row and column."""
        grid, spans = self.truth.grid, []
        for axis, count in enumerate((grid.width, grid.height)):
            low, high = 0.0, float(self.picture.size[axis])
            start, end = self.hidden[axis], self.hidden[axis + 2]
            if 0 < end - start < high:
                low, high = (end, high) if start <= 0 else (low, start)
            first, last = ((side - self.box[axis]) / self.pitch[axis] for side in (low, high))
            spans.append((max(0, ceil(first - 1 + share)), min(count, floor(last + 1 - share))))
        (left, right), (top, bottom) = spans
        goes_on = top > 0, right < grid.width, bottom < grid.height, left > 0
        cut = self.truth.cut | {edge for edge, on in zip(Edge, goes_on, strict=True) if on}
        rows = [row[left:right] for row in self.truth.rows()[top:bottom]]
        return Position.from_rows(rows, self.truth.mines, cut), top, left

    def judge(self, reading: Reading | None) -> Advice:
        is_due = bool(solve(replace(self.in_view()[0], mines=None)).safe)
        try:
            odds = solve(reading.position) if reading else None
        except ImpossiblePosition:
            odds = None
        if not reading or not odds:
            return Advice([], is_due, False)
        view, top, left = self.in_view(0.5)
        proven, unproven, is_given = solve(view), [], False
        for cell in sorted(odds.safe | odds.mined):
            row, column = self.place_of(reading, cell)
            true = view.grid.at(row - top, column - left)
            if cell in odds.mined:
                claim, holds = "mine", true in proven.mined
            elif cell in reading.position.flags:
                claim, holds = "wrong flag", true in proven.safe & view.flags
            else:  # An open cell is no mine, though it is no help to say so.
                is_open = true is not None and view.numbers[true] != COVERED
                claim, holds = "safe", is_open or true in proven.safe
            is_given |= cell in odds.safe and true in proven.safe
            if not holds:
                unproven.append(f"{claim} at {reading.grid.label(cell)}")
        return Advice(unproven, is_due, is_given)

    def place_of(self, reading: Reading, cell: Cell) -> tuple[int, int]:
        """Return the true row and column at the middle of a cell that was read."""
        (row, column), (left, top, right, bottom) = reading.grid.place(cell), reading.box
        x = left + (column + 0.5) * (right - left) / reading.grid.width
        y = top + (row + 0.5) * (bottom - top) / reading.grid.height
        if reading.memory and (self.tilt or reading.tilt):  # Each turn is about the middle.
            (width, height), turned = self.picture.size, reading.memory.size
            offset = complex(x - turned[0] / 2, y - turned[1] / 2)
            offset *= rect(1, radians(reading.tilt - self.tilt))
            x, y = offset.real + width / 2, offset.imag + height / 2
        return floor((y - self.box[1]) / self.pitch[1]), floor((x - self.box[0]) / self.pitch[0])

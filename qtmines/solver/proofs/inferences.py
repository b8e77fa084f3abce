"""The smallest parts of an argument. Each becomes one sentence of a walk."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from qtmines.core.grid import Cell
from qtmines.solver.logic.bits import Bits

LONGEST_WALK = 100  # Sentences. A longer proof is not shown.


class Kind(Enum):
    # One number.
    FULL = auto()  # It has all its mines.
    NEEDS_ALL = auto()  # It has no cell to spare.
    TOO_MANY = auto()  # It touches more mines than it shows.
    TOO_FEW = auto()  # It has no room for its mines.
    AT_LEAST = auto()  # It puts at least so many mines in an area.
    AT_MOST = auto()
    # A number, and an area that other numbers have put a limit on.
    FILLED = auto()  # The area gives it all its mines, so its other cells are safe.
    OVERFILLED = auto()  # The area gives it too many.
    OVERFLOWS = auto()  # The area cannot hold all its mines, so its other cells are mines.
    THEN_FILLED = auto()  # After OVERFLOWS: the area is as full as those other numbers allow.
    THEN_OVERFLOWS = auto()  # After FILLED: the area can take no more of their mines.
    # Suppositions.
    SUPPOSE = auto()
    REFUTED = auto()  # The supposition broke something, so its opposite holds.
    ONE_OF_TWO = auto()  # A number's last mine is in one of two cells.
    FIRST_CASE = auto()
    SECOND_CASE = auto()
    EITHER_WAY = auto()  # Both cases decide a cell alike, or put the same limit on an area.
    # Counting.
    MINES_LEFT = auto()
    SUM = auto()  # The limits on the parts of an area, added up.
    REST_SAFE = auto()  # An area takes all the mines that are left.
    REST_MINED = auto()  # The mines that it cannot take fill all the other cells.
    TOO_MANY_IN_ALL = auto()
    TOO_FEW_IN_ALL = auto()

    @property
    def is_contradiction(self) -> bool:
        return self in _CONTRADICTIONS


_CONTRADICTIONS = (
    Kind.TOO_MANY,
    Kind.TOO_FEW,
    Kind.OVERFILLED,
    Kind.TOO_MANY_IN_ALL,
    Kind.TOO_FEW_IN_ALL,
)


class Inference(NamedTuple):
    kind: Kind
    numbers: tuple[Cell, ...] = ()  # The number that it is about, then those that limit an area.
    uses: Bits = 0  # The decided cells that it counts on.
    safe: Bits = 0
    mined: Bits = 0
    area: Bits = 0
    least: int | None = None  # Mines in the area; for the last two kinds, in all undecided cells.
    most: int | None = None
    so_far: int | None = None  # In a count: this area's limit, added to those before it.
    left: int | None = None  # Mines not yet found, if it argues from the mine total.


def bits_of(cells: Iterable[Cell]) -> Bits:
    bits = 0
    for cell in cells:
        bits |= 1 << cell
    return bits

"""How badly a naming of the cells breaks the rules of the game.

The solver tells only whether a position is possible. A search needs to know how near it is, and
asks hundreds of times. So each cell is a byte of one long integer, which makes counting the
neighbours of all cells a few shifts, and the numbers that fail are counted rather than reported.
"""

from collections.abc import Collection, Sequence
from itertools import compress
from typing import NamedTuple

from qtmines.core.grid import Cell, Grid
from qtmines.core.position import Edge

_WALL, _UNSEEN = 254, 255  # In the place of a group's index, around the board.
_ROUNDS = 5

_NO_ROOM_COST = 6.0
_CONTRADICTION_COST = 3.0
_UNOPENED_COST = 3.0  # A zero beside a covered cell: possible, but games open those at once.
_CORNER_COST = 0.5  # Some games do not open the cells at a zero's corners.
_WRONG_FLAG_COST = 0.8


def _table(values: dict[str, int]) -> bytes:
    return bytes(values.get(chr(code), 0) for code in range(256))


_NUMBERS = _table({str(number): number for number in range(9)})
_IS_NUMBER = _table(dict.fromkeys("O12345678", 1))
_IS_ZERO = _table({"0": 1})
_IS_COVERED = _table(dict.fromkeys("HF*~", 1))
_IS_UNFLAGGED = _table(dict.fromkeys("H*", 1))
_IS_FLAG = _table({"F": 1})


class Faults(NamedTuple):
    """Sets of cells, as `RuleCheck.cells` reads them."""

    no_room: int  # Numbers with too few covered neighbours.
    contradicted: int  # Numbers that disagree with what others prove.
    unopened: int  # Zeros beside a covered cell.
    at_corners: int  # Zeros with a covered cell only at a corner.
    wrong_flags: int  # Flags on cells that are proven safe, and zeros beside flags.

    @property
    def cost(self) -> float:
        return (
            _NO_ROOM_COST * self.no_room.bit_count()
            + _CONTRADICTION_COST * self.contradicted.bit_count()
            + _UNOPENED_COST * self.unopened.bit_count()
            + _CORNER_COST * self.at_corners.bit_count()
            + _WRONG_FLAG_COST * self.wrong_flags.bit_count()
        )


class RuleCheck:
    def __init__(
        self,
        grid: Grid,
        groups: Sequence[Sequence[Cell]],
        cut: Collection[Edge],
        cascades: bool = True,
    ) -> None:
        """A game `cascades` if it opens the cells around a zero by itself."""
        self._cascades = cascades
        self._grid, self._stride = grid, grid.width + 2
        top, right, bottom, left = (bytes([_UNSEEN if edge in cut else _WALL]) for edge in Edge)
        owners = bytearray(grid.size)
        for index, cells in enumerate(groups):
            for cell in cells:
                owners[cell] = index
        rows = (owners[start : start + grid.width] for start in range(0, grid.size, grid.width))
        self._owners = b"".join(
            [
                min(top, left) + top * grid.width + min(top, right),
                *(left + row + right for row in rows),
                min(bottom, left) + bottom * grid.width + min(bottom, right),
            ]
        )
        self._ones = int.from_bytes(b"\1" * len(self._owners), "little")

    def faults(self, names: Sequence[str]) -> Faults:
        """Check one name for each group: `0`-`8`, `H`, `F`, `*`, or `~` if it is not known."""
        marks = self._owners.translate(("".join(names).ljust(_UNSEEN) + "~").encode())
        if not self._cascades:  # Then a zero is a number like any other.
            marks = marks.replace(b"0", b"O")
        numbers, counted, zeros, covered, unflagged, flags = (
            int.from_bytes(marks.translate(table), "little")
            for table in (_NUMBERS, _IS_NUMBER, _IS_ZERO, _IS_COVERED, _IS_UNFLAGGED, _IS_FLAG)
        )
        around, exceeds = self._around, self._exceeds
        least, most = 0, around(covered)
        no_room = counted & exceeds(numbers, most)
        sound = counted ^ no_room
        mined = safe = 0
        for _round in range(_ROUNDS):
            undecided = covered ^ mined ^ safe
            new_mined = undecided & exceeds(around(sound & ~exceeds(most, numbers)), 0)
            new_safe = undecided & exceeds(around(sound & ~exceeds(numbers, least)), 0) & ~new_mined
            if not new_mined | new_safe:
                break
            mined, safe = mined | new_mined, safe | new_safe
            least, most = around(mined), around(covered ^ safe)
            sound &= ~(exceeds(least, numbers) | exceeds(numbers, most))
        down = 8 * self._stride
        unopened = zeros & (unflagged << 8 | unflagged >> 8 | unflagged << down | unflagged >> down)
        at_corners = zeros & exceeds(around(unflagged), 0) & ~unopened
        wrong_flags = flags & safe | zeros & exceeds(around(flags), 0)
        return Faults(no_room, counted ^ no_room ^ sound, unopened, at_corners, wrong_flags)

    def cells(self, found: int) -> set[Cell]:
        places = found.to_bytes(len(self._owners), "little")
        return {
            (index // self._stride - 1) * self._grid.width + index % self._stride - 1
            for index, place in enumerate(places)
            if place
        }

    def groups_near(self, faults: Faults) -> set[int]:
        """Return the groups with a cell near a fault. Renaming another will seldom mend one."""
        near = faults.no_room | faults.contradicted | faults.unopened | faults.wrong_flags
        near |= faults.at_corners
        for _step in range(3):
            near = self._exceeds(self._around(near), 0)
        return set(compress(self._owners, near.to_bytes(len(self._owners), "little")))

    def _around(self, cells: int) -> int:
        """Count in each cell how many of the nine in and around it are in a set."""
        row = cells + (cells << 8) + (cells >> 8)
        return row + (row << 8 * self._stride) + (row >> 8 * self._stride)

    def _exceeds(self, first: int, second: int) -> int:
        """Return the cells where one count is above another: there 15 plus the gap reaches 16."""
        return (first + 15 * self._ones - (second & 15 * self._ones)) >> 4 & self._ones

"""The one hard argument that a fiendish board may ask for: a chain of three or four numbers.

Add some numbers and subtract others. Cells that an added and a subtracted number share cancel
out, which leaves: (mines in the plus cells) - (mines in the minus cells) = a known value. If
that value is as high as it can be, every plus cell is a mine and every minus cell is safe. With
two numbers this is the 1-1 or the 1-2 pattern.

Knowing the layout makes the search cheap without making it stronger. The value is that high
exactly when no plus cell is safe and no minus cell is a mine, so the only numbers worth adding
to a chain are those that cancel such a cell.

Hints have their own search, which is free to improve. This one is part of what a seed means, so
its answers must never change.
"""

from collections.abc import Iterator

from qtmines.solver.deal.sweep import Sweep
from qtmines.solver.logic.bits import Bits

MOST_NUMBERS = 4


def chain_cells(sweep: Sweep) -> Bits:
    """Return the cells that chains prove safe."""
    proven = 0
    for _length, minus, _flips in _chains(sweep, 0, 0):
        proven |= minus
    return proven


def near_misses(sweep: Sweep, movable: Bits, most_flips: int) -> list[Bits]:
    """Return the sets of `movable` cells whose flipping would let a chain prove a cell safe."""
    chains = _chains(sweep, movable, most_flips)
    return sorted({flips for length, minus, flips in chains if length > 2 and minus and flips})


def _chains(sweep: Sweep, movable: Bits, most_flips: int) -> Iterator[tuple[int, Bits, Bits]]:
    """Yield each chain's length, its minus cells, and the flips that it needs in order to hold."""
    bits, undecided, mines = sweep.bits, sweep.undecided, sweep.hidden_mines
    # A number is known here by its undecided neighbours, and a cell by its bit length.
    numbers = {bits.block(cell) & undecided for cell in bits.cells(sweep.unfinished)}
    numbers_at: dict[int, list[Bits]] = {}
    for number in numbers:
        cells = number
        while last := cells.bit_length():
            numbers_at.setdefault(last, []).append(number)
            cells ^= 1 << last - 1
    safe = undecided ^ mines
    pending = [(1, number, 0, 0) for number in numbers if number & movable or not movable]
    while pending:
        length, plus, minus, flips = pending.pop()
        wrong = (plus & safe | minus & mines) & ~flips
        if not wrong or length == MOST_NUMBERS:
            if not wrong & ~movable and (flips | wrong).bit_count() <= most_flips:
                yield length, minus, flips | wrong
            continue
        last = wrong.bit_length()
        cell = 1 << last - 1
        if cell & movable and flips.bit_count() < most_flips:
            pending.append((length, plus, minus, flips | cell))
        for number in numbers_at[last]:
            if number & flips:
                continue
            if cell & plus:
                if number != plus and not number & minus:
                    pending.append((length + 1, plus & ~number, minus | number & ~plus, flips))
            elif number != minus and not number & plus:
                pending.append((length + 1, plus | number & ~minus, minus & ~number, flips))

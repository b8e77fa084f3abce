"""Supposing something about a cell, and following the numbers by the shortest route.

Every sentence that an argument may need gets one bit of an integer. A decided cell keeps the
bits of all the sentences behind it, so the length of its argument is the count of those bits,
and a sentence that two routes share is counted once. Always taking the inference with the
shortest argument next, as Dijkstra's algorithm does, reaches a broken number by a short route.
The bits then tell which of the inferences on the way were needed.
"""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from qtmines.core.grid import Cell
from qtmines.solver.logic.bits import Bits, cells_of
from qtmines.solver.logic.component import Budget
from qtmines.solver.proofs.inferences import Inference, Kind, bits_of
from qtmines.solver.proofs.steps import Clue, Notes

Sentences = int
"""A set of sentences, one bit for each."""


class Argument(NamedTuple):
    inferences: tuple[Inference, ...]
    own_length: int  # In sentences.
    rests_on: Sentences  # From before its first inference.

    @property
    def length(self) -> int:
        return self.own_length + self.rests_on.bit_count()


class _Offer(NamedTuple):
    """The inference that one number allows next."""

    length: int
    goes_on: bool  # False for a contradiction, which sorts first among offers of one length.
    numbers: tuple[Cell, ...]
    kind: Kind
    uses: Bits
    decides: Bits
    rests_on: Sentences


class Trial:
    """What is known or supposed about the cells around some numbers, and why."""

    def __init__(self, clues: Sequence[Clue], budget: Budget) -> None:
        self.budget = budget
        self.digits = {clue.cell: clue.number for clue in clues}
        self.around = {clue.cell: bits_of(clue.covered) for clue in clues}
        self.touching: dict[Cell, list[Cell]] = {}  # The numbers at each undecided cell.
        for clue in clues:
            for cell in clue.cells:
                self.touching.setdefault(cell, []).append(clue.cell)
        self._partners = {clue.cell: self._sharing_two(clue) for clue in clues}
        self.mines = bits_of(cell for clue in clues for cell in clue.mines)
        self.safe = bits_of(cell for clue in clues for cell in clue.cleared)
        self._why: dict[Cell, Sentences] = {}
        self._offers: dict[Cell, _Offer] = {}
        self._log: list[tuple[Sentences, tuple[Inference, ...]]] = []
        self._start = self._next = 0  # The first bit of this supposition, and the first unused.

    def charge_for_earlier_steps(self, notes: Notes) -> None:
        """Count the sentences behind the cells that `notes` has decided, wherever they are used."""
        for step in notes.steps_for(cells_of(self.mines | self.safe)):
            why = self._allot(len(step.clues)) | self.why(bits_of(step.rests_on))
            for cell in step.decided:
                self._why.setdefault(cell, why)
        self._start = self._next

    def copy(self) -> "Trial":
        other = copy(self)
        other._why, other._offers, other._log = dict(self._why), dict(self._offers), self._log[:]
        return other

    def suppose(self, kind: Kind, safe: Bits, mined: Bits) -> "Trial":
        """Return a trial inside this one, which starts with a supposition."""
        inner = self.copy()
        inner._log, inner._start = [], self._next
        inner.add(Argument((Inference(kind, safe=safe, mined=mined),), 1, 0))
        return inner

    def add(self, argument: Argument) -> None:
        """Note what the last inference of an argument decides."""
        own, last = self._allot(argument.own_length), argument.inferences[-1]
        self._log.append((own, argument.inferences))
        self.safe |= last.safe
        self.mines |= last.mined
        changed: set[Cell] = set()
        for cell in cells_of(last.safe | last.mined):
            self._why[cell] = own | argument.rests_on
            changed.update(self.touching.get(cell, ()))
        for number in list(changed):
            changed.update(self._partners[number])
        self.budget.spend(len(changed) + 1)
        for number in changed:
            if offer := self._offer(number):
                self._offers[number] = offer
            else:
                self._offers.pop(number, None)

    def follow(self, limit: int) -> Argument | None:
        """Draw the inferences of fewer than `limit` sentences, and stop at a broken number."""
        while self._offers and (offer := min(self._offers.values())).length < limit:
            safe = offer.decides if offer.kind in (Kind.FULL, Kind.FILLED) else 0
            inference = Inference(offer.kind, offer.numbers, offer.uses, safe, offer.decides ^ safe)
            argument = Argument((inference,), len(offer.numbers), offer.rests_on)
            if not offer.goes_on:
                return self.ending_with(argument)
            self.add(argument)
        return None

    def ending_with(self, last: Argument) -> Argument:
        """Return the supposition, the inferences that `last` needs, and `last`."""
        needed = last.rests_on | 1 << self._start
        earlier = [one for own, inferences in self._log if own & needed for one in inferences]
        own_length = (needed >> self._start).bit_count() + last.own_length
        return Argument((*earlier, *last.inferences), own_length, needed & (1 << self._start) - 1)

    def leading_to(self, cell: Cell) -> Argument:
        return self.ending_with(Argument((), 0, self._why[cell]))

    def why(self, cells: Bits) -> Sentences:
        found, why = 0, self._why
        while cells:
            cell = cells.bit_length() - 1
            cells ^= 1 << cell
            found |= why.get(cell, 0)
        return found

    def read(self, number: Cell) -> tuple[Bits, int]:
        """Return a number's undecided cells, and how many mines they hold."""
        around = self.around[number]
        mines = around & self.mines
        return around ^ mines ^ around & self.safe, self.digits[number] - mines.bit_count()

    def _allot(self, count: int) -> Sentences:
        self._next += count
        return (1 << count) - 1 << self._next - count

    def _sharing_two(self, clue: Clue) -> list[Cell]:
        met = [number for cell in clue.cells for number in self.touching[cell]]
        return sorted(number for number in set(met) - {clue.cell} if met.count(number) > 1)

    def _offer(self, number: Cell) -> _Offer | None:
        around = self.around[number]
        cells, need = self.read(number)
        room = cells.bit_count()
        if need < 0:
            return self._priced(Kind.TOO_MANY, (number,), around & self.mines, 0)
        if need > room:
            return self._priced(Kind.TOO_FEW, (number,), around & self.safe, 0)
        if not room:
            return None
        if need == 0:
            return self._priced(Kind.FULL, (number,), around & self.mines, cells)
        if need == room:
            return self._priced(Kind.NEEDS_ALL, (number,), around & self.safe, cells)
        best = None
        for partner in self._partners[number]:
            offer = self._pair_offer(number, partner, cells, need)
            if offer and (best is None or offer < best):
                best = offer
        return best

    def _pair_offer(self, number: Cell, partner: Cell, cells: Bits, need: int) -> _Offer | None:
        """Return what follows for `number` from the limits that `partner` puts on shared cells."""
        its_cells, its_need = self.read(partner)
        shared = cells & its_cells
        least, rest = its_need - (its_cells ^ shared).bit_count(), cells ^ shared
        fills, overflows = least >= need, need - its_need == rest.bit_count()
        if not (fills or overflows) or not 0 < its_need < its_cells.bit_count():
            return None
        both = self.around[number] & self.around[partner]
        own, its = self.around[number] ^ both, self.around[partner] ^ both
        if least > need:
            uses = own & self.mines | its & self.safe
            return self._priced(Kind.OVERFILLED, (number, partner), uses, 0)
        if not rest:
            return None
        if fills:
            uses = own & self.mines | its & self.safe
            return self._priced(Kind.FILLED, (number, partner), uses, rest)
        uses = own & self.safe | its & self.mines
        return self._priced(Kind.OVERFLOWS, (number, partner), uses, rest)

    def _priced(self, kind: Kind, numbers: tuple[Cell, ...], uses: Bits, decides: Bits) -> _Offer:
        why = self.why(uses)
        length = why.bit_count() + len(numbers)
        return _Offer(length, decides != 0, numbers, kind, uses, decides, why)

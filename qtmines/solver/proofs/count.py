"""Arguments from the number of mines that are left, region by region.

Regions that share no cell can be added up. If the fewest mines that they can hold come to all
the mines left, every other cell is safe; if they come to more, a supposition was wrong. The
same holds with mines and safe cells swapped, which gives the most mines that they can hold.

A region is the cells of one number where that is enough. Otherwise it is a whole run of linked
numbers, whose limit is proved by cases. Runs do not affect each other, so their cases add to
the length of the walk and do not multiply it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from qtmines.core.grid import Cell
from qtmines.solver.logic.bits import Bits
from qtmines.solver.logic.component import TooComplexError
from qtmines.solver.proofs.chains import (
    NO_LIMIT,
    Split,
    in_turn,
    refute,
    refuted,
    splits,
    supposing,
    undecided,
)
from qtmines.solver.proofs.inferences import Inference, Kind
from qtmines.solver.proofs.totals import linked, totals
from qtmines.solver.proofs.trial import Argument, Trial

_MOST_TRIES = 200  # At choosing numbers that add up, in one run.
_MOST_SPLITS = 8


class _Region(NamedTuple):
    area: Bits
    amount: int  # It holds at least this many of what is being counted.
    argument: Argument


class CountProver:
    """Argues from the total. `cells` are all the undecided cells, and `left` their mines."""

    def __init__(self, trial: Trial, cells: Bits, left: int) -> None:
        self._trial, self._cells, self._left = trial, cells, left

    def directly(self, goal: Cell, mined: bool) -> Argument | None:
        """Show that regions away from `goal` use up all the mines (or all the safe cells)."""
        mines = not mined
        regions = _Adder(mines).regions(self._trial, self._cells ^ 1 << goal, self._total(mines))
        if regions is None:
            return None
        area = sum(region.area for region in regions)
        rest, left = self._cells ^ area, self._left
        if mined:
            most = left - rest.bit_count()
            last = Inference(Kind.REST_MINED, mined=rest, area=area, most=most, left=left)
        else:
            last = Inference(Kind.REST_SAFE, safe=rest, area=area, least=left, left=left)
        parts = [self._opening()] if regions else []
        return in_turn(*parts, *_added(regions), Argument((last,), 1, 0))

    def by_supposing(self, goal: Cell, mined: bool) -> Argument:
        """Refute the opposite. This works for every cell that is certain."""
        contradiction = self._contradiction(supposing(self._trial, goal, not mined))
        return in_turn(self._opening(), refuted(contradiction))

    def _opening(self) -> Argument:
        return Argument((Inference(Kind.MINES_LEFT, left=self._left),), 1, 0)

    def _total(self, mines: bool) -> int:
        return self._left if mines else self._cells.bit_count() - self._left

    def _contradiction(self, trial: Trial) -> Argument:
        while True:
            at_once = trial.copy()
            if broken := trial.follow(NO_LIMIT):
                return broken
            runs = _runs(trial, self._cells)
            possible = [totals(trial, run, self._cells) for run in runs]
            if not all(possible):
                return refute(trial, runs[possible.index(0)])
            found = [
                argument
                for mines in (True, False)
                for one, cases in ((at_once, False), (trial, True))
                if (argument := self._wrong_total(one, mines, cases))
            ]
            if found:
                return min(found, key=lambda argument: argument.length)
            # The total is in range, but falls in a gap between those that the runs allow.
            gaps = [run for run, one in zip(runs, possible, strict=True) if _has_gap(one)]
            if not gaps:
                raise TooComplexError
            cell = _busiest(trial, min(gaps, key=len))[0]
            trial.add(refuted(self._contradiction(supposing(trial, cell, True))))

    def _wrong_total(self, trial: Trial, mines: bool, cases: bool) -> Argument | None:
        adder = _Adder(mines, cases)
        regions = adder.regions(trial, self._cells, self._total(mines) + 1)
        if regions is None:
            return None
        kind = Kind.TOO_MANY_IN_ALL if mines else Kind.TOO_FEW_IN_ALL
        *earlier, last = (summed := adder.summed(trial, self._cells, regions, kind)).inferences
        last = last._replace(area=sum(region.area for region in regions), left=self._left)
        return trial.ending_with(summed._replace(inferences=(*earlier, last)))


class _Adder:
    """Proves that an area holds at least so many mines or, if not `mines`, safe cells."""

    def __init__(self, mines: bool, cases: bool = True) -> None:
        self._mines, self._cases = mines, cases

    def regions(self, trial: Trial, area: Bits, target: int) -> list[_Region] | None:
        """Return regions of the area that, with its decided cells, come to `target`."""
        target -= self._decided(trial, area).bit_count()
        runs = _runs(trial, area)
        fewest = [self._fewest(trial, run, area) for run in runs]
        if sum(fewest) < target:
            return None
        chosen = [self._numbers(trial, *pair, area) for pair in zip(runs, fewest, strict=True)]
        missing = target - sum(map(_amount, chosen))
        if missing > 0 and not self._cases:
            return None
        for index in sorted(range(len(runs)), key=lambda index: len(runs[index])):
            plain = _amount(chosen[index])
            if (gain := min(missing, fewest[index] - plain)) > 0:
                cells = _cells(trial, runs[index]) & area
                chosen[index] = [self._by_cases(trial, runs[index], cells, plain + gain)]
                missing -= gain
        regions = [region for some in chosen for region in some]
        for region in sorted(regions, key=lambda region: region.amount):
            if missing + region.amount <= 0:
                missing += region.amount
                regions.remove(region)
        return sorted(regions, key=lambda region: region.area & -region.area)

    def summed(self, trial: Trial, area: Bits, regions: Sequence[_Region], kind: Kind) -> Argument:
        uses = self._decided(trial, area)
        amount = uses.bit_count() + _amount(regions)
        last = self._limit(Inference(kind, uses=uses, area=area), amount)
        return in_turn(*_added(regions), Argument((last,), 1, trial.why(uses)))

    def _decided(self, trial: Trial, area: Bits) -> Bits:
        return area & (trial.mines if self._mines else trial.safe)

    def _limit(self, inference: Inference, amount: int) -> Inference:
        if self._mines:
            return inference._replace(least=amount)
        return inference._replace(most=inference.area.bit_count() - amount)

    def _fewest(self, trial: Trial, run: Sequence[Cell], area: Bits) -> int:
        possible = totals(trial, run, area)
        if not possible:
            return 0  # A contradiction is for the caller to find.
        if self._mines:
            return (possible & -possible).bit_length() - 1
        return (_cells(trial, run) & area).bit_count() - possible.bit_length() + 1

    def _numbers(self, trial: Trial, run: Sequence[Cell], target: int, area: Bits) -> list[_Region]:
        """Choose numbers whose own regions come as near to `target` as can be found.

        A number that overlaps an earlier one keeps its other cells, less one for each cell lost.
        """
        wants = []
        for number in run:
            cells, need = trial.read(number)
            wants.append((need if self._mines else cells.bit_count() - need, cells, number))
        wants.sort(key=lambda want: (-want[0], want[1].bit_count()))
        Chosen = tuple[tuple[Cell, Bits, int], ...]
        best: tuple[int, Chosen] = 0, ()
        pending: list[tuple[int, Bits, int, Chosen]] = [(0, area, 0, ())]
        for _try in range(_MOST_TRIES):
            if not pending or best[0] >= target:
                break
            start, free, amount, chosen = pending.pop()
            gains = [
                (gain, index)
                for index, (want, cells, _number) in enumerate(wants[start:], start)
                if (gain := want - (cells & ~free).bit_count()) > 0
            ]
            trial.budget.spend(1 + len(wants) // 8)
            if amount + sum(gain for gain, _index in gains) > best[0] and gains:
                gain, index = gains[0]
                _want, cells, number = wants[index]
                more = (*chosen, (number, cells & free, gain))
                if amount + gain > best[0]:
                    best = amount + gain, more
                pending.append((index + 1, free, amount, chosen))
                pending.append((index + 1, free & ~cells, amount + gain, more))
        return [self._region(trial, *choice) for choice in best[1]]

    def _region(self, trial: Trial, number: Cell, area: Bits, amount: int) -> _Region:
        uses = trial.around[number] & (trial.mines | trial.safe)
        kind = Kind.AT_LEAST if self._mines else Kind.AT_MOST
        inference = self._limit(Inference(kind, (number,), uses, area=area), amount)
        return _Region(area, amount, Argument((inference,), 1, trial.why(uses)))

    def _by_cases(self, trial: Trial, run: Sequence[Cell], area: Bits, target: int) -> _Region:
        conclusion = self._limit(Inference(Kind.EITHER_WAY, area=area), target)
        plain = _Adder(self._mines, cases=False)

        def tried(adder: _Adder, split: Split) -> Argument | None:
            first = adder._case(split.first, run, area, target)
            second = first and adder._case(split.second, run, area, target)
            return split.joined(first, second, conclusion) if first and second else None

        cells = _busiest(trial, run)[:_MOST_SPLITS]
        found = [argument for one in splits(trial, cells) if (argument := tried(plain, one))]
        best = min(found, key=lambda argument: argument.length, default=None)
        best = best or tried(self, next(splits(trial, cells)))
        if best is None or best.length > NO_LIMIT:
            raise TooComplexError
        return _Region(area, target, best)

    def _case(self, trial: Trial, run: Sequence[Cell], area: Bits, target: int) -> Argument | None:
        """Bring one case to `target`, or to a contradiction."""
        at_once = trial.copy()
        if broken := trial.follow(NO_LIMIT):
            return broken
        if not totals(trial, run):
            return refute(trial, run) if self._cases else None
        found = [
            one.ending_with(self.summed(one, area, regions, Kind.SUM))
            for one, adder in ((at_once, _Adder(self._mines, cases=False)), (trial, self))
            if (regions := adder.regions(one, area, target)) is not None
        ]
        return min(found, key=lambda argument: argument.length, default=None)


def _added(regions: Sequence[_Region]) -> list[Argument]:
    """Return the regions' arguments, each but the first with the running total of mines."""
    arguments: list[Argument] = []
    so_far = 0
    for region in regions:
        *earlier, last = region.argument.inferences
        so_far += last.least or last.most or 0
        last = last._replace(so_far=so_far if arguments else None)
        arguments.append(region.argument._replace(inferences=(*earlier, last)))
    return arguments


def _amount(regions: Sequence[_Region]) -> int:
    return sum(region.amount for region in regions)


def _runs(trial: Trial, area: Bits) -> list[list[Cell]]:
    free = area & ~(trial.mines | trial.safe)
    return linked(trial, [cell for cell in trial.touching if free >> cell & 1])


def _cells(trial: Trial, run: Sequence[Cell]) -> Bits:
    cells = 0
    for number in run:
        cells |= trial.read(number)[0]
    return cells


def _busiest(trial: Trial, run: Sequence[Cell]) -> list[Cell]:
    return sorted(undecided(trial, run), key=lambda cell: -len(trial.touching[cell]))


def _has_gap(possible: int) -> bool:
    return "0" in f"{possible:b}".rstrip("0")

"""Verifies the `steps` of a walk, as `analyse --json` prints them. It imports nothing of qtmines.

A step may use only the numbers that it lists, the cells that earlier steps decided or supposed,
the limits that they put on areas, and the mine total if it says so. It holds if all of those
together with its opposite are impossible.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Place = tuple[int, int]  # Row and column, from 1.
Limit = tuple[frozenset[Place], int, int]  # These cells hold from so many to so many mines.
Step = Mapping[str, Any]


class WrongStep(Exception):
    pass


@dataclass
class _Level:
    """What is known inside one supposition, or outside all of them."""

    values: dict[Place, int]  # 1 for a mine.
    limits: list[Limit] = field(default_factory=list)
    supposed: dict[Place, int] = field(default_factory=dict)
    impossible: bool = False
    first_case: "_Level | None" = None


def check_walk(
    rows: Sequence[str], total: int | None, given: Mapping[Place, int], steps: Sequence[Step]
) -> None:
    """Raise WrongStep unless every step follows. `given` holds cells known before the walk."""
    checker = _Checker(rows, total, given)
    for number, step in enumerate(steps, 1):
        try:
            checker.take(step)
        except WrongStep as error:
            raise WrongStep(f"step {number} ({step['text']}): {error}") from None
    _require(bool(steps) and steps[-1]["depth"] == 0, "the walk ends inside a supposition")
    _require(bool(_decided(steps[-1])), "the last step decides nothing")


class _Checker:
    def __init__(self, rows: Sequence[str], total: int | None, given: Mapping[Place, int]) -> None:
        marks = {(r, c): mark for r, row in enumerate(rows, 1) for c, mark in enumerate(row, 1)}
        self._digits = {place: int(mark) for place, mark in marks.items() if mark.isdigit()}
        self._covered = frozenset(marks.keys() - self._digits.keys())
        self._total = total
        self._levels = [_Level(dict(given))]

    def take(self, step: Step) -> None:
        levels, role, decided = self._levels, step["role"], _decided(step)
        _require(len(step["numbers"]) <= 3, "more than three numbers")
        _require(decided.keys() | _places(step["area"]) <= self._covered, "an open cell")
        _require(role in ("otherwise", "conclude") or not levels[-1].impossible, "it goes on")
        if role in ("suppose", "otherwise"):
            first = self._close() if role == "otherwise" else None
            _require(not (first and first.first_case), "a third case")
            outer = levels[-1]
            _require(bool(decided) and not decided.keys() & outer.values, "nothing to suppose")
            levels.append(_Level(outer.values | decided, outer.limits[:], decided, False, first))
        elif role == "conclude":
            self._conclude(self._close(), step)
        elif role == "contradiction":
            _require(len(levels) > 1, "a contradiction without a supposition")
            _require(not _possible(self._premises(step), levels[-1].values), "no contradiction")
            levels[-1].impossible = True
        else:
            _require(_follows(self._premises(step), levels[-1].values, step), "does not follow")
        if role in ("deduce", "conclude"):
            levels[-1].values |= decided
            levels[-1].limits += _limit(step)
        _require(step["depth"] == len(levels) - 1, "wrong depth")
        known = levels[0].values
        _require(all(known.get(one) for one in _places(step["known_mines"])), "an unproved mine")

    def _close(self) -> _Level:
        _require(len(self._levels) > 1, "no supposition to end")
        return self._levels.pop()

    def _conclude(self, last: _Level, step: Step) -> None:
        """Every case that is possible must give the claim, and so must what they leave out."""
        outer, cases = self._levels[-1], [last, *filter(None, [last.first_case])]
        for case in cases:
            holds = case.impossible or _follows(case.limits, case.values, step)
            _require(holds, "a case does not give it")
        left_out: list[list[Limit]] = [[]]
        for case in cases:
            left_out = [
                [*others, _is(place, 1 - value)]
                for others in left_out
                for place, value in case.supposed.items()
            ]
        for opposites in left_out:
            _require(_follows(outer.limits + opposites, outer.values, step), "a case is missing")

    def _premises(self, step: Step) -> list[Limit]:
        premises = []
        for row, column in step["numbers"]:
            _require((row, column) in self._digits, "not a number")
            block = {(row + down, column + across) for down in (-1, 0, 1) for across in (-1, 0, 1)}
            digit = self._digits[row, column]
            premises.append((self._covered & block, digit, digit))
        premises = premises or self._levels[-1].limits[:]
        if step["mines_left"] is not None:
            found = sum(self._levels[0].values.values())
            total = found + step["mines_left"]
            _require(total == self._total, "wrong count of mines left")
            premises.append((self._covered, total, total))
        return premises


def _follows(premises: list[Limit], values: Mapping[Place, int], step: Step) -> bool:
    safe, mined = _places(step["safe"]), _places(step["mined"])
    opposites = [(safe, 1, len(safe)), (mined, 0, len(mined) - 1)]
    for area, least, most in _limit(step):
        opposites += [(area, 0, least - 1), (area, most + 1, len(area))]
    return not any(_possible([*premises, opposite], values) for opposite in opposites)


def _possible(limits: Sequence[Limit], values: Mapping[Place, int]) -> bool:
    """Whether the undecided cells can be filled within all these limits."""
    if any(least > most for _cells, least, most in limits):
        return False
    undecided = frozenset().union(*(limit[0] for limit in limits)).difference(values)
    # Cells that are in the same limits are filled together.
    groups = Counter(
        tuple(index for index, limit in enumerate(limits) if place in limit[0])
        for place in undecided
    )
    room = [len(cells & undecided) for cells, _least, _most in limits]
    sums = {tuple(sum(values.get(place, 0) for place in limit[0]) for limit in limits)}
    for members, size in [((), 0), *sorted(groups.items())]:
        for index in members:
            room[index] -= size
        after = set()
        for before in sums:
            for mines in range(size + 1):
                held = [n + mines * (index in members) for index, n in enumerate(before)]
                if all(
                    n <= m[2] and n + r >= m[1] for n, r, m in zip(held, room, limits, strict=True)
                ):
                    # The exact sum of a finished limit no longer matters.
                    after.add(
                        tuple(n if r else m[1] for n, r, m in zip(held, room, limits, strict=True))
                    )
        sums = after
    return bool(sums)


def _limit(step: Step) -> list[Limit]:
    area, least, most = _places(step["area"]), step["at_least"], step["at_most"]
    if least is None and most is None:
        return []
    return [(area, least or 0, len(area) if most is None else most)]


def _is(place: Place, value: int) -> Limit:
    return frozenset([place]), value, value


def _decided(step: Step) -> dict[Place, int]:
    return dict.fromkeys(_places(step["safe"]), 0) | dict.fromkeys(_places(step["mined"]), 1)


def _places(listed: Iterable[Sequence[int]]) -> frozenset[Place]:
    return frozenset((row, column) for row, column in listed)


def _require(condition: bool, fault: str) -> None:
    if not condition:
        raise WrongStep(fault)

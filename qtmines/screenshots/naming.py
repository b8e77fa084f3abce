"""Name each group of cells, so that the names fit both their looks and the rules of the game.

The search starts from the looks alone and keeps any change that lowers the total cost. A wrong
name for a large group breaks many rules, so the rules decide wherever the looks leave a doubt.
A name is unsure if another would cost little more, or if the rules overruled a clear look.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, combinations

from qtmines.core.grid import Cell, Grid
from qtmines.core.position import Edge
from qtmines.screenshots.cells import Group
from qtmines.screenshots.evidence import HIDDEN, NAMES, Evidence, shape_costs
from qtmines.screenshots.rule_check import RuleCheck
from qtmines.screenshots.signs import DIGITS, OTHER

_SURE_MARGIN = 2.5
_CLEAR_LOOK = 3.0
_WORK = 400_000  # Cells checked against the rules, in all. It bounds the time on a bad picture.

Change = dict[int, str]
"""New names for some groups."""


class Naming:
    def __init__(
        self,
        grid: Grid,
        groups: Sequence[Group],
        cut: Collection[Edge],
        start: Sequence[str] = (),
        are_zeros_printed: bool = False,
    ) -> None:
        """`start` has names to begin with for the first groups."""
        self.grid, self.groups = grid, groups
        self._evidence = Evidence(grid, groups, are_zeros_printed)
        self._rules = RuleCheck(grid, [group.cells for group in groups], cut, not are_zeros_printed)
        self._checks_left = max(200, _WORK // max(grid.size, 500))
        self._touching = self._touching_blanks()
        self._least_clear_first = sorted(range(len(groups)), key=lambda index: -groups[index].doubt)
        self.names = [*start, *self._by_look()[len(start) :]]
        self._check()
        # Covering a group hides its neighbours' faults too, so other digits are tried first.
        self._improve(DIGITS)
        for _round in range(5):
            if not self._improve(NAMES):
                break

    def marks(self) -> str:
        """Return each cell's name."""
        marks = [""] * self.grid.size
        for group, name in zip(self.groups, self.names, strict=True):
            for cell in group.cells:
                marks[cell] = name
        return "".join(marks)

    def faulty(self) -> set[Cell]:
        """Return the cells that still break a rule."""
        faults = self._rules.faults(self.names)
        found = faults.no_room | faults.contradicted | faults.unopened
        if faults.wrong_flags.bit_count() > max(12, self.marks().count("F") / 3):
            found |= faults.wrong_flags  # More than a player would get wrong.
        return self._rules.cells(found)

    def doubtful(self) -> set[Cell]:
        self._checks_left = 4 * len(self.groups) + 100
        unsure = set()
        for index, (group, name) in enumerate(zip(self.groups, self.names, strict=True)):
            costs = shape_costs(group)
            if name == HIDDEN or costs[name] - min(costs.values()) > _CLEAR_LOOK:
                unsure.add(index)
        for change in chain.from_iterable(self._changes(NAMES)):
            # Both a mine and a covered cell are read as covered.
            differing = {
                at for at, new in change.items() if not {new, self.names[at]} <= {"H", "*", HIDDEN}
            }
            if differing - unsure and self._extra_cost(change, _SURE_MARGIN) < _SURE_MARGIN:
                unsure |= differing
        at_corners = self._rules.cells(self._rules.faults(self.names).at_corners)
        return at_corners.union(*(self.groups[index].cells for index in unsure))

    def _by_look(self) -> list[str]:
        names = [min(costs, key=costs.__getitem__) for costs in self._evidence.own]
        for index, group in enumerate(self.groups):
            if group.likeliest == OTHER:  # As a covered cell, it would close any opening around it.
                names[index] = HIDDEN
        for index in self._touching:
            names[index] = "0" if self.groups[index].may_be_zero else "H"
        return names

    def _touching_blanks(self) -> dict[int, set[int]]:
        """Return for each blank group those that it touches."""
        blanks = {index: group for index, group in enumerate(self.groups) if not group.shape}
        owners = {cell: index for index, group in blanks.items() for cell in group.cells}
        return {
            index: {
                owners.get(near, index) for cell in group.cells for near in self.grid.around(cell)
            }
            for index, group in blanks.items()
        }

    def _changes(self, allowed: str) -> Iterator[list[Change]]:
        """Yield sets of rival changes, each from the names as they then are."""
        names, seen = self.names, set()
        for index in self._least_clear_first:
            choices = "0H" if index in self._touching else allowed
            for together in (self._linked(index), frozenset({index})):
                if together not in seen and names[index] in choices:
                    seen.add(together)
                    yield [dict.fromkeys(together, new) for new in choices if new != names[index]]
        if "H" in allowed:
            other = {"H": "0", "0": "H"}
            yield [{index: other[name] for index, name in enumerate(names) if name in other}]
        for pair in combinations(sorted(set(names).intersection(allowed) - {"H", "0", HIDDEN}), 2):
            swapped = dict(zip(pair, reversed(pair), strict=True))
            yield [{index: swapped[name] for index, name in enumerate(names) if name in swapped}]

    def _linked(self, start: int) -> frozenset[int]:
        """Return the groups of one name that can only change together: touching blanks, or signs
        that are nearly the same."""
        found, pending = {start}, [start]
        while pending:
            index = pending.pop()
            for other in self._touching.get(index) or self._evidence.same_sign[index]:
                if other not in found and self.names[other] == self.names[start]:
                    found.add(other)
                    pending.append(other)
        return frozenset(found)

    def _extra_cost(self, change: Change, limit: float) -> float:
        """Return what a change would add to the cost, or `limit` if it adds at least that."""
        if not change or self._checks_left <= 0:
            return limit
        among, own = tuple(change), self._evidence.own
        if among not in self._look_costs:
            self._look_costs[among] = self._evidence.cost(self.names, among)
        before = self._look_costs[among]
        # Most changes would cost too much even if they mended every fault that they can.
        mended = 0.0
        if not self._near_faults.isdisjoint(among):
            mended = min(self.rule_cost, 25 * sum(len(self.groups[at].cells) for at in among))
        if sum([own[index][name] for index, name in change.items()]) - before - mended >= limit:
            return limit
        names = self.names.copy()
        for index, name in change.items():
            names[index] = name
        extra = self._evidence.cost(names, among) - before
        if extra - mended >= limit:
            return limit
        self._checks_left -= 1
        return extra + self._rules.faults(names).cost - self.rule_cost

    def _check(self) -> None:
        faults = self._rules.faults(self.names)
        self.rule_cost, self._near_faults = faults.cost, self._rules.groups_near(faults)
        self._look_costs: dict[tuple[int, ...], float] = {}

    def _improve(self, allowed: str) -> bool:
        improved = False
        for rivals in self._changes(allowed):
            best, least = None, -1e-6
            for change in rivals:
                if (extra := self._extra_cost(change, least)) < least:
                    best, least = change, extra
            if best:
                for index, name in best.items():
                    self.names[index] = name
                self._check()
                improved = True
        return improved

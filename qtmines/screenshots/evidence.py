"""What the look of each group says about its name, as costs: lower is likelier.

A cost of 1 stands for odds of about 3 to 1 against.
"""

from collections.abc import Sequence
from math import dist, log

from qtmines.core.grid import Grid
from qtmines.screenshots.cells import Group
from qtmines.screenshots.signs import DIGITS, FLAG, MINE, NOTHING, OTHER

OPEN = "0" + DIGITS
HIDDEN = "~"  # Something lies over the cell, so it may be open or covered.
NAMES = OPEN + "HF*" + HIDDEN

_NEAREST_TILES = 3


def weight(group: Group) -> float:
    """Many cells are better evidence than one, but being alike they are not independent."""
    return 1 if group.doubt > 0.5 else 1 + 0.4 * log(len(group.cells))


def shape_costs(group: Group) -> dict[str, float]:
    """Return the cost of each of the NAMES by the group's sign alone."""
    signs = group.costs
    costs = {digit: signs[digit] + 0.3 * max(0, int(digit) - 3) for digit in DIGITS}
    costs["0"] = min(signs[NOTHING], signs["0"] + 1, signs[OTHER] + 3)
    costs["H"] = min(signs[NOTHING], signs[OTHER] + 0.5)
    costs["F"] = signs[FLAG]
    costs["*"] = signs[MINE] + 1
    costs[HIDDEN] = signs[OTHER] + (1.5 if len(group.cells) < 4 else 4.5)  # Seldom many alike.
    if group.shape:
        # Games draw flags and other marks in more ways than digits.
        costs["F"], costs["H"] = min(costs["F"], 5), min(costs["H"], 5.6)
    if len(group.cells) == 1 and group.likeliest not in DIGITS:  # Perhaps the mouse pointer.
        costs["0"] = min(costs["0"], 4)
    return costs


class Evidence:
    def __init__(self, grid: Grid, groups: Sequence[Group], are_zeros_printed: bool) -> None:
        self.own = [
            {name: cost * weight(group) for name, cost in shape_costs(group).items()}
            for group in groups
        ]
        # For each group, the others that bear on it and the cost of disagreeing with them.
        self.same_tile: list[dict[int, float]] = [{} for _ in groups]
        self.same_sign: list[dict[int, float]] = [{} for _ in groups]
        self.other_sign: list[dict[int, float]] = [{} for _ in groups]
        if are_zeros_printed:
            self._cover_blanks(groups)
        self._favour_open(grid, groups)
        self._favour_covered(groups)
        self._link_tiles(groups, are_zeros_printed)
        self._link_signs(groups)

    def cost(self, names: Sequence[str], among: Sequence[int]) -> float:
        """Return all the costs that depend on the names of some groups."""
        total = 0.0
        for index in among:
            name = names[index]
            total += self.own[index][name]
            broken = [
                (other, cost)
                for other, cost in self.same_tile[index].items()
                # A mine may be shown on either kind of tile.
                if (name in OPEN) != (names[other] in OPEN)
                and not {"*", HIDDEN} & {name, names[other]}
            ]
            broken += [link for link in self.same_sign[index].items() if names[link[0]] != name]
            if name not in "H*" + HIDDEN:
                broken += [one for one in self.other_sign[index].items() if names[one[0]] == name]
            total += sum(cost / 2 if other in among else cost for other, cost in broken)
        return total

    def _cover_blanks(self, groups: Sequence[Group]) -> None:
        for group, costs in zip(groups, self.own, strict=True):
            if not group.shape:
                costs["0"] += 6 + len(group.cells)
            elif group.costs["0"] < 4 and group.likeliest not in DIGITS:
                costs["0"] -= weight(group) + 0.3 * len(group.cells)

    def _favour_open(self, grid: Grid, groups: Sequence[Group]) -> None:
        """Calling everything covered breaks no rule, so a cell that can be open gets credit."""
        digits = [cell for group in groups if group.likeliest in DIGITS for cell in group.cells]
        beside = {near for cell in digits for near in grid.around(cell)}
        for group, costs in zip(groups, self.own, strict=True):
            if group.shape:
                credit = 0.3 * len(group.cells) if group.likeliest in DIGITS else 0
            else:
                credit = 0.25 * len(beside.intersection(group.cells)) if digits else -5
            for name in "HF*" + HIDDEN:
                costs[name] += credit

    def _favour_covered(self, groups: Sequence[Group]) -> None:
        """If some blanks have the digits' tile, those with quite another are no zeros."""
        digits = [group.tile for group in groups if group.likeliest in DIGITS]
        apart = {
            index: min(dist(group.tile, tile) for tile in digits)
            for index, group in enumerate(groups)
            if digits and not group.shape
        }
        for index, distance in apart.items():
            if min(apart.values()) < 12 and distance > 45:
                self.own[index]["0"] += 2

    def _link_tiles(self, groups: Sequence[Group], are_zeros_printed: bool) -> None:
        """Groups with the most similar tiles are all open or all covered."""
        # A game that prints its zeros may have one tile for both, which then tells nothing.
        zeros = [one.tile for one in groups if are_zeros_printed and one.likeliest == "0"]
        telling = {
            index: one
            for index, one in enumerate(groups)
            if one.shape or all(dist(one.tile, tile) > 25 for tile in zeros)
        }
        for index, group in telling.items():
            others = sorted((dist(group.tile, one.tile), at) for at, one in telling.items())
            others = [(distance, other) for distance, other in others if other != index]
            digits = [link for link in others if groups[link[1]].likeliest in DIGITS]
            for distance, other in others[:_NEAREST_TILES] + digits[:1]:
                cost = 2 * min(weight(group), weight(groups[other])) / (1 + (distance / 12) ** 2)
                self.same_tile[index][other] = self.same_tile[other][index] = cost

    def _link_signs(self, groups: Sequence[Group]) -> None:
        """Similar signs have one name, and one digit has one colour and one shape."""
        signed = [index for index, group in enumerate(groups) if group.shape]
        largest = {groups[index].likeliest: index for index in reversed(signed)}
        for place, index in enumerate(signed):
            group = groups[index]
            larger = sorted((group.sign_distance(groups[one]), one) for one in signed[:place])
            for distance, other in larger[:2]:
                if distance < 1.3:
                    cost = min(4, 5 * (1.3 - distance))
                    self.same_sign[index][other] = self.same_sign[other][index] = cost
            for distance, other in larger:
                if distance > 1.8 and other in largest.values() and not group.is_clearly(FLAG):
                    cost = min(1.5, distance - 1.8)
                    self.other_sign[index][other] = self.other_sign[other][index] = cost

"""Read the cells of one lattice, and judge how much the result looks like a game."""

from math import dist
from typing import NamedTuple

from qtmines.core.grid import Cell, Grid
from qtmines.core.position import Edge, Position
from qtmines.screenshots.by_rules import named_by_rules
from qtmines.screenshots.cells import Group
from qtmines.screenshots.cut_edges import along, cut_edges, edges_without_room, has_usual_size
from qtmines.screenshots.groups import gather_blanks, gather_signs
from qtmines.screenshots.lattice import Lattice
from qtmines.screenshots.naming import Naming
from qtmines.screenshots.reading import Reading
from qtmines.screenshots.signs import DIGITS, OTHER
from qtmines.screenshots.zeros import possible_zeros, zeros_by_tile
from qtmines.solver.logic.conflict import conflicting_numbers


class Attempt(NamedTuple):
    reading: Reading
    agreeing: float  # How many digits are clear and keep the rules, less the signs that do not.
    share: float  # The same, as a share of all digits.
    is_untouched: bool = False

    @property
    def is_board(self) -> bool:
        grid = self.reading.grid
        enough = self.share > 0.3 and self.agreeing >= (1 if grid.size >= 36 else 3)
        return enough or has_usual_size(grid)

    @property
    def is_convincing(self) -> bool:
        return (self.share > 0.85 and self.agreeing > 5) or (self.is_untouched and self.is_board)

    @property
    def is_poor(self) -> bool:
        return self.share < 0.5 and not self.is_untouched


def attempt(
    lattice: Lattice, singles: list[Group], maybe_cut: frozenset[Edge], running_on: frozenset[Edge]
) -> Attempt:
    grid = lattice.grid
    signs = gather_signs(singles)
    guesses = {cell: group.likeliest for group in signs for cell in group.cells}
    look_open = zeros_by_tile(singles)
    running_on |= edges_without_room(grid, guesses | dict.fromkeys(look_open, "0"))
    maybe_cut |= running_on
    zeros = possible_zeros(grid, guesses, running_on, first=look_open)
    naming = _named(grid, singles, signs, zeros, maybe_cut)
    marks = naming.marks()
    position = Position.from_rows(_rows(grid, marks), None, maybe_cut)
    faulty = naming.faulty() or conflicting_numbers(position)
    # The misread cell may be any that a faulty number counts.
    unsure = naming.doubtful().union(faulty, *map(grid.around, faulty))
    smudged = (cell for one in singles if not one.shape and one.contrast > 20 for cell in one.cells)
    unsure.update(cell for cell in smudged if marks[cell] == "0")  # Perhaps a faded digit.
    if not maybe_cut:
        # An opening that was read as covered breaks no rule, so it needs a check of its own.
        known = {cell: mark for cell, mark in enumerate(marks) if mark != "H" or cell in guesses}
        unsure |= possible_zeros(grid, known, misread=0.25)
    if lattice.has_few_lines and not has_usual_size(grid):
        unsure = unsure.union(*(along(grid, edge) for edge in Edge))  # It may end elsewhere.
    reading = Reading(
        tuple(position.rows()),
        lattice.box,
        frozenset(unsure),
        _look_alikes(naming),
        cut_edges(position, running_on),
    )
    return _judged(reading, naming, len(faulty))


def _judged(reading: Reading, naming: Naming, faults: int) -> Attempt:
    digits = unclear = strange = 0
    for group, name in zip(naming.groups, naming.names, strict=True):
        count = len(group.cells)
        digits += count * (name in DIGITS)
        unclear += count * (
            group.costs[name] > 0.7 if name in DIGITS else group.likeliest in DIGITS
        )
        strange += count * (group.likeliest == OTHER)
    agreeing = digits - 0.7 * unclear - 2 * faults
    signs = sum(len(group.cells) for group in naming.groups if group.shape)
    untouched = signs <= 1 and set(naming.names) == {"H"}  # One sign may be the pointer.
    return Attempt(reading, agreeing, agreeing / max(1, digits, strange / 2), untouched)


def attempt_by_rules(lattice: Lattice, thumbnails: list[tuple[int, ...]]) -> Attempt | None:
    grid = lattice.grid
    if not (named := named_by_rules(grid, thumbnails)):
        return None
    rows = _rows(grid, named.marks)
    if conflicting_numbers(Position.from_rows(rows, None)):
        return None
    reading = Reading(
        rows, lattice.box, frozenset(named.unsure), tuple(map(frozenset, named.groups))
    )
    return Attempt(reading, sum(mark in DIGITS for mark in named.marks), 1)


def _rows(grid: Grid, marks: str) -> tuple[str, ...]:
    return tuple(marks[start : start + grid.width] for start in range(0, grid.size, grid.width))


def _named(
    grid: Grid, singles: list[Group], signs: list[Group], zeros: set[Cell], cut: frozenset[Edge]
) -> Naming:
    """Name the groups, and once more if the names change which blanks may be zeros."""
    naming = Naming(grid, signs + gather_blanks(singles, zeros), cut)
    marks = naming.marks()
    better = possible_zeros(
        grid, {cell: marks[cell] for group in signs for cell in group.cells}, cut, first=zeros
    )
    if better == zeros or better == {cell for cell, mark in enumerate(marks) if mark == "0"}:
        return naming
    again = Naming(grid, signs + gather_blanks(singles, better), cut, naming.names[: len(signs)])
    return again if again.rule_cost <= naming.rule_cost + 3 else naming


def _look_alikes(naming: Naming) -> tuple[frozenset[Cell], ...]:
    """Join the groups that have one name and that a player would not tell apart."""
    joined: list[tuple[Group, str, set[Cell]]] = []
    for group, name in zip(naming.groups, naming.names, strict=True):
        for first, its_name, cells in joined:
            near = dist(first.tile, group.tile) < 35 and first.sign_distance(group) < 1.5
            if near and its_name == name:
                cells.update(group.cells)
                break
        else:
            joined.append((group, name, set(group.cells)))
    return tuple(frozenset(cells) for _group, _name, cells in joined)

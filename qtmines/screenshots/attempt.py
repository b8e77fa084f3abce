"""Read the cells of one lattice, and judge how much the result looks like a game."""

from collections.abc import Mapping
from dataclasses import replace
from math import dist
from types import MappingProxyType
from typing import NamedTuple

from qtmines.core.grid import Cell, Grid
from qtmines.core.position import Edge, Position
from qtmines.screenshots.by_rules import named_by_rules
from qtmines.screenshots.cells import Group
from qtmines.screenshots.cut_edges import along, edges_without_room, has_usual_size, needing_room
from qtmines.screenshots.doubts import (
    not_on_covered_tiles,
    on_covered_tiles,
    unlike_their_kind,
    unopened,
)
from qtmines.screenshots.evidence import HIDDEN, OPEN
from qtmines.screenshots.flags import with_flags_checked
from qtmines.screenshots.groups import gather_blanks, gather_signs
from qtmines.screenshots.lattice import Lattice
from qtmines.screenshots.naming import Naming
from qtmines.screenshots.reading import Reading
from qtmines.screenshots.signs import DIGITS, FLAG, MINE, OTHER
from qtmines.screenshots.stray_lines import stray_lines
from qtmines.screenshots.surround import Beyond, KnownEdges, Surround
from qtmines.screenshots.zeros import possible_zeros, prints_zeros, with_drawn_zeros, zeros_by_tile
from qtmines.solver.logic.conflict import conflicting_numbers

_MOST_CONFLICTS = 4


class ReadAttempt(NamedTuple):
    reading: Reading
    agreeing: float  # How many digits are clear and keep the rules, less the signs that do not.
    share: float  # The same, as a share of all digits.
    is_untouched: bool = False
    stray: Mapping[Edge, int] = MappingProxyType({})  # Outer lines that are no part of the board.

    @property
    def score(self) -> float:
        """Of two readings with the same digits, the better has its frame, and then more cells."""
        reading = self.reading
        marks = "".join(reading.rows)
        doubt = sum(0.7 if marks[cell] in DIGITS else 0.1 for cell in reading.unsure)
        edges = 1.5 * len(reading.cut) - 1.05 * len(reading.unsure_edges) + len(self.stray)
        sure = self.agreeing - min(doubt, abs(self.agreeing) / 2)
        return sure - 0.1 * edges * (abs(sure) + 2) + len(marks) / 10_000

    @property
    def is_framed(self) -> bool:
        return not self.reading.cut and len(self.reading.unsure) < 3

    @property
    def is_board(self) -> bool:
        grid = self.reading.grid
        enough = self.share > 0.3 and self.agreeing >= (1 if grid.size >= 36 else 3)
        return enough or has_usual_size(grid)

    @property
    def is_convincing(self) -> bool:
        return (self.share > (0.65 if self.is_framed else 0.85) and self.agreeing > 5) or (
            self.is_untouched and self.is_board
        )

    @property
    def is_poor(self) -> bool:
        return self.share < 0.5 and not self.is_untouched

    def checked_against(self, other: "ReadAttempt") -> "ReadAttempt":
        """Doubt the digits on which another reading differs, if it agrees on most."""
        pairs = enumerate(zip("".join(self.reading.rows), "".join(other.reading.rows), strict=True))
        same = {cell: own == its for cell, (own, its) in pairs if own in DIGITS and its in DIGITS}
        differing = {cell for cell, is_same in same.items() if not is_same}
        if len(differing) > len(same) / 5:
            return self
        return self._replace(reading=replace(self.reading, unsure=self.reading.unsure | differing))


def attempt(
    lattice: Lattice,
    singles: list[Group],
    surround: Surround | KnownEdges,
    known: Mapping[Cell, str],
) -> ReadAttempt:
    """`known` has the marks of the cells whose look the player has named."""
    grid = lattice.grid
    singles = with_drawn_zeros(grid, singles)
    singles = [one.taught(known[one.cells[0]]) if one.cells[0] in known else one for one in singles]
    open_ended = frozenset(e for e, one in surround.beyond().items() if one is not Beyond.END)
    described = [one for one in singles if one.cells[0] not in known]
    signs = [one for one in described if one.shape]
    naming, short = _named(grid, singles, open_ended)
    marked = on_covered_tiles(singles, marks := naming.marks())
    wiped = {one.cells[0] for one in marked if not _is_flag_or_mine(one, marks)}
    if any(marks[cell] != "H" for cell in wiped):
        singles = [one.taught("H") if one.cells[0] in wiped else one for one in singles]
        naming, short = _named(grid, singles, open_ended)
    marks, faulty = naming.marks(), naming.faulty()
    beyond = surround.beyond({cell for cell, mark in enumerate(marks) if mark == "H"})
    beyond |= dict.fromkeys(short, Beyond.MORE)
    doubtful = naming.doubtful()
    if any(one.is_clearly(FLAG) for one in signs):  # Then another sign there is no flag.
        doubtful -= {cell for one in marked if one.cells[0] in wiped for cell in one.cells}
    look_open = {cell for cell in zeros_by_tile(singles) if marks[cell] == "H"}
    stray = (
        {}
        if isinstance(surround, KnownEdges)
        else stray_lines(grid, singles, marks, look_open, doubtful)
    )
    is_whole = set(beyond.values()) == {Beyond.END}
    unsure = doubtful.union(
        unlike_their_kind(singles, marks),
        not_on_covered_tiles(singles, marks),
        look_open,
        faulty,
        *map(grid.around, faulty),  # The misread cell may be any that a faulty number counts.
        *(one.cells for one in marked if one.is_clearly(DIGITS)),
        *(along(grid, edge, depth) for edge, count in stray.items() for depth in range(count)),
        unopened(grid, singles, marks, signs) if is_whole and not prints_zeros(singles) else (),
    )
    marks = "".join(known.get(cell) or _likeliest(grid, marks, cell) for cell in range(grid.size))
    reading, conflicts = _without_conflicts(_reading(lattice, marks, unsure - known.keys(), beyond))
    reading = with_flags_checked(reading, described)
    marks = "".join(reading.rows)
    others = frozenset(cell for one in signs for cell in one.cells if marks[cell] == "H")
    reading = replace(reading, groups=_look_alikes(naming, reading.unsure), other_signs=others)
    return _judged(reading, naming, len(faulty) + conflicts)._replace(stray=stray)


def _likeliest(grid: Grid, marks: str, cell: Cell) -> str:
    """A hidden cell in the middle of an opening is a zero."""
    if marks[cell] != HIDDEN:
        return marks[cell]
    around = "".join(marks[near] for near in grid.around(cell))
    return "0" if around.isdigit() and "0" in around else "H"


def _is_flag_or_mine(sign: Group, marks: str) -> bool:
    return marks[sign.cells[0]] in "F*" and sign.likeliest in (FLAG, MINE)


def _reading(
    lattice: Lattice, marks: str, unsure: set[Cell], beyond: dict[Edge, Beyond]
) -> Reading:
    return Reading(
        lattice.grid.rows(marks.replace("*", "H")),
        lattice.box,
        frozenset(unsure),
        cut=frozenset(edge for edge in Edge if beyond[edge] is not Beyond.END),
        unsure_edges=frozenset(edge for edge in Edge if beyond[edge] is Beyond.UNKNOWN),
        shown_mines=frozenset(cell for cell, mark in enumerate(marks) if mark == "*"),
    )


def _without_conflicts(reading: Reading) -> tuple[Reading, int]:
    """Doubt whatever may be why the numbers disagree. Also return how many numbers did."""
    edges, count, grid = needing_room(reading.position), 0, reading.grid
    reading = replace(reading, cut=reading.cut | edges, unsure_edges=reading.unsure_edges | edges)
    for _round in range(_MOST_CONFLICTS):
        if not (faulty := conflicting_numbers(reading.position)):
            return reading, count
        count += len(faulty)
        reading = replace(reading, unsure=reading.unsure.union(faulty, *map(grid.around, faulty)))
    return replace(reading, unsure=frozenset(range(grid.size))), count


def _judged(reading: Reading, naming: Naming, faults: int) -> ReadAttempt:
    digits = unclear = strange = 0
    for group, name in zip(naming.groups, naming.names, strict=True):
        count = len(group.cells)
        digits += count * (name in DIGITS)
        unclear += count * (
            group.costs[name] > 0.7 if name in DIGITS else group.likeliest in DIGITS
        )
        strange += count * (group.likeliest == OTHER)
    agreeing = digits - 0.7 * unclear - 2 * faults
    # High numbers break few rules, so misread signs pass for them. On a real board they are rare.
    high = sum(mark in "5678" for mark in naming.marks())
    if high > 2 + 0.4 * digits:
        agreeing = 0
    signs = sum(len(group.cells) for group in naming.groups if group.shape)
    untouched = signs <= 1 and set(naming.names) == {"H"}  # One sign may be the pointer.
    return ReadAttempt(reading, agreeing, agreeing / max(1, digits, strange / 2), untouched)


def attempt_by_rules(
    lattice: Lattice, thumbnails: list[tuple[int, ...]], surround: Surround | KnownEdges
) -> ReadAttempt | None:
    beyond = surround.beyond()
    if Beyond.MORE in beyond.values() or not (named := named_by_rules(lattice.grid, thumbnails)):
        return None
    reading = _reading(lattice, named.marks, named.unsure, beyond)
    if conflicting_numbers(Position.from_rows(reading.rows, None)):
        return None
    reading = replace(reading, groups=tuple(map(frozenset, named.groups)))
    return ReadAttempt(reading, sum(mark in DIGITS for mark in named.marks), 1)


def _named(
    grid: Grid, singles: list[Group], cut: frozenset[Edge]
) -> tuple[Naming, frozenset[Edge]]:
    """Return the groups' names, and the edges whose digits need more cells than are shown."""
    signs = gather_signs(singles)
    guesses = {cell: _guess(group) for group in signs for cell in group.cells}
    look_open = zeros_by_tile(singles)
    short = edges_without_room(grid, guesses | dict.fromkeys(look_open, "0"))
    if prints_zeros(singles):
        groups = signs + gather_blanks(singles, ())
        return Naming(grid, groups, cut | short, are_zeros_printed=True), short
    zeros = possible_zeros(grid, guesses, cut | short, first=look_open)
    return _named_with(grid, singles, signs, zeros, cut | short), short


def _guess(sign: Group) -> str:
    """Many of one sign that is nothing like a number are some mark on covered cells."""
    is_mark = len(sign.cells) >= 3 and min(sign.costs[name] for name in OPEN) > 4
    return "H" if is_mark and sign.likeliest == OTHER else sign.likeliest


def _named_with(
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


def _look_alikes(naming: Naming, unsure: frozenset[Cell]) -> tuple[frozenset[Cell], ...]:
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
    # One answer settles a whole group, so cells in doubt stay with their very nearest.
    sure = [frozenset(cells) - unsure for _group, _name, cells in joined]
    return tuple(filter(None, [*sure, *(unsure.intersection(one.cells) for one in naming.groups)]))

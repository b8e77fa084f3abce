"""What a picture inherits from the one before: the total, the edges and the corrections."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import dist, inf, sqrt
from operator import sub

from qtmines.core.grid import Cell
from qtmines.core.position import COVERED, Position
from qtmines.screenshots.reading import Label, Reading
from qtmines.solver.logic.conflict import conflicting_numbers
from qtmines.solver.logic.probability import allows_total

_MOST_TAUGHT = 60
_MOST_CHANGED = 40  # More cells are quicker to read afresh.
_SAME_LOOK = 4  # Levels of 255, on average and at the worst pixel.
_SAME_PIXEL = 36
_MOST_MISREAD = 5

Taught = Mapping[bytes, str]
"""What the player said that a look means."""


def taught_by(last: Reading, corrected: Position) -> dict[bytes, str]:
    """Return all that the player has said about the skin, the latest last."""
    if not last.memory:
        return {}
    taught, read, now = dict(last.memory.taught), "".join(last.rows), "".join(corrected.rows())
    for cell, look in enumerate(last.memory.looks):
        if cell in corrected.unsure or (cell not in last.unsure and read[cell] == now[cell]):
            continue
        # What is typed into a covered cell is a move, unless all its look-alikes got it too.
        alike = last.alike(cell)
        is_move = (
            read[cell] in "HF"
            and now[cell] != read[cell]
            and (len(alike) < 3 or any(now[other] != now[cell] for other in alike))
        )
        if not is_move:
            taught.pop(look, None)
            taught[look] = now[cell]
    newest: dict[bytes, str] = {}
    for look in reversed(taught):
        if len(newest) < _MOST_TAUGHT and not recognised([look], newest):
            newest[look] = taught[look]
    return dict(reversed(newest.items()))


def recognised(looks: Sequence[bytes], taught: Taught) -> dict[Cell, str]:
    """Return the marks of the cells whose look was taught."""
    known = [(tuple(look), mark) for look, mark in reversed(list(taught.items()))]
    marks = {}
    for look in set(looks) if known else ():
        values = tuple(look)
        nearest, mark = min(known, key=lambda one: dist(values, one[0]))
        if _is_same(values, nearest):
            marks[look] = mark
    return {cell: marks[look] for cell, look in enumerate(looks) if look in marks}


def by_known_looks(last: Reading, looks: tuple[bytes, ...]) -> Reading | None:
    """Return the next reading, if each cell that changed now looks as some sure cell did."""
    if not last.memory or last.shown_mines or last.loss:
        return None
    before, marks = last.memory.looks, list("".join(last.rows))
    changed = {cell for cell, look in enumerate(looks) if look != before[cell]}
    if len(changed) > _MOST_CHANGED or changed & last.unsure:
        return None
    sure = {look: cell for cell, look in enumerate(before) if cell not in last.unsure}
    known = [(tuple(look), cell, marks[cell]) for look, cell in sure.items()] if changed else []
    groups = [set(group - changed) for group in last.groups]
    for cell in changed:
        values = tuple(looks[cell])
        (gap, twin, mark), *others = sorted(
            (dist(values, look), at, mark) for look, at, mark in known
        )
        rival = next((far for far, _cell, other in others if other != mark), inf)
        if not _is_same(values, tuple(before[twin])) or rival < 3 * gap:
            return None
        marks[cell] = mark
        next((new for new, old in zip(groups, last.groups, strict=True) if twin in old), set()).add(
            cell
        )
    grid = last.grid
    zeros = (cell for cell in changed if marks[cell] == "0")
    if any(marks[near] == "H" for cell in zeros for near in grid.around(cell)):
        return None
    reading = Reading(
        grid.rows(marks),
        last.box,
        last.unsure,
        tuple(map(frozenset, filter(None, groups))),
        last.cut,
        unsure_edges=last.unsure_edges,
        other_signs=last.other_signs,
        memory=replace(last.memory, looks=looks),
    )
    return None if conflicting_numbers(reading.position) else reading


def _is_same(look: tuple[int, ...], other: tuple[int, ...]) -> bool:
    is_near = dist(look, other) < _SAME_LOOK * sqrt(len(look))
    return is_near and max(map(abs, map(sub, look, other))) < _SAME_PIXEL


def opened(last: Reading, corrected: Position) -> dict[Cell, int]:
    """Return the numbers that the last picture is known to show. Typed moves are not among them."""
    read = last.position.numbers
    return {
        cell: number
        for cell, number in enumerate(corrected.with_unsure_covered().numbers)
        if COVERED not in (number, read[cell])
    }


def continues(reading: Reading, last: Reading, corrected: Position) -> bool:
    """Tell whether no number has changed, and most are still there. A window may hide the rest."""
    if reading.grid != last.grid or reading.position.is_unread:
        return False
    numbers, before = reading.position.with_unsure_covered().numbers, opened(last, corrected)
    digits = [cell for cell, number in before.items() if number]
    changed = sum(numbers[cell] not in (before[cell], COVERED) for cell in digits)
    kept = sum(numbers[cell] == before[cell] for cell in digits)
    return changed <= kept // 30 and 2 * kept >= len(digits)


def carried_on(reading: Reading, last: Reading, corrected: Position) -> Reading:
    """Give the next picture of a game what is known of it already."""
    before, numbers = opened(last, corrected), reading.position.numbers
    hidden = {cell for cell, number in before.items() if numbers[cell] != number}
    seen = last.position.numbers
    hidden |= {cell for cell in corrected.unsure if seen[cell] != numbers[cell] == COVERED}
    hidden -= _covered_again(reading, last, hidden)
    reading = replace(reading, continues=True, unsure=reading.unsure | hidden)
    if not before:  # Without numbers, nothing shows that this is the same board, or part of it.
        return reading
    cut, unsure_edges = corrected.cut, corrected.unsure_edges
    return replace(reading, mines=corrected.mines, cut=cut, unsure_edges=unsure_edges)


def as_last_seen(reading: Reading, last: Reading) -> Reading:
    """So many new doubts are something in front of the board, whose signs are no part of it."""
    if len(reading.unsure - last.unsure) <= _MOST_MISREAD:
        return reading
    marks, before = "".join(reading.rows), "".join(last.rows)
    shown = [(before if cell in reading.unsure else marks)[cell] for cell in range(len(marks))]
    return replace(reading, rows=reading.grid.rows(shown))


def with_last_total(reading: Reading, last: Reading, corrected: Position) -> Reading:
    """Before its first number, a game cannot be told from one of the same size with more mines.

    So the total is only offered, unless this is such a board and its counter has not changed.
    """
    if reading.grid != last.grid or reading.mines is not None:
        return reading
    total, is_unchanged = corrected.mines, _counters(reading) == _counters(last)
    if reading.continues and total and (is_unchanged or reading.offered_mines == total):
        return replace(reading, mines=total, offered_mines=None)
    total = total or (last.offered_mines if reading.continues and is_unchanged else None)
    if total and not reading.offered_mines and allows_total(reading.position, total):
        return replace(reading, offered_mines=total)
    return reading


def _counters(reading: Reading) -> list[tuple[int, int | None]]:
    return [(one.value, one.out_of) for one in reading.numbers if one.label is not Label.TIME]


def _covered_again(reading: Reading, last: Reading, cells: set[Cell]) -> set[Cell]:
    """Return those that look like the skin's covered cells, as after an undo. None is hidden."""
    if not (cells and reading.memory and last.memory):
        return set()
    marks, order = "".join(last.rows), list(cells)
    # Only the commonest kind: a window that hid a few cells last time was read as covered too.
    kinds = [group - last.unsure for group in last.groups if marks[min(group)] == "H"]
    covered = {last.memory.looks[cell]: "H" for cell in max(kinds, key=len, default=frozenset())}
    found = recognised([reading.memory.looks[cell] for cell in order], covered)
    now = "".join(reading.rows)
    return {order[index] for index, mark in found.items() if now[order[index]] == mark}

"""What the lines around a grid say about it: its size, its mine total and its cut edges.

Only a line that says nothing else counts. "There are 2 mines here" is not a total, and a wrong
total would make the solver call a mine safe.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from qtmines.base.i18n import _, ngettext
from qtmines.core.grid import Grid
from qtmines.core.position import Edge, Position
from qtmines.formats import mine
from qtmines.formats.errors import FormatError, newer

_COUNT = r"(\d{1,9})"
_HEADING = re.compile(rf"{_COUNT}[X×]{_COUNT}(?:[X×/:,](?:{_COUNT}(?:MINES?)?|\?))?", re.ASCII)
_BETWEEN_NUMBERS = re.compile(r"(?<=\d)\s+(?=\d)")
_TOTAL = re.compile(rf"{_COUNT}MINES?(?:(?:IN)?TOTAL)?|(?:TOTAL|MINES|TOTALMINES)[:=,;]?{_COUNT}")
_LEFT = re.compile(r"(-?\d{1,9})MINES?(?:LEFT|REMAINING)|MINES(?:LEFT|REMAINING)[:=]?(-?\d{1,9})")
_EXTENSION = re.compile(rf"(?:QTMINESPOSITION{_COUNT},?)?(?:CUT:(.*))?")
_EDGE = re.compile("|".join(edge.upper() for edge in Edge))
_UNSURE_CELL = re.compile(r"R(\d{1,3})C(\d{1,3})=([0-8HF])", re.ASCII)


class Heading(NamedTuple):
    """A line such as `30x16x99`."""

    grid: Grid
    mines: int | None


def heading(line: str) -> Heading | None:
    if not (found := _HEADING.fullmatch(_packed(_BETWEEN_NUMBERS.sub(",", line)))):
        return None
    return Heading(Grid(int(found[1]), int(found[2])), int(found[3]) if found[3] else None)


def is_note(line: str) -> bool:
    """Tell whether a line gives a size, a total or the edges, and so is certainly no row."""
    packed = _packed(line)
    return bool(heading(line)) or any(
        form.fullmatch(packed) for form in (_TOTAL, _LEFT, _EXTENSION)
    )


def totals(lines: Iterable[str], grid: Grid, flags: int) -> set[int]:
    """Return each mine total that the lines give."""
    after_size = re.compile(
        rf"(?<!\d){grid.width} ?[X×] ?{grid.height}(?: ?[X/] ?{_COUNT}\b|,? {_COUNT} MINES?\W*$)"
    )
    found = set()
    for line in lines:
        packed = _packed(line)
        if match := _TOTAL.fullmatch(packed) or after_size.search(line):
            found.add(int(match[1] or match[2]))
        elif match := _LEFT.fullmatch(packed):
            found.add(int(match[1] or match[2]) + flags)
        elif (left := _left_in_our_words(packed)) is not None:
            found.add(left + flags)
    return found


def cut_edges(lines: Iterable[str]) -> frozenset[Edge]:
    edges: set[Edge] = set()
    for line in lines:
        if not (found := _EXTENSION.fullmatch(_packed(line))):
            continue
        if found[1] and int(found[1]) > mine.VERSION:
            raise newer(".mine", int(found[1]))
        names = found[2] or ""
        if _EDGE.sub("", names).strip(",;"):
            raise FormatError(_("After “cut:” can come only top, right, bottom and left."))
        edges.update(Edge(name.lower()) for name in _EDGE.findall(names))
    return frozenset(edges)


def with_doubts(position: Position, lines: Iterable[str]) -> Position:
    """Apply the line of doubts that `mine.text` writes. A cell typed in since then is settled."""
    listed = "".join(line for line in map(_packed, lines) if line.startswith("UNSURE:"))
    if not listed:
        return position
    grid, marks, unsure = position.grid, list("".join(position.rows())), set()
    for row, column, mark in _UNSURE_CELL.findall(listed):
        cell = grid.at(int(row) - 1, int(column) - 1)
        if cell is not None and marks[cell] == "H":
            marks[cell] = mark
            unsure.add(cell)
    return replace(
        Position.from_rows(grid.rows(marks), position.mines, position.cut),
        unsure=frozenset(unsure),
        unsure_edges=position.cut & {Edge(name.lower()) for name in _EDGE.findall(listed)},
    )


def _left_in_our_words(packed: str) -> int | None:
    """Read the console game's counter, in the player's language."""
    if not (found := re.search(r"-?\d{1,9}", packed)):
        return None
    count = int(found[0])
    ours = ngettext("{count} mine left", "{count} mines left", abs(count)).format(count=count)
    return count if _packed(ours.upper()) == packed else None


def _packed(line: str) -> str:
    return "".join(line.split()).strip(",;.()")

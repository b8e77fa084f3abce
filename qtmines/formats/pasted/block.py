"""Telling the lines of a grid from the titles and notes around it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from qtmines.base.i18n import _
from qtmines.formats.errors import FormatError
from qtmines.formats.pasted import cells, notes
from qtmines.formats.pasted.signs import COVERS, DIGITS, KNOWN

_RULE = re.compile(r"[-+=|:\s\u2500-\u257f]+")
_RULE_MARK = re.compile(r"[+=:\u2500-\u257f]|-- ?\| ?--")  # A row of dashes may be cells.


class Block(NamedTuple):
    lines: list[str]  # Of the grid, with any blank ones among them.
    notes: list[str]
    heading: notes.Heading | None


def without_rules(lines: Sequence[str]) -> list[str]:
    """Drop the lines that draw a table's frame."""
    return [line for line in lines if not (_RULE.fullmatch(line) and _RULE_MARK.search(line))]


def find(lines: Sequence[str]) -> Block | None:
    """Return the one grid in the lines, or None if there is none."""
    filled = [at for at, line in enumerate(lines) if cells.packed(line)]
    headings = [(at, found) for at in filled if (found := notes.heading(lines[at]))]
    heading = None
    # "1X2" is also a row of cells, so such a heading must come before any other row.
    if headings and not any(_is_row(lines[at]) for at in filled if at < headings[0][0]):
        top, heading = headings[0]
        below = [at for at in filled if at > top]
        if len(cells.packed(lines[top])) == _usual_width(lines, below) != heading.grid.width:
            heading = None if _is_row(lines[top]) else heading
        if heading and any(not _is_row(lines[at]) for at, _other in headings[1:]):
            raise _several()
    rows = _under(heading, lines, below) if heading else _longest_run(lines, filled)
    if not rows:
        return Block([], list(lines), heading) if heading else None
    first, last = rows[0], rows[-1] + 1
    while first and _has_only_blanks(lines[first - 1]):
        first -= 1
    while last < len(lines) and _has_only_blanks(lines[last]):
        last += 1
    return Block(list(lines[first:last]), [*lines[:first], *lines[last:]], heading)


def _under(heading: notes.Heading, lines: Sequence[str], below: list[int]) -> list[int]:
    """Take as many rows as the heading says, and any more that are just like them."""
    width, height = heading.grid.width, heading.grid.height
    start = next((n for n, at in enumerate(below) if _is_like_a_row(lines[at])), len(below))
    rows: list[int] = []
    for at in below[start:]:
        line = lines[at]
        if len(rows) < height:
            belongs = _is_like_a_row(line) or _width(line) == width
        else:
            belongs = _is_row(line) and _width(line) == width
        if not belongs:
            break
        rows.append(at)
    if sum(_is_row(lines[at]) and _width(lines[at]) == width for at in below) > len(rows) + 1:
        raise _several()
    return rows


def _longest_run(lines: Sequence[str], filled: list[int]) -> list[int]:
    width = _usual_width(lines, filled)
    if len(filled) == 1:  # One line is a board only if it could hardly be anything else.
        signs = set(lines[filled[0]])
        return filled if width > 3 and signs & DIGITS and signs & COVERS else []

    def belongs(at: int) -> bool:
        # A mistyped row stays in, to be refused: left out, it would go unnoticed.
        line = lines[at]
        is_wide = _width(line) == width or len(cells.words(line)) >= width
        return _is_row(line) or (is_wide and _is_like_a_row(line)) or cells.packed(line).isdecimal()

    runs = [list(run) for inside, run in groupby(filled, belongs) if inside]
    runs = [run for run in (_trimmed(lines, run, width) for run in runs) if len(run) > 1]
    if len(runs) > 1:
        raise _several()
    if not runs:
        return []
    rows = runs[0]
    strays = (at for at in filled if not rows[0] <= at <= rows[-1])
    if width > 3 and any(_is_row(lines[at]) and _width(lines[at]) == width for at in strays):
        raise _several()
    gaps = [b - a > 1 and not lines[a + 1] for a, b in pairwise(rows) if _width(lines[a]) == width]
    if any(gaps[1:-1]) and not all(gaps):
        message = _(
            "A blank line divides the rows. Take it out if they are one board, "
            "or give one board at a time."
        )
        raise FormatError(message)
    return rows


def _trimmed(lines: Sequence[str], run: list[int], width: int) -> list[int]:
    """Leave out a first or last line such as "-----" or "???", which is no row of this grid."""
    for end in (0, -1):
        if len(run) > 1 and _width(lines[run[end]]) != width:
            signs = set(cells.packed(lines[run[end]]))
            rest = run[1:] if end == 0 else run[:-1]
            if not any(map(str.isdigit, signs)) and all(signs.isdisjoint(lines[at]) for at in rest):
                run = rest
    return run


def _usual_width(lines: Sequence[str], among: list[int]) -> int:
    widths = Counter(_width(lines[at]) for at in among if _is_row(lines[at]))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _width(line: str) -> int:
    return len(cells.coded(line) or cells.packed(line))


def _is_row(line: str) -> bool:
    return KNOWN.issuperset(cells.packed(line)) or cells.coded(line) is not None


def _is_like_a_row(line: str) -> bool:
    """Tell whether two thirds of the characters, or of the words, are signs."""
    return _is_row(line) or any(
        3 * sum(part in KNOWN or part == "9" for part in parts) >= 2 * len(parts)
        for parts in (cells.packed(line), cells.words(line))
    )


def _has_only_blanks(line: str) -> bool:
    """Such a line may be a row of empty cells."""
    return bool(line) and not cells.packed(line)


def _several() -> FormatError:
    return FormatError(
        _("There are several boards here, or text between the rows. Give one board at a time.")
    )

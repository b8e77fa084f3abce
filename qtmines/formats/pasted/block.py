"""Telling the lines of a grid from the titles and notes around it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from string import ascii_uppercase
from typing import NamedTuple

from qtmines.base.i18n import _
from qtmines.base.text import printable
from qtmines.formats.errors import FormatError
from qtmines.formats.pasted import cells, notes
from qtmines.formats.pasted.signs import COVERS, DIGITS, KNOWN, MARKED_COVERS

_RULE = re.compile(r"[-+=|:\s\u2500-\u257f]+")
_RULE_MARK = re.compile(r"[+=:\u2500-\u257f]|-- ?\| ?--")  # A row of dashes may be cells.
_MARKDOWN_RULE = re.compile(r"\s*\|?(?: ?:?-+:? ?\|)+(?: ?:?-+:?)?\s*")
_EMPTY_FIELD = re.compile(r"\|\s*\|")


class Block(NamedTuple):
    lines: list[str]  # Of the grid, with any blank ones among them.
    notes: list[str]
    heading: notes.Heading | None


def without_rules(lines: Sequence[str]) -> list[str]:
    """Drop the lines that draw a table's frame, and a Markdown table's empty header."""
    dropped = {at for at, line in enumerate(lines) if _is_rule(line)}
    table = [at for at, line in enumerate(lines) if "|" in line]
    if len(table) > 2 and table[1] == table[0] + 1 and _MARKDOWN_RULE.fullmatch(lines[table[1]]):
        header, _rule, *body = (lines[at] for at in table)
        is_empty = not cells.packed(header)
        if is_empty and any(_EMPTY_FIELD.search(line) for line in body):
            raise unclear_line(header)
        if table[1] not in dropped and not is_empty:  # One dash a field: it may be a row of cells.
            only_numbers = DIGITS.issuperset(cells.packed(header + body[0]))
            if only_numbers or "-" in header + "".join(body):
                raise unclear_line(lines[table[1]])
        dropped.update(table[:2] if is_empty else table[1:2])
    return [line for at, line in enumerate(lines) if at not in dropped]


def unclear_line(line: str) -> FormatError:
    message = _(
        "It is not clear whether “{line}” is part of the board. Take it out if it is not, "
        "or write 0 for its empty cells and H for covered ones."
    )
    return FormatError(message.format(line=printable(line.strip()[:40])))


def _is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line) and _RULE_MARK.search(line))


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

    def belongs(at: int) -> bool:
        # A mistyped row stays in, to be refused: left out, it would go unnoticed.
        line = lines[at]
        is_wide = _width(line) == width or len(cells.words(line)) >= width
        return _is_row(line) or (is_wide and _is_like_a_row(line)) or cells.packed(line).isdecimal()

    runs = [list(run) for inside, run in groupby(filled, belongs) if inside]
    runs = [run for run in (_trimmed(lines, run, width) for run in runs) if len(run) > 1]
    if len(runs) > 1:
        raise _several()
    rows = runs[0] if runs else _lone_row(lines, filled)
    if not rows:
        return []
    for at in (rows[0] - 1, rows[-1] + 1):  # To drop a row would make its neighbours an edge.
        if at in filled and _is_mistyped_row(lines[at], [lines[row] for row in rows]):
            raise unclear_line(lines[at])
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


def _lone_row(lines: Sequence[str], filled: list[int]) -> list[int]:
    """One line is a board only if it could hardly be anything else."""
    rows = [
        at
        for at in filled
        if _is_row(line := lines[at]) and _width(line) > 3
        if not (DIGITS.isdisjoint(line) or (COVERS | MARKED_COVERS).isdisjoint(line))
    ]
    return rows if len(rows) == 1 else []


def _is_mistyped_row(line: str, rows: list[str]) -> bool:
    """Tell whether a line next to a grid is written like its rows, and is about as wide."""
    if notes.is_note(line):
        return False
    words, width = cells.words(line), _width(rows[0])
    if len(cells.words(rows[0])) > 1:
        short = sum(len(word) == 1 for word in words)
        return len(words) > 1 and 2 * short >= len(words) >= width - 1
    shared = set(line) & set("".join(rows)) - set(ascii_uppercase + " ") | set(line) & DIGITS
    return len(words) == 1 and abs(len(words[0]) - width) <= 1 and bool(shared)


def _trimmed(lines: Sequence[str], run: list[int], width: int) -> list[int]:
    """Leave out a first or last line such as "-----" or "???", which is no row of this grid."""
    for end in (0, -1):
        line, rest = lines[run[end]], run[1:] if end == 0 else run[:-1]
        ends_alike = len(run) > 2 and lines[run[0]] == lines[run[-1]]
        inner = run[1:-1] if ends_alike else rest
        signs, others = set(cells.packed(line)), set("".join(lines[at] for at in inner))
        if rest and len(cells.words(line)) == 1 and signs.isdisjoint(others | DIGITS | {"9"}):
            # Beside 0 and a plain cover, a dash can mean neither.
            is_underline = signs in ({"-"}, {"_"}) and "0" in others and bool(others & COVERS)
            if is_underline or abs(_width(line) - width) > 1:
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

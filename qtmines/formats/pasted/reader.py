"""Reading a board or a position from a grid of text, with whatever is written around it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from qtmines.base.i18n import _
from qtmines.core.board import Deal
from qtmines.core.grid import Grid
from qtmines.core.position import Edge, Position
from qtmines.core.rules import MAX_SIDE
from qtmines.formats.errors import FormatError, unknown
from qtmines.formats.limits import check_total, checked_grid
from qtmines.formats.pasted import block, cells, labels, markup, notes, signs
from qtmines.formats.pasted.block import Block


def read(text: str) -> Deal | Position:
    lines = markup.plain_lines(text)
    if console := labels.console_board(lines):
        found: Block | None = Block(*console, heading=None)
    else:
        lines = labels.without_labels(block.without_rules(lines))
        found = block.find(labels.without_cell_names(lines))
    if found is None:
        raise unknown()
    found = _with_leading_numbers(found)
    if found.heading:
        checked_grid(found.heading.grid.width, found.heading.grid.height, 1)
    cut = notes.cut_edges(found.notes)
    rows = _rows(found, cut)
    grid = checked_grid(len(rows[0]), len(rows), 1)
    if board := signs.layout(rows) if _may_be_layout(found, rows) else None:
        if (total := _total(found, grid, 0)) in (None, len(board.mines)):
            checked_grid(grid.width, grid.height, len(board.mines))
            return Deal(board)
        if signs.DIGITS.isdisjoint("".join(rows)):  # With numbers, the stars are covered cells.
            message = _("The text gives {total} as the mine total, but shows {count}.")
            raise FormatError(message.format(total=total, count=len(board.mines)))
    position = signs.position(rows, cut)
    if not found.heading and len(position.covered()) in (0, grid.size) and not _is_plain(rows):
        raise unknown()  # A table of digits, or a drawing.
    if not found.heading and labels.may_be_labels(rows) and not signs.obeys_rules(position):
        raise FormatError(
            _(
                "It is not clear whether the first row or column holds cells or labels. "
                "Label both the rows and the columns, or neither."
            )
        )
    position = replace(position, mines=_total(found, grid, len(position.flags)))
    check_total(position)
    return notes.with_doubts(position, found.notes)


def _may_be_layout(found: Block, rows: Sequence[str]) -> bool:
    """Under a heading, zeros and ones are a `.mine` file's open cells."""
    return not found.heading or not set("".join(rows)) <= signs.DIGITS


def _is_plain(rows: Sequence[str]) -> bool:
    return set("".join(rows)) <= signs.COVERS | {"F"}


def _with_leading_numbers(found: Block) -> Block:
    """Take a first line such as `99` or `30 16 99` as the total or the heading."""
    filled = [line for line in found.lines if cells.packed(line)]
    if found.heading or len(filled) < 3:
        return found
    first, second = (cells.coded(line) or cells.packed(line) for line in filled[:2])
    words = cells.words(filled[0])
    is_numbers = all(word.isdecimal() and len(word) < 6 for word in words)
    if not is_numbers or (len(first) == len(second) and "9" not in first):
        return found
    numbers, grid = list(map(int, words)), Grid(len(second), len(filled) - 1)
    rest = found.lines[found.lines.index(filled[0]) + 1 :]
    if len(numbers) == 1:
        return Block(rest, [*found.notes, f"MINES: {numbers[0]}"], None)
    if len(numbers) <= 3 and sorted(numbers[:2]) == sorted((grid.width, grid.height)):
        return Block(rest, found.notes, notes.Heading(grid, (*numbers, None)[2]))
    return found


def _rows(found: Block, cut: frozenset[Edge]) -> list[str]:
    """Split the lines in the first way that gives a whole grid, or say what is wrong."""
    filled = [line for line in found.lines if cells.packed(line)]
    if not filled and not found.heading:
        raise unknown()
    for rows in _unusual_splits(found, filled, cut):
        if not _fault(rows, found.heading):
            return rows
    rows = [cells.packed(line) for line in filled]
    if fault := _fault(rows, found.heading):
        raise FormatError(fault)
    return rows


def _unusual_splits(found: Block, filled: list[str], cut: frozenset[Edge]) -> Iterator[list[str]]:
    lines = found.lines
    if rows := cells.table(lines):
        yield rows
    coded = [row for line in filled if (row := cells.coded(line))]
    if coded and len(coded) == len(filled):
        yield coded
    for indented in (True, False) if found.heading else (True,):
        rows = cells.spaced(lines, indented)
        if not rows or max(len(rows), len(rows[0])) > MAX_SIDE or _fault(rows, None):
            continue
        if signs.layout(rows) or signs.obeys_rules(signs.position(rows, cut)):
            yield rows


def _fault(rows: Sequence[str], heading: notes.Heading | None) -> str | None:
    if heading and len(rows) != heading.grid.height:
        message = _("The first line gives a height of {height}, but the rows number {count}.")
        return message.format(height=heading.grid.height, count=len(rows))
    width = heading.grid.width if heading else len(rows[0])
    for number, row in enumerate(rows, 1):
        if not signs.KNOWN.issuperset(row):
            column = next(at for at, sign in enumerate(row) if sign not in signs.KNOWN)
            message = _("The cell at row {row}, column {column} is {mark}, not 0 to 8, H, F or ?.")
            return message.format(row=number, column=column + 1, mark=repr(row[column]))
        if len(row) != width:
            if heading:
                message = _(
                    "The first line gives a width of {width}, but row {row} is {count} wide."
                )
            else:
                message = _("Row 1 is {width} wide, but row {row} is {count} wide.")
            return message.format(width=width, row=number, count=len(row))
    return None


def _total(found: Block, grid: Grid, flags: int) -> int | None:
    if found.heading and found.heading.mines is not None:
        return found.heading.mines
    totals = sorted(notes.totals(found.notes, grid, flags))
    if len(totals) > 1:
        message = _("The text gives two mine totals: {first} and {second}.")
        raise FormatError(message.format(first=totals[0], second=totals[1]))
    return totals[0] if totals else None

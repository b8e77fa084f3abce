"""Metasweeper's `.board`: fields, then the mines under `[real]` or the player's `[view]`."""

import re

from qtmines.base.i18n import _
from qtmines.core.board import Board, Deal
from qtmines.core.grid import Grid
from qtmines.core.position import Position
from qtmines.formats.errors import FormatError, newer
from qtmines.formats.limits import checked_grid
from qtmines.formats.pasted import markup

_VERSION = re.compile(r"MINESWEEPER-BOARD V(\d{1,9})")
_SECTION = re.compile(r"\[(?:real|view)\]", re.IGNORECASE)
_FIELD = re.compile(r"(ROWS|COLUMNS|MINES):(\d{1,9})", re.ASCII)
_SIGNS = {  # Each section's signs, and ours for them. `#` and ❌ are wrong flags.
    "[REAL]": dict.fromkeys("012345678", ".") | dict.fromkeys("*💣", "*"),
    "[VIEW]": {digit: digit for digit in "012345678"}
    | dict.fromkeys("U?X@*⬜❓💥💣", "H")
    | dict.fromkeys("F#🚩❌", "F"),
}


def recognises(text: str) -> bool:
    return bool(_VERSION.search(text.upper()) or (_SECTION.search(text) and "rows" in text.lower()))


def read(text: str) -> Deal | Position:
    """Return the board if the text has it, and else the position."""
    board, view = _parts(text)
    return Deal(board) if board else _required(view)


def read_position(text: str) -> Deal | Position:
    """Return the position if it has something left to solve, and else the board."""
    board, view = _parts(text)
    if board and (not view or len(view.covered()) in (len(board.mines), board.grid.size)):
        return Deal(board)
    return _required(view)


def _required(view: Position | None) -> Position:
    if view is None:
        raise FormatError(_("The .board text has neither a [real] nor a [view] section."))
    return view


def _parts(text: str) -> tuple[Board | None, Position | None]:
    if (version := _VERSION.search(text.upper())) and int(version[1]) > 0:
        raise newer(".board", int(version[1]))
    lines = [packed for line in markup.plain_lines(text) if (packed := "".join(line.split()))]
    fields = {found[1]: int(found[2]) for line in lines if (found := _FIELD.fullmatch(line))}
    for name in ("rows", "columns", "mines"):
        if name.upper() not in fields:
            raise FormatError(_("The .board text lacks its “{name}”.").format(name=name))
    grid = checked_grid(fields["COLUMNS"], fields["ROWS"], fields["MINES"])
    real, view = (_section(lines, name, grid) for name in _SIGNS)
    board = Board.from_rows(real) if real else None
    if board and len(board.mines) != fields["MINES"]:
        message = _("The text gives {total} as the mine total, but shows {count}.")
        raise FormatError(message.format(total=fields["MINES"], count=len(board.mines)))
    return board, Position.from_rows(view, fields["MINES"]) if view else None


def _section(lines: list[str], name: str, grid: Grid) -> list[str] | None:
    if name not in lines:
        return None
    if lines.count(name) > 1:
        raise FormatError(_("There are several boards here. Give one at a time."))
    signs, rows = _SIGNS[name], []
    for line in lines[lines.index(name) + 1 :]:
        if signs.keys() >= set(line):
            rows.append("".join(signs[sign] for sign in line))
        elif not line.startswith("#"):  # A comment.
            break
    if len(rows) != grid.height or any(len(row) != grid.width for row in rows):
        message = _("The {name} section is not {height} rows of {width} cells.")
        raise FormatError(message.format(name=name.lower(), height=grid.height, width=grid.width))
    return rows

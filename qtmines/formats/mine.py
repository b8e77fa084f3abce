"""Positions as JSMinesweeper saves them (`.mine`): `WxHxM`, then what each cell shows."""

import re

from qtmines.core.i18n import _
from qtmines.core.position import Position
from qtmines.formats.errors import FormatError
from qtmines.formats.limits import checked_grid

_HEADING = re.compile(r"(\d{1,9})[X×](\d{1,9})[X×](\d{1,9})", re.ASCII)
_STRANGE_MARK = re.compile(r"[^0-8HF?]")


def recognises(text: str) -> bool:
    lines = _lines(text)
    return bool(lines and _HEADING.fullmatch(lines[0]))


def read(text: str) -> Position:
    heading, *rows = _lines(text)
    width, height, mines = map(int, re.findall(r"\d+", heading))
    checked_grid(width, height, mines)
    if len(rows) != height:
        message = _("The first line gives a height of {height}, but the rows number {count}.")
        raise FormatError(message.format(height=height, count=len(rows)))
    for number, row in enumerate(rows, 1):
        if strange := _STRANGE_MARK.search(row):
            message = _("The cell at row {row}, column {column} is {mark}, not 0 to 8, H, F or ?.")
            column, mark = strange.start() + 1, repr(strange[0])
            raise FormatError(message.format(row=number, column=column, mark=mark))
        if len(row) != width:
            message = _("The first line gives a width of {width}, but row {row} is {count} wide.")
            raise FormatError(message.format(width=width, row=number, count=len(row)))
    return Position.from_rows(rows, mines)


def write(position: Position) -> bytes:
    heading = f"{position.grid.width}x{position.grid.height}x{position.mines}"
    return "".join(f"{line}\n" for line in [heading, *position.rows()]).encode("ascii")


def _lines(text: str) -> list[str]:
    packed = ("".join(line.split()) for line in text.upper().splitlines())
    return [line for line in packed if line]

"""Splitting lines into cells. Each way returns rows of one character a cell, or None."""

import re
from collections.abc import Sequence
from math import gcd

from qtmines.formats.pasted.signs import BLANK

_SEPARATORS = re.compile(r"[\s,;|\[\]]+")
_CODES = {  # As programs print their arrays.
    **{str(digit): str(digit) for digit in range(9)},
    **dict.fromkeys(("-1", "9"), "M"),
    **dict.fromkeys(("10", "12", "15", "16"), "H"),  # Metasweeper's: 15 and 16 are shown mines.
    **dict.fromkeys(("11", "14"), "F"),
}


def words(line: str) -> list[str]:
    return [word for word in _SEPARATORS.split(line) if word]


def packed(line: str) -> str:
    """Return every character but the separators."""
    return _SEPARATORS.sub("", line)


def coded(line: str) -> str | None:
    """Read a list of whole numbers, such as `[0, 1, -1, 10]`."""
    found = words(line)
    if len(found) < 2 or not all(word in _CODES for word in found):
        return None
    return "".join(_CODES[word] for word in found)


def table(lines: Sequence[str]) -> list[str] | None:
    """Read fields between tabs, commas, semicolons or bars, if empty fields stand for cells."""
    text = "\n".join(lines)
    separator = max("\t,;|", key=text.count)
    fields = [
        [packed(field) for field in _inside_bars(line).split(separator)]
        for line in lines
        if separator in line
    ]
    if not fields or any(len(field) > 1 for row in fields for field in row):
        return None
    rows = ["".join(field or BLANK for field in row) for row in fields]
    filled = [row for row in rows if row.strip()]
    if len(filled) < sum(bool(packed(line)) for line in lines):
        return None
    ragged = len({(len(row.lstrip()), len(row.rstrip())) for row in filled}) > 1
    if not ragged and not any(BLANK in row.strip() for row in filled):
        return None  # Only margins are empty.
    if separator == "\t":  # Editors trim the tabs at the end of a line.
        width = max(map(len, rows))
        return [row.ljust(width) for row in rows]
    return rows


def spaced(lines: Sequence[str], indented: bool) -> list[str] | None:
    """Read text in a fixed-width font, where an empty cell is left blank."""
    places = {at for line in lines for at, sign in enumerate(line) if sign != BLANK}
    text = "".join(lines)
    if not places or "0" in text or packed(text) != text.replace(BLANK, ""):
        return None
    first, last = min(places), max(places)
    step = gcd(*(at - first for at in places)) or 1
    if not indented:
        first, last = first % step, max(map(len, lines)) - 1
    kept = (line for line in lines if line.strip() or len(line) > last)
    rows = [line.ljust(last + 1)[first : last + 1 : step] for line in kept]
    return [row.replace(BLANK, "0") for row in rows] if BLANK in "".join(rows) else None


def _inside_bars(line: str) -> str:
    bare = line.strip(" ")
    return bare[1:-1] if bare.startswith("|") and bare.endswith("|") else line

"""Labels in and around a grid: of rows and columns, as in our console, and of single cells."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from string import ascii_uppercase

from qtmines.base.i18n import _
from qtmines.core.board import Board
from qtmines.formats.errors import FormatError
from qtmines.formats.pasted import cells
from qtmines.formats.pasted.signs import KNOWN, NAMED

_LETTERS = frozenset(ascii_uppercase)
_CONSOLE_RULE = re.compile(r"\s*-{2,4}\+-+\s*")
_CONSOLE_ROW = re.compile(r"\s*(\d{1,3}) \|([^|]+)")
_CONSOLE_COLUMNS = re.compile(r"\s*\|([\d ]+)")
_CONSOLE_SIGNS = str.maketrans(".#?", "0HH")


def console_board(lines: Sequence[str]) -> tuple[list[str], list[str]] | None:
    """Return the rows of the last board that the console game drew, and the lines after it."""
    rows: list[str] = []
    end = 0
    for at, line in enumerate(lines):
        if not _CONSOLE_RULE.fullmatch(line):
            continue
        strip: list[str] = []
        for below in range(at + 1, len(lines)):
            found = _CONSOLE_ROW.fullmatch(lines[below])
            if found and int(found[1]) == len(strip) + 1:
                strip.append(cells.packed(found[2]))
                end = below + 1
            elif found:
                message = _("Row {row} of the board is missing.")
                raise FormatError(message.format(row=len(strip) + 1))
            elif lines[below].strip():
                break
        if rows and len(strip) == len(rows) and _first_column(lines[max(at - 3, 0) : at]) > 1:
            rows = [left + right for left, right in zip(rows, strip, strict=True)]
        elif strip:
            rows = strip
    return (_without_console_signs(rows), list(lines[end:])) if rows else None


def _first_column(above: Sequence[str]) -> int:
    """Read the first column's number, which a narrow terminal writes downward."""
    labels = [found[1] for line in above if (found := _CONSOLE_COLUMNS.fullmatch(line))]
    digits = "".join(label[1:2] for label in labels) if len(labels) > 1 else "".join(labels)
    return int(digits.split()[0][:9]) if digits.strip() else 1


def _without_console_signs(rows: list[str]) -> list[str]:
    if "X" in "".join(rows) and len(set(map(len, rows))) == 1:  # A lost game shows every cell.
        return Board.from_rows([re.sub("[XF]", "*", row) for row in rows]).rows()
    return [row.translate(_CONSOLE_SIGNS) for row in rows]


def without_labels(lines: Sequence[str]) -> list[str]:
    """Drop a line of column labels, and the row labels under it, counted from 0, 1 or A."""
    filled = [at for at, line in enumerate(lines) if cells.packed(line)]
    words = [cells.words(lines[at]) for at in filled]
    for top, columns in enumerate(words):
        if len(columns) < 2 or not _counts(columns):
            continue
        end = top + 1
        while end < len(words) and len(words[end]) == len(columns) + 1:
            end += 1
        rows = words[top + 1 : end]
        if len(rows) > 1 and _counts([row[0] for row in rows]):
            after = lines[filled[end - 1] + 1 :]
            return [*lines[: filled[top]], *(" ".join(row[1:]) for row in rows), *after]
    return list(lines)


def without_cell_names(lines: Sequence[str]) -> list[str]:
    """Put a sign for a covered cell in place of each letter that names one, as in `1 2 a b`."""
    spaced, packed = {}, {}
    for at, line in enumerate(lines):
        words = cells.words(line)
        if words and (signs := set("".join(words))) <= KNOWN | _LETTERS:
            if len(words) == 1:
                packed[at] = signs
            elif all(len(word) == 1 for word in words):
                spaced[at] = signs
    if len(spaced) > 1 or not packed:
        rows, names = spaced, _names(set().union(*spaced.values()))
    else:  # A word such as "Help" is no row, so the letters must be a run of the alphabet.
        widths = Counter(len(cells.packed(lines[at])) for at in packed)
        width = widths.most_common(1)[0][0]
        rows = {at: signs for at, signs in packed.items() if len(cells.packed(lines[at])) == width}
        used = set().union(*rows.values())
        names = _names(used) if _is_array(used) else _names(used & set(_run_from_a(used)))
        rows = {at: signs for at, signs in rows.items() if signs <= KNOWN | names.keys()}
    if "E" in names and "D" in names and "".join(lines[at] for at in rows).count("F") == 1:
        names["F"] = NAMED  # The next name, and not a flag.
    table = str.maketrans(names)
    return [line.translate(table) if at in rows else line for at, line in enumerate(lines)]


def _names(used: set[str]) -> dict[str, str]:
    if _is_array(used):
        return {"E": "H", "B": "·"}  # The rules must confirm that this is a zero.
    # O is a sign, unless the names have come that far.
    return dict.fromkeys(used - KNOWN | (used & {"O"} if "N" in used else set()), NAMED)


def _is_array(used: set[str]) -> bool:
    """Programming exercises write E for a covered cell and B for a blank one."""
    return used - KNOWN in ({"E"}, {"E", "B"})


def _run_from_a(used: set[str]) -> Iterator[str]:
    return takewhile(used.__contains__, ascii_uppercase)


def may_be_labels(rows: Sequence[str]) -> bool:
    """Tell whether the first row or column could as well count the others."""
    edges = rows[0], "".join(row[0] for row in rows)
    return any(set(edge) == {NAMED} or (len(edge) > 3 and _counts(list(edge))) for edge in edges)


def _counts(labels: list[str]) -> bool:
    numbers = [str(number) for number in range(len(labels) + 1)]
    return labels in (numbers[:-1], numbers[1:], list(ascii_uppercase[: len(labels)]))

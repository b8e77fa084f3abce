"""What the signs in a grid of text mean.

People agree on the digits and on little else. A dot is a zero to some and a covered cell to
others, so each meaning is tried against two rules: a zero touches no covered cell, and a number
has room for its mines. If that does not settle it, the text is refused.
"""

from collections.abc import Sequence

from qtmines.base.i18n import _
from qtmines.core.board import Board
from qtmines.core.grid import Grid
from qtmines.core.position import COVERED, Edge, Position
from qtmines.formats.errors import FormatError

BLANK = " "  # An empty field of a table.
DIGITS = frozenset("012345678")
COVERS = frozenset("HU#■▓▒█▢🟦🟩🟫🔲🔳")
NAMED = "◇"  # Stands for a letter that names a cell.
MARKED_COVERS = frozenset("?X❓❔" + NAMED)  # Often beside another sign for a plain cover.
FLAGS = frozenset("FP!⚑⚐🚩⛳🏴")
MINES = frozenset("*M@💣💥✱✹")
ZERO_OR_COVER = frozenset(".-_O·•□⬜⬛◻◼◽◾▪▫" + BLANK)
KNOWN = DIGITS | COVERS | MARKED_COVERS | FLAGS | MINES | ZERO_OR_COVER


def layout(rows: Sequence[str]) -> Board | None:
    """Return the board, if the signs show where every mine is."""
    marks = "".join(rows)
    used = set(marks)
    if used == {"0", "1"}:
        return _board(rows, {"1"})
    mines = used & MINES or used & {"X"}
    rest = used - mines
    if not mines or not rest:
        return None
    if len(rest) == 1 and rest <= ZERO_OR_COVER | {"0"}:
        return _board(rows, mines)
    if "X" in mines or not rest <= DIGITS | ZERO_OR_COVER:
        return None
    board = _board(rows, mines)
    shown = (int(mark) if mark in DIGITS else 0 for mark in marks)
    agree = all(n == board.numbers[cell] or cell in board.mines for cell, n in enumerate(shown))
    return board if agree else None


def position(rows: Sequence[str], cut: frozenset[Edge]) -> Position:
    """Return the position, with no mine total."""
    used = set("".join(rows))
    doubtful = sorted(used & ZERO_OR_COVER)
    if {"0", BLANK} <= used and not used.isdisjoint(COVERS):
        raise _unclear(BLANK)
    if "0" in used or not doubtful:
        return _with_zero(rows, "0", cut)
    readings = {sign: _with_zero(rows, sign, cut) for sign in doubtful}
    fitting = [reading for reading in readings.values() if obeys_rules(reading)]
    has_cover = not used.isdisjoint(COVERS | MARKED_COVERS | MINES) or len(doubtful) > 1
    if not fitting and len(doubtful) == 1 and used.isdisjoint(COVERS):
        return _with_zero(rows, "0", cut)
    if len(fitting) == 1 and has_cover:
        return fitting[0]
    raise _unclear(doubtful[0])


def _unclear(sign: str) -> FormatError:
    if sign == BLANK:
        message = _(
            "It is not clear whether a blank is an empty cell or a covered one. "
            "Write 0 for empty cells and H for covered ones."
        )
    else:
        message = _(
            "It is not clear whether “{sign}” is an empty cell or a covered one. "
            "Write 0 for empty cells and H for covered ones."
        )
    return FormatError(message.format(sign=sign))


def obeys_rules(position: Position) -> bool:
    """Tell whether no zero touches a plain covered cell, and every number has room."""
    padded = position.padded()
    whole, unseen = padded.position, padded.beyond
    for cell, number in enumerate(whole.numbers):
        if number != COVERED:
            covered = {near for near in whole.grid.around(cell) if whole.numbers[near] == COVERED}
            if len(covered) < number or (number == 0 and covered - whole.flags - unseen):
                return False
    return True


def _board(rows: Sequence[str], signs: set[str]) -> Board:
    mines = frozenset(cell for cell, mark in enumerate("".join(rows)) if mark in signs)
    return Board(Grid(len(rows[0]), len(rows)), mines)


def _with_zero(rows: Sequence[str], zero: str, cut: frozenset[Edge]) -> Position:
    """Read one sign as zero. A mine among covered cells was marked by the player: a flag."""
    used = set("".join(rows))
    flags = FLAGS
    if used & (COVERS | MARKED_COVERS | ZERO_OR_COVER) - {zero}:
        flags |= MINES - {"M"}  # Some solvers save the mines that the player cannot see as M.
    meanings = str.maketrans(dict.fromkeys(flags, "F") | {zero: "0"})
    return Position.from_rows([row.translate(meanings) for row in rows], None, cut)

"""How much a file may hold, and the checks that every reader shares."""

from collections.abc import Iterator, Sequence

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.core.grid import Grid
from qtmines.core.position import Position
from qtmines.core.record import Point
from qtmines.core.rules import MAX_SIDE, check_size
from qtmines.formats.errors import FormatError

MAX_BYTES = 16 * 1024 * 1024
MAX_TEXT = 1024 * 1024  # Characters of a board or a position.
MAX_EVENTS = 2_000_000
MAX_MOVES = 250_000
MAX_POINTS = 1_000_000
MAX_MS = 2**31 - 1  # Over 24 days.
MAX_DATE = 32_000_000_000  # Unix time, in the year 2984: Windows formats none past 3000.
MAX_NAME = 100


def checked_grid(width: int, height: int, mines: int) -> Grid:
    """Return the grid of a board that can be played, and refuse any other."""
    try:
        check_size(width, height, mines)
    except UserError as error:
        raise FormatError(str(error)) from None
    return Grid(width, height)


def check_total(position: Position) -> None:
    """Refuse a mine total that no board of this size has. Part of a board may have any."""
    if position.total is not None:
        checked_grid(position.grid.width, position.grid.height, position.total)
    elif position.mines is not None:
        checked_grid(MAX_SIDE, MAX_SIDE, position.mines)


def check_moves(count: int) -> None:
    if count > MAX_MOVES:
        raise FormatError(_("The game has more than {most} moves.").format(most=MAX_MOVES))


def check_events(count: int) -> None:
    if count > MAX_EVENTS:
        raise FormatError(_("The replay has more than {most} events.").format(most=MAX_EVENTS))


def each_event() -> Iterator[int]:
    """Count a reader's events, and refuse to go past the limit."""
    yield from range(MAX_EVENTS + 1)  # One more, to find the end of the list.
    check_events(MAX_EVENTS + 1)


def thinned(path: Sequence[Point]) -> Sequence[Point]:
    """Return a pointer's path with points left out evenly, if it is past the limit."""
    return path[:: max(1, -(-len(path) // MAX_POINTS))]


def plain_name(name: str) -> str:
    """Return a player's name as one short line, without control or direction characters."""
    shown = "".join(letter if letter.isprintable() else " " for letter in name[:MAX_NAME])
    return " ".join(shown.split())

"""Writing a game as `.evf` version 4: our moves, acted out with a mouse."""

from collections.abc import Iterator
from heapq import merge
from struct import Struct

from qtmines import __version__
from qtmines.base.i18n import _
from qtmines.core import metrics
from qtmines.core.game import Game, Status
from qtmines.core.gestures import Button
from qtmines.core.grid import Cell, Grid
from qtmines.core.position import COVERED
from qtmines.core.record import PATH_UNIT, Action, Point, Record
from qtmines.formats import binary, limits
from qtmines.formats.errors import FormatError
from qtmines.formats.replays import evf, modes, mouse_events

_PIXELS = 32
_NO_FLAGS = 0x10
_TIMES = Struct(">I2sQQ")  # Milliseconds played, the country, and the start and end.
_NO_COUNTRY = b"XX"
_NOTHING = bytes(2)  # The length of a part that we leave out.

_CODES = {button: code for code, button in mouse_events.BUTTON_CODES.items()}
_LEFT_CLICK = _CODES[Button.LEFT_DOWN], _CODES[Button.LEFT_UP]
_RIGHT_CLICK = _CODES[Button.RIGHT_DOWN], _CODES[Button.RIGHT_UP]
_CHORD_END = evf.SECOND_BUTTON, _CODES[Button.LEFT_UP], _CODES[Button.RIGHT_UP]
_CHORD = _CODES[Button.LEFT_DOWN], *_CHORD_END

_Click = tuple[int, Cell, tuple[int, ...]]  # When, where, and the codes of its events.
_Event = tuple[int, int, int, int]  # When, its code, x and y.


def write(record: Record) -> bytes:
    game = Game(record)
    if game.first_open is None:
        raise FormatError(_("No cell has been opened yet, so there is no game to replay."))
    return _heading(game) + _encode(_events(record)) + bytes([evf.END]) + _NOTHING


def _heading(game: Game) -> bytes:
    record, rules = game.record, game.record.rules
    figures = metrics.figures(record)
    summary = 0 if figures.used_flags else _NO_FLAGS
    if game.status is Status.WON:
        summary |= evf.COMPLETED | (evf.FAIR if record.rankable and not record.paused else 0)
    texts = [f"qtmines {__version__}", limits.plain_name(record.player), "", ""]
    if record.imported:  # The program that it was played in is not known, and we converted it.
        summary |= evf.TRANSCODED
        texts[:1] = "unknown", texts[0], "utf-8"
    start = record.started_at * 1_000_000
    return b"".join(
        [
            bytes([evf.VERSION, summary, 0]),  # Settings of 0 are what Metasweeper writes.
            evf.SHAPE.pack(
                rules.height,
                rules.width,
                rules.mines,
                _PIXELS,
                modes.number_of(record),
                figures.bbbv,
            ),
            _TIMES.pack(record.time_ms, _NO_COUNTRY, start, start + record.time_ms * 1000),
            *(text.encode() + b"\0" for text in texts),
            _NOTHING,  # No device.
            binary.to_bitmap(game.board),
            _NOTHING,  # No metrics.
        ]
    )


def _clicks(record: Record) -> Iterator[_Click]:
    """Yield the clicks that make the same game without click-chord or question marks."""
    game = Game(record.until(0))
    right_is_held = False
    for move, following in zip(record.moves, [*record.moves[1:], None], strict=True):
        flags = len(game.flags)
        game.play(move)
        codes: tuple[int, ...]
        if len(game.flags) != flags:
            codes = _RIGHT_CLICK
        elif game.first_open is None:
            continue  # Other programs record no idle clicks before the start.
        elif move.action is Action.OPEN:
            codes = _LEFT_CLICK
        elif move.action is Action.CHORD:
            codes = _CHORD_END if right_is_held else _CHORD
        elif game.cells[move.cell] >= COVERED:
            codes = _CHORD  # For a question mark: an idle click, where a right one would flag.
        elif move.action is Action.FLAG and following and following.action is Action.CHORD:
            codes = _RIGHT_CLICK[:1]  # The first half of that chord.
        else:
            codes = _RIGHT_CLICK
        right_is_held = len(codes) == 1
        yield move.ms, move.cell, codes


def _events(record: Record) -> Iterator[_Event]:
    """Merge the clicks with the pointer's path. A move made by keyboard is in mid-cell."""
    grid, end = record.rules.grid, record.time_ms
    path = (point for point in limits.thinned(record.path) if point.ms <= end)
    sources: list[Iterator[Point | _Click]] = [path, _clicks(record)]
    pointer = -1, -1
    for item in merge(*sources, key=lambda item: item[0]):
        if isinstance(item, Point):
            pointer = _pixel(grid, item)
            yield item.ms, mouse_events.POINTER_MOVED, *pointer
            continue
        ms, cell, codes = item
        (x, y), (row, column) = pointer, grid.place(cell)
        if (y // _PIXELS, x // _PIXELS) != (row, column):
            x, y = column * _PIXELS + _PIXELS // 2, row * _PIXELS + _PIXELS // 2
        for code in codes:
            yield ms, code, x, y


def _pixel(grid: Grid, point: Point) -> tuple[int, int]:
    if grid.at(point.y // PATH_UNIT, point.x // PATH_UNIT) is None:
        return grid.width * _PIXELS, grid.height * _PIXELS  # The format's "off the board".
    return point.x * _PIXELS // PATH_UNIT, point.y * _PIXELS // PATH_UNIT


def _encode(events: Iterator[_Event]) -> bytes:
    data = bytearray()
    count = last_ms = last_x = last_y = 0
    for ms, code, x, y in events:
        delay = ms - last_ms
        while delay > 0xFF:
            pause = min(delay, 0xFFFF)
            data += bytes([evf.PAUSE]) + pause.to_bytes(2)
            delay -= pause
            count += 1
        data += bytes([code]) + evf.STEP.pack(delay, x - last_x, y - last_y)
        last_ms, last_x, last_y = ms, x, y
        count += 1
    limits.check_events(count)
    return bytes(data)

"""Our own record of a game (`.qtmines`): versioned JSON, specified in docs/format-specs.md."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from enum import StrEnum
from itertools import accumulate, chain
from operator import itemgetter, sub
from typing import Any, TypeVar

from qtmines.base.i18n import _
from qtmines.core.board import Board
from qtmines.core.game import Game
from qtmines.core.record import Action, Move, Point, Record, points_from
from qtmines.core.rules import FirstClick, Grade, Mode, Rules
from qtmines.formats import binary, limits
from qtmines.formats.errors import FormatError, newer

NAME = "qtmines"
VERSION = 2

# Stored by their place in this list, so it may only grow at the end.
_ACTIONS = (Action.OPEN, Action.CHORD, Action.FLAG, Action.QUESTION, Action.UNMARK)
_SWITCHES = ("assisted", "paused", "seen", "imported")
_FARTHEST = 2**24  # In path units: far beyond any screen.
_LONGEST_KEY = 64

T = TypeVar("T")
Choice = TypeVar("Choice", bound=StrEnum)


def dumps(record: Record) -> bytes:
    return json.dumps(to_dict(record), separators=(",", ":")).encode("ascii") + b"\n"


def loads(data: bytes) -> Record:
    try:
        parsed = json.loads(data)
    except (ValueError, RecursionError):
        raise FormatError(_("The game record is truncated or damaged.")) from None
    return from_dict(parsed)


def to_dict(record: Record) -> dict[str, Any]:
    """Return plain JSON values. A path past the limit is thinned, so that it reads back."""
    rules = asdict(record.rules)
    return {
        "format": NAME,
        "version": VERSION,
        "key": record.key,
        "rules": {name: getattr(value, "value", value) for name, value in rules.items()},
        "board": binary.to_bitmap(record.board).hex() if record.board else None,
        "start": record.start,
        "grade": record.grade.value if record.grade else None,
        "seed": record.seed,
        "daily": record.daily,
        "started_at": record.started_at if 0 <= record.started_at <= limits.MAX_DATE else 0,
        "player": record.player,
        **{name: getattr(record, name) for name in _SWITCHES},
        **({} if record.evf_mode is None else {"evf_mode": record.evf_mode}),
        "moves": encode_moves(record.moves),
        "path": encode_path(limits.thinned(record.path)),
    }


def from_dict(data: object) -> Record:
    """Return a record that is safe to replay and measure, or raise `FormatError`."""
    if not isinstance(data, dict) or data.get("format") != NAME:
        raise FormatError(_("This is not a qtmines game record."))
    version = _field(data, "version", int)
    if version > VERSION:
        raise newer(NAME, version)
    _require(version >= 1, "version")
    rules = _rules(_field(data, "rules", dict))
    record = Record(
        rules,
        _board(_optional(data, "board", str), rules),
        decode_moves(data.get("moves")),
        decode_path(data.get("path")),
        start=_optional(data, "start", int),
        grade=_grade(data),
        seed=_optional(data, "seed", int),
        daily=_field(data, "daily", str),
        started_at=_field(data, "started_at", int),
        player=limits.plain_name(_field(data, "player", str)),
        key=_field(data, "key", str),
        evf_mode=_optional(data, "evf_mode", int),
    )
    for name in _SWITCHES:
        setattr(record, name, _field(data, name, bool))
    check(record)
    return record


def check(record: Record) -> None:
    """Refuse a record whose parts do not fit, such as one joined from separate lists of moves."""
    cells, moves, key = range(record.rules.grid.size), record.moves, record.key
    limits.check_moves(len(moves))
    times = [move.ms for move in moves]
    _require(times == sorted(times) and all(move.cell in cells for move in moves), "moves")
    _require(record.start is None or record.start in cells, "start")
    _require(0 <= record.started_at <= limits.MAX_DATE, "started_at")
    _require(0 < len(key) <= _LONGEST_KEY and key.isprintable(), "key")
    _require(not record.daily or _is_date(record.daily), "daily")
    _require(0 <= (record.evf_mode or 0) <= 0xFFFF, "evf_mode")
    if record.board is None:
        game = Game(Record(record.rules))
        for move in moves:
            _require(not game.targets(move.action, move.cell), "board")
            game.play(move)


def encode_moves(moves: Sequence[Move]) -> list[int]:
    """Return three numbers a move. Any slice of a game's moves can be encoded on its own."""
    numbers: list[int] = []
    before = 0
    for ms, action, cell in moves:
        numbers += ms - before, _ACTIONS.index(action), cell
        before = ms
    return numbers


def decode_moves(data: object) -> list[Move]:
    """Undo `encode_moves`. Only `check` can tell whether the moves fit a board."""
    steps, actions, cells = _columns(data, "moves")
    limits.check_moves(len(steps))
    _require(_within(cells, -limits.MAX_MS, limits.MAX_MS), "moves")
    _require(_within(actions, 0, len(_ACTIONS) - 1), "moves")
    times = _sums(steps, 0, limits.MAX_MS, "moves")
    return list(map(Move, times, (_ACTIONS[action] for action in actions), cells))


def encode_path(path: Sequence[Point]) -> list[int]:
    """Return three numbers a point. Any slice of a path can be encoded on its own."""
    numbers = list(chain.from_iterable(path))
    return list(map(sub, numbers, chain((0, 0, 0), numbers)))


def decode_path(data: object) -> list[Point]:
    """Undo `encode_path`. The points come back in order of time."""
    steps, across, down = _columns(data, "path")
    _require(len(steps) <= limits.MAX_POINTS, "path")
    times = _sums(steps, 0, limits.MAX_MS, "path")
    xs, ys = (_sums(column, -_FARTHEST, _FARTHEST, "path") for column in (across, down))
    return sorted(points_from(zip(times, xs, ys, strict=True)), key=itemgetter(0))


def _damaged(name: str) -> FormatError:
    message = _('The game record is damaged: its "{name}" is missing or impossible.')
    return FormatError(message.format(name=name))


def _require(holds: bool, name: str) -> None:
    if not holds:
        raise _damaged(name)


def _field(data: dict[Any, Any], name: str, kind: type[T]) -> T:
    value = data.get(name)
    if type(value) is not kind:  # Not isinstance, to which `true` is a number.
        raise _damaged(name)
    return value


def _optional(data: dict[Any, Any], name: str, kind: type[T]) -> T | None:
    return None if data.get(name) is None else _field(data, name, kind)


def _choice(data: dict[Any, Any], name: str, kind: type[Choice]) -> Choice:
    try:
        return kind(_field(data, name, str))
    except ValueError:
        raise _damaged(name) from None


def _grade(data: dict[Any, Any]) -> Grade | None:
    return None if data.get("grade") is None else _choice(data, "grade", Grade)


def _rules(data: dict[Any, Any]) -> Rules:
    width, height, mines = (_field(data, name, int) for name in ("width", "height", "mines"))
    limits.checked_grid(width, height, mines)
    return Rules(
        width,
        height,
        mines,
        mode=_choice(data, "mode", Mode),
        first_click=_choice(data, "first_click", FirstClick),
        grade=_grade(data),
        question_marks=_field(data, "question_marks", bool),
        click_chord=_field(data, "click_chord", bool),
    )


def _board(digits: str | None, rules: Rules) -> Board | None:
    if digits is None:
        return None
    try:
        board = binary.from_bitmap(rules.grid, bytes.fromhex(digits))
    except (ValueError, FormatError):
        raise _damaged("board") from None
    _require(len(board.mines) == rules.mines, "board")
    return board


def _is_date(text: str) -> bool:
    from datetime import date  # Only daily boards pay for this import.

    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def _columns(data: object, name: str) -> tuple[list[int], list[int], list[int]]:
    if not isinstance(data, list) or len(data) % 3 or not set(map(type, data)) <= {int}:
        raise _damaged(name)
    return data[0::3], data[1::3], data[2::3]


def _within(numbers: list[int], least: int, most: int) -> bool:
    return not numbers or least <= min(numbers) <= max(numbers) <= most


def _sums(steps: list[int], least: int, most: int, name: str) -> list[int]:
    sums = list(accumulate(steps))
    _require(_within(sums, least, most), name)
    return sums

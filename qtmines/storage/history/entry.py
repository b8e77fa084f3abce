"""A finished game as the history lists it, and the ways to pick and order such games."""

import hashlib
import time
from collections.abc import Callable, Sequence
from datetime import date, datetime
from enum import Enum
from typing import Any, NamedTuple, TypeVar, get_args

from qtmines.core.board import Board
from qtmines.core.game import Status
from qtmines.core.metrics import Figures
from qtmines.core.record import Record
from qtmines.core.rules import FirstClick, Grade, Mode, Rules
from qtmines.core.verdict import Reasoning, Verdict
from qtmines.formats import binary, limits
from qtmines.solver.deal.played_grade import played_grade

T = TypeVar("T")
Shape = tuple[int, int, int]
"""Width, height and mines."""

EARLIEST_DATE = 2 * 86_400  # Windows has no local time for the first hours of 1970.
_FIRST_DAY = date(1970, 1, 4)


class Entry(NamedTuple):
    """A row of the `games` table."""

    key: str
    layout: bytes
    played_at: int
    width: int
    height: int
    mines: int
    mode: Mode
    won: bool
    time_ms: int
    bbbv: int
    solved_bbbv: int
    clicks: int
    bbbv_per_second: float | None
    efficiency: float | None
    used_flags: bool
    assisted: bool
    paused: bool
    seen: bool  # As the record says, or because the history has an earlier try at its board.
    imported: bool
    ranked: bool  # On the chart. For a record of time or speed it must not be paused either.
    daily: str
    player: str
    verdict: Verdict | None  # None for a loss that is not judged yet.
    reasoning: Reasoning | None
    added_by: int | None  # The number of the import that brought it.
    claimed_by: int | None  # That of the import that made it the player's own.
    late: bool  # A daily board, begun after its day. Stored, as the time zone may change.
    first_click: FirstClick
    grade: Grade | None
    # From here on, all are None in a game from version 1 that is not measured yet.
    opens: int | None
    marks: int | None
    chords: int | None
    useful_opens: int | None
    useful_marks: int | None
    useful_chords: int | None
    openings: int | None
    islands: int | None
    zini: int | None
    path_cells: float | None

    @classmethod
    def of(cls, record: Record, board: Board, figures: Figures) -> "Entry":
        won = figures.status is Status.WON
        played_at = nearest_date(record.started_at or int(time.time()))
        size = b"%dx%d" % (board.grid.width, board.grid.height)
        values = (
            record.key,
            hashlib.blake2b(size + b":" + binary.to_bitmap(board), digest_size=8).digest(),
            played_at,
            *record.rules.shape,
            record.rules.mode,
            won,
            figures.time_ms,
            figures.bbbv,
            figures.solved_bbbv,
            figures.clicks,
            figures.bbbv_per_second,
            figures.efficiency,
            figures.used_flags,
            record.assisted,
            record.paused,
            record.seen,
            record.imported,
            record.rankable,
            record.daily,
            limits.plain_name(record.player),
            Verdict.WON if won else None,
            *(None, None, None),  # The reasoning and the two imports.
            "" < record.daily < date.fromtimestamp(played_at).isoformat(),
            *dealt_as(record),
        )
        return cls._make((*values, *(getattr(figures, name) for name in MEASURED_FIELDS)))

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> "Entry":
        """Raises ValueError or TypeError for damage, which SQLite does not look for in values."""
        return cls._make(read(value) for read, value in zip(_READERS, row, strict=True))

    @property
    def shape(self) -> Shape:
        return self.width, self.height, self.mines

    @property
    def status(self) -> Status:
        return Status.WON if self.won else Status.LOST

    @property
    def own(self) -> bool:
        """Whether the player played it: here, or elsewhere and then imported it as theirs."""
        return not self.imported or self.claimed_by is not None

    @property
    def counted(self) -> bool:
        """Whether it counts in win rates and streaks: the player's first try at its board, here.

        Archives hold mostly wins, so imported games would bend both.
        """
        return not (self.seen or self.imported)


OWN = "(NOT imported OR claimed_by IS NOT NULL)"
COUNTED = "NOT (seen OR imported)"
COLUMNS = ", ".join(Entry._fields)
MEASURED_FIELDS = Entry._fields[Entry._fields.index("opens") :]


def dealt_as(record: Record) -> tuple[FirstClick, Grade | None]:
    grade = played_grade(record) if record.rules.mode is Mode.NO_GUESS else None
    return first_click_of(record.rules), grade


def first_click_of(rules: Rules) -> FirstClick:
    """A no-guess board starts with an opening, whatever the setting says."""
    return FirstClick.OPENING if rules.mode is Mode.NO_GUESS else rules.first_click


def nearest_date(seconds: int) -> int:
    """A wrong clock must not cost a game, so its date becomes one that can be shown."""
    return min(max(seconds, EARLIEST_DATE), limits.MAX_DATE)


def day_start(day: date) -> int:
    """Return the Unix time of a day's local midnight."""
    return int(datetime(day.year, day.month, day.day).timestamp()) if day > _FIRST_DAY else 0


def odd_fields(row: Sequence[Any]) -> list[str]:
    """Return the names of the values that `Entry.from_row` refuses."""
    odd = []
    for name, read, value in zip(Entry._fields, _READERS, row, strict=True):
        try:
            read(value)
        except (ValueError, TypeError):
            odd.append(name)
    return odd


def _reader(kind: Any) -> Callable[[Any], Any]:
    """Return what turns a stored value into a field of this type."""
    if optional := get_args(kind):
        read = _reader(optional[0])
        return lambda value: None if value is None else read(value)
    if kind is bool or issubclass(kind, Enum):
        return lambda value: kind(value)
    return lambda value: checked(value, kind)


def checked(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(value)
    return value


_SPECIAL_READERS: dict[str, Callable[[Any], Any]] = {
    "played_at": lambda value: nearest_date(checked(value, int)),
    "daily": lambda value: checked(value, str) and date.fromisoformat(value).isoformat(),
}
_READERS = [
    _SPECIAL_READERS.get(name) or _reader(kind) for name, kind in Entry.__annotations__.items()
]


class Selection(NamedTuple):
    """Which games to look at. None takes any."""

    shape: Shape | None = None
    mode: Mode | None = None
    won: bool | None = None
    verdict: Verdict | None = None
    # The running totals do not tell games apart by the rest.
    since: int | None = None  # Unix time.
    until: int | None = None  # Not included.
    bbbv: range | None = None
    used_flags: bool | None = None

    @property
    def unfiltered(self) -> "Selection":
        """The part by which the totals are kept."""
        return Selection(self.shape, self.mode, self.won, self.verdict)

    def where(self) -> tuple[str, list[object]]:
        """Return an SQL condition and its values."""
        tests: dict[str, object] = {
            **dict(zip(("width =", "height =", "mines ="), self.shape or (), strict=False)),
            "mode =": self.mode,
            "won =": self.won,
            "verdict =": self.verdict,
            "played_at >=": self.since,
            "played_at <": self.until,
            "bbbv >=": None if self.bbbv is None else self.bbbv.start,
            "bbbv <": None if self.bbbv is None else self.bbbv.stop,
            "used_flags =": self.used_flags,
        }
        values = {test: value for test, value in tests.items() if value is not None}
        return " AND ".join(f"{test} ?" for test in values) or "1", list(values.values())


EVERY_GAME = Selection()


class Order(Enum):
    """The columns to sort by."""

    DATE = ("played_at",)
    BOARD = ("mines", "width", "height", "played_at")
    MODE = ("mode", "played_at")
    RESULT = ("verdict", "played_at")
    TIME = ("time_ms",)
    BBBV = ("bbbv",)
    SPEED = ("bbbv_per_second",)
    EFFICIENCY = ("efficiency",)
    CLICKS = ("clicks",)
    ZINI = ("zini",)
    STANDING = ("ranked", "paused", "played_at")

    def sql(self, descending: bool) -> str:
        return ", ".join(f"{name} DESC" if descending else name for name in (*self.value, "id"))

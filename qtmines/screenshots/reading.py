"""What a picture was read as. Light to import: Pillow is not needed here."""

import re
from dataclasses import dataclass, field, replace
from enum import StrEnum

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.core.grid import Cell, Grid
from qtmines.core.loss import Loss
from qtmines.core.position import Edge, Position

MAX_BYTES = 16 * 1024 * 1024
MAX_PIXELS = 36_000_000  # A little more than an 8K screen.

# How the files of each kind begin.
_READ_KINDS = {
    "PNG": rb"\x89PNG\r\n\x1a\n",
    "JPEG": rb"\xff\xd8\xff",
    "WebP": rb"RIFF....WEBP",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0",
}
_OTHER_KINDS = {
    "AVIF": rb"....ftypavi[fs]",
    "HEIC": rb"....ftyp(he[iv][cxms]|m[is]f1)",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "JPEG XL": rb"\xff\x0a|....JXL ",
    "JPEG XR": rb"II\xbc",
    "JPEG 2000": rb"....jP  |\xff\x4f\xff\x51",
    "SVG": rb"(\xef\xbb\xbf)?\s*(<[?!].{0,2000})?<svg\b",
    "PDF": rb"%PDF-",
    "PSD": rb"8BPS",
    "XCF": rb"gimp xcf",
    "ICO": rb"\0\0\x01\0",
    "QOI": rb"qoif",
    "PNM": rb"P[1-7]\s",
}

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in the picture's pixels."""


class BadPicture(UserError):
    """The data is no picture that can be read: damaged, too large or of another kind."""


class NoBoardFound(UserError):
    """The picture is sound, but shows no board. A box and a size may help."""


class Label(StrEnum):
    """What the words or the icon that go with a number say."""

    TIME = "time"
    MINES = "mines"  # The word itself.
    LEFT = "left"  # "Mines left", "Flags remaining".
    TOTAL = "total"  # "Total mines".
    COUNTER = "counter"  # "Flags", or a picture of a flag or a mine.
    SCORE = "score"  # Or another count that is known not to be of mines.
    NONE = "none"


@dataclass(frozen=True, slots=True)
class Number:
    """One that stands beside the board."""

    value: int
    out_of: int | None  # The 99 of "43 / 99".
    box: Box
    label: Label
    is_red: bool
    is_clear: bool  # No digit is in doubt, or may be missing.
    is_legible: bool  # Its digits are much the likeliest, and none may be missing.
    digits: int  # With the zeros before it.


@dataclass(frozen=True, slots=True)
class Memory:
    """What helps to read the next picture of a board."""

    size: tuple[int, int]  # Of the picture.
    lines: tuple[tuple[float, ...], tuple[float, ...]]  # Between the columns, and the rows.
    looks: tuple[bytes, ...]  # Each cell, very small.
    taught: tuple[tuple[bytes, str], ...] = ()  # Looks, and what the player said that they mean.


@dataclass(frozen=True, slots=True)
class Reading:
    rows: tuple[str, ...]  # Of `0`-`8`, `H` (covered, or a mine on show) and `F` (flagged).
    box: Box  # Around the cells, which divide it evenly.
    unsure: frozenset[Cell] = frozenset()
    groups: tuple[frozenset[Cell], ...] = ()  # Cells that look alike. No cell is in two.
    cut: frozenset[Edge] = frozenset()
    mines: int | None = None  # The total, if the picture tells it.
    unsure_edges: frozenset[Edge] = frozenset()  # The cut edges at which the board may yet end.
    shown_mines: frozenset[Cell] = frozenset()
    plain_flags: frozenset[Cell] = frozenset()  # Known by their shape, and not by where they stand.
    signless: frozenset[Cell] = frozenset()  # Unsure cells that are blank, unlike those flags.
    other_signs: frozenset[Cell] = frozenset()  # On cells that were read as covered.
    loss: Loss | None = None  # If the game is over.
    numbers: tuple[Number, ...] = ()
    offered_mines: int | None = None  # A total that the picture suggests, but that is not sure.
    tilt: float = 0  # The box lies in the picture once that is turned left by so many degrees.
    continues: bool = False  # Whether it is the same game as in the picture before.
    memory: Memory | None = field(default=None, compare=False, repr=False)

    @property
    def grid(self) -> Grid:
        return Grid(len(self.rows[0]), len(self.rows))

    @property
    def position(self) -> Position:
        position = Position.from_rows(self.rows, self.mines, self.cut)
        return replace(position, unsure=self.unsure, unsure_edges=self.unsure_edges)

    def alike(self, cell: Cell) -> frozenset[Cell]:
        """Return the cells that a correction of this one applies to."""
        return next((group for group in self.groups if cell in group), frozenset({cell}))


def picture_kind(data: bytes) -> str | None:
    """Return the kind of picture that data begins as, if it is one that is read."""
    return _kind(data, _READ_KINDS)


def is_picture(data: bytes) -> bool:
    return picture_kind(data) is not None


def refusal(data: bytes) -> BadPicture | None:
    """Return what to say of a picture of a kind that is not read. Other data may look like one."""
    if not (kind := _kind(data, _OTHER_KINDS)):
        return None
    message = _(
        "qtmines cannot read {kind} pictures. Save it as a PNG, or take a screenshot of it."
    )
    return BadPicture(message.format(kind=kind))


def _kind(data: bytes, kinds: dict[str, bytes]) -> str | None:
    return next((kind for kind, start in kinds.items() if re.match(start, data, re.DOTALL)), None)

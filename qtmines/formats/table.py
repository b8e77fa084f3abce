"""Every file format, declared once. The commands and the file dialogs all follow this table."""

import gc
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from typing import Generic, TypeVar

from qtmines.base.i18n import _
from qtmines.core.record import Record
from qtmines.formats import code, limits, links, mbf, metasweeper, mine, record, tatham
from qtmines.formats.conversions import Document, as_deal, as_position, as_record
from qtmines.formats.pasted import reader as pasted
from qtmines.formats.replays import avf, evf, evf_writer, evfs, mvf, rawvf, rmv

Content = TypeVar("Content", str, bytes)

_MOST_JSON_PARTS = 100_000  # Parsed, each of these takes twenty times its size.


@dataclass(frozen=True)
class Parser(Generic[Content]):
    recognises: Callable[[Content], bool]
    read: Callable[[Content], Document]  # Raises FormatError.


@dataclass(frozen=True)
class Writer:
    write: Callable[[Document], bytes]
    title: Callable[[], str]  # For the list in Save as.
    shows_mines: bool = True


@dataclass(frozen=True)
class Format:
    suffixes: tuple[str, ...]
    binary: Parser[bytes] | None = None
    text: Parser[str] | None = None  # Also serves the clipboard.
    writer: Writer | None = None
    holds_games: bool = False  # An import looks for these in folders.
    read_position: Callable[[str], Document] | None = None  # If a text holds a board too.
    longest_text: int = limits.MAX_TEXT
    keeps_margins: bool = False  # Whether white space around the text has a meaning.


def replay_key(data: bytes) -> str:
    """Name a game by its file's content, so that a file opened twice is still one game."""
    return sha256(data).hexdigest()[:16]


def _replay(recognises: Callable[[bytes], bool], read: Callable[[bytes], Record]) -> Parser[bytes]:
    def read_with_key(data: bytes) -> Record:
        # A path is thousands of tuples in no cycle, which the collector would search many times.
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            replay = read(data)
        finally:
            if was_collecting:
                gc.enable()
        replay.key = replay_key(data)
        return replay

    return Parser(recognises, read_with_key)


def _is_json_object(text: str) -> bool:
    return text.startswith("{") and sum(map(text.count, '[{"')) <= _MOST_JSON_PARTS


def _code_line(document: Document) -> bytes:
    return f"{code.encode(as_deal(document))}\n".encode("ascii")


def _position_text(document: Document) -> bytes:
    return mine.text(as_position(document)).encode("ascii")


_RAWVF = _replay(rawvf.recognises, rawvf.read)

# Binary readers are tried in turn. Then the first text reader that recognises a text decides.
FORMATS = (
    Format(
        (".qtmines",),
        text=Parser(_is_json_object, lambda text: record.loads(text.encode(errors="replace"))),
        writer=Writer(lambda game: record.dumps(as_record(game)), lambda: _("qtmines replay")),
        holds_games=True,
        longest_text=limits.MAX_BYTES,
    ),
    Format(
        (".rawvf",),
        binary=_RAWVF,
        text=Parser(
            lambda text: _RAWVF.recognises(text[:200].encode(errors="replace")),
            lambda text: _RAWVF.read(text.encode(errors="replace")),
        ),
        holds_games=True,
        longest_text=limits.MAX_BYTES,
    ),
    Format(
        (".board",),
        text=Parser(metasweeper.recognises, metasweeper.read),
        read_position=metasweeper.read_position,
    ),
    Format(
        (".txt",),
        text=Parser(code.recognises, code.decode),
        writer=Writer(_code_line, lambda: _("Board code")),
    ),
    Format((".txt",), text=Parser(links.recognises, links.read)),
    Format((".txt",), text=Parser(tatham.recognises, tatham.read)),
    Format(
        (".mbf", ".abf"),
        binary=Parser(mbf.recognises, mbf.read),
        text=Parser(mbf.recognises_hex, mbf.read_hex),
        writer=Writer(lambda game: mbf.write(as_deal(game).board), lambda: _("Board")),
    ),
    Format((".rmv",), binary=_replay(rmv.recognises, rmv.read), holds_games=True),
    Format((".avf",), binary=_replay(avf.recognises, avf.read), holds_games=True),
    Format((".mvf",), binary=_replay(mvf.recognises, mvf.read), holds_games=True),
    Format(
        (".evf",),
        binary=_replay(evf.recognises, evf.read),
        writer=Writer(lambda game: evf_writer.write(as_record(game)), lambda: _("EVF replay")),
        holds_games=True,
    ),
    Format((".evfs",), binary=_replay(evfs.recognises, evfs.read), holds_games=True),
    Format(  # Last, because it looks for a grid in any text.
        (".mine",),
        text=Parser(lambda _text: True, pasted.read),
        writer=Writer(_position_text, lambda: _("Position"), shows_mines=False),
        keeps_margins=True,
    ),
)

READABLE = tuple(dict.fromkeys(suffix for one in FORMATS for suffix in one.suffixes))
REPLAYS = tuple(suffix for one in FORMATS if one.holds_games for suffix in one.suffixes)
WRITERS = {suffix: one.writer for one in FORMATS if one.writer for suffix in one.suffixes}

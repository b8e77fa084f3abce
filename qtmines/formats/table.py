"""Every file format, declared once. The commands and the file dialogs all follow this table."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from typing import Generic, TypeVar

from qtmines.core.record import Record
from qtmines.formats import code, limits, links, mbf, metasweeper, mine, record, tatham
from qtmines.formats.conversions import Document, as_deal, as_position, as_record
from qtmines.formats.pasted import reader as pasted
from qtmines.formats.replays import avf, evf, evf_writer, evfs, mvf, rawvf, rmv

Content = TypeVar("Content", str, bytes)

_MOST_JSON_PARTS = 100_000  # Parsed, each of these takes twenty times its size.


@dataclass(frozen=True)
class Reader(Generic[Content]):
    recognises: Callable[[Content], bool]
    read: Callable[[Content], Document]  # Raises FormatError.


@dataclass(frozen=True)
class Format:
    suffixes: tuple[str, ...]
    binary: Reader[bytes] | None = None
    text: Reader[str] | None = None  # Also serves the clipboard.
    write: Callable[[Document], bytes] | None = None
    read_position: Callable[[str], Document] | None = None  # If a text holds a board too.
    longest_text: int = limits.MAX_TEXT
    keeps_margins: bool = False  # Whether white space around the text has a meaning.


def replay_key(data: bytes) -> str:
    """Name a game by its file's content, so that a file opened twice is still one game."""
    return sha256(data).hexdigest()[:16]


def _replay(recognises: Callable[[bytes], bool], read: Callable[[bytes], Record]) -> Reader[bytes]:
    def read_with_key(data: bytes) -> Record:
        replay = read(data)
        replay.key = replay_key(data)
        return replay

    return Reader(recognises, read_with_key)


def _is_json_object(text: str) -> bool:
    return text.startswith("{") and sum(map(text.count, '[{"')) <= _MOST_JSON_PARTS


_RAWVF = _replay(rawvf.recognises, rawvf.read)

# Binary readers are tried in turn. Then the first text reader that recognises a text decides.
FORMATS = (
    Format(
        (".qtmines",),
        text=Reader(_is_json_object, lambda text: record.loads(text.encode(errors="replace"))),
        write=lambda document: record.dumps(as_record(document)),
        longest_text=limits.MAX_BYTES,
    ),
    Format(
        (".rawvf",),
        binary=_RAWVF,
        text=Reader(
            lambda text: _RAWVF.recognises(text[:200].encode(errors="replace")),
            lambda text: _RAWVF.read(text.encode(errors="replace")),
        ),
        longest_text=limits.MAX_BYTES,
    ),
    Format(
        (".board",),
        text=Reader(metasweeper.recognises, metasweeper.read),
        read_position=metasweeper.read_position,
    ),
    Format(
        (".txt",),
        text=Reader(code.recognises, code.decode),
        write=lambda document: code.encode(as_deal(document)).encode("ascii") + b"\n",
    ),
    Format((".txt",), text=Reader(links.recognises, links.read)),
    Format((".txt",), text=Reader(tatham.recognises, tatham.read)),
    Format(
        (".mbf", ".abf"),
        binary=Reader(mbf.recognises, mbf.read),
        text=Reader(mbf.recognises_hex, mbf.read_hex),
        write=lambda document: mbf.write(as_deal(document).board),
    ),
    Format((".rmv",), binary=_replay(rmv.recognises, rmv.read)),
    Format((".avf",), binary=_replay(avf.recognises, avf.read)),
    Format((".mvf",), binary=_replay(mvf.recognises, mvf.read)),
    Format(
        (".evf",),
        binary=_replay(evf.recognises, evf.read),
        write=lambda document: evf_writer.write(as_record(document)),
    ),
    Format((".evfs",), binary=_replay(evfs.recognises, evfs.read)),
    Format(  # Last, because it looks for a grid in any text.
        (".mine",),
        text=Reader(lambda _text: True, pasted.read),
        write=lambda document: mine.text(as_position(document)).encode("ascii"),
        keeps_margins=True,
    ),
)

"""Any file that we read or write: telling the formats apart, and converting between them."""

import stat
from collections.abc import Callable, Iterator
from functools import partial
from hashlib import sha256
from pathlib import Path

from qtmines.core.board import Deal
from qtmines.core.game import Game
from qtmines.core.i18n import _
from qtmines.core.position import Position
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import Rules
from qtmines.formats import code, limits, mbf, mine, record, tatham
from qtmines.formats import text as texts
from qtmines.formats.errors import FormatError, NewerVersion, newer
from qtmines.formats.replays import avf, evf, evf_writer, mvf, rmv

Document = Deal | Position | Record

READABLE = (".qtmines", ".evf", ".avf", ".rmv", ".mvf", ".mbf", ".abf", ".mine", ".txt")
WRITABLE = (".qtmines", ".evf", ".mbf", ".abf", ".mine", ".txt")

_TEXT_SUFFIXES = (".qtmines", ".mbf", ".abf", ".mine", ".txt")
_MOST_JSON_PARTS = 100_000  # Parsed, each of these takes twenty times its size.
_NEXT_EVF_VERSIONS = range(evf.VERSION + 1, 9)


def read(path: Path) -> Document:
    """Read a file of any format. Every failure is a `FormatError` that names the file."""
    try:
        return parse(_content(path), path.suffix)
    except FormatError as error:
        raise type(error)(_("{file}: {reason}").format(file=path, reason=error)) from None


def parse(data: bytes, suffix: str = "") -> Document:
    """Read a file's content. The suffix only helps to explain a failure."""
    if not data:
        raise FormatError(_("The file is empty."))
    failures = {}
    for suffixes, attempt in _attempts(data):
        try:
            return attempt()
        except FormatError as error:
            failures[suffixes] = error.with_traceback(None)  # Let go of the half-read game.
    raise _likeliest(failures, data, suffix.lower())


def parse_text(text: str) -> Document:
    """Read a board code, a Tatham game ID, a position, a board in hex or one of our records."""
    text = texts.visible(text)
    if not text:
        raise FormatError(_("The text is empty."))
    is_json = text.startswith("{")
    if len(text) > (limits.MAX_BYTES if is_json else limits.MAX_TEXT):
        raise FormatError(_("The text is too long to be a board, a position or a replay."))
    if is_json and sum(map(text.count, '[{"')) <= _MOST_JSON_PARTS:
        return record.loads(text.encode(errors="replace"))
    if code.recognises(text):
        return code.decode(text)
    if mine.recognises(text):
        return mine.read(text)
    if tatham.recognises(text):
        return tatham.read(text)
    if mbf.recognises_hex(text):
        return mbf.read_hex(text)
    raise _unknown()


def serialise(document: Document, suffix: str) -> bytes:
    """Return the content of a file with this suffix, converting where that has a meaning."""
    match suffix.lower():
        case ".qtmines":
            data = record.dumps(_as_record(document))
        case ".evf":
            data = evf_writer.write(_as_record(document))
        case ".mbf" | ".abf":
            data = mbf.write(as_deal(document).board)
        case ".mine":
            data = mine.write(as_position(document))
        case ".txt":
            data = code.encode(as_deal(document)).encode("ascii") + b"\n"
        case _:
            message = _("The name of the file to write must end in one of {suffixes}.")
            raise FormatError(message.format(suffixes=", ".join(WRITABLE)))
    _check_size(len(data))
    return data


def as_deal(document: Document) -> Deal:
    """Return the board of a board or a game."""
    if isinstance(document, Deal):
        return document
    if isinstance(document, Position):
        raise FormatError(_("A position does not say where the mines are, so it makes no board."))
    if document.board is None:
        raise FormatError(_("This game has no board yet: the mines are laid at the first open."))
    return Game(document).deal()


def as_position(document: Document) -> Position:
    """Return a game's last position, or a board's after its start cell is opened."""
    if isinstance(document, Position):
        return document
    game = Game(_as_record(document)).fork()
    if game.first_open is None and game.record.board is not None:
        start = game.deal().start
        if start is None:
            raise FormatError(_("This board has no start cell, so it makes no position."))
        game.play(Move(0, Action.OPEN, start))
    return game.position()


def _as_record(document: Document) -> Record:
    return document if isinstance(document, Record) else Record.of_deal(as_deal(document), Rules())


def _attempts(data: bytes) -> Iterator[tuple[tuple[str, ...], Callable[[], Document]]]:
    """Yield the readers that the content may suit, likeliest first: most have no signature."""
    if (text := texts.decode(data)) is not None:
        yield _TEXT_SUFFIXES, partial(parse_text, text)
    if mbf.recognises(data):
        yield (".mbf", ".abf"), partial(mbf.read, data)
    for suffix, module in ((".rmv", rmv), (".avf", avf), (".mvf", mvf), (".evf", evf)):
        if module.recognises(data):
            yield (suffix,), partial(_import, module.read, data)


def _likeliest(
    failures: dict[tuple[str, ...], FormatError], data: bytes, suffix: str
) -> FormatError:
    """Choose what to say when no reader succeeded. A chance likeness must not mislead."""
    for suffixes, failure in failures.items():
        if suffix in suffixes or isinstance(failure, NewerVersion):
            return failure
    if suffix == ".evf" and data[0] in _NEXT_EVF_VERSIONS:
        return newer(suffix, data[0])
    if suffix in READABLE:
        message = _("This is not a whole {suffix} file: it is truncated or of another kind.")
        return FormatError(message.format(suffix=suffix))
    return next(iter(failures.values()), _unknown())


def _import(reader: Callable[[bytes], Record], data: bytes) -> Record:
    replay = reader(data)
    replay.key = sha256(data).hexdigest()[:16]  # A file opened twice is still one game.
    return replay


def _unknown() -> FormatError:
    return FormatError(_("This is not a board, a position or a replay that qtmines can read."))


def _check_size(size: int) -> None:
    if size > limits.MAX_BYTES:
        message = _("The file is too large: the limit is {most} MiB.")
        raise FormatError(message.format(most=limits.MAX_BYTES // 2**20))


def _content(path: Path) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise FormatError(_("This is a folder, not a file."))
        if not stat.S_ISREG(status.st_mode):  # Reading it could wait for ever.
            raise FormatError(_("This is a pipe or a device, not a file."))
        _check_size(status.st_size)
        with path.open("rb") as file:
            data = file.read(limits.MAX_BYTES + 1)  # It may have grown since.
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise FormatError(_("There is no such file.")) from None
    except OSError as error:
        message = _("The file cannot be read: {reason}.")
        raise FormatError(message.format(reason=error.strerror)) from None
    _check_size(len(data))
    return data

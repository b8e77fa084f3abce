"""Reading and writing a file or a text of any format in `table.FORMATS`."""

import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.base.text import decode, printable
from qtmines.formats import limits
from qtmines.formats.conversions import Document, as_deal, as_position
from qtmines.formats.errors import FormatError, NewerVersion, newer, unknown
from qtmines.formats.replays import evf
from qtmines.formats.table import FORMATS, READABLE, WRITERS

__all__ = ["READABLE", "Document", "as_deal", "as_position"]

WRITABLE = tuple(WRITERS)

_TEXT_SUFFIXES = tuple(suffix for one in FORMATS if one.text for suffix in one.suffixes)
# Terminal colours, the mark that ends a DOS file, and what web pages add to wrap long words.
_INVISIBLE = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x1a\ufeff\u200b-\u200f\u2060\xad]")
_BINARY = re.compile(r"[\0-\x08\x0e-\x1f]")
_NEXT_EVF_VERSIONS = range(evf.VERSION + 1, 9)


def read(path: Path) -> Document:
    """Read a file of any format. Every failure is a `FormatError` that names the file."""
    with naming(path):
        return parse(content(path), path.suffix)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name in front of any refusal, which keeps its type."""
    try:
        yield
    except UserError as error:
        raise type(error)(
            _("{file}: {reason}").format(file=printable(path), reason=error)
        ) from None


def parse(data: bytes, suffix: str = "", *, prefer_position: bool = False) -> Document:
    """Read a file's content. The suffix only helps to explain a failure."""
    if not data:
        raise FormatError(_("The file is empty."))
    failures = []
    for one in FORMATS:  # Most have no signature, so each that may suit is tried.
        if one.binary and one.binary.recognises(data):
            try:
                return one.binary.read(data)
            except FormatError as error:
                failures.append((one.suffixes, error.with_traceback(None)))  # Frees the half game.
    if not _BINARY.search(text := _INVISIBLE.sub("", decode(data))):
        try:
            return parse_text(text, prefer_position=prefer_position)
        except FormatError as error:
            failures.append((_TEXT_SUFFIXES, error))
    raise _likeliest(failures, data, suffix.lower())


def parse_text(text: str, *, prefer_position: bool = False) -> Document:
    """Read a text. `prefer_position` chooses for one that holds both a board and a position."""
    text = _INVISIBLE.sub("", text)
    if not (bare := text.strip()):
        raise FormatError(_("The text is empty."))
    for one in FORMATS:
        if one.text and len(text) <= one.longest_text and one.text.recognises(bare):
            reader = (prefer_position and one.read_position) or one.text.read
            return reader(text if one.keeps_margins else bare)
    raise FormatError(_("The text is too long to be a board, a position or a replay."))


def serialise(document: Document, suffix: str) -> bytes:
    """Return the content of a file with this suffix, converting where that has a meaning."""
    if suffix.lower() not in WRITERS:
        message = _("The name of the file to write must end in one of {suffixes}.")
        raise FormatError(message.format(suffixes=", ".join(WRITABLE)))
    data = WRITERS[suffix.lower()].write(document)
    _check_size(len(data))
    return data


def _likeliest(
    failures: list[tuple[tuple[str, ...], FormatError]], data: bytes, suffix: str
) -> FormatError:
    """Choose what to say when no reader succeeded. A chance likeness must not mislead."""
    for suffixes, failure in failures:
        if suffix in suffixes or isinstance(failure, NewerVersion):
            return failure
    if suffix == ".evf" and data[0] in _NEXT_EVF_VERSIONS:
        return newer(suffix, data[0])
    if suffix in READABLE:
        message = _("This is not a whole {suffix} file: it is truncated or of another kind.")
        return FormatError(message.format(suffix=suffix))
    return failures[-1][1] if failures else unknown()


def _check_size(size: int) -> None:
    if size > limits.MAX_BYTES:
        message = _("The file is too large: the limit is {most} MiB.")
        raise FormatError(message.format(most=limits.MAX_BYTES // 2**20))


def content(path: Path) -> bytes:
    """Return a file's bytes, refusing what is too large or no ordinary file."""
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

"""Text as editors and terminals save it."""

import codecs
import re

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1f]")
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_INVISIBLE = re.compile(r"[\ufeff\u200b-\u200f\u2060\xad]")


def decode(data: bytes) -> str | None:
    """Return the text in a file, or None if it is binary."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("latin-1")
    text = _COLOUR.sub("", text).rstrip("\x1a")  # DOS ends a file so.
    return None if _CONTROL.search(text) else text


def visible(text: str) -> str:
    """Drop byte order marks, terminal colours, and what web pages add to wrap long words."""
    return _INVISIBLE.sub("", _COLOUR.sub("", text))


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data[1:4:2] == b"\0\0":
        return "utf-16-le"
    return "utf-16-be" if data[0:4:2] == b"\0\0" else "utf-8"

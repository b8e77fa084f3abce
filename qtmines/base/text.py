"""Text that comes from outside: from a file, or in its name."""

# What editors save, and the code pages of the replay programs' players. A name is a few bytes, so
# each further candidate turns some Chinese names into something else.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
    *("gb18030", "big5", "cp932", "cp1250", "cp1251", "cp1252"),
)


def decode(data: bytes) -> str:
    """Return the text that a file or a name holds. The first call takes about 0.2 s."""
    import chardet

    encoding = chardet.detect(data, include_encodings=_ENCODINGS)["encoding"]
    return data.decode(encoding or "utf-8", "replace")


def printable(text: object) -> str:
    """Spell out whatever a terminal or a label would obey, such as an escape code."""
    return "".join(sign if _is_harmless(sign) else ascii(sign)[1:-1] for sign in str(text))


def _is_harmless(sign: str) -> bool:
    return sign.isprintable() or sign in "\xa0\u202f\u3000"  # Other kinds of space.

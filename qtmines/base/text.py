"""Text that comes from outside: from a file, or in its name."""


def printable(text: object) -> str:
    """Spell out whatever a terminal or a label would obey, such as an escape code."""
    return "".join(sign if _is_harmless(sign) else ascii(sign)[1:-1] for sign in str(text))


def _is_harmless(sign: str) -> bool:
    return sign.isprintable() or sign in "\xa0\u202f\u3000"  # Other kinds of space.

"""Players' names in replays, which older programs wrote in the system's code page."""

import re
from contextlib import suppress
from itertools import pairwise

_WORD = re.compile(r"[A-Za-z\x80-\uffff]+")
_APOSTROPHES = str.maketrans("’\N{ACUTE ACCENT}", "''")


def decode(name: bytes) -> str:
    """Try UTF-8, then Chinese (GB 18030) or Western (cp1252), whichever reads like a name.

    Most Western names are valid GB 18030 too: "Müller" would begin with "M黮".
    """
    with suppress(UnicodeDecodeError):
        return name.decode("utf-8")
    western = name.decode("cp1252", "replace")
    if not all(map(_is_western, _WORD.findall(western.translate(_APOSTROPHES)))):
        with suppress(UnicodeDecodeError):
            return name.decode("gb18030")
    return western


def _is_western(word: str) -> bool:
    """Chinese read as Western gives signs, runs of accented letters and capitals in mid-word."""
    accented = sum(not letter.isascii() for letter in word)
    if not accented:
        return True
    if not word.isalpha() or not any(map(str.isascii, word[:2])):
        return False
    for first, second in pairwise(word):
        if first.islower() and second.isupper() and not (first + second).isascii():
            return False
    plain = len(word) - accented
    return plain > accented or (plain == accented and word.istitle())

"""Taking off what chats, mail and Markdown put around a board, so that a cell is one character."""

import re

from qtmines.base.i18n import _
from qtmines.formats.errors import FormatError

MAX_LINES = 5000
MAX_LINE = 5000  # Characters.

_SHORTCODES = {
    **{
        name: str(digit)
        for digit, name in enumerate(
            ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
        )
    },
    **dict.fromkeys(("bomb", "boom", "collision"), "*"),
    **dict.fromkeys(("triangular_flag_on_post", "flag_black", "flag"), "F"),
    **dict.fromkeys(("question", "grey_question"), "?"),
    **dict.fromkeys(("blue_square", "green_square", "brown_square"), "#"),
    "white_large_square": "⬜",
    "black_large_square": "⬛",
}
_SHORTCODE = re.compile(r":([a-z_]{3,30}):", re.IGNORECASE)
_SPOILER = re.compile(r"\|\|([^|\n]{1,32})\|\||>!([^!\n]{1,32})!<")
_QUOTING = re.compile(r"^(?:\s{0,8}>)+ ?")
_FENCE = re.compile(r"^\s*(?:```|~~~)(?:[a-z]*\s*$)?|\[/?code\]|</?(?:pre|code)>", re.IGNORECASE)
_NEXT_LIST = re.compile(r"\]\s{0,200},\s{0,200}\[")
_DECIMAL = re.compile(r"(?<![^\s,;\[])(-?\d\d?)\.0(?![^\s,;\]])")
_ESCAPE = re.compile(r"\\(?=[*_#.-])")
_NARROW = str.maketrans(
    {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}  # Full-width signs.
    | {"\u3000": " ", "\xa0": " ", "…": "..."}
)
_PLAIN = str.maketrans(
    {
        **dict.fromkeys(
            "\ufe0e\ufe0f\u20e3`\"'\u201c\u201d\u2018\u2019"
        ),  # Emoji styling, and quotes.
        **dict.fromkeys("│┃║", "|"),
        **dict.fromkeys("\u2010\u2013\u2014\u2212", "-"),
    }
)


def plain_lines(text: str) -> list[str]:
    """Return the lines in capitals, without quoting, fences, spoilers or emoji codes."""
    text = _NEXT_LIST.sub("]\n[", text.translate(_NARROW))
    written = text.splitlines()
    if len(written) > MAX_LINES or max(map(len, written), default=0) > MAX_LINE:
        message = _("This is not a board: it has over {lines} lines, or one of over {most} signs.")
        raise FormatError(message.format(lines=MAX_LINES, most=MAX_LINE))
    text = text.replace("[ ]", "[□]")  # A cell, though it does not say of which kind.
    text = _SPOILER.sub(lambda found: (found[1] or found[2]).strip(), text)
    text = _SHORTCODE.sub(lambda found: _SHORTCODES.get(found[1].lower(), found[0]), text)
    lines = (_FENCE.sub("", _QUOTING.sub("", line)) for line in text.splitlines())
    lines = (_DECIMAL.sub(r"\1", line) if _is_fields(line) else line for line in lines)
    return [_ESCAPE.sub("", line).translate(_PLAIN).upper() for line in lines]


def _is_fields(line: str) -> bool:
    """Between separators "1.0" is a spreadsheet's 1. By itself it is three cells."""
    return any(separator in line.strip() for separator in ",;\t ")

"""What can be said beside the board."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple


class Tone(StrEnum):
    """Named after the theme's colours."""

    PLAIN = "accent"
    GOOD = "good"
    BAD = "danger"


class Choice(NamedTuple):
    label: str
    choose: Callable[[], object]


class Notice(NamedTuple):
    title: str = ""
    text: str = ""
    tone: Tone = Tone.PLAIN
    figures: Sequence[tuple[str, str]] = ()
    footnote: str = ""
    choices: Sequence[Choice] = ()

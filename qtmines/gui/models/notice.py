"""What can be said beside the board."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

SEPARATOR = " · "  # Between the parts of a compact window's line, which shows those that fit.


class Tone(StrEnum):
    """Named after the theme's colours."""

    PLAIN = "accent"
    GOOD = "good"
    BAD = "danger"


class Choice(NamedTuple):
    label: str
    choose: Callable[[], object]
    main: bool = False  # Drawn filled, on a row of its own.
    enabled: bool = True


class Notice(NamedTuple):
    title: str = ""
    text: str = ""
    tone: Tone = Tone.PLAIN
    figures: Sequence[tuple[str, str, str]] = ()  # Under Details: a name, a value and a tooltip.
    footnote: str = ""
    choices: Sequence[Choice] = ()
    highlight: tuple[str, str] = ("", "")  # A large figure, and a few words beside it.
    picture: str = ""  # Of the theme, beside the title.
    busy: bool = False  # Its text shows progress, and so is not read out.
    summary: str = ""  # For the one line of a compact window, where the title is not enough.
    paged: bool = False  # Its buttons are pressed again and again: they keep their place and focus.


class Offer(NamedTuple):
    """Something to do next, shown between games."""

    picture: str
    label: str
    choose: Callable[[], object]
    aside: str = ""

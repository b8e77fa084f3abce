"""What can be said beside the board."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from qtmines.wording.explanation import Explanation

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
    awaits_text: bool = False  # Until it comes, only the title is read out.
    summary: str = ""  # For the one line of a compact window, where the title is not enough.
    paged: bool = False  # Its buttons are pressed again and again: they keep their place and focus.
    task: str = ""  # What the player is to do now. It stands out, above the text.


class Offer(NamedTuple):
    """Something to do next, shown between games."""

    picture: str
    label: str
    choose: Callable[[], object]
    aside: str = ""


class Advice(NamedTuple):
    """Words beside the board, and the cells that they point at."""

    notice: Notice
    explanation: Explanation | None


class Extras(NamedTuple):
    """What a model asks of the panel, besides showing its notice and advice."""

    needs_panel: bool = True  # Even in a compact window.
    line: str = ""  # Stands for the panel in a compact window, even while there is advice.
    tall: bool = False  # Its tools can use all the height that there is.
    tool_lines: int = 0  # The lines of text that a compact window's panel needs more for them.
    unranked: str = ""  # Why the game under way sets no record.
    counter: str = ""  # Its figures so far.
    welcome: Notice | None = None  # Shown while there is no other card.
    between_games: bool = False
    offers: Sequence[Offer] = ()


class Question(NamedTuple):
    title: str
    text: str
    yes: Choice  # Enter chooses it only if it is `main`.
    no: str

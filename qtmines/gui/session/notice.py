"""What can be said beside the board."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from qtmines.core.milestones import Milestone
    from qtmines.core.rules import Rules
    from qtmines.play.dailies import Daily
    from qtmines.wording.explanation import Explanation

SEPARATOR = " · "  # Between the parts of a compact window's line, which breaks only there.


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


class Award(NamedTuple):
    """A line of a card, beside its picture."""

    picture: str | Milestone  # A picture of the theme, or a badge.
    text: str


class Notice(NamedTuple):
    title: str = ""
    text: str = ""
    tone: Tone = Tone.PLAIN
    figures: Sequence[tuple[str, str, str]] = ()  # Under Details: a name, a value and a tooltip.
    footnote: str = ""
    choices: Sequence[Choice] = ()
    highlight: tuple[str, str] = ("", "")  # A large figure, and a few words beside it.
    picture: str | Milestone = ""  # Beside the title.
    awards: Sequence[Award] = ()
    meter: tuple[float, str] | None = None  # How full a bar is, and the words above it.
    busy: bool = False  # Its text shows progress, and so is not read out.
    awaits_text: bool = False  # Until it comes, only the title is read out.
    summary: str = ""  # For the one line of a compact window, where the title is not enough.
    summary_tone: Tone | None = None  # If it is not the card's.
    paged: bool = False  # Its buttons are pressed again and again: they keep their place and focus.
    task: str = ""  # What the player is to do now. It stands out, above the text.


class Offer(NamedTuple):
    """Something to do next."""

    picture: str | Milestone
    label: str
    choose: Callable[[], object]
    aside: str = ""
    note: str = ""  # A second line. With one, it is drawn as a large button.
    is_on: bool | None = None  # If given, it is drawn as a switch.


class Boxes(NamedTuple):
    """What the level and mode boxes, and New game, say."""

    on_board: Rules
    next_game: Rules
    daily: Daily | None


class Advice(NamedTuple):
    """Words beside the board, and the cells that they point at."""

    notice: Notice
    explanation: Explanation | None


class Extras(NamedTuple):
    """What a model asks of the panel, besides showing its notice and advice."""

    needs_panel: bool = True  # Even in a compact window.
    line: str = ""  # Stands for the panel in a compact window, even while there is advice.
    advice_runs: bool = False  # Its advice changes by itself, and so stands under the buttons.
    tall: bool = False  # Its tools can use all the height that there is.
    tool_lines: int = 0  # The lines of text that a compact window's panel needs more for them.
    unranked: str = ""  # Why the game under way sets no record.
    counter: str = ""  # Its figures so far.
    boxes: Boxes | None = None  # Only a game has them.
    standby: Notice | None = None  # Shown while there is no other card.
    between_games: bool = False
    offers: Sequence[Offer] = ()


class Question(NamedTuple):
    title: str
    text: str
    yes: Choice  # Enter chooses it only if it is `main`.
    no: str

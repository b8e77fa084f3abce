"""What the command line asks of the window, and the refusal when there can be none."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from qtmines.core.i18n import _


@dataclass(frozen=True)
class Request:
    """What the command line asks of the window."""

    file: Path | None = None
    game: dict[str, Any] = field(default_factory=dict)  # Fields of Rules that need a new game.
    click_options: dict[str, Any] = field(default_factory=dict)  # These suit a resumed game too.
    settings: dict[str, Any] = field(default_factory=dict)  # Fields of Settings.
    seed: int | None = None
    self_test: bool = False


def no_window(cause: str) -> str:
    message = _("The window cannot open: {cause}\nTo play in this terminal, run: qtmines console")
    return message.format(cause=cause)

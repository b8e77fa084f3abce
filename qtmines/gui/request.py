"""What the command line asks of the window, and the refusal when there can be none."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from qtmines.base.i18n import _


class Request(NamedTuple):
    file: Path | None = None
    game: Mapping[str, Any] = {}  # Fields of Rules that need a new game.
    click_options: Mapping[str, Any] = {}  # These suit a resumed game too.
    settings: Mapping[str, Any] = {}  # Fields of Settings.
    seed: int | None = None
    self_test: bool = False


def no_window(cause: str) -> str:
    message = _("The window cannot open: {cause}\nTo play in this terminal, run: qtmines console")
    return message.format(cause=cause)

"""From the command line to the window, or to a plain reason why there can be none."""

import gc
import os
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from qtmines.core.errors import UserError
from qtmines.core.i18n import _
from qtmines.gui.quick_start import import_qt


@dataclass(frozen=True)
class Request:
    """What the command line asks of the window."""

    file: Path | None = None
    game: dict[str, Any] = field(default_factory=dict)  # Fields of Rules that need a new game.
    click_options: dict[str, Any] = field(default_factory=dict)  # These suit a resumed game too.
    seed: int | None = None
    self_test: bool = False


def no_window(cause: str) -> str:
    message = _("The window cannot open: {cause}\nTo play in this terminal, run: qtmines console")
    return message.format(cause=cause)


def launch(request: Request) -> int:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    has_display = sys.platform in ("win32", "darwin") or any(map(os.environ.get, names))
    if not (has_display or request.self_test):
        raise UserError(no_window(_("there is no display.")))
    gc.disable()  # Until the window is built: starting makes many objects and no garbage.
    try:
        import_qt()
        from qtmines.gui import app
    except ImportError as error:  # Qt needs a few system libraries.
        raise UserError(no_window(str(error))) from error
    if request.self_test:
        from qtmines.gui import self_test

        return self_test.run()
    return app.run(request)

"""From the command line to the window, or to a plain reason why there can be none."""

import gc
import os
import sys
from importlib import import_module

from qtmines.base import launcher
from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.gui.request import Request, no_window

# These come first, because PySide looks for the source of every module that is imported after it.
_WITHOUT_QT = ("qtmines.play.autosave", "qtmines.storage.settings", "qtmines.wording.terms")


def _import_qt() -> None:
    launcher.hide_variables()
    for name in _WITHOUT_QT:
        import_module(name)
    if sys.platform != "win32":
        sys.setdlopenflags(os.RTLD_LAZY)  # The bindings name 13,000 functions, and we call few.
    import_module("PySide6.QtCore")


def launch(request: Request) -> int:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    has_display = sys.platform in ("win32", "darwin") or any(map(os.environ.get, names))
    if not (has_display or request.self_test):
        raise UserError(no_window(_("there is no display.")))
    gc.disable()  # Until the window is built: starting makes many objects and no garbage.
    try:
        _import_qt()
        from qtmines.gui import app
    except ImportError as error:  # Qt needs a few system libraries.
        raise UserError(no_window(str(error))) from error
    if request.self_test:
        from qtmines.gui import self_test

        return self_test.run()
    return app.run(request)

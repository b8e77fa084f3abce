"""From the command line to the window, or to a plain reason why there can be none."""

import gc
import os
import sys

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.gui.quick_start import import_qt
from qtmines.gui.request import Request, no_window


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

"""Gets the process ready for Qt, and imports it."""

import os
import sys
from importlib import import_module

from qtmines.base import launcher

# These come first, because PySide looks for the source of every module that is imported after it.
_WITHOUT_QT = ("qtmines.play.autosave", "qtmines.storage.settings", "qtmines.wording.terms")


def import_qt() -> None:
    launcher.hide_variables()
    for name in _WITHOUT_QT:
        import_module(name)
    if sys.platform != "win32":
        sys.setdlopenflags(os.RTLD_LAZY)  # The bindings name 13,000 functions, and we call few.
    import_module("PySide6.QtCore")

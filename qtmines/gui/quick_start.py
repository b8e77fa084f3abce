"""Gets the process ready for Qt, and imports it."""

import os
import sys
from importlib import import_module

from qtmines.core import launcher


def import_qt() -> None:
    launcher.hide_variables()
    if sys.platform != "win32":
        sys.setdlopenflags(os.RTLD_LAZY)  # The bindings name 13,000 functions, and we call few.
    import_module("PySide6.QtCore")

"""Imports PySide without the costs that a launch can do without."""

import os
import sys
from importlib import import_module
from types import ModuleType

# Shiboken imports these in case it needs them, and mostly does not.
SELDOM_USED = ("base64", "tempfile", "textwrap", "traceback", "zipfile")


class _StandIn(ModuleType):
    """Imports the real module when something in it is first used."""

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        self.step_down()
        return getattr(import_module(self.__name__), name)

    def step_down(self) -> None:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]


def import_qt() -> None:
    if sys.platform != "win32":
        sys.setdlopenflags(os.RTLD_LAZY)  # The bindings name 13,000 functions, and we call few.
    stand_ins = {name: _StandIn(name) for name in SELDOM_USED if name not in sys.modules}
    sys.modules.update(stand_ins)
    try:
        import_module("PySide6.QtCore")
    finally:
        for stand_in in stand_ins.values():
            stand_in.step_down()

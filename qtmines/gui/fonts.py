"""Has Qt list the system's fonts on another core, while Python imports the game."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

from PySide6.QtCore import SIGNAL, SLOT, QByteArray, QObject, Signal
from PySide6.QtSvg import QSvgRenderer

# Qt has to measure the text, because the picture gives no size.
_TEXT = b'<svg xmlns="http://www.w3.org/2000/svg"><text>0</text></svg>'


class _Sender(QObject):
    picture = Signal(QByteArray)


@contextmanager
def loading_fonts() -> Iterator[None]:
    """Make no widget inside this: it could wait for the fonts while holding Python's lock."""
    if sys.platform != "linux":  # Elsewhere Qt reads a font only when it is asked for.
        yield
        return
    thread = Thread(target=_load, name="fonts")
    thread.start()
    try:
        yield
    finally:
        thread.join()


def _load() -> None:
    # PySide holds Python's lock through every call about fonts, but not while it sends a signal.
    sender, renderer = _Sender(), QSvgRenderer()
    QObject.connect(sender, SIGNAL("picture(QByteArray)"), renderer, SLOT("load(QByteArray)"))
    sender.picture.emit(QByteArray(_TEXT))

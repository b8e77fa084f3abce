"""The program's icon, for title bars and the task bar."""

import sys

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from qtmines.base.assets import resource

# On Linux it can follow the first paint. Under Wine a late icon is often missed.
CAN_WAIT = sys.platform == "linux"


def set_icon() -> None:
    QApplication.setWindowIcon(QIcon(str(resource("icons", "qtmines.png"))))

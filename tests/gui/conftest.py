import pytest
import shiboken6
from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from qtmines.base import i18n
from tests.gui.player import Player


@pytest.fixture
def launch(qtbot):
    """Opens windows, as the command line would, and closes them afterwards."""
    QApplication.setStyle("fusion")
    players = []

    def open_window(**request):
        players.append(Player(qtbot, **request))
        return players[-1]

    yield open_window
    for player in players:
        player.quit()
        player.window.deleteLater()
        player.session.deleteLater()
        player.session.preferences.deleteLater()  # It holds Qt's own translations.
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    i18n.set_language("en")


@pytest.fixture
def player(launch):
    return launch()


@pytest.fixture
def touch_screen(qapp):
    """Unplugged afterwards, or every later window would have the button for flag mode."""
    device = QTest.createTouchDevice()
    yield device
    shiboken6.delete(device)

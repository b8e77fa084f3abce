"""What the real program has done by its first paint, seen from a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

WATCHED_LAUNCH = """
import json, sys, threading
from PySide6.QtCore import QEvent, QObject, QTimer, qInstallMessageHandler
from qtmines.gui import app

found = {}

def note(kind, context, text):
    if context.category == "qt.text.font.db":
        found.setdefault("fonts listed by", threading.current_thread().name)

class Watcher(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint and type(watched).__name__ == "CellButton":
            found.setdefault("modules", list(sys.modules))
        return False

def look():
    for window in application.topLevelWidgets():
        if getattr(window, "launched", False):
            found["modules at rest"] = list(sys.modules)
            found["has icon"] = not window.windowHandle().icon().isNull()
            application.quit()

def make_and_watch():
    global application
    application = make()
    qInstallMessageHandler(note)
    application.installEventFilter(Watcher(application))
    QTimer(application, interval=20, timeout=look).start()
    return application

make, app.make_application = app.make_application, make_and_watch
app.run(app.Request())
qInstallMessageHandler(None)
print(json.dumps(found))
"""


@pytest.fixture(scope="module")
def launch(tmp_path_factory):
    variables = {
        **os.environ,
        "QTMINES_HOME": str(tmp_path_factory.mktemp("home")),
        "QT_LOGGING_RULES": "qt.text.font.db.debug=true",
    }
    command, root = [sys.executable, "-c", WATCHED_LAUNCH], Path(__file__).parents[2]
    return json.loads(subprocess.check_output(command, cwd=root, env=variables, timeout=120))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lists its fonts at the start.")
def test_the_fonts_are_listed_off_the_windows_thread(launch):
    assert launch["fonts listed by"] == "fonts"


@pytest.mark.parametrize(
    "module",
    [
        "sqlite3",
        "subprocess",
        "qtmines.formats.table",
        "qtmines.solver.logic",
        "qtmines.gui.session.commands",
        "qtmines.gui.panel.side_panel",
        "qtmines.gui.session.dialogs",
    ],
)
def test_the_board_is_painted_before_what_can_wait_is_loaded(launch, module):
    assert "qtmines.gui.board.cell_button" in launch["modules"]
    assert module not in launch["modules"]


def test_the_window_gets_its_icon(launch):
    assert launch["has icon"]


def test_an_activity_that_was_not_used_has_loaded_only_its_commands(launch):
    for activity in ("editor", "files", "help", "history", "practice", "preferences", "replay"):
        package = f"qtmines.gui.{activity}."
        loaded = [name for name in launch["modules at rest"] if name.startswith(package)]
        assert loaded == [f"{package}commands"]

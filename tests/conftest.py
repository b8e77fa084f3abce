import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

# A relative path, because Qt splits these options at the colon of a Windows drive.
SCREEN = os.path.relpath(Path(__file__).parent / "gui" / "screen.json")
os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={SCREEN}"
os.environ["LANGUAGE"] = "en"
if sys.platform == "win32":  # There, off screen, Qt finds no font unless it is told where.
    os.environ["QT_QPA_FONTDIR"] = str(Path(os.environ["SYSTEMROOT"], "Fonts"))
if sys.platform == "darwin":  # Off screen, Qt warns that it has to look for "Sans Serif".
    os.environ["QT_LOGGING_RULES"] = "qt.qpa.fonts.warning=false"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# They start windows or processes, read pictures, or search for boards and puzzles.
SLOW = (
    *("gui/", "cli/", "scripts/", "screenshots/", "test_install", "base/test_i18n"),
    *("solver/coach/", "solver/deal/", "solver/guess/", "solver/proofs/", "formats/test_fuzz"),
    *("play/test_backlog", "play/test_both_front_ends", "storage/test_saved_game"),
    *("storage/history/test_history_faults", "storage/history/test_importer"),
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.removeprefix("tests/").startswith(SLOW):
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test stores its data in a folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("QTMINES_HOME", str(folder))
    return folder

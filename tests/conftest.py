import os

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LANGUAGE"] = "en"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test stores its data in a folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("QTMINES_HOME", str(folder))
    return folder

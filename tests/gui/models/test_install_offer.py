import sys

import pytest

from qtmines import __version__
from qtmines.storage import installation
from tests.storage.downloads import pretend_download

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="installing is for Linux")
OFFER = "Install qtmines?"


@pytest.fixture
def offered(launch, tmp_path, monkeypatch):
    pretend_download(tmp_path, monkeypatch, __version__)
    player = launch()
    player.wait_for(OFFER)
    return player


def test_one_click_installs(offered):
    offered.choose("Install")
    offered.wait_for("Installed.")
    assert ".".join(map(str, installation.installed_version())) == __version__


def test_a_failure_is_told(offered, tmp_path):
    (tmp_path / "user").write_text("not a folder")
    offered.choose("Install")
    offered.wait_for("could not be written")
    offered.choose("Dismiss")
    assert "could not be written" not in offered.reads()


def test_it_steps_aside_for_a_game_and_is_not_made_again(offered, launch):
    offered.start("*..", "...", "..*")
    offered.click((0, 1))
    assert (offered.sees()[0], OFFER in offered.reads()) == ("#1#", False)
    offered.win()
    offered.wait_for(OFFER)
    offered.quit()
    again = launch()
    again.start("*..", "...", "..*")
    again.win()
    again.settle()
    assert OFFER not in again.reads()

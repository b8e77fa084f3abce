import subprocess
import sys

import pytest

from qtmines import __version__
from qtmines.desktop import installation, menu_entry
from tests.desktop.downloads import pretend_download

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


@pytest.mark.parametrize("hidden_by", ["a resumed game", "a compact window"])
def test_an_offer_that_was_never_seen_is_made_again(launch, tmp_path, monkeypatch, hidden_by):
    before = launch()
    if hidden_by == "a resumed game":
        before.start("*..", "...", "..*")
        before.click((0, 1))
    before.quit()
    pretend_download(tmp_path, monkeypatch, __version__)
    unseen = launch(settings={"compact": hidden_by == "a compact window"})
    assert OFFER not in unseen.reads()
    unseen.quit()
    again = launch()
    again.keys("F2")
    again.wait_for(OFFER)


def test_the_offer_tells_of_another_copy_in_the_menu(launch, tmp_path, monkeypatch):
    pretend_download(tmp_path, monkeypatch, __version__)
    menu_entry.add(tmp_path / "qtmines-1.0.0")
    launch().wait_for("Replace the older qtmines in your menu")


def test_quitting_waits_for_the_installation(offered):
    offered.choose("Install")
    offered.quit()
    assert installation.installed_version() and menu_entry.exists()


def test_the_help_menu_installs_after_a_no_and_during_a_game(offered):
    offered.choose("No, thanks")
    offered.start("*..", "...", "..*")
    offered.click((0, 1))
    offered.pick("Help", "Install qtmines")
    offered.wait_for("Installed.")


def test_the_offer_follows_the_language(offered):
    offered.session.preferences.change(language="de")
    assert "installieren?" in offered.reads()


def test_an_installed_copy_uninstalls_itself_once_no_other_window_runs(
    launch, tmp_path, monkeypatch
):
    pretend_download(tmp_path, monkeypatch, __version__, single_file=False)
    command = installation.install()
    monkeypatch.setattr(sys, "executable", str(command.resolve()))
    player = launch()
    with subprocess.Popen([command], stdin=subprocess.PIPE):
        player.pick("Help", "Uninstall")
        player.choose("Uninstall")
        player.wait_for("still running")
    player.pick("Help", "Uninstall")
    player.click_on(player.dialog.buttons()[0])
    assert (player.window.isVisible(), command.exists(), menu_entry.exists()) == (False,) * 3

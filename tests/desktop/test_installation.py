import shutil
import subprocess
import sys
from functools import partial

import pytest

from qtmines.base import launcher
from qtmines.base.errors import UserError
from qtmines.desktop import installation, menu_entry
from qtmines.storage.lock import Lock
from tests.desktop.downloads import pretend_download
from tests.storage.games import full_disk

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="installing is for Linux")


@pytest.fixture
def download(tmp_path, monkeypatch):
    return partial(pretend_download, tmp_path, monkeypatch)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "user" / ".local" / "lib" / "qtmines"


def versions(folder):
    return sorted(path.read_text() for path in folder.glob("*-*/_internal/version"))


def running(program):
    return subprocess.Popen([program], stdin=subprocess.PIPE)


@pytest.mark.parametrize("single_file", [True, False])
def test_the_copy_outlives_the_download(download, folder, single_file):
    source = download("1.1.0", single_file=single_file)
    command = installation.install()
    shutil.rmtree(source)
    assert command == folder.parents[1] / "bin" / "qtmines"
    assert subprocess.check_output([command, "-c", "echo ran"]) == b"ran\n"
    assert {path.name for path in folder.glob("current/_internal/*")} == {"version", "link"}
    assert (folder / "current" / "_internal" / "link").is_symlink()
    assert menu_entry.starts(folder / "current" / "qtmines")


def test_a_newer_download_leaves_a_running_copy_its_files(download, folder):
    download("1.9.0")
    with running(installation.install()):
        download("1.10.0")
        installation.install()
        assert versions(folder) == ["1.10.0", "1.9.0"]
        assert installation.installed_version() == (1, 10, 0)
    installation.install()
    assert versions(folder) == ["1.10.0"]


def test_an_older_download_is_refused(download, folder):
    download("1.10.0")
    installation.install()
    download("1.9.0")
    with pytest.raises(UserError, match="newer qtmines is installed"):
        installation.install()
    assert versions(folder) == ["1.10.0"]


def test_a_failed_upgrade_changes_nothing(download, folder):
    download("1.1.0")
    installation.install()
    source = download("1.2.0")
    with full_disk(1000), pytest.raises(UserError, match="could not be written"):
        installation.install()
    (source / "files" / launcher.FOLDER_PROGRAM).write_bytes(b"cut short")
    with pytest.raises(UserError, match="do not start"):
        installation.install()
    assert (versions(folder), installation.installed_version()) == (["1.1.0"], (1, 1, 0))


def test_two_installations_do_not_run_at_once(download, folder):
    download("1.1.0")
    folder.mkdir(parents=True)
    other = Lock(folder / "lock")
    assert other.acquire()
    with pytest.raises(UserError, match="under way"):
        installation.install()
    other.release()


def test_uninstalling_waits_for_the_game_and_keeps_what_was_played(download, folder, monkeypatch):
    monkeypatch.delenv("QTMINES_HOME")
    history = folder.parents[1] / "share" / "qtmines" / "history.sqlite"
    history.parent.mkdir(parents=True)
    history.touch()
    download("1.1.0")
    with running(installation.install()), pytest.raises(UserError, match="still running"):
        installation.uninstall()
    assert [installation.uninstall(), installation.uninstall()] == [True, False]
    assert [*folder.parents[1].rglob("*qtmines*")] == [history.parent]
    assert history.exists()


def test_another_copys_command_and_menu_entry_are_left_alone(download, folder):
    from_pip = folder.parents[1] / "bin" / "qtmines"
    from_pip.parent.mkdir(parents=True)
    from_pip.write_text("pip's")
    download("1.1.0")
    assert installation.install() == folder / "current" / "qtmines"
    menu_entry.add(from_pip)
    installation.uninstall()
    assert (from_pip.read_text(), menu_entry.starts(from_pip)) == ("pip's", True)


def test_an_installed_copys_own_menu_entry_survives_upgrades(download, folder, monkeypatch):
    download("1.1.0")
    monkeypatch.setattr(sys, "executable", str(installation.install().resolve()))
    assert installation.this_program() == folder / "current" / "qtmines"


def test_the_offer_is_made_once_and_again_only_to_replace_an_older_copy(download):
    def offers(version, *earlier):
        download(version)
        return [installation.is_worth_offering(offered_by) for offered_by in earlier]

    assert offers("1.2.0", "", "1.1.0", "1.2.0") == [True, False, False]
    installation.install()
    assert offers("1.1.0", "") == offers("1.2.0", "") == [False]
    assert offers("1.3.0", "", "1.2.0", "1.3.0") == [True, True, False]


def test_the_source_does_not_install_itself():
    with pytest.raises(UserError, match="Only a download"):
        installation.install()

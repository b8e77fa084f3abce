import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from qtmines.desktop.menu_entry import ENTRY, FILES
from qtmines.formats.files import READABLE
from tests.shared import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="menu entries are for Linux")

# Runs qtmines as the bundle does: frozen, with the download as its executable.
AS_DOWNLOAD = """
import sys
sys.frozen, sys.executable = True, sys.argv.pop(1)
from qtmines.__main__ import main
sys.exit(main())
"""


def needs(*programs):
    absent = [name for name in programs if not shutil.which(name)]
    return pytest.mark.skipif(bool(absent), reason=f"needs {', '.join(absent)}")


@pytest.fixture(autouse=True)
def share(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    return tmp_path / "share"


def menu_entry(action, download=None):
    start = ["-c", AS_DOWNLOAD, download] if download else ["-m", "qtmines"]
    return run(sys.executable, *start, "menu-entry", action, cwd=ROOT)


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=60, **options)


def test_adding_twice_and_removing_leaves_other_entries_alone(share):
    other = share / "applications" / "other.desktop"
    other.parent.mkdir(parents=True)
    other.write_text("[Desktop Entry]\n")
    for _time in range(2):
        assert "is in your menu" in menu_entry("add").stdout
        assert all((share / place).is_file() for place in FILES)
    assert "was removed" in menu_entry("remove").stdout
    assert not list(share.rglob("*qtmines*"))
    assert other.read_text() == "[Desktop Entry]\n"


def test_removing_what_was_never_added_makes_nothing(share):
    done = menu_entry("remove")
    assert (done.returncode, done.stdout) == (0, "There is no menu entry to remove.\n")
    assert not share.exists()


@needs("gio", "desktop-file-validate")
@pytest.mark.parametrize("name", ["plain", "mes téléchargements 扫雷", "a\"b'c $HOME `d` e\\f\\"])
def test_the_desktop_starts_the_download_with_a_file(share, tmp_path, name):
    download, board = tmp_path / name / "qtmines", tmp_path / "a board.mbf"
    download.parent.mkdir()
    download.write_text('#!/bin/sh\nprintf "%s\\n" "$0" "$@"\n')
    download.chmod(0o755)
    assert menu_entry("add", download).returncode == 0
    assert run("desktop-file-validate", share / ENTRY).stdout == ""
    started = run("gio", "launch", share / ENTRY, board)
    assert started.stdout.splitlines() == [str(download), str(board)]


@needs("gio")
def test_the_desktop_starts_a_checkout(share, tmp_path, monkeypatch):
    menu_entry("add")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "PYTHONPATH"):
        monkeypatch.delenv(name, raising=False)
    assert "there is no display" in run("gio", "launch", share / ENTRY, cwd=tmp_path).stderr


@needs("gio", "update-mime-database", "update-desktop-database")
def test_our_files_open_with_it_until_it_is_removed(tmp_path):
    def offered(suffix):
        path = tmp_path / f"game{suffix}"
        path.write_bytes(b"\0\1\2")
        kind = run("gio", "info", "--attributes=standard::content-type", path).stdout.split()[-1]
        return "qtmines.desktop" in run("gio", "mime", kind).stdout

    menu_entry("add")
    ours = {".avf", ".evf", ".mbf", ".mine", ".mvf", ".qtmines", ".rmv"}  # Never .txt or .png.
    assert {suffix for suffix in READABLE if offered(suffix)} == ours
    menu_entry("remove")
    assert not offered(".evf")


@pytest.mark.parametrize("name", ["100%", "a=b", "two\nlines", "not UTF-8 \udce9"])
def test_a_path_that_no_menu_can_start_is_refused(share, name):
    done = menu_entry("add", Path("/opt", name, "qtmines"))
    assert (done.returncode, "plainer name" in done.stderr) == (1, True)
    assert not share.exists()


def test_a_folder_that_cannot_be_written(share):
    share.write_text("a file")
    done = menu_entry("add")
    assert (done.returncode, done.stdout) == (1, "")
    assert "could not be written" in done.stderr

import sys
from pathlib import Path

import pytest

from qtmines.storage.paths import data_folder, make_folder, settings_folder

MAC = "Library/Application Support"


@pytest.fixture
def folders(tmp_path, monkeypatch):
    """Return the data and settings folders on a platform, for a user whose home is tmp_path."""

    def find(platform, **variables):
        for name in ("QTMINES_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "LOCALAPPDATA"):
            monkeypatch.delenv(name, raising=False)
        for name, value in {"HOME": "@", "USERPROFILE": "@", **variables}.items():
            monkeypatch.setenv(name, value.replace("@", str(tmp_path)))
        with monkeypatch.context() as patch:
            patch.chdir(tmp_path)
            patch.setattr(sys, "platform", platform)
            return data_folder(), settings_folder()

    return find


@pytest.mark.parametrize(
    ("platform", "variables", "data", "settings"),
    [
        ("linux", {}, ".local/share", ".config"),
        ("linux", {"XDG_DATA_HOME": "@/d", "XDG_CONFIG_HOME": "@/c"}, "d", "c"),
        ("linux", {"XDG_DATA_HOME": "d", "XDG_CONFIG_HOME": ""}, ".local/share", ".config"),
        ("linux", {"QTMINES_HOME": ""}, ".local/share", ".config"),
        ("darwin", {"XDG_DATA_HOME": "@/d"}, MAC, MAC),
        ("win32", {"LOCALAPPDATA": "@/l"}, "l", "l"),
        ("win32", {}, "AppData/Local", "AppData/Local"),
    ],
)
def test_the_usual_folders(folders, tmp_path, platform, variables, data, settings):
    expected = tmp_path / data / "qtmines", tmp_path / settings / "qtmines"
    assert folders(platform, **variables) == expected


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
@pytest.mark.parametrize("chosen", ["@/own", "~/own", "own"])
def test_qtmines_home_holds_everything(folders, tmp_path, platform, chosen):
    found = folders(platform, QTMINES_HOME=chosen, XDG_DATA_HOME="@/d", LOCALAPPDATA="@/l")
    assert found == (tmp_path / "own", tmp_path / "own")


@pytest.mark.skipif(sys.platform == "win32", reason="does not look users up")
def test_a_tilde_that_names_no_user_is_an_ordinary_name(folders, tmp_path):
    assert folders("linux", QTMINES_HOME="~no-such-user")[0] == tmp_path / "~no-such-user"


@pytest.mark.skipif(sys.platform != "linux", reason="removes a Linux account's home")
def test_an_account_without_a_home_can_still_start(monkeypatch):
    for name in ("QTMINES_HOME", "XDG_CONFIG_HOME", "HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("os.getuid", lambda: 2_000_000_001)
    assert settings_folder() == Path("/.config/qtmines")


@pytest.mark.skipif(sys.platform == "win32", reason="looks at the mode that was asked for")
def test_on_windows_a_new_folder_gets_the_default_mode(tmp_path, monkeypatch):
    (tmp_path / "plain").mkdir()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        make_folder(tmp_path / "ours")
    assert (tmp_path / "ours").stat().st_mode == (tmp_path / "plain").stat().st_mode

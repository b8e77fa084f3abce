import re

import pytest

from qtmines import __version__
from qtmines.base.i18n import LANGUAGES
from release import release, windows
from tests.shared import ROOT

LINUX = [f"qtmines-{__version__}-linux-x86_64", f"qtmines_{__version__}_amd64.deb"]
SETUP = f"{windows.NAME}-setup.exe"


@pytest.mark.parametrize(("system", "kept"), [("windows", LINUX), ("linux", [SETUP])])
def test_a_release_keeps_only_this_versions_downloads_for_other_systems(tmp_path, system, kept):
    for name in (*LINUX, SETUP, "qtmines-0.9.0-macos-arm64.zip", "SHA256SUMS"):
        (tmp_path / name).touch()
    with release.replacing(system, tmp_path):
        (tmp_path / "qtmines-new").touch()
    assert (tmp_path / "SHA256SUMS").read_text().split()[1::2] == sorted([*kept, "qtmines-new"])


def test_a_download_over_its_limit_stops_the_release(tmp_path):
    with pytest.raises(SystemExit, match="over 25000000"), release.replacing("windows", tmp_path):
        (tmp_path / SETUP).write_bytes(bytes(25_000_001))


def test_the_installer_speaks_every_language_of_the_game(tmp_path):
    source = (ROOT / "scripts" / "release" / "installer.nsi").read_text("utf-8")
    assert re.findall(r"^!insertmacro LANGUAGE \w+ (\w+)", source, re.MULTILINE) == [*LANGUAGES]
    (tmp_path / "build").mkdir()
    script = windows.installer_script(tmp_path, "x86").read_text("utf-8")
    assert script.count("LangString qtmines.replay ") == len(LANGUAGES)
    assert "!insertmacro ${DO} .evf qtmines.replay" in script

import os
import shutil
import subprocess
import sys

from tests.shared import ROOT


def self_test(folder):
    command = [sys.executable, "-m", "qtmines", "--self-test"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_it_passes_with_no_display_and_touches_no_player_data(home, monkeypatch):
    for name in {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"} & os.environ.keys():
        monkeypatch.delenv(name)
    done = self_test(ROOT)
    assert (done.returncode, done.stdout, done.stderr) == (0, "The self-test passed.\n", "")
    assert not home.exists()


def test_it_fails_on_a_copy_that_is_not_whole(tmp_path):
    for name in ("qtmines", "resources"):
        shutil.copytree(ROOT / name, tmp_path / name)
    (tmp_path / "resources" / "translations" / "de.mo").unlink()
    done = self_test(tmp_path)
    assert done.returncode == 1
    assert "de.mo" in done.stderr

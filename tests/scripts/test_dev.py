import os
import subprocess
import sys

import pytest

import dev_system
from tests.shared import ROOT

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="is about Linux")


def dev(*args, cwd, typed=""):
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    variables = {name: value for name, value in os.environ.items() if name not in displays}
    # -S hides every installed package, as on a fresh machine.
    command = [sys.executable, "-S", ROOT / "scripts" / "dev.py", *args]
    return subprocess.run(
        command, cwd=cwd, env=variables, input=typed, capture_output=True, text=True, timeout=60
    )


def test_an_unknown_task_gets_the_usage(tmp_path):
    done = dev("dance", cwd=tmp_path)
    assert (done.returncode, "usage: python3 scripts/dev.py TASK" in done.stderr) == (2, True)


@on_linux
def test_with_no_display_play_starts_the_console_game(tmp_path):
    done = dev("play", cwd=tmp_path, typed="1\n")
    assert "this is the console game" in done.stderr
    assert (done.returncode, "# # #" in done.stdout) == (0, True)


def test_play_runs_a_command_on_a_file_of_the_current_folder(tmp_path):
    (tmp_path / "one.mbf").write_bytes(bytes([5, 4, 0, 1, 2, 2]))
    assert '"width": 5' in dev("play", "info", "--json", "one.mbf", cwd=tmp_path).stdout


@on_linux
@pytest.mark.parametrize(
    ("manager", "advice"),
    [
        ("apt-get", "sudo apt-get install --no-install-recommends libabsent1 xvfb"),
        ("dnf", "sudo dnf install 'libabsent.so.1()(64bit)' /usr/bin/Xvfb"),
        ("unknown", "try again: libabsent1, xvfb"),
    ],
)
def test_without_root_what_is_missing_is_named_in_one_command(
    tmp_path, monkeypatch, manager, advice
):
    (tmp_path / manager).touch(mode=0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    libraries = {"libc.so.6": "libc6", "libabsent.so.1": "libabsent1"}
    with pytest.raises(SystemExit) as stop:
        dev_system.require(libraries=libraries, programs=["Xvfb"])
    assert advice in str(stop.value)

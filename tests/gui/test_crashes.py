import subprocess
import sys

import pytest

from tests.shared import ROOT

STACK = '\n\nCurrent thread 0x000001 (most recent call first):\n  File "app.py", line 1 in run\n'
HANDLED = f"Windows fatal exception: code 0x8001010d{STACK}"
START = "from qtmines.gui.crashes import CrashLog; CrashLog(print).install()"


@pytest.mark.parametrize(
    ("trace", "crashed"),
    [
        ("", False),
        (HANDLED * 2, False),
        (f"{HANDLED}Windows fatal exception: access violation{STACK}", True),
        (f"Windows fatal exception: code 0xc0000374{STACK}", True),
        (f"Fatal Python error: Segmentation fault{STACK}", True),
    ],
    ids=["empty", "handled", "handled, then fatal", "heap", "signal"],
)
def test_an_exception_that_windows_handled_is_no_crash(home, trace, crashed):
    (home / "logs").mkdir(parents=True)
    (home / "logs" / "0.trace").write_text(trace)
    told = subprocess.check_output([sys.executable, "-c", START], cwd=ROOT, text=True)
    assert ("crashed last time" in told, (home / "logs" / "crash.log").exists()) == (crashed,) * 2

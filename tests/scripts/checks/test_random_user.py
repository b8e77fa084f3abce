import os
import subprocess
import sys

from tests.shared import ROOT


def test_a_random_user_meets_no_exception_and_no_warning():
    command = [sys.executable, "-m", "checks.random_user", "--actions", "600"]
    variables = {**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "scripts")])}
    done = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "600 actions" in done.stdout

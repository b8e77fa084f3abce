import os
import subprocess
import sys

import pytest

from tests.shared import ROOT

AS_DOWNLOAD = """
import os, sys
from qtmines.base import launcher
sys.frozen = True
launcher.hide_variables()
launcher.hide_variables()
os.system("echo $LD_LIBRARY_PATH:$_PYI_ARCHIVE_FILE")
own = launcher.own_environment()
print(own["LD_LIBRARY_PATH"], own["_PYI_ARCHIVE_FILE"], sep=":")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="is about Linux")
@pytest.mark.parametrize("users", ["", "/users"])
def test_other_programs_get_the_users_libraries_and_our_workers_get_ours(users):
    variables = {**os.environ, "LD_LIBRARY_PATH": "/ours", "_PYI_ARCHIVE_FILE": "/qtmines"}
    variables["LD_LIBRARY_PATH_ORIG"] = users
    command = [sys.executable, "-c", AS_DOWNLOAD]
    printed = subprocess.check_output(command, cwd=ROOT, env=variables, text=True)
    assert printed.split() == [f"{users}:", "/ours:/qtmines"]

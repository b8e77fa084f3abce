"""Makes this process look like a Linux download. check_bundle.py tries the real ones."""

import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from qtmines.base import launcher
from qtmines.desktop import installation
from tests.shared import ROOT

PYTHON = sys.executable
WORKER = """
import sys
sys.frozen, sys._MEIPASS = True, {files!r}
from qtmines.base.worker_process import serve
serve()
"""


def pretend_download(tmp_path, monkeypatch, version, single_file=True):
    """What it installs is a copy of bash, which answers --version and can be left running."""
    source = Path(tempfile.mkdtemp(dir=tmp_path))
    files, program = source / "files", source / "qtmines"
    files.mkdir()
    (files / "version").write_text(version)
    (files / "link").symlink_to("version")
    shutil.copy(shutil.which("bash"), files / launcher.FOLDER_PROGRAM if single_file else program)
    if single_file:
        worker = ["env", f"PYTHONPATH={ROOT}", PYTHON, "-c", WORKER.format(files=str(files))]
        program.write_text(f"#!/bin/sh\nexec {shlex.join(worker)}\n")
        program.chmod(0o755)
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    for name in ("XDG_DATA_HOME", "LD_LIBRARY_PATH"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "_MEIPASS", str(files), raising=False)
    monkeypatch.setattr(sys, "executable", str(program))
    monkeypatch.setattr(installation, "__version__", version)
    return source

"""How this copy was started, and how to start other programs from it.

A download's launcher sets variables that lead to its own libraries. Our worker processes need
them. Any other program, such as a file manager, would load our libraries in place of its own.
"""

import os
import sys
from pathlib import Path

WORKER_FLAG = "--worker-process"  # Makes a download run as a worker.
FOLDER_PROGRAM = "folder-program"  # The folder build's program, inside the Linux single file.
_LIBRARY_PATH, _USERS_LIBRARY_PATH = "LD_LIBRARY_PATH", "LD_LIBRARY_PATH_ORIG"
_hidden: dict[str, str] = {}


def is_download() -> bool:
    return bool(getattr(sys, "frozen", False))


def bundled_files() -> Path:
    """Return the folder that holds a download's libraries. The single file unpacks them there."""
    return Path(vars(sys)["_MEIPASS"])


def is_linux_single_file() -> bool:
    return is_download() and (bundled_files() / FOLDER_PROGRAM).exists()


def hide_variables() -> None:
    """Keep the launcher's variables from the programs that we or Qt start from now on."""
    if is_download() and sys.platform == "linux" and not _hidden:
        names = [name for name in os.environ if name.startswith(("_PYI_", _LIBRARY_PATH))]
        _hidden.update({name: os.environ.pop(name) for name in names})
        if users := _hidden.get(_USERS_LIBRARY_PATH):
            os.environ[_LIBRARY_PATH] = users


def own_environment() -> dict[str, str]:
    """Return the variables for another process of this same copy."""
    return {**os.environ, **_hidden}

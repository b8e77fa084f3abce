"""A Linux download, installed for one user in ~/.local/lib/qtmines.

Each installation makes a folder of its own, named VERSION-RANDOM, and the link `current` is moved
to it only when it is whole and has run. The menu starts the game through that link. So a failed
installation changes nothing, and a game that is running keeps the files that it started with.
An older folder is removed once nothing runs from it.
"""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from qtmines import __version__
from qtmines.base import launcher
from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.desktop import menu_entry
from qtmines.storage.files import cause
from qtmines.storage.lock import Lock
from qtmines.storage.paths import make_folder, xdg_folder

_COPY_NAME = re.compile(r"(\d+(?:\.\d+)*)-[0-9a-f]{8}")
_TRIAL_S = 60
Version = tuple[int, ...]


def install() -> Path:
    """Install this download, and return the command that starts the installed copy."""
    _require_linux()
    if not launcher.is_download():
        raise UserError(_("Only a download can install itself. Try: qtmines menu-entry add"))
    if Path(sys.executable).is_relative_to("/usr/lib"):
        raise UserError(_("This copy is already installed for every user."))
    menu_entry.entry_value(_program())  # Refuse before anything is copied.
    with _changing():
        if installed_version() > _numbers(__version__):
            raise UserError(_("A newer qtmines is installed. To go back, uninstall it first."))
        try:
            copy = _folder() / f"{__version__}-{os.urandom(4).hex()}"
            _copy_into(copy)
            _require_running(copy / "qtmines")
            link = copy / "current"
            link.symlink_to(copy.name)
            link.replace(_current())
        finally:
            _remove_unused()
        menu_entry.add(_program())
        with suppress(OSError):  # The name may be taken, by us or by a copy from pip.
            make_folder(_command().parent)
            _command().symlink_to(_program())
    return _command() if _owns_command() else _program()


def uninstall() -> bool:
    """Remove the installed copy, and tell whether there was one. Games and settings stay."""
    _require_linux()
    if not (_copies() or _current().is_symlink()):
        return False
    with _changing():
        require_no_other_window()
        if menu_entry.starts(_program()):
            menu_entry.remove()
        if _owns_command():
            _command().unlink()
        _current().unlink(missing_ok=True)
        for copy in _copies():
            shutil.rmtree(copy)
        _lock().path.unlink()
    with suppress(OSError):  # What the user put there stays.
        _folder().rmdir()
    return True


def require_no_other_window() -> None:
    if any(_is_running(copy, but=os.getpid()) for copy in _copies()):
        raise UserError(_("qtmines is still running. Close it, then try again."))


def installed_version() -> Version:
    """Return the installed copy's version, or () if there is none."""
    with suppress(OSError):
        if _program().exists() and (name := _COPY_NAME.fullmatch(_current().readlink().name)):
            return _numbers(name[1])
    return ()


def this_program() -> Path:
    """Return the path of this copy that will still be right after an upgrade."""
    return _program() if is_this_copy() else Path(sys.executable)


def is_this_copy() -> bool:
    return Path(sys.executable).parent.parent == _folder().resolve()


def is_worth_offering(offered_by: str) -> bool:
    """It is offered once, and over an older installed copy once for each newer version.

    `offered_by` is the version that made the last offer, or "".
    """
    if installed := installed_version():
        return installed < _numbers(__version__) and offered_by != __version__
    return not offered_by


def replaces_another() -> bool:
    """Tell whether the menu now starts some other copy than this download."""
    return menu_entry.exists() and not menu_entry.starts(Path(sys.executable))


def _require_linux() -> None:
    if sys.platform in ("win32", "darwin"):
        raise UserError(_("This command is for Linux."))


def _numbers(version: str) -> Version:
    return tuple(map(int, version.split(".")))


def _local() -> Path:
    """Return ~/.local. The XDG specification has no variable for programs."""
    return xdg_folder("", ".local")


def _folder() -> Path:
    return _local() / "lib/qtmines"


def _current() -> Path:
    return _folder() / "current"


def _program() -> Path:
    return _current() / "qtmines"


def _command() -> Path:
    return _local() / "bin/qtmines"


def _owns_command() -> bool:
    return _command().is_symlink() and _command().readlink() == _program()


def _copies() -> list[Path]:
    return [path for path in _folder().glob("*") if _COPY_NAME.fullmatch(path.name)]


def _lock() -> Lock:
    return Lock(_folder() / "lock")


@contextmanager
def _changing() -> Iterator[None]:
    lock = _lock()
    try:
        make_folder(_folder())
        if not lock.acquire():
            raise UserError(_("Another installation is under way. Try again in a moment."))
        yield
    except OSError as error:
        message = _("{path} could not be written: {cause}.")
        raise UserError(message.format(path=_folder(), cause=cause(error))) from error
    finally:
        lock.release()


def _copy_into(copy: Path) -> None:
    """Lay out the folder build: a program, and beside it the files that it needs."""
    source, files = launcher.bundled_files(), copy / "_internal"
    files.mkdir(parents=True)
    for path in sorted(source.rglob("*")):  # copytree would go on after the disk is full.
        target = files / path.relative_to(source)
        if path.is_dir() and not path.is_symlink():
            target.mkdir()
        else:
            shutil.copy(path, target, follow_symlinks=False)
    if launcher.is_linux_single_file():
        (files / launcher.FOLDER_PROGRAM).rename(copy / "qtmines")
    else:
        shutil.copy(sys.executable, copy / "qtmines")
    (copy / "qtmines").chmod(0o755)
    for path in filter(Path.is_file, copy.rglob("*")):  # Or a power cut could leave it empty.
        with path.open("rb") as file:
            os.fsync(file.fileno())


def _require_running(program: Path) -> None:
    """It may not, such as in a home where programs are forbidden."""
    launcher.hide_variables()
    with suppress(OSError, subprocess.SubprocessError):
        subprocess.run([program, "--version"], capture_output=True, check=True, timeout=_TRIAL_S)
        return
    raise UserError(_("Programs in {path} do not start.").format(path=_folder()))


def _remove_unused() -> None:
    for copy in _copies():
        if copy.resolve() != _current().resolve() and not _is_running(copy):
            shutil.rmtree(copy, ignore_errors=True)


def _is_running(copy: Path, but: int | None = None) -> bool:
    """Compare the files themselves: in a container, a process knows its own by another path."""
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # It has ended, or is another user's.
            if process.name != str(but) and (process / "exe").samefile(copy / "qtmines"):
                words = (process / "cmdline").read_bytes().split(b"\0")
                if launcher.WORKER_FLAG.encode() not in words:  # A worker ends with its window.
                    return True
    return False

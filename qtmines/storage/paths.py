"""Where things are stored."""

import os
import sys
import threading
from contextlib import suppress
from pathlib import Path


def data_folder() -> Path:
    """Return the folder of games, history, themes and logs. It may not exist yet."""
    return _folder("XDG_DATA_HOME", ".local/share")


def history_file() -> Path:
    return data_folder() / "history.sqlite"


def settings_folder() -> Path:
    return _folder("XDG_CONFIG_HOME", ".config")


def make_folder(folder: Path) -> None:
    """Make a folder, and any above it, for this user alone, as the XDG specification asks."""
    if not folder.is_dir():
        if not os.path.lexists(folder.parent):
            make_folder(folder.parent)
        # On Windows 0o700 means "the owner", who is Administrators if we were started as one.
        folder.mkdir(0o777 if sys.platform == "win32" else 0o700, exist_ok=True)
        sync_folder(folder.parent)


def sync_folder(folder: Path) -> None:
    """Make a folder's names outlast a power cut. The window's thread does not wait for that."""
    if threading.current_thread() is threading.main_thread():
        threading.Thread(target=sync_folder, args=[folder], name="sync").start()
        return
    with suppress(OSError):  # Windows and some network drives cannot.
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def xdg_folder(variable: str, default: str) -> Path:
    """Return a freedesktop base folder. Its specification says to ignore a relative path."""
    chosen = Path(os.environ.get(variable, ""))
    return chosen if chosen.is_absolute() else _home() / default


def _home() -> Path:
    try:
        return Path.home()
    except RuntimeError:  # An account without one: play on, and report what cannot be stored.
        return Path(os.sep)


def _folder(xdg_variable: str, xdg_default: str) -> Path:
    if home := os.environ.get("QTMINES_HOME"):
        return Path(os.path.expanduser(home)).absolute()  # noqa: PTH111 (Path's can raise)
    if sys.platform == "win32":
        base = Path(os.environ.get("LOCALAPPDATA") or _home() / "AppData" / "Local")
    elif sys.platform == "darwin":
        base = _home() / "Library" / "Application Support"
    else:
        base = xdg_folder(xdg_variable, xdg_default)
    return base / "qtmines"

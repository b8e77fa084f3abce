"""Where things are stored."""

import os
import sys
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
        folder.mkdir(0o700, exist_ok=True)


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

"""Where things are stored."""

import os
import sys
from pathlib import Path


def data_folder() -> Path:
    """Return the folder of games, history, themes and logs. It may not exist yet."""
    return _folder("XDG_DATA_HOME", ".local/share")


def settings_folder() -> Path:
    return _folder("XDG_CONFIG_HOME", ".config")


def xdg_folder(variable: str, default: str) -> Path:
    """Return a freedesktop base folder. Its specification says to ignore a relative path."""
    chosen = Path(os.environ.get(variable, ""))
    return chosen if chosen.is_absolute() else Path.home() / default


def _folder(xdg_variable: str, xdg_default: str) -> Path:
    if home := os.environ.get("QTMINES_HOME"):
        return Path(home).expanduser().absolute()
    if sys.platform == "win32":
        base = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local")
    elif sys.platform == "darwin":
        base = Path.home() / "Library" / "Application Support"
    else:
        base = xdg_folder(xdg_variable, xdg_default)
    return base / "qtmines"

"""`qtmines menu-entry`: this copy's place in one user's menu, with its icon and file types."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from qtmines.core.assets import resource
from qtmines.core.errors import UserError
from qtmines.core.i18n import _
from qtmines.storage.files import cause, write_atomically
from qtmines.storage.paths import xdg_folder

ENTRY = "applications/qtmines.desktop"
# Each place in a freedesktop data folder, with the resource that goes there.
FILES = {
    "icons/hicolor/256x256/apps/qtmines.png": "icons/qtmines.png",
    "icons/hicolor/scalable/apps/qtmines.svg": "icons/qtmines.svg",
    "mime/packages/qtmines.xml": "desktop/mime.xml",
    ENTRY: "desktop/qtmines.desktop",
}
_INDEXERS = {"update-mime-database": "mime", "update-desktop-database": "applications"}
# An entry is UTF-8, its program may hold no "=", and GLib finds none that holds a "%".
_UNLAUNCHABLE = re.compile("[%=\x00-\x1f\udc80-\udcff]")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=["add", "remove"])


def run(args: argparse.Namespace) -> int:
    if sys.platform in ("win32", "darwin"):
        raise UserError(_("Menu entries are for Linux desktops."))
    folder = xdg_folder("XDG_DATA_HOME", ".local/share")
    if args.action == "add":
        _add(folder)
        print(_("qtmines is in your menu. If you move the program, add it again."))
    elif _remove(folder):
        print(_("qtmines was removed from your menu."))
    else:
        print(_("There is no menu entry to remove."))
    return 0


def _add(folder: Path) -> None:
    contents = {place: resource(name).read_bytes() for place, name in FILES.items()}
    contents[ENTRY] = _starting_this_copy(contents[ENTRY].decode()).encode()
    for place, content in contents.items():
        write_atomically(folder / place, content)
    _refresh(folder)


def _remove(folder: Path) -> bool:
    paths = [folder / place for place in FILES if os.path.lexists(folder / place)]
    for path in paths:
        try:
            path.unlink()
        except OSError as error:
            message = _("{path} could not be written: {cause}.")
            raise UserError(message.format(path=path.parent, cause=cause(error))) from error
    if paths:
        _refresh(folder)
    return bool(paths)


def _starting_this_copy(entry: str) -> str:
    program = _value(sys.executable)
    command = '"' + re.sub(r'\\\\|["`$]', r"\\\\\g<0>", program) + '"'
    if not getattr(sys, "frozen", False):
        command += " -m qtmines"
        entry += f"Path={_value(str(Path(__file__).parents[2]))}\n"  # Where -m finds a checkout.
    entry = entry.replace("\nExec=qtmines", f"\nExec={command}")
    return entry.replace("\nTryExec=qtmines", f"\nTryExec={program}")


def _value(path: str) -> str:
    if _UNLAUNCHABLE.search(path):
        message = _("A menu cannot start {path}. Move qtmines to a folder with a plainer name.")
        raise UserError(message.format(path=path))
    return path.replace("\\", "\\\\")


def _refresh(folder: Path) -> None:
    """Tell the desktop, which reads indexes and not the files."""
    for indexer, indexed in _INDEXERS.items():
        if shutil.which(indexer):
            subprocess.run([indexer, folder / indexed], capture_output=True)
    if (icons := folder / "icons" / "hicolor").is_dir():
        icons.touch()  # An icon cache that is older than its folder is ignored.

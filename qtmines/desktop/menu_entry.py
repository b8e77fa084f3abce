"""qtmines in one user's menu on a Linux desktop, with its icon and file types."""

import os
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from qtmines.base import launcher
from qtmines.base.assets import resource
from qtmines.base.errors import UserError
from qtmines.base.i18n import _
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


def add(program: Path) -> None:
    """Make the menu start `program`: a download, or else the Python that has qtmines."""
    contents = {place: resource(name).read_bytes() for place, name in FILES.items()}
    contents[ENTRY] = _starting(program, contents[ENTRY].decode()).encode()
    for place, content in contents.items():
        write_atomically(_folder() / place, content)
    _refresh()


def remove() -> bool:
    """Remove the entry, and tell whether there was one."""
    paths = [_folder() / place for place in FILES if os.path.lexists(_folder() / place)]
    for path in paths:
        try:
            path.unlink()
        except OSError as error:
            message = _("{path} could not be written: {cause}.")
            raise UserError(message.format(path=path.parent, cause=cause(error))) from error
    if paths:
        _refresh()
    return bool(paths)


def exists() -> bool:
    return os.path.lexists(_folder() / ENTRY)


def starts(program: Path) -> bool:
    with suppress(OSError, UserError):
        lines = (_folder() / ENTRY).read_text("utf-8", "replace").splitlines()
        return f"TryExec={entry_value(program)}" in lines
    return False


def entry_value(path: Path) -> str:
    """Return a path as an entry spells it, or refuse one that no menu can start."""
    if _UNLAUNCHABLE.search(str(path)):
        message = _("A menu cannot start {path}. Move qtmines to a folder with a plainer name.")
        raise UserError(message.format(path=path))
    return str(path).replace("\\", "\\\\")


def _folder() -> Path:
    return xdg_folder("XDG_DATA_HOME", ".local/share")


def _starting(path: Path, entry: str) -> str:
    program = entry_value(path)
    command = '"' + re.sub(r'\\\\|["`$]', r"\\\\\g<0>", program) + '"'
    if not launcher.is_download():
        command += " -m qtmines"
        entry += f"Path={entry_value(Path(__file__).parents[2])}\n"  # Where -m finds a checkout.
    entry = entry.replace("\nExec=qtmines", f"\nExec={command}")
    return entry.replace("\nTryExec=qtmines", f"\nTryExec={program}")


def _refresh() -> None:
    """Tell the desktop, which reads indexes and not the files."""
    launcher.hide_variables()
    for indexer, indexed in _INDEXERS.items():
        if shutil.which(indexer):
            subprocess.run([indexer, _folder() / indexed], capture_output=True)
    if (icons := _folder() / "icons" / "hicolor").is_dir():
        icons.touch()  # An icon cache that is older than its folder is ignored.

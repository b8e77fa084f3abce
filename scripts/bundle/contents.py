"""What goes into the bundle. Left alone, PyInstaller takes nearly twice as much."""

import pkgutil
import re
import sys
from pathlib import Path, PurePath

import PIL

from bundle import elf, icu, notices, shiboken
from qtmines.base.i18n import LANGUAGES

Entry = tuple[str, str, str]  # PyInstaller's: the place in the bundle, the source and the kind.
CODE = ("BINARY", "EXTENSION")

QT_LIBRARIES = {"Core", "Gui", "Widgets", "Svg", "DBus", "XcbQpa", "WaylandClient"}
QT_PLUGINS = {
    "linux": {
        "qoffscreen",
        "qxcb",
        "qwayland",
        "xdg-shell",
        "adwaita",  # Title bars, where a Wayland desktop draws none.
        "bradient",
        "composeplatforminputcontextplugin",
    },
    "win32": {"qoffscreen", "qwindows"},
    "darwin": {"qoffscreen", "qcocoa"},
}[sys.platform]

# Left to the player's system, each with its Debian package. Every desktop has them, and they
# have to match its drivers, fonts and services.
HOST_LIBRARIES = {
    "ld-linux-aarch64.so.1": "libc6",
    "ld-linux-x86-64.so.2": "libc6",
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libX11.so.6": "libx11-6",
    "libc.so.6": "libc6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libdl.so.2": "libc6",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libgcc_s.so.1": "libgcc-s1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libm.so.6": "libc6",
    "libmvec.so.1": "libc6",
    "libpthread.so.0": "libc6",
    "librt.so.1": "libc6",
    "libstdc++.so.6": "libstdc++6",
    "libutil.so.1": "libc6",
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libxcb.so.1": "libxcb1",
    "libz.so.1": "zlib1g",
    "libzstd.so.1": "libzstd1",
}

# Our libraries import these only to offer things that we do not use, or can do without.
UNUSED_MODULES = [
    *("PySide6.QtDBus", "PySide6.QtNetwork", "_distutils_hack", "setuptools"),
    "fsrs.optimizer",
    *("cffi", "defusedxml", "numpy", "pycparser"),
    # miniaudio imports urllib.request, for internet radio, so that has to stay.
    *("_hashlib", "_ssl", "ssl", "ftplib", "http.cookiejar", "http.server", "xmlrpc"),
    *("importlib.metadata", "tracemalloc", "_bz2", "bz2", "_lzma", "lzma", "_zstd", "tarfile"),
    *("_decimal", "_uuid", "asyncio", "doctest", "pdb", "pydoc", "readline", "tkinter", "unittest"),
    *(() if sys.platform == "win32" else ("_ctypes", "ctypes")),
    "__main__",  # Or PyInstaller finds itself under this name, and never trusts its cache.
]
# The kinds that screenshots/decode.py reads. A picture's orientation is stored as in TIFF.
PICTURE_FORMATS = ("Bmp", "Gif", "Jpeg", "Mpo", "Png", "Tiff", "WebP")
UNUSED_PILLOW = r"_avif|_imaging\w+|Image(Cms|Font|Grab|Math|Morph|Qt|Show|Tk)|features"
# Windows 10 has its own C library, and ignores one that a program brings.
UNUSED_FILES = r"opengl32sw\.dll|ucrtbase\.dll|api-ms-win-.*"


def unused_modules() -> list[str]:
    plugins = rf"(?!{'|'.join(PICTURE_FORMATS)})\w+ImagePlugin"
    names = (module.name for module in pkgutil.iter_modules(PIL.__path__))
    pillow = [f"PIL.{name}" for name in names if re.fullmatch(f"{UNUSED_PILLOW}|{plugins}", name)]
    return UNUSED_MODULES + pillow


def our_modules(root: Path) -> list[str]:
    """Return them all, because some are imported by name."""
    paths = (path.relative_to(root) for path in sorted(root.glob("qtmines/**/[!_]*.py")))
    return [".".join(path.with_suffix("").parts) for path in paths]


def resources(root: Path) -> list[tuple[str, str]]:
    """Return each resource with its folder in the bundle, without what only makes others."""
    paths = (path for path in sorted(root.glob("resources/**/*")) if path.is_file())
    return [
        (str(path), str("qtmines" / path.parent.relative_to(root)))
        for path in paths
        if path.suffix not in (".py", ".pyc", ".po", ".pot")
    ]


def scripts(entries: list[Entry]) -> list[Entry]:
    """Drop the run-time hooks. Qt's would import QtCore in every worker and command."""
    return [entry for entry in entries if not entry[0].startswith("pyi_rth_")]


def files(entries: list[Entry], work: Path) -> list[Entry]:
    """Return the libraries, links and data that the game can reach."""
    kept = [entry for entry in entries if _is_wanted(PurePath(entry[0]))]
    if absent := QT_PLUGINS - {_plugin(PurePath(entry[0])) for entry in kept}:
        sys.exit(f"PyInstaller did not collect these Qt plugins: {', '.join(absent)}")
    if sys.platform == "linux":
        kept = [_trimmed(entry, work) for entry in _linked(kept)]
    libraries = (place for place, _source, kind in kept if kind in CODE)
    if unknown := notices.uncovered(libraries):
        sys.exit(f"resources/notices/NOTICES.txt does not cover: {', '.join(unknown)}")
    support = shiboken.compiled(work / "shiboken")
    kept += [(str(PurePath(place)), str(source), "DATA") for place, source in support.items()]
    places = {PurePath(place) for place, _source, _kind in kept}
    return [
        (place, source, kind)
        for place, source, kind in kept
        if kind != "SYMLINK" or PurePath(place).parent != PurePath() or PurePath(source) in places
    ]


def _plugin(place: PurePath) -> str | None:
    return place.stem.removeprefix("lib") if "plugins" in place.parts else None


def _is_wanted(place: PurePath) -> bool:
    if plugin := _plugin(place):
        return plugin in QT_PLUGINS
    if place.suffix == ".qm":
        return place.stem.removeprefix("qtbase_") in LANGUAGES.keys() - {"en"}
    if library := re.search(r"Qt6?(\w+)\.(so|dll|framework)", place.as_posix()):
        return library[1] in QT_LIBRARIES
    return not re.fullmatch(UNUSED_FILES, place.name, re.IGNORECASE)


def _trimmed(entry: Entry, work: Path) -> Entry:
    place, source, kind = entry
    if kind == "BINARY" and PurePath(place).name.startswith("libicudata.so"):
        return place, str(icu.trimmed(Path(source), work / "icu")), kind
    return entry


def _linked(entries: list[Entry]) -> list[Entry]:
    """Keep only the libraries that Python, its extensions and Qt's plugins link to."""
    libraries = {
        PurePath(place).name: (place, _pythons_own(source), kind)
        for place, source, kind in entries
        if kind == "BINARY" and not (_plugin(PurePath(place)) or place.startswith("libpython"))
    }
    places = {place for place, _source, _kind in libraries.values()}
    kept = [entry for entry in entries if entry[0] not in places]
    pending = [entry for entry in kept if entry[2] in CODE]
    while pending:
        place, source, _kind = pending.pop()
        for name in sorted(elf.needed(Path(source)) - HOST_LIBRARIES.keys()):
            if name not in libraries:
                sys.exit(f"{place} needs {name}, which this machine lacks.")
            if libraries[name] not in kept:
                kept.append(libraries[name])
                pending.append(libraries[name])
    return kept


def _pythons_own(source: str) -> str:
    """Where conda brings a library, PyInstaller may have met the system's older one first."""
    own = Path(sys.base_prefix, "lib", Path(source).name)
    is_conda = Path(sys.base_prefix, "conda-meta").exists()
    return str(own) if is_conda and own.exists() and "site-packages" not in source else source

"""How Windows and macOS know the program: its icon, its version and its file types."""

import re
import struct
from pathlib import Path
from xml.etree import ElementTree

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

from bundle.file_types import file_types
from qtmines import __version__
from qtmines.base.assets import resource

# What Qt's frameworks declare in the pinned wheels. See docs/install.md for PySide's.
OLDEST_MACOS = "14.4"
ICO_SIDES = (16, 24, 32, 48, 64, 256)
ICNS_SIDES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}

_VERSION_DATA = """\
VSVersionInfo(
    ffi=FixedFileInfo(filevers={numbers}, prodvers={numbers}),
    kids=[
        StringFileInfo([StringTable("040904B0", [{strings}])]),
        VarFileInfo([VarStruct("Translation", [0x0409, 0x04B0])]),
    ],
)
"""


def windows_icon(folder: Path) -> str:
    pictures = {side: _png(side) for side in ICO_SIDES}
    index, offset = struct.pack("<3H", 0, 1, len(pictures)), 6 + 16 * len(pictures)
    for side, png in pictures.items():
        index += struct.pack("<4B2H2I", side % 256, side % 256, 0, 0, 1, 32, len(png), offset)
        offset += len(png)
    return _write(folder / "qtmines.ico", index + b"".join(pictures.values()))


def windows_version(folder: Path, program: str) -> str:
    """Write the file that PyInstaller makes the Details tab of Properties from."""
    fields = {
        "FileDescription": "qtmines",  # The task manager and Open With show this as the name.
        "FileVersion": __version__,
        "InternalName": program,
        "OriginalFilename": f"{program}.exe",
        "ProductName": "qtmines",
        "ProductVersion": __version__,
    }
    strings = ", ".join(f"StringStruct{field!r}" for field in fields.items())
    numbers = tuple(int(number) for number in re.findall(r"\d+", __version__)[:3])
    text = _VERSION_DATA.format(numbers=(*numbers, 0), strings=strings)
    return _write(folder / f"{program}-version.txt", text.encode())


def macos_icon(folder: Path) -> str:
    def chunk(kind: bytes, content: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(content)) + content

    pictures = b"".join(chunk(kind, _png(side)) for kind, side in ICNS_SIDES.items())
    return _write(folder / "qtmines.icns", chunk(b"icns", pictures))


def macos_properties() -> dict[str, object]:
    """Return Info.plist's entries. The identifier and the file types are those of Linux."""
    documents = [
        {
            "CFBundleTypeName": kind.titles["en"],
            "CFBundleTypeExtensions": kind.suffixes,
            "CFBundleTypeRole": "Viewer",
        }
        for kind in file_types()
    ]
    return {
        "CFBundleDocumentTypes": documents,
        "CFBundleIdentifier": ElementTree.parse(resource("desktop", "metainfo.xml")).findtext("id"),
        "CFBundleShortVersionString": __version__,
        "CFBundleVersion": __version__,
        "LSApplicationCategoryType": "public.app-category.puzzle-games",
        "LSMinimumSystemVersion": OLDEST_MACOS,
        "NSPrincipalClass": "NSApplication",
    }


def _png(side: int) -> bytes:
    image, file = QImage(side, side, QImage.Format.Format_ARGB32), QBuffer()
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(resource("icons", "qtmines.svg"))).render(painter)
    QImageWriter(file, b"png").write(image)
    return bytes(file.data().data())


def _write(path: Path, content: bytes) -> str:
    path.write_bytes(content)
    return str(path)

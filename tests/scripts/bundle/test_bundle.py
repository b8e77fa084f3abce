import os
import plistlib
import shutil
import subprocess
import sys
from pathlib import Path

import PySide6
import pytest
from PIL import Image
from PySide6.QtGui import QImageReader

from bundle import contents, icu, identity, installer_picture, notices
from qtmines import __version__
from qtmines.base.assets import resource
from tests.shared import ROOT

QT = Path(PySide6.__file__).parent / "Qt"
needs_binutils = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("ld"), reason="needs Linux and binutils"
)

SORTING = """
from PySide6.QtCore import QCollator, QLocale
for language in ("de_DE", "sv_SE", "zh_CN"):
    collator = QCollator(QLocale(language))
    collator.setNumericMode(True)
    pairs = [("game 9", "game 10"), ("\\xe4", "z"), ("\\u963f", "\\u4e2d")]
    print(*(collator.compare(*pair) for pair in pairs))
print(*{line.split()[-1] for line in open("/proc/self/maps") if "libicudata" in line})
"""


def test_the_notices_name_every_text_and_no_other():
    texts = {path.name for path in resource("notices").iterdir()} - {"NOTICES.txt"}
    assert set(notices.listed("Texts")) == texts


def test_the_notices_cover_the_libraries_of_windows_and_macos():
    places = [
        *("PySide6/Qt6Core.dll", "PySide6/QtGui.pyd", "PySide6/plugins/platforms/qwindows.dll"),
        *("shiboken6/Shiboken.pyd", "PySide6/MSVCP140_1.dll", "python311.dll", "_sqlite3.pyd"),
        *("PySide6/Qt/lib/QtDBus.framework/Versions/A/QtDBus", "libffi-8.dll", "sqlite3.dll"),
        *("Python.framework/Versions/3.11/Python", "python3.11/lib-dynload/math.so"),
    ]
    strangers = ["libssl-3.dll", "numpy/_core.so", "libgtk-3.so.0"]
    assert notices.uncovered(places + strangers) == strangers


@needs_binutils
def test_the_build_stops_at_a_library_with_no_notice(tmp_path):
    plain = shutil.which("true")  # It links only to what is left to the system.
    plugins = [
        (f"PySide6/Qt/plugins/x/lib{name}.so", plain, "BINARY") for name in contents.QT_PLUGINS
    ]
    unlinked = ("libgtk-3.so.0", plain, "BINARY")
    kept = contents.files([*plugins, unlinked], tmp_path)
    assert [entry for entry in kept if entry[2] == "BINARY"] == plugins
    with pytest.raises(SystemExit, match=r"does not cover: numpy/core\.so$"):
        contents.files([*plugins, ("numpy/core.so", plain, "EXTENSION")], tmp_path)
    with pytest.raises(SystemExit, match="did not collect these Qt plugins"):
        contents.files(plugins[1:], tmp_path)


def test_every_module_is_bundled():
    paths = {path for path in ROOT.glob("qtmines/**/*.py") if not path.name.startswith("__")}
    modules = contents.our_modules(ROOT)
    assert {ROOT / f"{name.replace('.', '/')}.py" for name in modules} == paths


@needs_binutils
def test_qt_sorts_in_each_languages_way_with_the_trimmed_icu(tmp_path):
    (whole,) = (QT / "lib").glob("libicudata.so.*")
    small = icu.trimmed(whole, tmp_path)
    assert small.stat().st_size < whole.stat().st_size / 4
    variables = {**os.environ, "LD_PRELOAD": str(small)}
    printed = subprocess.check_output([sys.executable, "-c", SORTING], env=variables, text=True)
    assert printed.splitlines() == ["-1 -1 1", "-1 1 1", "-1 -1 -1", str(small)]


@pytest.mark.parametrize(
    ("make", "sides"),
    [
        (identity.windows_icon, [16, 24, 32, 48, 64, 256]),
        (identity.macos_icon, [32, 64, 128, 256, 512, 1024]),
    ],
)
def test_qt_reads_our_picture_from_each_size_of_the_icons(qapp, tmp_path, make, sides):
    reader = QImageReader(make(tmp_path))
    assert reader.imageCount() == len(sides)
    for index, side in enumerate(sides):
        reader.jumpToImage(index)
        image = reader.read()
        assert (image.width(), image.height()) == (side, side)
        assert image.pixelColor(0, 0).alpha() == 0
        assert image.pixelColor(side * 4 // 5, side // 2).name() == "#3569e0"


def test_macos_is_told_the_version_and_the_file_types():
    properties = plistlib.loads(plistlib.dumps(identity.macos_properties()))
    assert properties["CFBundleShortVersionString"] == __version__
    kinds = [kind["CFBundleTypeExtensions"] for kind in properties["CFBundleDocumentTypes"]]
    assert kinds == [["qtmines"], ["avf", "evf", "mvf", "rmv"], ["mbf", "mine"]]


def test_the_installers_picture_is_a_bitmap_of_the_shape_that_nsis_shows(qapp, tmp_path):
    with Image.open(installer_picture.write(tmp_path)) as picture:
        assert (picture.format, picture.mode, picture.size) == ("BMP", "RGB", (2 * 164, 2 * 314))
        colours = {colour for _count, colour in picture.getcolors(100_000)}
    assert {(0x35, 0x69, 0xE0), (0xC9, 0x18, 0x2B)} <= colours  # The icon, and the board's flag.

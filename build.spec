"""The bundle for Linux, Windows and macOS. Make it with: python3 scripts/dev.py build"""

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF

ROOT = Path(CONF["specpath"])
sys.path[:0] = [str(ROOT), str(ROOT / "scripts")]

import bundle_contents as contents  # noqa: E402

analysis = Analysis(
    [str(ROOT / "scripts" / "bundle_entry.py")],
    pathex=[str(ROOT)],
    datas=contents.resources(ROOT),
    hiddenimports=contents.our_modules(ROOT),
    excludes=contents.UNUSED_MODULES,
    optimize=2,
)
modules = PYZ(analysis.pure)
scripts = contents.scripts(analysis.scripts)
files = contents.files(analysis.binaries + analysis.datas)
plain = {"upx": False, "strip": sys.platform == "linux"}

EXE(modules, scripts, files, name="qtmines", **plain)
CONF["distpath"] = str(Path(CONF["distpath"], "folder"))
CONF["workpath"] = str(Path(CONF["workpath"], "folder"))
Path(CONF["workpath"]).mkdir(exist_ok=True)
COLLECT(EXE(modules, scripts, name="qtmines", exclude_binaries=True, **plain), files, name="qtmines", **plain)

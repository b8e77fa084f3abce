"""Shiboken's Python modules, compiled once.

It holds them as zipped source and compiles them at every start, unless it finds them in a folder
named files.dir, which is its own way to have them replaced.
"""

import py_compile
import sys
from importlib import import_module
from pathlib import Path

# It writes type stubs. Shiboken imports it at every start, slowly, and never calls it.
EMPTIED = "pyi_generator.py"


def compiled(folder: Path) -> dict[str, Path]:
    """Compile them into `folder`, and return each file by its place in the bundle."""
    import_module("shiboken6")
    archive = vars(sys.modules["shibokensupport"].__loader__)["zfile"]
    files = {}
    for name in archive.namelist():
        if name.startswith("shibokensupport/") and name.endswith(".py"):
            source = archive.extract(name, folder)
            if name.endswith(EMPTIED):
                Path(source).write_bytes(b"")
            py_compile.compile(source, f"{source}c", dfile=name, doraise=True)
            files[f"shiboken6/files.dir/{name}c"] = Path(f"{source}c")
    return files

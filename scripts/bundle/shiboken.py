"""Shiboken's Python modules, compiled once.

It holds them as zipped source and compiles them at every start, unless it finds them in a folder
named files.dir, which is its own way to have them replaced.
"""

import marshal
import py_compile
import sys
from importlib import import_module
from pathlib import Path

# It imports these at every start, and uses them only to describe a function or a wrong call.
SELDOM_USED = {"enum_sig", "errorhandler", "layout", "parser", "pyi_generator", "tool"}
ON_FIRST_USE = """\
def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    import marshal
    del globals()["__getattr__"]
    exec(marshal.loads({code!r}), globals())
    return globals()[name]
"""


def compiled(folder: Path) -> dict[str, Path]:
    """Compile them into `folder`, and return each file by its place in the bundle."""
    import_module("shiboken6")
    archive = vars(sys.modules["shibokensupport"].__loader__)["zfile"]
    files = {}
    for name in archive.namelist():
        if name.startswith("shibokensupport/") and name.endswith(".py"):
            source = Path(archive.extract(name, folder))
            if source.stem in SELDOM_USED:
                code = marshal.dumps(compile(source.read_bytes(), name, "exec"))
                source.write_text(ON_FIRST_USE.format(code=code), "ascii")
            py_compile.compile(str(source), f"{source}c", dfile=name, doraise=True)
            files[f"shiboken6/files.dir/{name}c"] = Path(f"{source}c")
    return files

"""Shiboken's Python modules, compiled once, and the seldom used ones loaded late.

Shiboken holds them as zipped source and compiles them at every start, unless it finds them in a
folder named files.dir. It writes that folder itself when SBK_EMBED is 0.

This is our one change to another project's insides. It saves a quarter of the instructions of a
launch, and tests/scripts/bundle/test_shiboken.py fails if Shiboken stops working this way.
"""

import marshal
import os
import py_compile
import shutil
import subprocess
import sys
from pathlib import Path

import shiboken6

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
    """Compile them in a copy of Shiboken in `folder`. Return each by its place in the bundle."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(Path(shiboken6.__file__).parent, folder / "shiboken6")
    variables = {**os.environ, "SBK_EMBED": "0"}
    subprocess.run(
        [sys.executable, "-c", "import shiboken6"], cwd=folder, env=variables, check=True
    )
    support = folder / "shiboken6" / "files.dir"
    sources = sorted(support.glob("shibokensupport/**/*.py"))
    if absent := SELDOM_USED - {source.stem for source in sources}:
        sys.exit(f"Shiboken did not write these modules: {', '.join(sorted(absent))}")
    files = {}
    for source in sources:
        name, target = source.relative_to(support).as_posix(), source.with_suffix(".pyc")
        if source.stem in SELDOM_USED:
            code = marshal.dumps(compile(source.read_bytes(), name, "exec"))
            source.write_text(ON_FIRST_USE.format(code=code), "ascii")
        py_compile.compile(str(source), str(target), dfile=name, doraise=True)
        source.unlink()
        files[target.relative_to(folder).as_posix()] = target
    return files

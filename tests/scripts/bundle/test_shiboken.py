"""What the bundle assumes of Shiboken. If one fails after an upgrade, mend or drop the change."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bundle import shiboken

USING_QT = """
import json, sys
import shiboken6
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication, QLabel

def postponed():
    modules = [module for name, module in sys.modules.items() if name.startswith("shibokensup")]
    return sorted({m.__name__.split(".")[-1] for m in modules if "__getattr__" in vars(m)})

application = QApplication([])
QLabel("text").grab()
found = {"loader": sys.modules["shibokensupport.signature.loader"].__file__, "late": postponed()}
try:
    QPointF("x", "y")
except TypeError as error:
    print(json.dumps({**found, "error": str(error)}))
"""


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundle")
    files = shiboken.compiled(folder)
    variables = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    printed = subprocess.check_output([sys.executable, "-c", USING_QT], cwd=folder, env=variables)
    return files, json.loads(printed)


def test_shiboken_loads_the_compiled_modules(copy):
    files, found = copy
    loader = files["shiboken6/files.dir/shibokensupport/signature/loader.pyc"]
    assert Path(found["loader"]).samefile(loader)


def test_drawing_a_widget_needs_none_of_the_seldom_used_modules(copy):
    assert set(copy[1]["late"]) == shiboken.SELDOM_USED


def test_a_wrong_call_is_still_explained(copy):
    assert "Supported signatures" in copy[1]["error"]

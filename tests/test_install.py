"""Each way of installing with pip gives a whole qtmines that needs no checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from qtmines import __version__
from tests.shared import ROOT

PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--no-cache-dir"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


def run(*command, cwd):
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """A copy, because building leaves files in the source."""
    folder = tmp_path / "source"
    for name in ("qtmines", "resources"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore", ".gitattributes"):
        shutil.copy(ROOT / name, folder)
    return folder


def check_installing(target, source):
    """Install into a new environment that borrows Qt, move the source away, and play."""
    home = source.with_name("environment")
    venv.create(home, symlinks=sys.platform != "win32")
    places = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    Path(places["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    run(*PIP, "--python", home, "install", *OFFLINE, target, cwd=source)
    source.rename(source.with_name("gone"))
    program = Path(places["scripts"], "qtmines")
    assert run(program, "--version", cwd=home) == f"qtmines {__version__}\n"
    assert run(program, "--self-test", cwd=home) == "The self-test passed.\n"


def test_from_a_folder(source):
    check_installing(".", source)


def test_from_a_wheel_that_holds_every_module_and_resource(source, tmp_path):
    def files_in(name):
        paths = (path for path in (source / name).rglob("*") if path.is_file())
        return {path.relative_to(source).as_posix() for path in paths}

    wanted = files_in("qtmines") | {f"qtmines/{name}" for name in files_in("resources")}
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, ".", cwd=source)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == wanted
    check_installing(wheel, source)


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_from_a_git_url(source):
    settings = ["user.name=test", "user.email=test@example.invalid", "commit.gpgsign=false"]
    git = ["git", *(word for setting in settings for word in ("-c", setting))]
    for command in (["init"], ["add", "."], ["commit", "--message=test"]):
        run(*git, *command, cwd=source)
    check_installing(f"git+{source.as_uri()}", source)

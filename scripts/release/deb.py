"""The folder build as a Debian package, with its place on the desktop, all validated."""

import gzip
import os
import re
import shutil
import subprocess
import sys
import textwrap
from datetime import UTC, datetime
from email.utils import format_datetime
from pathlib import Path
from xml.etree import ElementTree

import dev_system
from bundle import elf
from bundle.contents import HOST_LIBRARIES
from dev_python import run
from qtmines import __version__
from qtmines.base.assets import resource
from qtmines.desktop import menu_entry

# dpkg insists on an address, and the project has none. This one is reserved, and reaches nobody.
NO_MAINTAINER = "No maintainer <none@qtmines.invalid>"
TOOLS = ["appstreamcli", "desktop-file-validate", "dpkg-deb", "lintian", "update-mime-database"]
DESKTOP_DATA = ["fonts-dejavu-core | fonts-noto-core | fonts-liberation", "xkb-data"]
# The project has chosen no licence and has no home page.
APPSTREAM_EXPECTED = {"metadata-license-missing", "url-homepage-missing"}
LINTIAN_OVERRIDES = """\
# The package brings its own Python and Qt, so that it runs wherever the other downloads do.
embedded-library
custom-library-search-path
package-installs-python-bytecode
# These are data, or extensions that call only Python.
library-not-linked-against-libc
shared-library-lacks-prerequisites
# PyInstaller ships its launcher ready-made.
hardening-no-pie
# In /usr/bin, it is on every user's path.
package-section-games-but-contains-no-game
# `qtmines --help` is the manual, and it is translated.
no-manual-page
"""


def make(folder: Path, tree: Path, target: Path) -> None:
    """Lay out the package of `folder` in `tree`, and write it into the folder `target`."""
    dev_system.require(programs=TOOLS)
    now, share = datetime.now(UTC), tree / "usr" / "share"
    metainfo = ElementTree.parse(resource("desktop", "metainfo.xml")).getroot()
    releases = ElementTree.SubElement(metainfo, "releases")
    ElementTree.SubElement(releases, "release", version=__version__, date=f"{now:%F}")
    metainfo_place = f"metainfo/{metainfo.findtext('id')}.metainfo.xml"
    shared = {place: resource(name).read_bytes() for place, name in menu_entry.FILES.items()} | {
        metainfo_place: ElementTree.tostring(metainfo, "UTF-8", xml_declaration=True),
        "doc/qtmines/changelog.gz": gzip.compress(_changelog(now).encode(), mtime=0),
        "doc/qtmines/copyright": _copyright().encode(),
        "lintian/overrides/qtmines": LINTIAN_OVERRIDES.encode(),
    }
    shutil.copytree(folder, tree / "usr/lib/qtmines", symlinks=True)
    for place, content in shared.items():
        _write(share / place, content)
    (tree / "usr/bin").mkdir()
    (tree / "usr/bin/qtmines").symlink_to("../lib/qtmines/qtmines")
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    _write(tree / "DEBIAN/control", _control(tree, metainfo, architecture).encode())
    for path in [tree, *tree.rglob("*")]:
        if not path.is_symlink():
            path.chmod(
                0o755 if path.is_dir() or path == tree / "usr/lib/qtmines/qtmines" else 0o644
            )

    package = target / f"qtmines_{__version__}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", tree, package)
    run("desktop-file-validate", share / menu_entry.ENTRY)
    validate_appstream(share / metainfo_place)
    validate_mime(share)
    run("lintian", "--allow-root", "--fail-on=error,warning", package)


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _maintainer() -> str:
    name, address = os.environ.get("DEBFULLNAME"), os.environ.get("DEBEMAIL")
    return f"{name} <{address}>" if name and address else NO_MAINTAINER


def _control(tree: Path, metainfo: ElementTree.Element, architecture: str) -> str:
    binaries = elf.binaries_in(tree)
    packages = {HOST_LIBRARIES.get(name) for path in binaries for name in elf.needed(path)}
    depends = [f"libc6 (>= {elf.oldest_glibc(binaries)})"]
    depends += sorted(name for name in packages if name and name != "libc6")
    paragraphs = (
        " ".join((part.text or "").split()) for part in metainfo.iterfind("description/p")
    )
    description = "\n.\n".join(textwrap.fill(paragraph, 76) for paragraph in paragraphs)
    fields = {
        "Package": "qtmines",
        "Version": __version__,
        "Architecture": architecture,
        "Maintainer": _maintainer(),
        "Installed-Size": sum(path.lstat().st_size // 1024 + 1 for path in tree.rglob("*")),
        "Depends": ", ".join(depends + DESKTOP_DATA),
        "Section": "games",
        "Priority": "optional",
        "Description": f"{metainfo.findtext('summary')}\n{textwrap.indent(description, ' ')}",
    }
    return "".join(f"{name}: {value}\n" for name, value in fields.items())


def _changelog(now: datetime) -> str:
    return (
        f"qtmines ({__version__}) stable; urgency=medium\n\n  * Release {__version__}.\n\n"
        f" -- {_maintainer()}  {format_datetime(now)}\n"
    )


def _copyright() -> str:
    return (
        "No licence has been chosen for qtmines itself. The notices below, and the texts\n"
        "that they name, are in /usr/lib/qtmines/_internal/qtmines/resources/notices.\n"
        "Apache-2.0, GPL-3 and LGPL-3 are also in /usr/share/common-licenses.\n\n"
    ) + resource("notices", "NOTICES.txt").read_text("utf-8")


def validate_appstream(path: Path) -> None:
    command = ["appstreamcli", "validate", "--no-net", "--format=yaml", str(path)]
    report = subprocess.run(command, capture_output=True, text=True).stdout
    faults = set(re.findall(r"tag: (\S+)\s+severity: (?:error|warning)", report))
    if faults - APPSTREAM_EXPECTED or not (faults or "Passed: yes" in report):
        sys.exit(f"The AppStream data is not valid:\n{report}")


def validate_mime(share: Path) -> None:
    """The indexer reports a fault, but does not fail."""
    command = ["update-mime-database", str(share / "mime")]
    variables = {**os.environ, "XDG_DATA_HOME": str(share)}
    done = subprocess.run(command, env=variables, capture_output=True, text=True)
    if done.returncode or done.stdout or done.stderr:
        sys.exit(f"The file types are not valid:\n{done.stdout}{done.stderr}")

"""Another Debian system in a folder, and commands run inside it. All of this needs root."""

import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import dev_system

RELEASES = {12: "bookworm", 13: "trixie"}
NOBODY = "65534:65534"
# The mounts are private to the command, so none is left in the folder if it is interrupted.
_MOUNT_AND_RUN = 'mount --rbind /dev "$0/dev" && mount -t proc proc "$0/proc" && exec "$@"'


def create(root: Path, version: int) -> None:
    dev_system.require(programs=["debootstrap"])
    shutil.rmtree(root, ignore_errors=True)
    root.mkdir(parents=True)
    command = ["unshare", "--mount", "debootstrap", "--variant=minbase", RELEASES[version]]
    _run_quietly([*command, str(root)])


def install(root: Path, packages: Iterable[str]) -> None:
    options = ["--yes", "--no-install-recommends", "--option=Dpkg::Options::=--force-unsafe-io"]
    run(root, "apt-get", "update")
    run(root, "apt-get", "install", *options, *packages)


def run(root: Path, *command: str) -> None:
    """Run as root, with none of this system's variables, and stop here if it fails."""
    variables = ["PATH=/usr/sbin:/usr/bin:/sbin:/bin", "DEBIAN_FRONTEND=noninteractive"]
    _run_quietly([*entering(root), "env", "-i", "LANG=C.UTF-8", *variables, *command])


def entering(root: Path, user: str = "0:0") -> list[str]:
    """Return the words to put before a command, so that it runs inside."""
    mount = ["unshare", "--mount", "sh", "-c", _MOUNT_AND_RUN, str(root)]
    return [*mount, "chroot", f"--userspec={user}", str(root)]


def path_inside(root: Path, path: Path) -> str:
    return str("/" / path.relative_to(root))


def _run_quietly(command: list[str]) -> None:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        output = (done.stdout + done.stderr).decode(errors="replace")
        sys.exit(f"Failed: {' '.join(command)}\n{output}")

"""A D-Bus session of our own, for the programs started while it lasts."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from desktop.virtual_desktop import running


@contextmanager
def session_bus() -> Iterator[None]:
    command = ["dbus-daemon", "--session", "--nofork", "--print-address"]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as daemon:
        assert daemon.stdout
        os.environ["DBUS_SESSION_BUS_ADDRESS"] = daemon.stdout.readline().decode().strip()
        try:
            yield
        finally:
            del os.environ["DBUS_SESSION_BUS_ADDRESS"]

"""`qtmines install`: copy this Linux download into the user's home, with a menu entry."""

import argparse

from qtmines.base.i18n import _
from qtmines.desktop import installation


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none."""


def run(args: argparse.Namespace) -> int:
    command = installation.install()
    print(_("qtmines is installed, and in your menu. You can delete the download."))
    print(_("In a terminal, run: {command}").format(command=command))
    return 0

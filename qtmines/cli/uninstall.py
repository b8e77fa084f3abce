"""`qtmines uninstall`: remove what `qtmines install` made."""

import argparse

from qtmines.base.i18n import _
from qtmines.desktop import installation


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none."""


def run(args: argparse.Namespace) -> int:
    if installation.uninstall():
        print(_("qtmines was removed. Your games and settings are kept."))
    else:
        print(_("There is no installed copy to remove."))
    return 0

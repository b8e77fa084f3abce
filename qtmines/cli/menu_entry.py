"""`qtmines menu-entry`: this copy's place in one user's menu, with its icon and file types."""

import argparse
import sys

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.desktop import installation, menu_entry


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=["add", "remove"])


def run(args: argparse.Namespace) -> int:
    if sys.platform in ("win32", "darwin"):
        raise UserError(_("Menu entries are for Linux desktops."))
    if args.action == "add":
        menu_entry.add(installation.this_program())
        print(_("qtmines is in your menu. If you move the program, add it again."))
    elif menu_entry.remove():
        print(_("qtmines was removed from your menu."))
    else:
        print(_("There is no menu entry to remove."))
    return 0

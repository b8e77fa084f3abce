"""The command line. Each command is a module with `add_arguments(parser)` and `run(args)`."""

import argparse
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import takewhile
from keyword import iskeyword
from types import ModuleType
from typing import NoReturn

from qtmines import __version__
from qtmines.base.i18n import _
from qtmines.base.text import printable
from qtmines.cli import options


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))  # It may quote a file's name.


def commands() -> dict[str, str]:
    return {
        "console": _("play in the terminal"),
        "generate": _("deal boards"),
        "analyse": _("solve positions"),
        "autoplay": _("let the solver play, and count its wins"),
        "puzzles": _("make puzzles of the ladder"),
        "info": _("describe boards, positions and replays"),
        "convert": _("convert a file, by the extension of OUT"),
        "review": _("judge the moves of a replay"),
        "history": _("list finished games"),
        "import": _("bring in replays from files and folders"),
        "install": _("install this Linux download for you, with a menu entry"),
        "uninstall": _("remove what install made"),
        "menu-entry": _("add qtmines to your Linux desktop's menu, or remove it"),
    }


def given(args: argparse.Namespace, *names: str) -> dict[str, object]:
    """Return those of these options that the command line set."""
    return {name: value for name in names if (value := getattr(args, name)) is not None}


def module_of(command: str) -> ModuleType:
    name = command.replace("-", "_")
    return import_module(f"qtmines.cli.{name}_" if iskeyword(name) else f"qtmines.cli.{name}")


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """Return the arguments, with `command` None for the window. Wrong usage exits with 2."""
    _translate_argparse()
    words = ["--help" if word == "/?" else word for word in argv]  # Windows' way to ask.
    before_files = takewhile(lambda word: word != "--", words)
    if command := next((word for word in before_files if word in commands()), None):
        words.remove(command)
    parser = _command_parser(command) if command else _window_parser()
    if words and not command and _is_mistyped_command(words[0]):
        parser.error(_not_one_of() % {"value": words[0], "choices": ", ".join(commands())})
    if command:  # Intermixed parsing would do this itself, but only for an English "usage: ".
        parser.usage = parser.format_usage().removeprefix(_("usage: ")).rstrip()
    try:
        # Intermixed parsing allows options among the files, but loses track of "--".
        args = parser.parse_args(words) if "--" in words else parser.parse_intermixed_args(words)
    finally:
        sys.stdout.flush()  # --help exits from here: let a closed pipe show before that.
    if "level" in args:
        options.check_game_options(parser, args)
    args.command = command
    return args


def _is_mistyped_command(word: str) -> bool:
    return bool(re.fullmatch("[A-Za-z][A-Za-z-]*", word)) and not os.path.lexists(word)


def _not_one_of() -> str:
    return _("%(value)r is not one of %(choices)s")


def _window_parser() -> argparse.ArgumentParser:
    listing = [f"  {name:<12}{purpose}" for name, purpose in commands().items()]
    parser = _Parser(
        prog="qtmines",
        usage="qtmines [FILE] [options]\n       qtmines COMMAND [--help] ...",
        description=_("Minesweeper. With no arguments, the window resumes your last game."),
        epilog="\n".join([_("commands:"), *listing]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add, switch = parser.add_argument, argparse.BooleanOptionalAction
    options.add_file(
        parser, "file", _("a board to play, a position to study or a replay to watch"), "?"
    )
    add("--click-chord", action=switch, help=_("a left click on a number chords"))
    add("--question-marks", action=switch, help=_("a second right click leaves a question mark"))
    add("--compact", action=switch, help=_("a window with only the board and its counters"))
    add("--cell-size", type=options.cell_size, metavar="N", help=_("pixels a cell, or “fit”"))
    add("--self-test", action="store_true", help=_("check this copy of qtmines, off screen"))
    add("--version", action="version", version=f"qtmines {__version__}", help=_("show the version"))
    options.add_game_options(parser)
    return parser


def _command_parser(command: str) -> argparse.ArgumentParser:
    parser = _Parser(prog=f"qtmines {command}", description=commands()[command], allow_abbrev=False)
    module_of(command).add_arguments(parser)
    return parser


def _translate_argparse() -> None:
    """Give argparse's own words a translation: Python ships none, and offers no hook."""
    ours = {
        "usage: ": _("usage: "),
        "options": _("options"),
        "positional arguments": _("arguments"),
        "show this help message and exit": _("show this help"),
        "%(prog)s: error: %(message)s\n": "%(prog)s: %(message)s\n",
        "argument %(argument_name)s: %(message)s": "%(argument_name)s: %(message)s",
        "expected one argument": _("needs a value"),
        "unrecognized arguments: %s": _("unknown arguments: %s"),
        "the following arguments are required: %s": _("missing arguments: %s"),
        "not allowed with argument %s": _("does not go with %s"),
        "invalid choice: %(value)r (choose from %(choices)s)": _not_one_of(),
    }
    vars(argparse)["_"] = lambda message: ours.get(message, message)

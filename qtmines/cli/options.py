"""The options that the window and several commands share."""

import argparse
import glob
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.core.grid import Cell, Grid
from qtmines.core.rules import LEVELS, FirstClick, Grade, Level, Mode, Rules
from qtmines.storage.settings import CELL_SIZES

_NUMBER = r"\s*(\d{1,18})\s*"


def _pair(text: str, separator: str, complaint: str) -> tuple[int, int]:
    if not (found := re.fullmatch(_NUMBER + separator + _NUMBER, text)):
        raise argparse.ArgumentTypeError(complaint.format(text=text))
    return int(found[1]), int(found[2])


def size(text: str) -> tuple[int, int]:
    return _pair(text, "[xX×]", _("“{text}” is not WIDTHxHEIGHT, such as 30x16"))


def place(text: str) -> tuple[int, int]:
    return _pair(text, ",", _("“{text}” is not ROW,COL, such as 3,4"))


def whole(text: str, least: int = 0) -> int:
    if not re.fullmatch(_NUMBER, text) or int(text) < least:
        message = _("“{text}” is not a whole number from {least} up, of at most 18 digits")
        raise argparse.ArgumentTypeError(message.format(text=text, least=least))
    return int(text)


def positive(text: str) -> int:
    return whole(text, least=1)


def cell_size(text: str) -> int:
    """Return the setting's value, in which 0 fits the window."""
    if text == "fit":
        return 0
    if not re.fullmatch(_NUMBER, text) or int(text) not in CELL_SIZES:
        message = _("“{text}” is not “fit” or a number of pixels from {least} to {most}")
        raise argparse.ArgumentTypeError(
            message.format(text=text, least=CELL_SIZES[0], most=CELL_SIZES[-1])
        )
    return int(text)


class ExpandWildcards(argparse.Action):
    """Windows' shells leave * and ? to the program. A pattern that fits nothing stays as it is."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: Any,
        option_string: str | None = None,
    ) -> None:
        setattr(namespace, self.dest, [match for path in values for match in _matches(path)])


def _matches(path: Path) -> list[Path]:
    if os.path.lexists(path) or not {"*", "?"} & {*str(path)}:
        return [path]
    found = glob.glob(str(path).replace("[", "[[]"))  # noqa: PTH207 (Path's takes no drive)
    return sorted(map(Path, found)) or [path]


def add_json(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--json", action="store_true", help=_("print one JSON object a line"))


def add_file(parser: argparse.ArgumentParser, name: str, meaning: str, count: str) -> None:
    action = "store" if count == "?" else ExpandWildcards
    parser.add_argument(name, type=Path, nargs=count, action=action, metavar="FILE", help=meaning)


def add_game_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(_("game options"))
    add = group.add_argument
    add("--level", choices=[*map(str, Level)], help=_("a standard size"))
    add("--size", type=size, metavar="WxH", help=_("a custom size, with --mines"))
    add("--mines", type=whole, metavar="N", help=_("the number of mines, with --size"))
    add("--mode", choices=[*map(str, Mode)], help=_("how the mines are laid"))
    add("--grade", choices=[*map(str, Grade)], help=_("the reasoning that a no-guess board needs"))
    add("--first-click", choices=[*map(str, FirstClick)], help=_("what the first click spares"))
    add("--seed", type=whole, metavar="N", help=_("deal the same board every time"))


def check_game_options(parser: argparse.ArgumentParser, args: argparse.Namespace) -> None:
    if args.level and (args.size or args.mines is not None):
        parser.error(_("give either --level, or --size and --mines"))
    if (args.size is None) != (args.mines is None):
        parser.error(_("--size and --mines go together"))
    if args.grade and args.mode not in (None, Mode.NO_GUESS):
        parser.error(_("--grade is for --mode no-guess"))
    rules_from(args)  # Refuses an impossible board before any window opens.


def game_choices(args: argparse.Namespace) -> dict[str, object]:
    """Return the fields of `Rules` that the command line sets."""
    chosen: dict[str, object] = {}
    if args.level or args.size:
        shape = LEVELS[Level(args.level)] if args.level else (*args.size, args.mines)
        chosen.update(zip(("width", "height", "mines"), shape, strict=True))
    if args.mode or args.grade:
        chosen["mode"] = Mode(args.mode or Mode.NO_GUESS)
        chosen["grade"] = Grade(args.grade) if args.grade else None
    if args.first_click:
        chosen["first_click"] = FirstClick(args.first_click)
    return chosen


def rules_from(args: argparse.Namespace) -> Rules:
    """Return the rules that the game options ask for. Commands ignore the stored settings."""
    return replace(Rules(), **game_choices(args))  # type: ignore[arg-type]


def cell_from(grid: Grid, row: int, column: int) -> Cell:
    """Return the cell that a player names, counting from 1."""
    cell = grid.at(row - 1, column - 1)
    if cell is None:
        message = _(
            "Row {row}, column {column} is off the board: "
            "rows run from 1 to {height} and columns from 1 to {width}."
        )
        raise UserError(
            message.format(row=row, column=column, height=grid.height, width=grid.width)
        )
    return cell

"""`qtmines generate`: deal boards."""

import argparse
import sys

from qtmines.base.i18n import _
from qtmines.cli import options
from qtmines.cli.output import Progress, cell_json, print_json
from qtmines.core.bbbv import bbbv
from qtmines.core.board import Deal
from qtmines.core.grid import Cell
from qtmines.formats.code import encode
from qtmines.solver.deal.generate import deal, nth_seed
from qtmines.wording import terms
from qtmines.wording.dealing import one_click_note


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_json(parser)
    options.add_game_options(parser)
    add = parser.add_argument
    start = _("the first cell to open (default: the middle)")
    add("--start", type=options.place, metavar="ROW,COL", help=start)
    add("--count", type=options.positive, default=1, metavar="N", help=_("how many boards to deal"))


def run(args: argparse.Namespace) -> int:
    rules = options.rules_from(args)
    middle = rules.height // 2 + 1, rules.width // 2 + 1
    start = options.cell_from(rules.grid, *(args.start or middle))
    noted, to_terminal = False, sys.stdout.isatty()
    with Progress(_("Boards dealt:")) as progress:
        for index in range(args.count):
            dealt = deal(rules, start, nth_seed(args.seed, index))
            clicks = bbbv(dealt.board)
            if clicks == 1 and not noted and (note := one_click_note(dealt)):
                progress.clear()
                print(f"qtmines: {note}", file=sys.stderr)
                noted = True
            if to_terminal:
                progress.clear()
            if args.json:
                print_json(_fields(dealt, clicks))
            else:
                print(*([""] if index else []), *_lines(dealt, start, clicks), sep="\n", flush=True)
            progress(index + 1, args.count)
    return 0


def _fields(dealt: Deal, clicks: int) -> dict[str, object]:
    board = dealt.board
    return {
        "width": board.grid.width,
        "height": board.grid.height,
        "mines": len(board.mines),
        "layout": board.rows(),
        "start": cell_json(board.grid, dealt.start),
        "bbbv": clicks,
        "code": encode(dealt),
        **({"grade": dealt.grade} if dealt.grade else {}),
    }


def _lines(dealt: Deal, start: Cell, clicks: int) -> list[str]:
    row, column = dealt.board.grid.label(start)
    lines = [
        *dealt.board.rows(),
        _("Start: row {row}, column {column}").format(row=row, column=column),
        _("3BV: {count}").format(count=clicks),
    ]
    if dealt.grade:
        lines.append(_("Grade: {grade}").format(grade=terms.grade_name(dealt.grade)))
    return [*lines, _("Board code: {code}").format(code=encode(dealt))]

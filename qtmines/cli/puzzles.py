"""`qtmines puzzles`: make puzzles of the ladder."""

import argparse
import sys

from qtmines.base.i18n import _
from qtmines.cli import options
from qtmines.cli.output import Progress, cells_json, print_json
from qtmines.core.rating import Rung
from qtmines.solver.coach.ladder import RatedPuzzle, ladder_puzzle
from qtmines.solver.deal.generate import nth_seed
from qtmines.wording.course import rung_line
from qtmines.wording.explanation import Explanation


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_json(parser)
    add = parser.add_argument
    add("--rung", type=_rung, default=Rung(1), metavar="N", help=_("how hard, from 1 to 10"))
    add(
        "--count", type=options.positive, default=1, metavar="N", help=_("how many puzzles to make")
    )
    add("--seed", type=options.whole, metavar="N", help=_("make the same puzzles every time"))


def run(args: argparse.Namespace) -> int:
    with Progress(_("Puzzles made:")) as progress:
        for index in range(args.count):
            rated = ladder_puzzle(args.rung, nth_seed(args.seed, index))
            if sys.stdout.isatty():
                progress.clear()
            if args.json:
                print_json(_fields(rated))
            else:
                print(*([""] if index else []), *_lines(rated), sep="\n", flush=True)
            progress(index + 1, args.count)
    return 0


def _rung(text: str) -> Rung:
    if text.strip() not in map(str, Rung):
        raise argparse.ArgumentTypeError(_("“{text}” is not a rung from 1 to 10").format(text=text))
    return Rung(int(text))


def _fields(rated: RatedPuzzle) -> dict[str, object]:
    position = rated.puzzle.position
    return {
        "rung": rated.rung,
        "rows": position.rows(),
        "mines": position.mines,
        "safe": cells_json(position.grid, rated.puzzle.safe),
        "difficulty": rated.difficulty,
    }


def _lines(rated: RatedPuzzle) -> list[str]:
    position = rated.puzzle.position
    return [
        rung_line(rated.rung),
        *position.rows(),
        _("Mines in all: {count}").format(count=position.mines),
        Explanation("", safe=rated.puzzle.safe).where(position.grid),
    ]

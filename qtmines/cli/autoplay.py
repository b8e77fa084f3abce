"""`qtmines autoplay`: let the solver play, on every core, and count its wins."""

import argparse
from contextlib import closing
from functools import partial

from qtmines.base import processes
from qtmines.base.i18n import _
from qtmines.cli import options
from qtmines.cli.output import Progress, print_json
from qtmines.core.rules import Rules
from qtmines.solver.coach.autoplay import confidence_interval, results
from qtmines.wording.terms import percent

_MOST_JOBS = 60
_BATCH = 10  # Games in one job. Their times differ, and even out over several.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_json(parser)
    options.add_game_options(parser)
    add = parser.add_argument
    add("--games", type=options.positive, required=True, metavar="N", help=_("how many games"))
    add("--jobs", type=options.positive, metavar="N", help=_("processes (default: one a core)"))


def run(args: argparse.Namespace) -> int:
    rules, games = options.rules_from(args), args.games
    count = min(args.jobs or processes.cores(), _MOST_JOBS)
    size = min(_BATCH, -(-games // count))
    jobs = (
        partial(_wins, rules, args.seed, range(games)[first : first + size])
        for first in range(0, games, size)
    )
    batches = (job() for job in jobs) if count == 1 else processes.results(jobs, count=count)
    wins = 0
    with Progress(_("Games played:")) as progress, closing(batches):
        for done, won in enumerate(batches, 1):
            wins += won
            progress(min(done * size, games), games)
    low, high = confidence_interval(wins, games)
    if args.json:
        print_json({"games": games, "wins": wins, "rate": wins / games, "interval": [low, high]})
    else:
        won_line = _("Games won: {wins} of {games} ({rate})")
        print(won_line.format(wins=wins, games=games, rate=percent(wins / games, 2)))
        interval_line = _("Confidence interval ({level}): {low} to {high}")
        print(interval_line.format(level=percent(0.95), low=percent(low, 2), high=percent(high, 2)))
    return 0


def _wins(rules: Rules, seed: int | None, games: range) -> int:
    return sum(results(rules, seed, games))

"""`qtmines autoplay`: let the solver play, on every core, and count its wins."""

import argparse
import signal
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from multiprocessing import connection, get_context
from multiprocessing.process import BaseProcess
from typing import Any

from qtmines.base import i18n
from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.base.processes import cores
from qtmines.cli import options
from qtmines.cli.output import Progress, print_json
from qtmines.core.rules import Rules
from qtmines.solver.coach.autoplay import confidence_interval, results
from qtmines.wording.terms import percent

_MOST_JOBS = 60  # Windows cannot wait on many more pipes than this.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_json(parser)
    options.add_game_options(parser)
    add = parser.add_argument
    add("--games", type=options.positive, required=True, metavar="N", help=_("how many games"))
    add("--jobs", type=options.positive, metavar="N", help=_("processes (default: one a core)"))


def run(args: argparse.Namespace) -> int:
    rules, games = options.rules_from(args), args.games
    jobs = min(args.jobs or cores(), games, _MOST_JOBS)
    if jobs == 1:
        outcomes = results(rules, args.seed, range(games))
    else:
        outcomes = _shared_results(rules, args.seed, games, jobs)
    wins = 0
    with Progress(_("Games played:")) as progress, closing(outcomes):
        for done, won in enumerate(outcomes, 1):
            wins += won
            progress(done, games)
    low, high = confidence_interval(wins, games)
    if args.json:
        print_json({"games": games, "wins": wins, "rate": wins / games, "interval": [low, high]})
    else:
        won_line = _("Games won: {wins} of {games} ({rate})")
        print(won_line.format(wins=wins, games=games, rate=percent(wins / games, 2)))
        interval_line = _("Confidence interval ({level}): {low} to {high}")
        print(interval_line.format(level=percent(0.95), low=percent(low, 2), high=percent(high, 2)))
    return 0


def _shared_results(
    rules: Rules, seed: int | None, games: int, jobs: int
) -> Generator[bool, None, None]:
    """Yield each game's result as some worker finishes it. Closing this ends the workers."""
    context = get_context("spawn")
    workers: list[BaseProcess] = []
    owed: dict[Any, int] = {}  # Results, by pipe. A pipe's type differs between platforms.
    try:
        for first in range(jobs):
            share = range(first, games, jobs)
            ours, theirs = context.Pipe(duplex=False)
            worker = context.Process(
                target=_work, args=(theirs, rules, seed, share, i18n.language())
            )
            with theirs, _interrupts_ignored():
                worker.start()
                workers.append(worker)
            owed[ours] = len(share)
        while owed:
            for pipe in connection.wait(owed):
                yield _receive(pipe)
                owed[pipe] -= 1
                if not owed[pipe]:
                    del owed[pipe]
    except (EOFError, OSError):
        raise UserError(_("A worker process stopped early, or could not be started.")) from None
    finally:
        for started in workers:
            started.terminate()
        for started in workers:
            started.join()


def _receive(pipe: Any) -> bool:
    answer: bool | UserError = pipe.recv()
    if isinstance(answer, UserError):
        raise answer
    return answer


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """A process started now inherits this, so Ctrl+C cannot break it while it is loading."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _work(pipe: Any, rules: Rules, seed: int | None, games: range, language: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not pass that on.
    i18n.set_language(language)
    with suppress(OSError):  # The command was killed: stop at the end of this game.
        try:
            for won in results(rules, seed, games):
                pipe.send(won)
        except UserError as error:
            pipe.send(error)

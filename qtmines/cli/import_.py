"""`qtmines import`: bring replays into the history, or take an import back."""

import argparse
import signal
import sys
from datetime import datetime
from pathlib import Path

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.cli import options
from qtmines.cli.output import Progress, complain, print_json
from qtmines.storage.history.importer import Importer, ImportResult
from qtmines.storage.history.imports import Import
from qtmines.storage.history.store import History
from qtmines.wording import imports as words

_WRONG_USAGE, _INTERRUPTED = 2, 130


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths",
        type=Path,
        nargs="*",
        action=options.ExpandWildcards,
        metavar="PATH",
        help=_("replays, or folders to search"),
    )
    add("--mine", action="store_true", help=_("count them in your bests, charts and coaching"))
    add("--list", action="store_true", help=_("list the earlier imports"))
    add("--undo", type=options.positive, metavar="N", help=_("take back import number N"))
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    if sum(map(bool, (args.paths, args.list, args.undo))) != 1 or (args.mine and not args.paths):
        complain(_("Give files or folders to import, or else --list or --undo alone."))
        return _WRONG_USAGE
    history = History(complain)
    if args.paths:
        return _import(Importer(history, args.paths, args.mine), args.json)
    found = history.imports() if args.list else [history.take_back(args.undo)]
    for past in found:
        if args.json:
            print_json(_fields(past))
        else:
            print(f"{past.number}  {words.describe(past)}" if args.list else words.taken_back(past))
    if not (found or args.json):
        print(_("Nothing has been imported."))
    return 0


def _import(importer: Importer, as_json: bool) -> int:
    outcome, broke_off = importer.outcome, False
    handler = signal.signal(signal.SIGINT, lambda *_details: importer.stop())
    try:
        with Progress(_("Importing files")) as progress:
            importer.run(progress)
    except UserError as error:
        complain(error)
        outcome.stopped = broke_off = True
    finally:
        signal.signal(signal.SIGINT, handler)
    _tell(outcome, as_json)
    if outcome.stopped and not broke_off:
        return _INTERRUPTED
    return int(broke_off or bool(outcome.failures))


def _tell(outcome: ImportResult, as_json: bool) -> None:
    for failure in outcome.failures:
        complain(words.failure(failure))
    sys.stderr.flush()
    if as_json:
        counts = ("number", "added", "known", "claimed", "unfinished", "stopped")
        failures = [{"file": name, "reason": reason} for name, reason in outcome.failures]
        print_json({name: getattr(outcome, name) for name in counts} | {"failures": failures})
        return
    print(*words.summary(outcome, len(outcome.failures)), sep="\n")
    if outcome.added and not outcome.claimed:
        print(_("If you played them, run this again with --mine to count them in your bests."))
    if outcome.number:
        print(
            _("To take it back: {command}").format(
                command=f"qtmines import --undo {outcome.number}"
            )
        )


def _fields(past: Import) -> dict[str, object]:
    return {
        "number": past.number,
        "date": datetime.fromtimestamp(past.started_at).astimezone().isoformat(),
        "paths": past.source.splitlines(),
        "added": past.added,
        "claimed": past.claimed,
        "stopped": not past.finished,
    }

"""`qtmines review`: judge the moves of a replay, and show where its time went."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.base.text import printable
from qtmines.cli import options
from qtmines.cli.output import Progress, cell_json, cells_json, complain, for_each_file, print_json
from qtmines.cli.pace_output import pace_json, pace_lines, profile_json, profile_lines
from qtmines.cli.walk_output import walk_json, walk_lines
from qtmines.core.metrics import figures, game_fields
from qtmines.core.record import Record
from qtmines.core.rules import LEVELS, Level
from qtmines.formats.files import read
from qtmines.solver.coach.pace.across_games import GameTimes, profile
from qtmines.solver.coach.pace.study import study
from qtmines.solver.coach.review import Mark, Review, review
from qtmines.storage import pace_cache
from qtmines.storage.history.entry import Selection
from qtmines.storage.history.store import History
from qtmines.wording.explanation import place
from qtmines.wording.review import explain_mark, mark_name, summary
from qtmines.wording.terms import seconds


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    options.add_json(parser)
    add("--pace", action="store_true", help=_("also show where the time went"))
    across = _("show which deductions are slow in these replays, or else in your history")
    add("--across-games", action="store_true", help=across)
    level = _("take only this level from your history")
    add("--level", dest="history_level", choices=[*map(str, Level)], help=level)
    options.add_file(parser, "files", _("a replay"), "*")
    parser.set_defaults(refuse=parser.error)


def run(args: argparse.Namespace) -> int:
    if not (args.files or args.across_games):
        args.refuse(_("missing arguments: %s") % "FILE")
    if args.history_level and args.files:
        args.refuse(_("--level is for --across-games with no files"))
    if args.across_games:
        return _across_games(args)
    return for_each_file(args.files, lambda path: _review_file(path, args))


def _replay(path: Path) -> Record:
    record = read(path)
    if not isinstance(record, Record):
        message = _("{path} holds no moves to review: it is a board or a position, not a replay.")
        raise UserError(message.format(path=path))
    return record


def _review_file(path: Path, args: argparse.Namespace) -> None:
    record = _replay(path)
    grid = record.rules.grid
    with Progress(_("Reviewing moves")) as progress:
        result = review(record, progress)
        pace = study(record, progress) if args.json or args.pace else None
    if pace and args.json:
        best = pace_cache.best_curve(History(complain), record, complain)
        timing = {
            "figures": record.board and game_fields(figures(record)),
            "pace": pace_json(pace, grid) | {"best_curve": best},
        }
        print_json({"file": str(path), **_fields(result), **timing})
        return
    if len(args.files) > 1:
        print(f"{printable(path)}:")
    for mark in result.marks:
        print(*_described(mark), sep="\n  ", end="\n\n")
    print(summary(result))
    if pace:
        print("", *pace_lines(pace, grid), sep="\n")


def _across_games(args: argparse.Namespace) -> int:
    dated: list[tuple[int, GameTimes]] = []
    with Progress(_("Studying games")) as progress:

        def study_file(path: Path) -> None:
            record = _replay(path)
            dated.append((record.started_at, GameTimes.of(record.key, study(record))))
            progress(len(dated), len(args.files))

        status = for_each_file(args.files, study_file)
        games = [game for _date, game in sorted(dated, key=lambda pair: pair[0])]
        if not args.files:
            history = History(complain)
            shape = LEVELS[Level(args.history_level)] if args.history_level else None
            entries = pace_cache.latest_games(history, Selection(shape))
            games = pace_cache.studied(history, entries, complain, progress)
    if args.json:
        print_json(profile_json(profile(games)))
    else:
        print(*profile_lines(profile(games)), sep="\n")
    return status


def _described(mark: Mark) -> Iterator[str]:
    yield _("Move {move} ({time}, {place}): {kind}").format(
        move=mark.move + 1,
        time=seconds(mark.ms),
        place=place(mark.grid, mark.cell),
        kind=mark_name(mark.kind),
    )
    yield from walk_lines(explain_mark(mark), mark.grid)


def _fields(result: Review) -> dict[str, object]:
    return {
        "verdict": result.verdict,
        "reasoning": result.judgement.reasoning,
        "survival": result.survival,
        "wasted": result.wasted,
        "moves": [_mark_fields(mark) for mark in result.marks],
    }


def _mark_fields(mark: Mark) -> dict[str, object]:
    told = explain_mark(mark)
    spoken_of = (told, *told.steps)
    return {
        "move": mark.move + 1,
        "time_ms": mark.ms,
        "kind": mark.kind,
        "cell": cell_json(mark.grid, mark.cell),
        "fatal": mark.fatal,
        "chance": mark.chance,
        "lowest_chance": mark.lowest_chance,
        "reasoning": mark.reasoning,
        "text": told.whole_text,
        "steps": walk_json(told, mark.grid),
        "safe": cells_json(mark.grid, {cell for one in spoken_of for cell in one.safe}),
        "mined": cells_json(mark.grid, {cell for one in spoken_of for cell in one.mined}),
        "numbers": cells_json(mark.grid, {cell for one in spoken_of for cell in one.numbers}),
    }

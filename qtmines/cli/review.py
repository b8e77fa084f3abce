"""`qtmines review`: judge the moves of a replay, and show where its time went."""

import argparse
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.base.text import printable
from qtmines.cli import options
from qtmines.cli.output import Progress, cell_json, cells_json, complain, for_each_file, print_json
from qtmines.cli.pace_output import line_json, pace_json, pace_lines, profile_json, profile_lines
from qtmines.cli.walk_output import walk_json, walk_lines
from qtmines.core.metrics import figures, game_fields
from qtmines.core.record import Record
from qtmines.core.rules import LEVELS, Level
from qtmines.formats import folders
from qtmines.formats.files import parse, read
from qtmines.formats.folders import Failure
from qtmines.play import rivals
from qtmines.solver.coach.pace.across_games import Basis, GameTimes, Reference, profile
from qtmines.solver.coach.pace.efficient_line import efficient_line
from qtmines.solver.coach.pace.findings import Curve
from qtmines.solver.coach.pace.runs import curve
from qtmines.solver.coach.pace.study import study
from qtmines.solver.coach.review import Mark, Review, review
from qtmines.storage import pace_cache
from qtmines.storage.history.entry import Selection
from qtmines.storage.history.store import History
from qtmines.wording.explanation import place
from qtmines.wording.pace import line_sentence
from qtmines.wording.review import explain_mark, mark_name, summary
from qtmines.wording.terms import seconds


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    options.add_json(parser)
    add("--pace", action="store_true", help=_("also show where the time went"))
    across = _("split the mean time of these replays, or else of your history, into parts")
    add("--across-games", action="store_true", help=across)
    level = _("take only this level from your history")
    add("--level", dest="history_level", choices=[*map(str, Level)], help=level)
    reference = parser.add_mutually_exclusive_group().add_argument
    against = _("compare with these replays, and not with your best games")
    reference("--against", type=Path, metavar="FOLDER", help=against)
    reference("--target", type=_seconds, metavar="SECONDS", help=_("compare with this time"))
    options.add_file(parser, "files", _("a replay"), "*")
    parser.set_defaults(refuse=parser.error)


def _seconds(text: str) -> int:
    """Return milliseconds."""
    if (
        not re.fullmatch(r"\d{1,4}([.,]\d+)?", text)
        or (ms := round(float(text.replace(",", ".")) * 1000)) < 1
    ):
        message = _("“{text}” is not a number of seconds, such as 60")
        raise argparse.ArgumentTypeError(message.format(text=text))
    return ms


def run(args: argparse.Namespace) -> int:
    if not (args.files or args.across_games):
        args.refuse(_("missing arguments: %s") % "FILE")
    if args.history_level and args.files:
        args.refuse(_("--level is for --across-games with no files"))
    if (args.against or args.target) and not args.across_games:
        args.refuse(_("--against and --target are for --across-games"))
    if args.across_games:
        return _across_games(args)
    return for_each_file(args.files, lambda path: _review_file(path, args))


def _as_replay(record: object, path: Path | str) -> Record:
    if not isinstance(record, Record):
        message = _("{path} holds no moves to review: it is a board or a position, not a replay.")
        raise UserError(message.format(path=path))
    return record


def _review_file(path: Path, args: argparse.Namespace) -> None:
    record = _as_replay(read(path), path)
    grid = record.rules.grid
    with Progress(_("Reviewing moves")) as progress:
        result = review(record, progress)
        pace = study(record, progress) if args.json or args.pace else None
    line = efficient_line(record) if pace else None
    if pace and args.json:
        timing = {
            "figures": record.board and game_fields(figures(record)),
            "pace": pace_json(pace, grid) | {"best_curve": _best_curve(record)},
            "efficient_line": line and line_json(line, grid),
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
    if line:
        print(line_sentence(line))


def _best_curve(record: Record) -> Curve | None:
    try:
        best = rivals.best_game(History(complain), record)
    except UserError as error:
        complain(error)
        return None
    return curve(best) if best else None


def _across_games(args: argparse.Namespace) -> int:
    faults: list[str] = []
    with Progress(_("Studying games")) as progress:
        reference = Reference(Basis.TARGET if args.target else Basis.BEST, (), args.target or 0)
        if args.against:
            others = _studied_files([args.against], faults.append, progress)
            reference = Reference(Basis.FILES, others, name=str(args.against))
        if args.files:
            games = _studied_files(args.files, faults.append, progress)
        else:
            history = History(complain)
            shape = LEVELS[Level(args.history_level)] if args.history_level else None
            selection = pace_cache.one_board(history, Selection(shape))
            entries = pace_cache.latest_games(history, selection)
            games = list(pace_cache.studied(history, entries, complain, progress).values())
    for fault in faults:
        complain(fault)
    found = profile(games, reference)
    if args.json:
        print_json(profile_json(found))
    else:
        print(*map(printable, profile_lines(found)), sep="\n")
    return int(bool(faults))


def _studied_files(
    paths: list[Path], report: Callable[[str], None], progress: Progress
) -> list[GameTimes]:
    """Return the games in these files and folders that are worth studying, from the earliest."""
    files, dated = list(folders.replay_files(paths)), []
    for done, file in enumerate(files):
        progress(done, len(files))
        for found in [file] if isinstance(file, Failure) else folders.games_in(file):
            try:
                if isinstance(found, Failure):
                    raise UserError(found.reason)
                record = _as_replay(parse(found.data, found.suffix), found.name)
            except UserError as error:
                report(str(error) if found.name in str(error) else f"{found.name}: {error}")
                continue
            if game := GameTimes.of(record, found.name):
                dated.append((record.started_at or found.modified_at, game))
    return [game for _date, game in sorted(dated, key=lambda pair: pair[0])]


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

"""`qtmines review`: judge the moves of a replay, and show where its time went."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.base.text import printable
from qtmines.cli import across_games, options
from qtmines.cli.output import Progress, cell_json, cells_json, complain, for_each_file, print_json
from qtmines.cli.pace_output import line_json, pace_json, pace_lines
from qtmines.cli.walk_output import walk_json, walk_lines
from qtmines.core.metrics import figures, game_fields
from qtmines.core.record import Record
from qtmines.core.rules import Level
from qtmines.formats.files import read
from qtmines.play import rivals
from qtmines.solver.coach.pace.across_games import LATEST_CHOICES
from qtmines.solver.coach.pace.efficient_line import efficient_line
from qtmines.solver.coach.pace.findings import Curve
from qtmines.solver.coach.pace.runs import curve
from qtmines.solver.coach.pace.study import study
from qtmines.solver.coach.review import Mark, Review, review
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
    latest = _("take so many of the latest games from your history")
    add("--latest", type=int, choices=LATEST_CHOICES, help=latest)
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
    if args.latest and args.files:
        args.refuse(_("--latest is for --across-games with no files"))
    if (args.against or args.target) and not args.across_games:
        args.refuse(_("--against and --target are for --across-games"))
    if args.across_games:
        return across_games.run(args)
    return for_each_file(args.files, lambda path: _review_file(path, args))


def _review_file(path: Path, args: argparse.Namespace) -> None:
    record = across_games.as_replay(read(path), path)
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

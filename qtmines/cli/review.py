"""`qtmines review`: judge the moves of a replay."""

import argparse

from qtmines.cli import options
from qtmines.cli.output import Progress, cell_json, print_json
from qtmines.core.errors import UserError
from qtmines.core.i18n import _
from qtmines.core.record import Record
from qtmines.formats.files import read
from qtmines.solver.coach.review import Mark, Review, review
from qtmines.wording.explanation import place
from qtmines.wording.review import explain_mark, mark_name, summary
from qtmines.wording.terms import seconds


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_json(parser)
    options.add_file(parser, "file", _("a replay"))


def run(args: argparse.Namespace) -> int:
    record = read(args.file)
    if not isinstance(record, Record):
        message = _("{path} holds no moves to review: it is a board or a position, not a replay.")
        raise UserError(message.format(path=args.file))
    with Progress(_("Reviewing moves")) as progress:
        result = review(record, progress)
    if args.json:
        print_json({"file": str(args.file), **_fields(result)})
        return 0
    for mark in result.marks:
        print(_described(mark), end="\n\n")
    print(summary(result))
    return 0


def _described(mark: Mark) -> str:
    told = explain_mark(mark)
    heading = _("Move {move} ({time}, {place}): {kind}").format(
        move=mark.move + 1,
        time=seconds(mark.ms),
        place=place(mark.grid, mark.cell),
        kind=mark_name(mark.kind),
    )
    return f"{heading}\n  {told.text}\n  {told.where(mark.grid)}"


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
    drawn = {"safe": told.safe, "mined": told.mined, "numbers": told.numbers}
    return {
        "move": mark.move + 1,
        "time_ms": mark.ms,
        "kind": mark.kind,
        "cell": cell_json(mark.grid, mark.cell),
        "fatal": mark.fatal,
        "chance": mark.chance,
        "lowest_chance": mark.lowest_chance,
        "reasoning": mark.reasoning,
        "text": told.text,
        **{name: [cell_json(mark.grid, c) for c in sorted(cells)] for name, cells in drawn.items()},
    }

"""`qtmines analyse`: the odds, the certain cells and the best move of positions."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.base.text import printable
from qtmines.cli import options, position_options
from qtmines.cli.output import cell_json, cells_json, for_each_file, print_json
from qtmines.cli.walk_output import walk_json, walk_lines
from qtmines.core.grid import Cell
from qtmines.core.loss import Loss
from qtmines.core.position import COVERED, Edge, Position
from qtmines.core.verdict import Verdict
from qtmines.formats import files
from qtmines.screenshots.reading import Reading
from qtmines.solver.coach.question import question
from qtmines.solver.guess.best_guess import best_guess
from qtmines.solver.logic.probability import ImpossiblePosition, Odds, solve
from qtmines.wording import positions
from qtmines.wording.explanation import Explanation, paragraph
from qtmines.wording.hints import hint
from qtmines.wording.loss import explain_loss


class _Analysis(NamedTuple):
    position: Position
    reading: Reading | None
    odds: Odds
    best: Cell | None  # None when only mines are covered, or the game is over.
    hint: Explanation
    question: Cell | Edge | None
    loss: Loss | None = None
    verdict: Verdict | None = None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_json(parser)
    position_options.add(parser)
    options.add_file(parser, "files", _("positions, as text or as screenshots"), "+")


def run(args: argparse.Namespace) -> int:
    def serve(path: Path) -> None:
        document, reading = position_options.read(path, args, prefer_position=True)
        with files.naming(path):
            analysis = _analyse(files.as_position(document), reading)
        if args.json:
            print_json({"file": str(path), **_fields(analysis)})
        else:
            print(printable(path), *_lines(analysis), sep="\n  ", flush=True)

    return for_each_file(args.files, serve)


def _analyse(position: Position, reading: Reading | None) -> _Analysis:
    try:
        odds = solve(position)
    except ImpossiblePosition as error:
        advice = _("The picture may be misread: “qtmines info” shows how it was read.")
        raise UserError(f"{error} {advice}" if reading else str(error)) from None
    if reading and reading.loss:
        verdict, told = explain_loss(position, reading.loss, odds)
        return _Analysis(position, reading, odds, None, told, None, reading.loss, verdict)
    told = hint(position, odds=odds, to_safe=True)
    best = None
    if len(odds.mined) < len(position.sure_covered()):
        best = min(told.safe & odds.safe or told.guess or {best_guess(position, odds)})
    asked = None if odds.safe else question(position, reading.groups if reading else ())
    return _Analysis(position, reading, odds, best, told, asked)


def _rows(position: Position) -> list[range]:
    grid = position.grid
    return [range(first, first + grid.width) for first in range(0, grid.size, grid.width)]


def _fields(analysis: _Analysis) -> dict[str, object]:
    grid, odds = analysis.position.grid, analysis.odds
    return {
        **position_options.fields(analysis.position, analysis.reading),
        "density": odds.density,
        "probabilities": [list(map(odds.chance.get, row)) for row in _rows(analysis.position)],
        "safe": cells_json(grid, () if analysis.loss else odds.safe),
        "mined": cells_json(grid, odds.mined),
        "best": cell_json(grid, analysis.best),
        "hint": analysis.hint.whole_text,
        "steps": walk_json(analysis.hint, grid),
        "question": _question_json(analysis.position, analysis.question),
        "over": _over_json(analysis),
        "exact": odds.exact,
        **({} if odds.exact else {"note": _too_complex()}),
    }


def _over_json(analysis: _Analysis) -> dict[str, object] | None:
    if not (loss := analysis.loss):
        return None
    grid = analysis.position.grid
    return {
        "verdict": analysis.verdict,
        "hit": cell_json(grid, loss.hit),
        "shown_mines": cells_json(grid, loss.mines),
    }


def _question_json(position: Position, about: Cell | Edge | None) -> dict[str, object] | None:
    if about is None:
        return None
    return {
        "text": positions.question(position, about),
        "edge": about if isinstance(about, Edge) else None,
        "cell": None if isinstance(about, Edge) else cell_json(position.grid, about),
    }


def _question_line(position: Position, about: Cell | Edge) -> str:
    if isinstance(about, Edge):
        edges = ",".join(position.settled(ends=[about]).cut_edges()) or "none"
        how = _("If so, add --cut {edges}: a safe cell may follow.").format(edges=edges)
    else:
        how = _("To answer, open the file in the window: a safe cell may follow.")
    return paragraph(positions.question(position, about), how)


def _lines(analysis: _Analysis) -> Iterator[str]:
    position, odds = analysis.position, analysis.odds
    if analysis.loss:
        yield from walk_lines(analysis.hint, position.grid)
        yield from position_options.lines(position, analysis.reading)
        return
    for row in _rows(position):
        yield "".join(f"{_mark(position, odds, cell):>4}" for cell in row)
    yield _("A percentage is the chance of a mine; S is safe and * is a mine.")
    if odds.density is not None:
        yield positions.size(position)
        yield positions.assumption(position, odds.density)
    yield from position_options.lines(position, analysis.reading)
    if not odds.exact:
        yield _too_complex()
    if analysis.best is not None:
        row_number, column = position.grid.label(analysis.best)
        yield _("Best move: row {row}, column {column}").format(row=row_number, column=column)
    answer, *walk = walk_lines(analysis.hint, position.grid)
    yield _("Hint: {hint}").format(hint=answer)
    yield from walk
    if analysis.question is not None:
        yield _question_line(position, analysis.question)


def _mark(position: Position, odds: Odds, cell: Cell) -> str:
    if cell in position.unsure:
        return "?" if position.numbers[cell] == COVERED else f"{position.numbers[cell]}?"
    if position.numbers[cell] != COVERED:
        return str(position.numbers[cell] or ".")
    if cell in odds.safe or cell in odds.mined:
        return "S" if cell in odds.safe else "*"
    # 0% and 100% would claim a certainty.
    return f"{min(max(odds.chance[cell], 0.01), 0.99):.0%}" if odds.exact else "?"


def _too_complex() -> str:
    return _("This position is too complex for exact odds, so only certain cells are given.")

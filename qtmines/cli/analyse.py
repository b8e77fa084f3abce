"""`qtmines analyse`: the odds, the certain cells and the best move of positions."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from qtmines.cli import options
from qtmines.cli.output import cell_json, for_each_file, naming, print_json
from qtmines.core.grid import Cell
from qtmines.core.i18n import _
from qtmines.core.position import COVERED, Position
from qtmines.formats import files
from qtmines.solver.guess.best_guess import best_guess
from qtmines.solver.logic.probability import Odds, solve
from qtmines.wording.explanation import Explanation
from qtmines.wording.hints import hint


class _Analysis(NamedTuple):
    position: Position
    odds: Odds
    best: Cell | None  # None when only mines are covered.
    hint: Explanation


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_json(parser)
    options.add_file(parser, "files", _("positions (.mine)"), "+")


def run(args: argparse.Namespace) -> int:
    def serve(path: Path) -> None:
        document = files.read(path)
        with naming(path):
            analysis = _analyse(files.as_position(document))
        if args.json:
            print_json({"file": str(path), **_fields(analysis)})
        else:
            print(path, *_lines(analysis), sep="\n  ", flush=True)

    return for_each_file(args.files, serve)


def _analyse(position: Position) -> _Analysis:
    odds, advice = solve(position), hint(position)
    best = None
    if len(odds.mined) < position.numbers.count(COVERED):
        best = min(advice.safe & odds.safe or advice.guess or {best_guess(position, odds)})
    return _Analysis(position, odds, best, advice)


def _rows(position: Position) -> list[range]:
    grid = position.grid
    return [range(first, first + grid.width) for first in range(0, grid.size, grid.width)]


def _fields(analysis: _Analysis) -> dict[str, object]:
    grid, odds = analysis.position.grid, analysis.odds
    return {
        "probabilities": [list(map(odds.chance.get, row)) for row in _rows(analysis.position)],
        "safe": [cell_json(grid, cell) for cell in sorted(odds.safe)],
        "mined": [cell_json(grid, cell) for cell in sorted(odds.mined)],
        "best": cell_json(grid, analysis.best),
        "hint": analysis.hint.text,
        "exact": odds.exact,
        **({} if odds.exact else {"note": _too_complex()}),
    }


def _lines(analysis: _Analysis) -> Iterator[str]:
    position, odds = analysis.position, analysis.odds
    for row in _rows(position):
        yield "".join(f"{_mark(position, odds, cell):>4}" for cell in row)
    yield _("A percentage is the chance of a mine; S is safe and * is a mine.")
    if not odds.exact:
        yield _too_complex()
    if analysis.best is not None:
        row_number, column = position.grid.label(analysis.best)
        yield _("Best move: row {row}, column {column}").format(row=row_number, column=column)
    yield _("Hint: {hint}").format(hint=analysis.hint.text)
    if cells := analysis.hint.where(position.grid):
        yield cells


def _mark(position: Position, odds: Odds, cell: Cell) -> str:
    if position.numbers[cell] != COVERED:
        return str(position.numbers[cell] or ".")
    if cell in odds.safe or cell in odds.mined:
        return "S" if cell in odds.safe else "*"
    # 0% and 100% would claim a certainty.
    return f"{min(max(odds.chance[cell], 0.01), 0.99):.0%}" if odds.exact else "?"


def _too_complex() -> str:
    return _("This position is too complex for exact odds, so only certain cells are given.")

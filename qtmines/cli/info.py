"""`qtmines info`: describe boards, positions and replays."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from qtmines.base.i18n import _
from qtmines.base.text import printable
from qtmines.cli import options, position_options
from qtmines.cli.output import cell_json, for_each_file, print_json
from qtmines.core import metrics
from qtmines.core.board import Deal
from qtmines.core.grid import Grid
from qtmines.core.metrics import Figures
from qtmines.core.position import Position
from qtmines.core.record import Record
from qtmines.formats import code, files
from qtmines.screenshots.reading import Reading
from qtmines.wording import positions, terms

Fields = dict[str, object]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_json(parser)
    position_options.add(parser)
    options.add_file(parser, "files", _("boards, positions, screenshots or replays"), "+")


def run(args: argparse.Namespace) -> int:
    def serve(path: Path) -> None:
        document, reading = position_options.read(path, args)
        if isinstance(document, Record) and document.board is None:
            document = files.as_position(document)  # A game before its first open.
        if args.json:
            print_json({"file": str(path), **_fields(document, reading)})
        else:
            print(printable(path), *_lines(document, reading), sep="\n  ", flush=True)

    return for_each_file(args.files, serve)


def _fields(document: files.Document, reading: Reading | None) -> Fields:
    if isinstance(document, Position):
        return {
            **_shape("position", document.grid, document.mines),
            "layout": None,
            "bbbv": None,
            **position_options.fields(document, reading),
            "covered": len(document.covered()),
            "flags": len(document.flags),
        }
    deal = files.as_deal(document)
    board, figures = deal.board, metrics.board_figures(deal.board)
    return {
        **_shape("board" if document is deal else "replay", board.grid, len(board.mines)),
        "layout": board.rows(),
        "bbbv": figures.bbbv,
        "openings": figures.openings,
        "islands": figures.islands,
        "zini": figures.zini,
        "start": cell_json(board.grid, deal.start),
        "grade": deal.grade,
        "code": code.encode(deal),
        **(_game_fields(document) if isinstance(document, Record) else {}),
    }


def _shape(kind: str, grid: Grid, mines: int | None) -> Fields:
    return {"kind": kind, "width": grid.width, "height": grid.height, "mines": mines}


def _game_fields(record: Record) -> Fields:
    figures = metrics.figures(record)
    return {
        **metrics.game_fields(figures),
        "result": figures.status.result,
        "player": record.player or None,
        "started_at": record.started_at or None,
        "seen": record.seen,
        "assisted": record.assisted,
    }


def _lines(document: files.Document, reading: Reading | None) -> Iterator[str]:
    if isinstance(document, Position):
        yield _("Position: {size}").format(size=positions.size(document))
        yield _("Covered cells: {count}").format(count=len(document.covered()))
        yield _("Flags: {count}").format(count=len(document.flags))
        yield from position_options.lines(document, reading)
        yield from document.rows()
        return
    deal = files.as_deal(document)
    yield from _board_lines(deal)
    if isinstance(document, Record):
        yield from _game_lines(document)
    yield _("Board code: {code}").format(code=code.encode(deal))
    yield from deal.board.rows()


def _board_lines(deal: Deal) -> Iterator[str]:
    board, figures = deal.board, metrics.board_figures(deal.board)
    size = terms.size_name(board.grid.width, board.grid.height, len(board.mines))
    yield _("Board: {size}").format(size=size)
    yield _("3BV: {count}").format(count=figures.bbbv)
    yield _("Openings: {count}").format(count=figures.openings)
    yield _("Islands: {count}").format(count=figures.islands)
    yield _("ZiNi: {count}").format(count=figures.zini)
    if deal.start is not None:
        row, column = board.grid.label(deal.start)
        yield _("Start: row {row}, column {column}").format(row=row, column=column)
    if deal.grade:
        yield _("Grade: {grade}").format(grade=terms.grade_name(deal.grade))


def _game_lines(record: Record) -> Iterator[str]:
    figures = metrics.figures(record)
    if record.player:  # Every reader has made it plain text.
        yield _("Player: {name}").format(name=record.player)
    if record.started_at:
        yield _("Date: {date}").format(date=terms.date_and_time(record.started_at))
    yield _("Result: {result}").format(result=terms.result_name(figures.status))
    if record.seen:
        yield _("The board was known beforehand.")
    if record.assisted:
        yield _("The player had help.")
    yield _("Time: {time}").format(time=terms.seconds(figures.time_ms))
    yield from _pace_lines(figures)
    clicks = _("Clicks: {clicks} (open {opens}, mark {marks}, chord {chords})")
    yield clicks.format(
        clicks=figures.clicks, opens=figures.opens, marks=figures.marks, chords=figures.chords
    )
    useful = _("Useful clicks: open {opens}, mark {marks}, chord {chords}")
    yield useful.format(
        opens=figures.useful_opens, marks=figures.useful_marks, chords=figures.useful_chords
    )
    if figures.path_cells is not None:
        yield _("Pointer path, in cells: {count}").format(count=round(figures.path_cells))
    yield _("Style: with flags") if figures.used_flags else _("Style: no flags")


def _pace_lines(figures: Figures) -> Iterator[str]:
    if figures.solved_bbbv < figures.bbbv:
        share = terms.percent(figures.share_solved)
        yield _("Solved 3BV: {count} ({share})").format(count=figures.solved_bbbv, share=share)
        if figures.estimated_ms:
            yield _("Estimated time: {time}").format(time=terms.seconds(figures.estimated_ms))
    if figures.bbbv_per_second is not None:
        yield _("3BV/s: {rate}").format(rate=terms.decimal(figures.bbbv_per_second))
    if figures.efficiency is not None:
        yield _("Efficiency: {share}").format(share=terms.percent(figures.efficiency))

"""What `info`, `analyse` and `convert` share: pictures, `--mines` and `--cut`."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from qtmines import documents
from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.cli import options
from qtmines.cli.output import cells_json
from qtmines.core.position import Edge, Position
from qtmines.documents import Opened
from qtmines.formats import files
from qtmines.screenshots.reading import Reading
from qtmines.solver.logic.probability import standard_total
from qtmines.wording import positions


def add(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--mines", type=options.whole, metavar="N", help=_("a position's mine total"))
    add(
        "--cut",
        type=_edges,
        metavar="EDGES",
        help=_("the edges beyond which the board goes on, such as top,left; or all, or none"),
    )


def _edges(text: str) -> frozenset[Edge]:
    names = text.lower().replace(",", " ").split()
    if names in (["all"], ["none"]):
        return frozenset(Edge if names == ["all"] else ())
    if not names or not set(names) <= set(Edge):
        message = _("“{text}” is not all, none or a list of top, right, bottom and left")
        raise argparse.ArgumentTypeError(message.format(text=text))
    return frozenset(map(Edge, names))


def read(path: Path, args: argparse.Namespace, *, prefer_position: bool = False) -> Opened:
    """Read a file, and apply the options to it."""
    document, reading = documents.read(path, prefer_position=prefer_position)
    if args.mines is None and args.cut is None:
        return Opened(document, reading)
    with files.naming(path):
        if not isinstance(document, Position):
            raise UserError(_("--mines and --cut are for positions, and this is a whole board."))
        return Opened(documents.corrected(document, args.mines, args.cut), reading)


def fields(position: Position, reading: Reading | None) -> dict[str, object]:
    """Return the JSON fields that say what is not known."""
    found: dict[str, object] = {
        "rows": position.rows(),
        "mines": position.mines,
        "cut": position.cut_edges(),
    }
    if reading or position.unsure or position.unsure_edges:
        found["unsure"] = cells_json(position.grid, position.unsure)
        found["unsure_edges"] = [edge for edge in Edge if edge in position.unsure_edges]
    if reading:
        found["box"] = list(reading.box)
        found["offered_mines"] = reading.offered_mines if position.mines is None else None
    return found


def lines(position: Position, reading: Reading | None) -> Iterator[str]:
    if position.unsure:
        yield positions.unsure(position)
    if position.cut:
        yield positions.cut_edges(position)
    if position.mines is not None:
        if reading and reading.mines == position.mines:
            yield _("Mines in all, by the game's counter: {count}").format(count=position.mines)
    elif reading and reading.offered_mines:
        text = _("The picture suggests {count} mines in all. If so, add --mines {count}.")
        yield text.format(count=reading.offered_mines)
    elif usual := standard_total(position):
        text = _("A standard board of this size has {count} mines. If so, add --mines {count}.")
        yield text.format(count=usual)

"""`qtmines convert`: write a file in the format that the new name's extension asks for."""

import argparse
import contextlib
from pathlib import Path

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.cli import position_options
from qtmines.cli.output import complain
from qtmines.formats import files
from qtmines.formats.errors import FormatError
from qtmines.storage.files import write_atomically
from qtmines.wording import positions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    position_options.add(parser)
    add = parser.add_argument
    add("source", type=Path, metavar="IN", help=_("the file to read"))
    add("target", type=Path, metavar="OUT", help=_("the file to write"))


def run(args: argparse.Namespace) -> int:
    to_position = args.target.suffix.lower() == ".mine"
    document, reading = position_options.read(args.source, args, prefer_position=to_position)
    with contextlib.suppress(OSError):  # Most often there is no such target yet.
        if args.source.samefile(args.target):
            # Rewriting would lose what we do not keep, such as a ranking site's checksum.
            message = _("{file} is the file being converted. Choose another name for the result.")
            raise UserError(message.format(file=args.target))
    try:
        data = files.serialise(document, args.target.suffix)
    except FormatError as error:
        message = _("{source} was not converted to {target}. {reason}")
        raise UserError(
            message.format(source=args.source, target=args.target, reason=error)
        ) from None
    write_atomically(args.target, data)
    if reading and reading.unsure:
        complain(positions.unsure(reading.position))
    return 0

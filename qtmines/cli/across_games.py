"""`qtmines review --across-games`: a mean game on one board, against a reference on the same."""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.base.text import printable
from qtmines.cli.output import Progress, complain, print_json
from qtmines.cli.pace_output import profile_json, profile_lines
from qtmines.core.record import Record
from qtmines.core.rules import LEVELS, Level
from qtmines.formats import folders
from qtmines.formats.files import parse
from qtmines.formats.folders import Failure
from qtmines.solver.coach.pace.across_games import (
    LATEST_GAMES,
    Basis,
    GameTimes,
    Reference,
    profile,
)
from qtmines.storage import pace_cache
from qtmines.storage.history.entry import Selection, Shape
from qtmines.storage.history.store import History
from qtmines.wording import pace_parts, terms


class _Side(NamedTuple):
    """The games of one side, from the earliest, and how many of its files' were left out."""

    board: Shape | None
    games: Sequence[GameTimes] = ()
    other_board: int = 0
    too_short: int = 0

    def left_out(self) -> dict[str, int]:
        return {"other_board": self.other_board, "too_short": self.too_short}


def run(args: argparse.Namespace) -> int:
    faults: list[str] = []
    with Progress(_("Studying games")) as progress:
        if args.files:
            own = _from_files(args.files, None, faults.append, progress)
        else:
            own = _from_history(args.history_level, args.latest or LATEST_GAMES, progress)
        other = _Side(own.board)
        reference = Reference(Basis.TARGET if args.target else Basis.BEST, (), args.target or 0)
        if args.against:
            other = _from_files([args.against], own.board, faults.append, progress)
            reference = Reference(Basis.FILES, other.games, name=str(args.against))
    for fault in faults:
        complain(fault)
    found = profile(own.games, reference)
    if args.json:
        board = own.board and dict(zip(("width", "height", "mines"), own.board, strict=True))
        sides = {"board": board, "left_out": own.left_out(), "against_left_out": other.left_out()}
        print_json(profile_json(found) | sides)
        return int(bool(faults))
    lines = list(profile_lines(found))
    if own.board and not found.too_few:
        lines[0] = f"{terms.size_name(*own.board)} · {lines[0]}"
    for name, side in ((_("Your games"), own), (reference.name, other)):
        lines += pace_parts.left_out(name, side.board, side.other_board, side.too_short)
    print(*map(printable, lines), sep="\n")
    return int(bool(faults))


def as_replay(record: object, path: Path | str) -> Record:
    if not isinstance(record, Record):
        message = _("{path} holds no moves to review: it is a board or a position, not a replay.")
        raise UserError(message.format(path=path))
    return record


def _from_history(level: str | None, count: int, progress: Progress) -> _Side:
    history = History(complain)
    selection = pace_cache.one_board(history, Selection(LEVELS[Level(level)] if level else None))
    entries = pace_cache.latest_games(history, selection, count)
    games = pace_cache.studied(history, entries, complain, progress)
    return _Side(selection.shape, list(games.values()))


def _from_files(
    paths: list[Path], board: Shape | None, report: Callable[[str], None], progress: Progress
) -> _Side:
    """Take the games on this board, or else on the one that has most games worth studying."""
    files, met = list(folders.replay_files(paths)), Counter[Shape]()
    dated: dict[Shape, list[tuple[int, GameTimes]]] = {}
    for done, file in enumerate(files):
        progress(done, len(files))
        for found in [file] if isinstance(file, Failure) else folders.games_in(file):
            try:
                if isinstance(found, Failure):
                    raise UserError(found.reason)
                record = as_replay(parse(found.data, found.suffix), found.name)
            except UserError as error:
                report(str(error) if found.name in str(error) else f"{found.name}: {error}")
                continue
            shape, record.started_at = record.rules.shape, record.started_at or found.modified_at
            met[shape] += 1
            if board in (None, shape) and (game := GameTimes.of(record, found.name)):
                dated.setdefault(shape, []).append((record.started_at, game))
    board = board or max(dated, key=lambda shape: len(dated[shape]), default=None)
    if board is None:
        return _Side(None, too_short=met.total())
    games = [game for _date, game in sorted(dated.get(board, []), key=lambda pair: pair[0])]
    return _Side(board, games, met.total() - met[board], met[board] - len(games))

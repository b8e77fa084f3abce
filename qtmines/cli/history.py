"""`qtmines history`: list finished games, the oldest first."""

import argparse
import csv
import io
import re
import sys
from collections.abc import Sequence
from datetime import datetime
from unicodedata import east_asian_width

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.cli import options
from qtmines.cli.output import Progress, complain, print_json
from qtmines.play.backlog import LossJudge
from qtmines.storage.files import StorageError
from qtmines.storage.history.entry import Entry
from qtmines.storage.history.store import History
from qtmines.wording import finished_games

_FIELDS = (
    *("date", "width", "height", "mines", "mode", "result", "time_ms", "bbbv", "ranked"),
    *("verdict", "reasoning", "solved_bbbv", "clicks", "bbbv_per_second", "efficiency"),
    *("used_flags", "paused", "assisted", "seen", "imported", "daily", "player", "key"),
    *("mine", "import", "first_click", "grade", "opens", "marks", "chords", "useful_opens"),
    *("useful_marks", "useful_chords", "openings", "islands", "zini", "path_cells"),
)
# Where a formula could begin. In many countries, spreadsheets also split cells at semicolons.
_FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+@-])')


def add_arguments(parser: argparse.ArgumentParser) -> None:
    formats = parser.add_mutually_exclusive_group()
    options.add_json(formats)
    formats.add_argument("--csv", action="store_true", help=_("print a table as CSV"))


def run(args: argparse.Namespace) -> int:
    history = History(complain)
    _measure_older_games(history)
    entries = history.entries()
    all_judged = _judge_losses(history, entries)
    if args.json:
        for entry in entries:
            print_json(_fields(entry))
    elif args.csv:
        _print_csv(entries)
    elif entries:
        _print_table([finished_games.headings(), *map(finished_games.cells, entries)])
    else:
        print(_("No finished games yet"))
    return 0 if all_judged else 1


def _measure_older_games(history: History) -> None:
    total, done = history.unmeasured(), 0
    with Progress(_("Measuring older games")) as progress:
        try:
            while count := history.measure_some():
                progress(done := done + count, total)
        except StorageError as error:  # They are listed all the same, without their new figures.
            progress.clear()
            complain(error)


def _judge_losses(history: History, entries: list[Entry]) -> bool:
    """Give a verdict to each loss that has none, in the list and in the history."""
    waiting = [place for place, entry in enumerate(entries) if entry.verdict is None]
    losses, all_judged = LossJudge(history, complain), True
    with Progress(_("Judging lost games")) as progress:
        for done, place in enumerate(reversed(waiting)):
            progress(done, len(waiting))
            entry = entries[place]
            try:
                found = losses.judge(entry.key, entry.own).judgement
            except UserError as error:
                progress.clear()
                complain(error)
                all_judged = False
            else:
                entries[place] = entry._replace(verdict=found.verdict, reasoning=found.reasoning)
    return all_judged


def _fields(entry: Entry) -> dict[str, object]:
    values = entry._asdict()
    values["date"] = datetime.fromtimestamp(entry.played_at).astimezone().isoformat()
    values["result"] = entry.status.result
    values["daily"] = entry.daily or None
    values["mine"], values["import"] = entry.own, entry.added_by
    for name in ("bbbv_per_second", "efficiency", "path_cells"):
        values[name] = values[name] and round(values[name], 4)
    return {name: values[name] for name in _FIELDS}


def _print_csv(entries: list[Entry]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # A file's encoding is not the terminal's affair.
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(_FIELDS)
    for entry in entries:
        writer.writerow(map(_csv_cell, _fields(entry).values()))


def _csv_cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return _FORMULA_START.sub(r"\1'", value) if isinstance(value, str) else value


def _print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for column, (text, width) in enumerate(zip(row, widths, strict=True)):
            space = " " * (width - _width(text))
            cells.append(space + text if column in finished_games.FIGURES else text + space)
        print("  ".join(cells).rstrip())


def _width(text: str) -> int:
    return (
        len(text) if text.isascii() else sum(1 + (east_asian_width(c) in ("W", "F")) for c in text)
    )

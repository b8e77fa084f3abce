"""`qtmines console`: the game in a terminal."""

import argparse
import re
import textwrap
import time
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from qtmines.cli import options
from qtmines.cli.board_text import draw
from qtmines.cli.output import complain, naming, terminal_width, wants_colour
from qtmines.core.board import Deal
from qtmines.core.clock import Clock
from qtmines.core.errors import UserError
from qtmines.core.game import Game, Intent, Status
from qtmines.core.grid import Cell
from qtmines.core.i18n import _
from qtmines.core.position import COVERED
from qtmines.core.record import Action, Move, Record
from qtmines.formats import files
from qtmines.solver.coach.review import judge
from qtmines.solver.deal.referee import ruling
from qtmines.storage.files import StorageError
from qtmines.storage.history.store import History
from qtmines.wording import hints, terms
from qtmines.wording.review import verdict_line

_MOVE = re.compile(r"([fc]?)[\s,]*(-?\d{1,18})[\s,]+(-?\d{1,18})")
_INTENTS = {"": Intent.OPEN, "f": Intent.MARK, "c": Intent.CHORD}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_game_options(parser)
    options.add_file(parser, "file", _("a board to play"), "?")


def run(args: argparse.Namespace) -> int:
    rules = replace(options.rules_from(args), click_chord=False)
    deal = _board_in(args.file) if args.file else None

    def new_record() -> Record:
        return Record.of_deal(deal, rules) if deal else Record.undealt(rules, args.seed)

    try:
        _menu(new_record)
    except (EOFError, KeyboardInterrupt):
        print()
    print(_("Goodbye."))
    return 0


def _board_in(path: Path) -> Deal:
    document = files.read(path)
    with naming(path):
        return files.as_deal(document)


def _ask(prompt: str) -> str:
    # NFKC turns the full-width digits and commas of a Chinese keyboard into plain ones.
    return unicodedata.normalize("NFKC", input(prompt)).strip(" \t\r\ufeff").lower()


def _menu(new_record: Callable[[], Record]) -> None:
    while True:
        print("\n" + _("qtmines\n  1  Play\n  0  Exit"))
        while (choice := _ask(_("Your choice: "))) not in ("0", "1"):
            print(_("Type 1 to play or 0 to exit."))
        if choice == "0":
            return
        _Round(new_record()).play()


def _show(game: Game) -> None:
    print("", draw(game, terminal_width(), wants_colour()), sep="\n")


def _say(*paragraphs: object) -> None:
    """Print each paragraph, broken between words on a terminal."""
    width = terminal_width()
    for text in filter(None, map(str, paragraphs)):
        print(textwrap.fill(text, width, break_long_words=False) if width else text)


class _Round:
    def __init__(self, record: Record) -> None:
        self._game, self._clock = Game(record), Clock()
        self._proved_mines: frozenset[Cell] = frozenset()

    def play(self) -> None:
        game = self._game
        print()
        _say(_how_to_move())
        if game.record.start is not None:
            row, column = game.grid.label(game.record.start)
            print(_("Start at row {row}, column {column}.").format(row=row, column=column))
        changed = True
        while not game.status.is_over:
            if changed:
                _show(game)
                print(terms.mines_left(game.mines_left))
            line = _ask(_("Your move: "))
            if line == "q":
                return
            try:
                changed = self._obey(line)
            except UserError as error:
                _say(error)
                changed = False
        _show(game)
        self._conclude()

    def _obey(self, line: str) -> bool:
        """Do what a line says, and tell whether the board changed."""
        game = self._game
        if line == "h":
            self._hint()
            return False
        if not (found := _MOVE.fullmatch(line)):
            _say(_("That is not a move."), _how_to_move())
            return False
        cell = options.cell_from(game.grid, int(found[2]), int(found[3]))
        action = game.action_for(_INTENTS[found[1]], cell)
        self._refuse_idle(action, cell)
        move = Move(self._clock.ms, action, cell)  # Timed before the ruling, which can be slow.
        if needed := ruling(game, action, cell):
            game.lay(needed.decide())
        game.play(move)
        if game.status is not Status.READY and not self._clock.running:
            game.record.started_at = int(time.time())
            self._clock.start()
        return True

    def _refuse_idle(self, action: Action, cell: Cell) -> None:
        """Say why a move would change nothing."""
        game = self._game
        if action is Action.CHORD:
            if not game.targets(action, cell):
                raise UserError(
                    _(
                        "A chord needs an open number with just that many flags around it, "
                        "and a covered cell left to open."
                    )
                )
        elif game.look(cell) < COVERED:
            raise UserError(_("That cell is open already."))
        elif action is Action.OPEN and not game.targets(action, cell):
            raise UserError(_("That cell has a flag. Flag it again to take the flag off."))

    def _hint(self) -> None:
        game = self._game
        told = hints.hint(game.position(), self._proved_mines)
        self._proved_mines |= told.mined
        game.record.assisted |= game.status is Status.PLAYING
        _say(told.text, told.where(game.grid))

    def _conclude(self) -> None:
        record, won = self._game.record, self._game.status is Status.WON
        if won:
            text = _("Congratulations! You won in {time}.")
            _say(text.format(time=terms.seconds(record.time_ms)))
        else:
            _say(_("You hit a mine (X). The others are marked *, and wrong flags !."))
        history = History(complain)
        try:  # Before judging, which can be slow enough to be interrupted.
            kept = history.add(record)
        except StorageError as error:
            kept = None
            complain(error)
        if kept and kept.new_best:
            _say(_("A new best time!"))
        if not won:
            judgement = judge(record)
            _say(verdict_line(judgement))
            if kept:
                history.set_verdict(record.key, judgement.verdict, judgement.reasoning)


def _how_to_move() -> str:
    return _(
        "Type ROW COL to open a cell (such as 3 4), f ROW COL to flag, c ROW COL to chord,\n"
        "h for a hint or q to give up."
    )

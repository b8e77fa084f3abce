"""`qtmines console`: the game in a terminal."""

import argparse
import re
import time
import unicodedata
from collections.abc import Callable
from dataclasses import replace

from qtmines.cli import options
from qtmines.cli.output import complain
from qtmines.core.clock import Clock
from qtmines.core.errors import UserError
from qtmines.core.game import Game, Intent, Look, Status
from qtmines.core.grid import Cell
from qtmines.core.i18n import _
from qtmines.core.position import COVERED
from qtmines.core.record import Action, Move, Record
from qtmines.formats import files
from qtmines.solver.referee import ruling
from qtmines.solver.review import judge
from qtmines.storage.files import StorageError
from qtmines.storage.history import History
from qtmines.wording import hints, terms
from qtmines.wording.review import verdict_line

_MOVE = re.compile(r"([fc]?)[\s,]*(\d{1,9})[\s,]+(\d{1,9})")
_INTENTS = {"": Intent.OPEN, "f": Intent.MARK, "c": Intent.CHORD}
_SIGNS = ".12345678#F?X*!"  # By look.


def run(args: argparse.Namespace) -> int:
    rules = replace(options.rules_from(args), click_chord=False)
    deal = files.as_deal(files.read(args.file)) if args.file else None

    def new_record() -> Record:
        if deal:
            return Record.of_deal(deal, rules)
        return Record(rules, seed=args.seed, seen=args.seed is not None)

    try:
        _menu(new_record)
    except (EOFError, KeyboardInterrupt):
        print()
    print(_("Goodbye."))
    return 0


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


def draw(game: Game) -> str:
    """Return the board under its row and column numbers. A finished game shows its whole field."""
    grid = game.grid
    wide, margin = len(str(grid.width)), len(str(grid.height))

    def sign(cell: Cell) -> str:
        look = game.look(cell)
        hidden = game.status.is_over and look in (Look.COVERED, Look.QUESTION)
        return _SIGNS[game.board.numbers[cell] if hidden else look]

    heading = " ".join(f"{column:>{wide}}" for column in range(1, grid.width + 1))
    lines = [f"{'':>{margin}} | {heading}", f"{'-' * margin}-+-{'-' * len(heading)}"]
    for row in range(grid.height):
        cells = range(row * grid.width, (row + 1) * grid.width)
        lines.append(f"{row + 1:>{margin}} | " + " ".join(f"{sign(c):>{wide}}" for c in cells))
    return "\n".join(lines)


class _Round:
    def __init__(self, record: Record) -> None:
        self._game, self._clock = Game(record), Clock()
        self._proved_mines: frozenset[Cell] = frozenset()

    def play(self) -> None:
        game = self._game
        print(_how_to_move())
        if game.record.start is not None:
            row, column = game.grid.label(game.record.start)
            print(_("Start at row {row}, column {column}.").format(row=row, column=column))
        changed = True
        while not game.status.is_over:
            if changed:
                print(f"\n{draw(game)}\n{terms.mines_left(game.mines_left)}")
            line = _ask(_("Your move: "))
            if line == "q":
                return
            try:
                changed = self._obey(line)
            except UserError as error:
                print(error)
                changed = False
        print(f"\n{draw(game)}")
        self._conclude()

    def _obey(self, line: str) -> bool:
        """Do what a line says, and tell whether the board changed."""
        game = self._game
        if line == "h":
            self._hint()
            return False
        if not (found := _MOVE.fullmatch(line)):
            raise UserError(_("That is not a move.") + "\n" + _how_to_move())
        cell = options.cell_from(game.grid, int(found[2]), int(found[3]))
        action = game.action_for(_INTENTS[found[1]], cell)
        self._refuse_idle(action, cell)
        if needed := ruling(game, action, cell):
            game.lay(needed.decide())
        game.play(Move(self._clock.ms, action, cell))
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
        print(told.text, told.where(game.grid), sep="\n")

    def _conclude(self) -> None:
        record, judgement = self._game.record, judge(self._game.record)
        if self._game.status is Status.WON:
            text = _("Congratulations! You won in {time}.")
            print(text.format(time=terms.seconds(record.time_ms)))
        else:
            print(_("You hit a mine (X). The others are marked *, and wrong flags !."))
            print(verdict_line(judgement))
        history = History(complain)
        try:
            if history.add(record).new_best:
                print(_("A new best time!"))
            history.set_verdict(record.key, judgement.verdict, judgement.reasoning)
        except StorageError as error:
            complain(error)


def _how_to_move() -> str:
    return _(
        "Type ROW COL to open a cell (such as 3 4), f ROW COL to flag, c ROW COL to chord,\n"
        "h for a hint or q to give up."
    )

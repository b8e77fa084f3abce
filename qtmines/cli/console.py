"""`qtmines console`: the game in a terminal."""

import argparse
import re
import textwrap
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.cli import options
from qtmines.cli.board_text import draw
from qtmines.cli.output import complain, terminal_width, wants_colour
from qtmines.cli.walk_output import walk_lines
from qtmines.core.board import Deal
from qtmines.core.game import Game, Intent, Status
from qtmines.core.grid import Cell
from qtmines.core.position import COVERED
from qtmines.core.record import Action, Record
from qtmines.formats import files
from qtmines.play import standing
from qtmines.play.archive import Archive, examine
from qtmines.play.current_game import CurrentGame
from qtmines.solver.deal.referee import Ruling
from qtmines.wording import hints, terms
from qtmines.wording.dealing import one_click_note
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
        return standing.shared_game(deal, rules) if deal else standing.random_game(rules, args.seed)

    archive = Archive(complain)
    try:
        _menu(new_record, archive)
    except (EOFError, KeyboardInterrupt):
        print()
    finally:
        _conclude_owed(archive)
        if warning := archive.warning():
            complain(warning)
        archive.close()
    print(_("Goodbye."))
    return 0


def _board_in(path: Path) -> Deal:
    document = files.read(path)
    with files.naming(path):
        return files.as_deal(document)


def _ask(prompt: str) -> str:
    # NFKC turns the full-width digits and commas of a Chinese keyboard into plain ones.
    return unicodedata.normalize("NFKC", input(prompt)).strip(" \t\r\ufeff").lower()


def _menu(new_record: Callable[[], Record], archive: Archive) -> None:
    while True:
        print("\n" + _("qtmines\n  1  Play\n  0  Exit"))
        while (choice := _ask(_("Your choice: "))) not in ("0", "1"):
            print(_("Type 1 to play or 0 to exit."))
        if choice == "0":
            return
        _Round(new_record(), archive).play()


def _show(game: Game) -> None:
    print("", draw(game, terminal_width(), wants_colour()), sep="\n")


def _say(*paragraphs: object) -> None:
    """Print each paragraph, broken between words on a terminal."""
    width = terminal_width()
    for text in filter(None, map(str, paragraphs)):
        print(textwrap.fill(text, width, break_long_words=False) if width else text)


class _Round:
    def __init__(self, record: Record, archive: Archive) -> None:
        self._current, self._archive = CurrentGame(), archive
        self._proved_mines: frozenset[Cell] = frozenset()
        self._current.ruling_needed.connect(self._rule)
        self._current.hinted.connect(archive.count_hint)
        self._current.start_missed.connect(self._point_to_start)
        self._current.begin(Game(record))

    @property
    def _game(self) -> Game:
        return self._current.game

    def play(self) -> None:
        print()
        _say(_how_to_move())
        self._point_to_start()
        changed = True
        while not self._game.status.is_over:
            if changed:
                _show(self._game)
                print(terms.mines_left(self._game.mines_left))
            line = _ask(_("Your move: "))
            line = line[0] if line in ("hint", "undo", "quit") else line
            if line == "q":
                return
            try:
                changed = self._obey(line)
            except UserError as error:
                _say(error)
                changed = False
        _show(self._game)
        self._conclude()

    def _point_to_start(self) -> None:
        if self._current.start is not None:
            row, column = self._game.grid.label(self._current.start)
            print(_("Start at row {row}, column {column}.").format(row=row, column=column))

    def _rule(self, ruling: Ruling) -> None:
        try:
            deal = ruling.decide()
        except UserError:
            self._current.drop_ruling()
            raise
        self._current.take_ruling(deal)

    def _obey(self, line: str) -> bool:
        """Do what a line says, and tell whether the board changed."""
        game = self._game
        if line == "h":
            self._hint()
            return False
        if line == "u":
            if not self._current.can_undo:
                raise UserError(_("There is no move to take back."))
            self._current.undo()
            self._proved_mines = frozenset()
            return True
        if not (found := _MOVE.fullmatch(line)):
            _say(_("That is not a move."), _how_to_move())
            return False
        cell = options.cell_from(game.grid, int(found[2]), int(found[3]))
        intent, moves = _INTENTS[found[1]], len(game.record.moves)
        self._refuse_idle(game.action_for(intent, cell), cell)
        self._current.act(intent, cell)
        return len(game.record.moves) > moves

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
        self._current.note_hint(told)
        _say(*walk_lines(told, game.grid))

    def _conclude(self) -> None:
        record, archive = self._game.record, self._archive
        if self._game.status is Status.WON:
            text = _("Congratulations! You won in {time}.")
            _say(text.format(time=terms.seconds(record.time_ms)), one_click_note(self._game.deal()))
        else:
            _say(_("You hit a mine (X). The others are marked *, and wrong flags !."))
        _conclude_owed(archive)
        filing = archive.file(record)  # Before judging, which is slow enough to be interrupted.
        if filing.placing and filing.placing.new_best:
            _say(_("A new best time!"))
        if filing.needs_verdict:
            findings = examine(record)
            _say(verdict_line(findings.judgement))
            if filing.placing:
                archive.keep_findings(record, findings)


def _conclude_owed(archive: Archive) -> None:
    for filing in archive.retry():
        if filing.needs_verdict:
            archive.keep_findings(filing.record, examine(filing.record))


def _how_to_move() -> str:
    return _(
        "Type ROW COL to open a cell (such as 3 4), f ROW COL to flag, c ROW COL to chord,\n"
        "h for a hint, u to undo or q to give up."
    )

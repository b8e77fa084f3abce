"""Turning a board, a position or a game into one of the others, where that has a meaning."""

from qtmines.base.i18n import _
from qtmines.core.board import Deal
from qtmines.core.game import Game
from qtmines.core.position import Position
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import Rules
from qtmines.formats.errors import FormatError

Document = Deal | Position | Record


def as_deal(document: Document) -> Deal:
    """Return the board of a board or a game."""
    if isinstance(document, Deal):
        return document
    if isinstance(document, Position):
        raise FormatError(_("A position does not say where the mines are, so it makes no board."))
    if document.board is None:
        raise FormatError(_("This game has no board yet: the mines are laid at the first open."))
    return Game(document).deal()


def as_position(document: Document) -> Position:
    """Return a game's last position, or a board's after its start cell is opened."""
    if isinstance(document, Position):
        return document
    game = Game(as_record(document)).fork()
    if game.first_open is None and game.record.board is not None:
        start = game.deal().start
        if start is None:
            raise FormatError(_("This board has no start cell, so it makes no position."))
        game.play(Move(0, Action.OPEN, start))
    return game.position()


def as_record(document: Document) -> Record:
    return document if isinstance(document, Record) else Record.of_deal(as_deal(document), Rules())

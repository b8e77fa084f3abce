"""What the window hands to each activity."""

from typing import NamedTuple

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from qtmines.gui.board.board_cursor import BoardCursor
from qtmines.gui.board.board_pointer import BoardPointer
from qtmines.gui.board.board_view import BoardView
from qtmines.gui.panel.model import PanelModel
from qtmines.gui.session.dialogs import Dialogs
from qtmines.gui.session.session import Session


class Context(NamedTuple):
    window: QWidget
    session: Session
    dialogs: Dialogs
    actions: dict[str, QAction]  # By the command's name. Filled once all have declared theirs.
    view: BoardView
    cursor: BoardCursor
    pointer: BoardPointer
    panel: PanelModel

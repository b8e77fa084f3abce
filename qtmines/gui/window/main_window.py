"""The main window. It builds the views and connects them; it holds no rules."""

from __future__ import annotations

import sys
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QFont, QIcon
from PySide6.QtWidgets import QApplication, QMainWindow

from qtmines.base.assets import resource
from qtmines.base.i18n import _
from qtmines.gui.board.board_cursor import BoardCursor
from qtmines.gui.board.board_frame import BoardFrame
from qtmines.gui.board.board_pointer import BoardPointer
from qtmines.gui.board.outline import Outline
from qtmines.gui.board.overlay import Overlay
from qtmines.gui.board.sounds import Sounds
from qtmines.gui.panel.model import PanelModel
from qtmines.gui.session.notice import Choice, Question
from qtmines.gui.session.session import Session, Steps
from qtmines.gui.style.widgets import panel_font
from qtmines.gui.window.central_area import CentralArea
from qtmines.gui.window.menus import Menus
from qtmines.gui.window.narrator import Narrator
from qtmines.gui.window.window_size import WindowSize

if TYPE_CHECKING:
    from qtmines.gui.panel.result_line import ResultLine
    from qtmines.gui.panel.side_panel import SidePanel
    from qtmines.gui.style.widgets import ThemedWidget
    from qtmines.gui.window.actions import Actions
    from qtmines.gui.window.controls import WindowControls


USUAL_SCREEN_HEIGHT = 900
# On Linux it can follow the first paint. Under Wine a late icon is often missed.
_ICON_CAN_WAIT = sys.platform == "linux"


class MainWindow(QMainWindow):
    """The board is painted first. The controls, and all that reads the disk, follow at once."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        if not _ICON_CAN_WAIT:
            _set_icon()
        self.session, active, theme = session, session.active, session.preferences.theme
        self.frame = BoardFrame(active, theme)
        self.view, self.header = self.frame.view, self.frame.header
        self.pointer = BoardPointer(self.view, active)
        self.cursor_keys = BoardCursor(self.view, active)
        self.overlay = Overlay(self.view, active)
        self.outline = Outline(self.view, self.cursor_keys, active)
        self.sounds = Sounds(active)
        self.narrator = Narrator(self, active)
        self._panel_model = PanelModel(session)
        self._menus = Menus(self.menuBar())
        self.area = CentralArea(active, self.frame)
        self.setCentralWidget(self.area)
        self._size = WindowSize(self, self.area, session.preferences)
        self._zooming = self._painted = self.launched = self._quit_confirmed = False
        self._connect()
        self.view.setAccessibleName(_("Board"))
        self._follow_settings()
        self._show_title()
        self._size.restore_place()
        self.setAcceptDrops(True)
        if session.preferences.settings.maximised:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    @cached_property
    def _controls(self) -> WindowControls:
        from qtmines.gui.context import Context
        from qtmines.gui.session.dialogs import Dialogs
        from qtmines.gui.window.controls import WindowControls

        parts = self.view, self.cursor_keys, self.pointer, self._panel_model
        context = Context(self, self.session, Dialogs(self, self.session), {}, *parts)
        return WindowControls(context, self.area, self._menus, self.narrator)

    @property
    def commands(self) -> Actions:
        return self._controls.actions

    @property
    def panel(self) -> SidePanel:
        return self._controls.panel

    @property
    def line(self) -> ResultLine:
        return self._controls.line

    @property
    def bar(self) -> ThemedWidget | None:
        return self.session.bar

    @property
    def tools(self) -> ThemedWidget | None:
        return self.session.tools

    @property
    def steps(self) -> Steps:
        """Before the launch is over, this first has the activities declare themselves."""
        self._controls.follow_board()
        return self.session.steps

    def quit_now(self) -> None:
        """Close, even if a finished game could not be stored."""
        self._quit_confirmed = True
        self.close()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange:
            self._size_menus()
            if self.launched:
                self.commands.refresh()
            if self.isMinimized():
                self.session.model.set_paused(True)
            elif self.isMaximized() or self.isFullScreen():
                self._fit()
        super().changeEvent(event)

    def showEvent(self, event: QEvent) -> None:
        if not self._painted:
            self.cursor_keys.take_focus()
            self.narrator.introduce(self._panel_model.cards.values())

    def paintEvent(self, event: QEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._after_launch)

    def closeEvent(self, event: QCloseEvent) -> None:
        warning = self.session.steps.quit_warning()
        if warning and not self._quit_confirmed:
            event.ignore()
            advice = _("Free some space on the disk, and it is stored within seconds.")
            title, yes = _("Quit and lose a game?"), Choice(_("Quit anyway"), self.quit_now)
            self.session.asked.emit(Question(title, f"{warning} {advice}", yes, _("Stay")))
            return
        self._quit_confirmed = True
        self._size.remember()
        self._size.remember_place()
        self.sounds.close()
        self.session.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if data.hasUrls() or data.hasText() or data.hasImage():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.steps.open_data(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)  # Never a move: that would delete the file.
        event.accept()

    def _connect(self) -> None:
        session, cursor, preferences = self.session, self.cursor_keys, self.session.preferences
        self.header.face.clicked.connect(lambda: self._run("new"))
        session.command_wanted.connect(self._run)
        self.pointer.pressed.connect(cursor.follow_pointer)
        self.pointer.pressed.connect(self.overlay.settle)
        self.pointer.pressing.connect(self.header.set_pressing)
        self.view.cell_size_chosen.connect(self._zoomed)
        self.view.looks.key_changed.connect(self._panel_model.set_odds_key)
        self.view.looks.pencil.state_changed.connect(self._follow_pencil)
        cursor.arrived.connect(self.narrator.read_odds)
        cursor.stayed.connect(self.narrator.read_cell)
        session.alerted.connect(self.narrator.say)
        session.announced.connect(self.narrator.say)
        session.active.board_reset.connect(self._follow_board)
        session.active.notice_changed.connect(self._show_title)
        session.page_changed.connect(self._follow_page)
        self._panel_model.changed.connect(self._follow_panel)
        self.area.needs_changed.connect(self._fit)
        preferences.changed.connect(self._follow_settings)
        preferences.restyled.connect(self._restyle)

    def _after_launch(self) -> None:
        if self._quit_confirmed:
            return
        if _ICON_CAN_WAIT:
            _set_icon()
        self._controls.follow_board()
        self._size_menus()
        self.launched = True
        self.sounds.enabled = self.session.preferences.settings.sound
        self.session.launched.emit()

    def _run(self, command: str) -> None:
        self.commands.named[command].trigger()

    def _zoomed(self, side: int | None) -> None:
        if not self.session.model.is_puzzle:
            self._zooming = self.area.zoomed_over_bar = True
            self.session.preferences.change(cell_size=side or 0)
            self._zooming = False
        self.area.place()

    def _follow_settings(self) -> None:
        settings = self.session.preferences.settings
        self.overlay.animated = settings.animations
        self.outline.set_always(settings.outline_neighbours)
        self.view.looks.set_dimming(settings.dim_finished)
        self.pointer.mouse_long_press = settings.long_press
        self.cursor_keys.pointer_keys = settings.pointer_keys
        self.sounds.enabled = settings.sound and self.launched
        self._fit()

    def _follow_pencil(self) -> None:
        in_hand = self.view.looks.pencil.in_hand
        shapes = Qt.CursorShape
        self.view.viewport().setCursor(shapes.CrossCursor if in_hand else shapes.ArrowCursor)
        self._panel_model.set_pencil(in_hand)
        self.commands.refresh()

    def _size_menus(self) -> None:
        """They go by the screen, because their height is part of what the window has left."""
        is_large = self.isMaximized() or self.isFullScreen()
        if is_large or self.menuBar().testAttribute(Qt.WidgetAttribute.WA_SetFont):
            scale = max(self.screen().size().height() / USUAL_SCREEN_HEIGHT, 1)
            self._menus.set_font(panel_font(scale) if is_large else QFont())

    def _follow_page(self) -> None:
        self.area.set_page(self.session.page)
        self._follow_board()
        if not self.session.page:
            self.cursor_keys.take_focus()

    def _follow_panel(self) -> None:
        if self.area.panel_needed != self._panel_model.is_needed:
            self._fit()

    def _fit(self) -> None:
        session, settings = self.session, self.session.preferences.settings
        other = None if session.at_game else session.model
        self.area.compact, self.area.panel_needed = settings.compact, self._panel_model.is_needed
        self.area.line_figures = len(settings.line_figures)
        self.header.hide_time(settings.hide_timer and not other)
        is_puzzle = other and other.is_puzzle  # Its few cells always fit the window.
        side = None if is_puzzle else settings.cell_size or None
        if side != self.view.cell_size:
            self.view.set_cell_size(side)
        self._size.fit(session.game.grid, other, self._zooming)

    def _restyle(self) -> None:
        self._menus.retranslate()
        self.area.measure_text()
        self._size_menus()
        if page := self.session.page:
            page.restyle(self.session.preferences.theme)
        self._panel_model.refresh()
        self.frame.restyle(self.session.preferences.theme)
        self.view.setAccessibleName(_("Board"))
        self._show_title()

    def _show_title(self) -> None:
        model, page = self.session.model, self.session.page
        shown = model.title or (model.notice.title if model.notice else "")
        title = " – ".join(filter(None, [page.windowTitle() if page else shown, "qtmines"]))
        self.setWindowTitle(title.replace("[*]", "[*][*]"))  # Qt would take "[*]" out.

    def _follow_board(self) -> None:
        self._controls.follow_board()
        self._show_title()
        self._fit()


def _set_icon() -> None:
    QApplication.setWindowIcon(QIcon(str(resource("icons", "qtmines.png"))))

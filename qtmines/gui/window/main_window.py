"""The main window. It builds the views and connects them; it holds no rules."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QInputDevice
from PySide6.QtWidgets import QGridLayout, QMainWindow, QWidget

from qtmines.core.i18n import _
from qtmines.core.rules import Mode
from qtmines.gui.board.board_cursor import BoardCursor
from qtmines.gui.board.board_pointer import BoardPointer
from qtmines.gui.board.board_view import BoardView
from qtmines.gui.board.overlay import Overlay
from qtmines.gui.models.session import Session
from qtmines.gui.panels.side_panel import SidePanel
from qtmines.gui.style import tiles
from qtmines.gui.window.actions import Actions
from qtmines.gui.window.dialog_opener import DialogOpener
from qtmines.gui.window.handlers import handlers
from qtmines.gui.window.menus import Menus
from qtmines.gui.window.narrator import Narrator
from qtmines.gui.window.window_size import WindowSize
from qtmines.wording import terms

if TYPE_CHECKING:
    from qtmines.gui.models.replay_model import ReplayModel
    from qtmines.gui.panels.replay_bar import ReplayBar
    from qtmines.gui.window.import_export import ImportExport

MARGIN, GAP = 12, 16


class MainWindow(QMainWindow):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, active, theme = session, session.active, session.preferences.theme
        self.view = BoardView(active, theme)
        self.pointer = BoardPointer(self.view, active)
        self.cursor_keys = BoardCursor(self.view, active)
        self.overlay = Overlay(self.view, active)
        self.panel = SidePanel(active, theme)
        self.replay_bar: ReplayBar | None = None
        self.narrator = Narrator(self, active)
        self.dialogs = DialogOpener(self, session)
        self.commands = Actions(self, self.view, session, handlers(self))
        self._menus = Menus(self.menuBar(), self.commands.named, session)
        self._size = WindowSize(self, self.view, session.preferences)
        self._lay_out()
        self._connect()
        self._label()
        self._follow_settings()
        self._follow_board()
        self.setAcceptDrops(True)
        if session.preferences.settings.maximised:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    @cached_property
    def import_export(self) -> ImportExport:
        from qtmines.gui.window.import_export import (
            ImportExport,  # The file formats would lengthen every launch.
        )

        return ImportExport(self, self.session)

    @property
    def replay(self) -> ReplayModel | None:
        return self.replay_bar.model if self.replay_bar else None

    def toggle_flag_mode(self) -> None:
        self.pointer.flag_mode = not self.pointer.flag_mode
        self.panel.flag_switch.show()  # From now on it is at hand, for switching back.

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange:
            self.commands.named["full-screen"].setChecked(self.isFullScreen())
            if self.isMinimized():
                self.session.active.model.set_paused(True)
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._size.remember()
        self.session.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if files:
            self.import_export.open_path(Path(files[0]))
        else:
            self.import_export.open_text(event.mimeData().text())
        event.setDropAction(Qt.DropAction.CopyAction)  # Never a move: that would delete the file.
        event.accept()

    def _lay_out(self) -> None:
        centre = QWidget()
        self._layout = QGridLayout(centre)
        self._layout.setContentsMargins(MARGIN, MARGIN, MARGIN, MARGIN)
        self._layout.setHorizontalSpacing(GAP)
        self._layout.setVerticalSpacing(0)
        self._layout.addWidget(self.view, 0, 0)
        self._layout.addWidget(self.panel, 0, 1, 2, 1)
        self._layout.setRowStretch(0, 1)
        self.setCentralWidget(centre)
        self.panel.flag_switch.setDefaultAction(self.commands.named["flag-mode"])
        touch_screen = QInputDevice.DeviceType.TouchScreen
        if any(device.type() == touch_screen for device in QInputDevice.devices()):
            self.panel.flag_switch.show()

    def _connect(self) -> None:
        session, panel, cursor = self.session, self.panel, self.cursor_keys
        panel.header.face.clicked.connect(session.press_face)
        panel.chosen.connect(cursor.take_focus)
        self.pointer.pressed.connect(cursor.follow_pointer)
        self.pointer.pressed.connect(self.overlay.settle)
        self.pointer.tense.connect(panel.header.set_tense)
        cursor.arrived.connect(self.narrator.read_odds)
        cursor.stayed.connect(self.narrator.read_cell)
        self.dialogs.closed.connect(self.commands.refresh)
        session.alerted.connect(panel.alert)
        session.alerted.connect(self.narrator.say)
        session.odds_wanted.connect(self.commands.named["odds"].trigger)
        session.active.board_reset.connect(self._follow_board)
        session.preferences.changed.connect(self._follow_settings)
        session.preferences.restyled.connect(self._restyle)

    def _follow_settings(self) -> None:
        settings = self.session.preferences.settings
        self.overlay.animated = settings.animations
        self.pointer.mouse_long_press = settings.long_press

    def _restyle(self) -> None:
        theme = self.session.preferences.theme
        self.commands.retranslate()
        self._menus.retranslate()
        for view in (self.view, self.panel, self.replay_bar):
            if view:
                view.restyle(theme)
        self._label()

    def _label(self) -> None:
        flag = tiles.icon(self.session.preferences.theme, "counter", 24, self.devicePixelRatioF())
        self.commands.named["flag-mode"].setIcon(flag)
        self.commands.named["flag-mode"].setIconVisibleInMenu(False)
        self.view.setAccessibleName(_("Board"))
        self._show_title()

    def _show_title(self) -> None:
        rules, parts = self.session.game.record.rules, ["qtmines"]
        if self.session.at_game:
            mode = [] if rules.mode is Mode.CLASSIC else [terms.mode_name(rules.mode)]
            parts = [terms.size_name(*rules.shape), *mode, *parts]
        self.setWindowTitle(" – ".join(parts))

    def _follow_board(self) -> None:
        model = self.session.active.model
        if model is not self.replay:
            self._replace_replay_bar()
        self._show_title()
        if not model.largest_side:
            bars = (self.menuBar(), self.replay_bar)
            height = 2 * MARGIN + sum(bar.sizeHint().height() for bar in bars if bar)
            self._size.fit(model.grid, QSize(2 * MARGIN + GAP + self.panel.width(), height))

    def _replace_replay_bar(self) -> None:
        if self.replay_bar:
            self.cursor_keys.take_focus()
            self.replay_bar.hide()
            self.replay_bar.deleteLater()
            self.replay_bar = None
        if self.session.at_game:
            return
        from qtmines.gui.models.replay_model import ReplayModel
        from qtmines.gui.panels.replay_bar import ReplayBar

        model, theme = self.session.active.model, self.session.preferences.theme
        if isinstance(model, ReplayModel):
            self.replay_bar = ReplayBar(model, self.commands.named, theme)
            self._layout.addWidget(self.replay_bar, 1, 0)

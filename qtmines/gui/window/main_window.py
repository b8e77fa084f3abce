"""The main window. It builds the views and connects them; it holds no rules."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from qtmines.core.i18n import _
from qtmines.core.rules import Mode
from qtmines.gui.board.board_cursor import BoardCursor
from qtmines.gui.board.board_frame import BoardFrame
from qtmines.gui.board.board_pointer import BoardPointer
from qtmines.gui.board.overlay import Overlay
from qtmines.gui.board.sounds import Sounds
from qtmines.gui.models.board_model import BoardModel
from qtmines.gui.models.key_bindings import Command
from qtmines.gui.models.panel_model import PanelModel
from qtmines.gui.models.session import Session
from qtmines.gui.models.suggestions import Suggestions
from qtmines.gui.window.actions import Actions
from qtmines.gui.window.central_area import CentralArea
from qtmines.gui.window.commands import (
    application,
    board,
    files,
    game,
    hints,
    practice,
    records,
    replay,
    view,
)
from qtmines.gui.window.commands.context import Context, Entry
from qtmines.gui.window.dialog_opener import DialogOpener
from qtmines.gui.window.menus import Menus
from qtmines.gui.window.narrator import Narrator
from qtmines.gui.window.window_size import WindowSize
from qtmines.wording import terms

if TYPE_CHECKING:
    from qtmines.gui.panels.result_line import ResultLine
    from qtmines.gui.panels.side_panel import SidePanel
    from qtmines.gui.window.import_export import ImportExport


class MainWindow(QMainWindow):
    """The board is painted first. The panel, and all that reads the disk, follow at once."""

    panel: SidePanel
    line: ResultLine

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, active, theme = session, session.active, session.preferences.theme
        self.frame = BoardFrame(active, theme)
        self.view, self.header = self.frame.view, self.frame.header
        self.pointer = BoardPointer(self.view, active)
        self.cursor_keys = BoardCursor(self.view, active)
        self.overlay = Overlay(self.view, active)
        self.sounds = Sounds(active)
        self.narrator = Narrator(self, active)
        self.dialogs = DialogOpener(self, session)
        self._context = Context(self, session, self.dialogs)
        self._suggestions = Suggestions(session, lambda name: self.commands.named[name].trigger())
        self._panel_model = PanelModel(session, self._suggestions)
        entries = self._entries()
        session.keys.add(entry for entry in entries if isinstance(entry, Command))
        self.commands = Actions(self, self.view, session.keys)
        self._menus = Menus(self.menuBar(), entries, self.commands.named)
        self.area = CentralArea(active, self.frame)
        self.setCentralWidget(self.area)
        # The active model's own widgets. Each has `restyle(theme)`.
        self.bar: Any = None
        self.tools: Any = None
        self._shown = active.model
        self._size = WindowSize(self, self.area, session.preferences)
        self._keys = session.preferences.settings.keys
        self._zooming = self._painted = self.launched = self._quit_confirmed = False
        self._connect()
        self.view.setAccessibleName(_("Board"))
        self._follow_settings()
        self._show_title()
        self.setAcceptDrops(True)
        if session.preferences.settings.maximised:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    @property
    def import_export(self) -> ImportExport:
        return self._context.files

    def quit_now(self) -> None:
        """Close, even if a finished game could not be stored."""
        self._quit_confirmed = True
        self.close()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange:
            self.commands.refresh()
            if self.isMinimized():
                self.session.active.model.set_paused(True)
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
        warning = self.session.archiver.quit_warning()
        if warning and not self._quit_confirmed:
            event.ignore()
            self.dialogs.confirm_quit(warning, self.quit_now)
            return
        self._quit_confirmed = True
        self._size.remember()
        self.sounds.close()
        self.session.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if data.hasUrls() or data.hasText() or data.hasImage():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.import_export.open_data(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)  # Never a move: that would delete the file.
        event.accept()

    def _entries(self) -> list[Entry]:
        context, cursor = self._context, self.cursor_keys
        plain = (game, files, records, hints, replay, practice, application)
        return [
            *board.entries(cursor, self.narrator),
            *(entry for module in plain for entry in module.entries(context)),
            *view.entries(context, self.view, cursor, self.pointer, self._panel_model),
        ]

    def _connect(self) -> None:
        session, cursor, preferences = self.session, self.cursor_keys, self.session.preferences
        self.header.face.clicked.connect(session.press_face)
        self.pointer.pressed.connect(cursor.follow_pointer)
        self.pointer.pressed.connect(self.overlay.settle)
        self.pointer.tense.connect(self.header.set_tense)
        self.view.cell_size_chosen.connect(self._zoomed)
        self.view.looks.key_changed.connect(self._panel_model.set_odds_key)
        session.result_presenter.best_beaten.connect(self.overlay.celebrate)
        cursor.arrived.connect(self.narrator.read_odds)
        cursor.stayed.connect(self.narrator.read_cell)
        self.commands.switched.connect(self.narrator.read_switch)
        for signal in (self.dialogs.closed, session.active.state_changed, session.adviser.toggled):
            signal.connect(self.commands.refresh)
        session.active.advice_changed.connect(self.commands.refresh)
        session.alerted.connect(self.narrator.say)
        session.active.board_reset.connect(self._follow_board)
        self._panel_model.changed.connect(self._follow_panel)
        self.area.needs_changed.connect(self._fit)
        preferences.changed.connect(self._follow_settings)
        preferences.restyled.connect(self._restyle)

    def _after_launch(self) -> None:
        from qtmines.gui.panels.controls import Controls
        from qtmines.gui.panels.result_line import ResultLine
        from qtmines.gui.panels.side_panel import SidePanel

        if self._quit_confirmed:
            return
        preferences = self.session.preferences
        controls = Controls(self.commands.named, self._menus.named, preferences.theme)
        controls.show_rules(self.session.game.record.rules)
        self.panel = SidePanel(self._panel_model, controls, preferences.theme)
        self.panel.chosen.connect(self.cursor_keys.take_focus)
        self.panel.set_tools(self.tools)
        self.line = ResultLine(self.area, self._panel_model, preferences.theme)
        self.area.add(self.panel, self.line)
        self.launched = True
        self.sounds.enabled = preferences.settings.sound
        self._suggestions.start()
        self._panel_model.install_offer.start()
        self.session.archiver.judge_earlier_losses()

    def _zoomed(self, side: int | None) -> None:
        if not self.session.active.model.largest_side:
            self._zooming = True
            self.session.preferences.change(cell_size=side or 0)
            self._zooming = False
        self.area.place()

    def _follow_settings(self) -> None:
        settings = self.session.preferences.settings
        self.overlay.animated = settings.animations
        self.pointer.mouse_long_press = settings.long_press
        self.cursor_keys.pointer_keys = settings.pointer_keys
        self.sounds.enabled = settings.sound and self.launched
        if settings.keys != self._keys:
            self._keys = settings.keys
            self.commands.rebind()
        self.commands.refresh()
        self._fit()

    def _follow_panel(self) -> None:
        if self.area.panel_needed != self._panel_model.is_needed:
            self._fit()

    def _fit(self) -> None:
        session, settings = self.session, self.session.preferences.settings
        other = None if session.at_game else session.active.model
        self.area.compact, self.area.panel_needed = settings.compact, self._panel_model.is_needed
        if not (other and other.largest_side):  # A puzzle's few cells fit the window.
            self._set_cell_size(settings.cell_size or None)
        self._size.fit(session.game.grid, other, self._zooming)

    def _set_cell_size(self, side: int | None) -> None:
        if side != self.view.cell_size:
            self.view.set_cell_size(side)

    def _restyle(self) -> None:
        theme = self.session.preferences.theme
        self.commands.retranslate()
        self._menus.retranslate()
        self._panel_model.refresh()
        panels = (self.panel, self.line) if self.launched else ()
        for widget in (self.frame, *panels, self.bar, self.tools):
            if widget:
                widget.restyle(theme)
        self.view.setAccessibleName(_("Board"))
        self._show_title()

    def _show_title(self) -> None:
        rules, parts = self.session.game.record.rules, [self.session.active.model.file_name]
        if self.session.at_game:
            mode = "" if rules.mode is Mode.CLASSIC else terms.mode_name(rules.mode)
            parts = [terms.size_name(*rules.shape), mode]
        title = " – ".join(filter(None, [*parts, "qtmines"]))
        self.setWindowTitle(title.replace("[*]", "[*][*]"))  # Qt would take "[*]" out.

    def _follow_board(self) -> None:
        model = self.session.active.model
        if model is not self._shown:
            self._shown = model
            self._replace_model_widgets(model)
            if model.largest_side:
                self._set_cell_size(None)
        self._show_title()
        if self.launched:
            self.panel.controls.show_rules(self.session.game.record.rules)
        self._fit()

    def _replace_model_widgets(self, model: BoardModel) -> None:
        def make(module: str) -> Any:
            if not module:
                return None
            maker = import_module(f"qtmines.gui.panels.{module}").make
            return maker(model, self.commands.named, self.session.preferences.theme)

        for old in filter(None, (self.bar, self.tools)):
            self.cursor_keys.take_focus()
            old.hide()
            old.deleteLater()
        self.bar, self.tools = make(model.bar), make(model.tools)
        self.area.set_bar(self.bar)
        if self.launched:
            self.panel.set_tools(self.tools)

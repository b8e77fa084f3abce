"""All that surrounds the board: the commands, the panel and a model's own widgets."""

from importlib import import_module
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from qtmines.gui.board.board_cursor import BoardCursor
from qtmines.gui.board.board_pointer import BoardPointer
from qtmines.gui.models.board_model import BoardModel
from qtmines.gui.models.key_bindings import Command
from qtmines.gui.models.panel_model import PanelModel
from qtmines.gui.models.session import Session
from qtmines.gui.panels.controls import Controls
from qtmines.gui.panels.result_line import ResultLine
from qtmines.gui.panels.side_panel import SidePanel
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
from qtmines.gui.window.commands.context import Context
from qtmines.gui.window.dialog_opener import DialogOpener
from qtmines.gui.window.menus import Menus
from qtmines.gui.window.narrator import Narrator


class WindowControls(QObject):
    def __init__(
        self,
        window: QWidget,
        session: Session,
        area: CentralArea,
        menus: Menus,
        panel_model: PanelModel,
        cursor: BoardCursor,
        pointer: BoardPointer,
        narrator: Narrator,
    ) -> None:
        super().__init__(window)
        self._session, self._area, self._cursor = session, area, cursor
        self.context = context = Context(window, session, DialogOpener(window, session))
        plain = (game, files, records, hints, replay, practice)
        entries = [
            *board.entries(cursor, narrator),
            *(entry for module in plain for entry in module.entries(context)),
            *application.entries(context, panel_model.install_offer),
            *view.entries(context, area.frame.view, cursor, pointer, panel_model),
        ]
        session.keys.add(entry for entry in entries if isinstance(entry, Command))
        self.actions = Actions(window, area.frame.view, session.keys)
        menus.fill(entries, self.actions.named)
        theme = session.preferences.theme
        buttons = Controls(self.actions.named, menus.named, theme)
        self.panel = SidePanel(panel_model, buttons, theme)
        self.line = ResultLine(area, panel_model, theme)
        # The active model's own widgets. Each has `restyle(theme)`.
        self.bar: Any = None
        self.tools: Any = None
        self._shown: BoardModel = session.game
        self._keys = session.preferences.settings.keys
        self.actions.switched.connect(narrator.read_switch)
        self._connect()
        self.follow_board()
        area.add(self.panel, self.line)

    def follow_board(self) -> None:
        model = self._session.active.model
        self._show_rules()
        if model is self._shown:
            return
        self._shown = model
        for old in filter(None, (self.bar, self.tools)):
            self._cursor.take_focus()
            old.hide()
            old.deleteLater()
        self.bar, self.tools = self._make(model.bar), self._make(model.tools)
        self._area.set_bar(self.bar)
        self.panel.set_tools(self.tools)

    def _show_rules(self) -> None:
        """Once a game is over, the buttons name the next one, which a file's board may not be."""
        session = self._session
        over = session.game.status.is_over
        rules = session.preferences.settings.rules if over else session.game.record.rules
        if rules != self.panel.controls.rules:
            self.panel.controls.show_rules(rules)

    def _make(self, module: str) -> Any:
        if not module:
            return None
        make = import_module(f"qtmines.gui.panels.{module}").make
        return make(self._shown, self.actions.named, self._session.preferences.theme)

    def _connect(self) -> None:
        session = self._session
        self.panel.chosen.connect(self._cursor.take_focus)
        for signal in (
            self.context.dialogs.closed,
            session.active.state_changed,
            session.active.advice_changed,
            session.adviser.toggled,
        ):
            signal.connect(self.actions.refresh)
        session.game.state_changed.connect(self._show_rules)
        session.preferences.changed.connect(self._follow_settings)
        session.preferences.restyled.connect(self._restyle)

    def _follow_settings(self) -> None:
        if self._keys != self._session.preferences.settings.keys:
            self._keys = self._session.preferences.settings.keys
            self.actions.rebind()
        self.actions.refresh()

    def _restyle(self) -> None:
        self.actions.retranslate()
        widgets: list[Any] = [self.panel, self.line, self.bar, self.tools]
        for widget in filter(None, widgets):
            widget.restyle(self._session.preferences.theme)

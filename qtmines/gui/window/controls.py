"""All that surrounds the board: the activities' commands, the panel and a model's own widgets."""

from PySide6.QtCore import QObject

from qtmines.gui.context import Context
from qtmines.gui.editor import commands as editor
from qtmines.gui.files import commands as files
from qtmines.gui.game import commands as game
from qtmines.gui.help import commands as help_
from qtmines.gui.history import commands as history
from qtmines.gui.panel.controls import Controls
from qtmines.gui.panel.result_line import ResultLine
from qtmines.gui.panel.side_panel import SidePanel
from qtmines.gui.practice import commands as practice
from qtmines.gui.preferences import commands as preferences
from qtmines.gui.replay import commands as replay
from qtmines.gui.session.commands import Command
from qtmines.gui.style.widgets import ThemedWidget
from qtmines.gui.today import commands as today
from qtmines.gui.window import board_commands, view_commands
from qtmines.gui.window.actions import Actions
from qtmines.gui.window.central_area import CentralArea
from qtmines.gui.window.menus import Menus
from qtmines.gui.window.narrator import Narrator

ACTIVITIES = (
    today.entries,
    game.entries,
    files.entries,
    editor.entries,
    history.entries,
    board_commands.hint_entries,
    replay.entries,
    practice.entries,
    preferences.entries,
    help_.entries,
    view_commands.entries,
)
"""Each declares its commands, and loads the rest of itself when one is first used.

Commands that share a part of a menu stand there in this order.
"""


class WindowControls(QObject):
    def __init__(
        self, context: Context, area: CentralArea, menus: Menus, narrator: Narrator
    ) -> None:
        super().__init__(context.window)
        session = self._session = context.session
        self._area, self._cursor, self._preferences = area, context.cursor, session.preferences
        entries = board_commands.playing_entries(context.cursor, narrator)
        entries += [entry for declare in ACTIVITIES for entry in declare(context)]
        session.keys.add(entry for entry in entries if isinstance(entry, Command))
        self.actions = Actions(context.window, context.view, session.keys)
        context.actions.update(self.actions.named)
        menus.fill(entries, context.actions)
        theme = self._preferences.theme
        self.panel = SidePanel(context.panel, Controls(context.actions, menus.named, theme), theme)
        self.line = ResultLine(area, context.panel, theme)
        self._widgets: tuple[ThemedWidget | None, ThemedWidget | None] = None, None
        self._keys = self._preferences.settings.keys
        self.actions.switched.connect(narrator.read_switch)
        self.panel.chosen.connect(self._cursor.take_focus)
        for signal in (
            context.dialogs.closed,
            session.active.state_changed,
            session.active.advice_changed,
            session.adviser.toggled,
        ):
            signal.connect(self.actions.refresh)
        self._preferences.changed.connect(self._follow_settings)
        self._preferences.restyled.connect(self._restyle)
        self.follow_board()
        area.add(self.panel, self.line)

    def follow_board(self) -> None:
        bar, tools = self._session.bar, self._session.tools
        if (bar, tools) == self._widgets:
            return
        focused = self._area.focusWidget()
        if any(self._widgets) or (focused and self.panel.scroller.isAncestorOf(focused)):
            self._cursor.take_focus()  # A card's button may stay, and now do something else.
        for old in filter(None, self._widgets):
            old.hide()
            old.deleteLater()
        self._widgets = bar, tools
        self._area.set_bar(bar)
        self.panel.set_tools(tools)

    def _follow_settings(self) -> None:
        if self._keys != self._preferences.settings.keys:
            self._keys = self._preferences.settings.keys
            self.actions.rebind()
        self.actions.refresh()

    def _restyle(self) -> None:
        self.actions.retranslate()
        theme = self._preferences.theme
        self.panel.restyle(theme)
        self.line.restyle(theme)
        for widget in filter(None, self._widgets):
            widget.restyle(theme)

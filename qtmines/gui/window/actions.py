"""One QAction for each command: its keys, and whether it is enabled or ticked just now."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QWidget

from qtmines.core.game import Status
from qtmines.core.rules import Level
from qtmines.gui.models import commands
from qtmines.gui.models.session import Session

_LEVELS = (*Level, "custom")
_SWITCHES = ("pause", "odds", "flag-mode", "full-screen")
_REPEATING = (
    *("up", "down", "left", "right", "page-up", "page-down"),
    *("zoom-in", "zoom-out", "undo", "redo", "step-back", "step-on"),
)
_ROLES = {  # macOS moves these to the application's menu.
    "preferences": QAction.MenuRole.PreferencesRole,
    "about": QAction.MenuRole.AboutRole,
    "quit": QAction.MenuRole.QuitRole,
}


class Actions(QObject):
    def __init__(
        self,
        window: QWidget,
        board: QWidget,
        session: Session,
        handlers: Mapping[str, Callable[[], object]],
    ) -> None:
        super().__init__(window)
        self._session = session
        self.named: dict[str, QAction] = {}
        self._remapped: dict[str, str] | None = None
        on_board, levels = commands.board_commands(), QActionGroup(self)
        for name, handler in handlers.items():
            action = self.named[name] = QAction(self)
            action.setMenuRole(_ROLES.get(name, QAction.MenuRole.NoRole))
            action.setCheckable(name in _SWITCHES + _LEVELS)
            action.setAutoRepeat(name in _REPEATING)
            action.triggered.connect(lambda checked=False, handler=handler: self._run(handler))
            if name in _LEVELS:
                levels.addAction(action)
            if name in on_board:
                action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            (board if name in on_board else window).addAction(action)
        session.active.state_changed.connect(self.refresh)
        session.preferences.changed.connect(self._follow_settings)
        self.retranslate()
        self._follow_settings()

    def retranslate(self) -> None:
        for name, command in commands.all_commands().items():
            self.named[name].setText(command.title)

    def refresh(self) -> None:
        session, named = self._session, self.named
        game, at_game = session.game, session.at_game
        for name, enabled in {
            "restart": at_game and game.record.board is not None,
            "pause": at_game and game.status is Status.PLAYING,
            "undo": at_game and game.can_undo,
            "redo": at_game and game.can_redo,
            "review": at_game and game.status.is_over,
            "hint": not (session.active.model.status.is_over or session.active.model.paused),
        }.items():
            named[name].setEnabled(enabled)
        named["pause"].setChecked(at_game and game.paused)
        named["odds"].setChecked(session.adviser.shows_odds)
        named[game.record.rules.level or "custom"].setChecked(True)

    def _run(self, handler: Callable[[], object]) -> None:
        handler()
        self.refresh()  # Qt ticks an action as it is chosen, even if the player then backs out.

    def _follow_settings(self) -> None:
        remapped = self._session.preferences.settings.keys
        if remapped != self._remapped:
            self._remapped = remapped
            for name, keys in commands.key_map(remapped).items():
                self.named[name].setShortcuts(keys)
        self.refresh()

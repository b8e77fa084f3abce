"""One QAction for each command: its keys, and whether it is enabled or checked just now."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QWidget

from qtmines.gui.session.commands import Command, KeyBindings


class Actions(QObject):
    switched = Signal(object)  # The checkable Command that the player has just run.

    def __init__(self, window: QWidget, board: QWidget, bindings: KeyBindings) -> None:
        super().__init__(window)
        self._bindings = bindings
        self.named: dict[str, QAction] = {}
        radio_buttons = QActionGroup(self)
        for name, command in bindings.commands.items():
            action = self.named[name] = QAction(self)
            action.setMenuRole(command.role)
            action.setCheckable(command.checked is not None)
            action.setAutoRepeat(command.repeats)
            action.triggered.connect(lambda checked=False, command=command: self._run(command))
            if command.exclusive:
                radio_buttons.addAction(action)
            if command.on_board:
                action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            (board if command.on_board else window).addAction(action)
        self._changing = [
            (self.named[name], command)
            for name, command in bindings.commands.items()
            if command.enabled or command.checked
        ]
        self.retranslate()
        self.rebind()
        self.refresh()

    def retranslate(self) -> None:
        for name, command in self._bindings.commands.items():
            self.named[name].setText(command.title())
            self.named[name].setIconText(command.plain_title)  # For a button.

    def rebind(self) -> None:
        for name, keys in self._bindings.keys().items():
            self.named[name].setShortcuts(keys)

    def refresh(self) -> None:
        for action, command in self._changing:
            if command.enabled:
                action.setEnabled(command.enabled())
            if command.checked:
                action.setChecked(command.checked())

    def _run(self, command: Command) -> None:
        command.run()
        self.refresh()  # Qt checks an action as it is chosen, even if the player then backs out.
        if command.checked and not command.exclusive:
            self.switched.emit(command)

"""Remapping keys."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QGridLayout,
    QHeaderView,
    QKeySequenceEdit,
    QLabel,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from qtmines.base.i18n import _
from qtmines.gui.session.commands import KeyBindings, describe_keys
from qtmines.gui.session.preferences import Preferences
from qtmines.gui.style.widgets import SLIM_SCROLL_BAR


class KeysPage(QWidget):
    def __init__(self, preferences: Preferences, bindings: KeyBindings) -> None:
        super().__init__()
        self._preferences, self._bindings = preferences, bindings
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setHeaderLabels([_("Command"), _("Key")])
        self.table.setAccessibleName(_("Keys"))
        self.table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.table.verticalScrollBar().setStyleSheet(SLIM_SCROLL_BAR)
        self.table.setMinimumSize(480, 260)
        self.items = {
            name: QTreeWidgetItem(self.table, [command.plain_title])
            for name, command in bindings.commands.items()
        }
        for item in self.items.values():  # Qt's own rows touch, and cut the dots off an Ü.
            item.setSizeHint(1, QSize(0, round(1.5 * self.fontMetrics().height())))
        self.editor = QKeySequenceEdit(maximumSequenceLength=1)
        self.editor.keySequenceChanged.connect(self._assign)
        prompt = QLabel(_("&New key:"))
        prompt.setBuddy(self.editor)
        reset = QPushButton(_("&Reset all"), autoDefault=False)
        reset.clicked.connect(lambda: self._store({}))
        layout = QGridLayout(self)
        layout.addWidget(self.table, 0, 0, 1, 3)
        for column, widget in enumerate((prompt, self.editor, reset)):
            layout.addWidget(widget, 1, column)
        self.table.setCurrentItem(next(iter(self.items.values())))
        self.table.itemClicked.connect(
            lambda: self.editor.setFocus(Qt.FocusReason.OtherFocusReason)
        )
        self._show_keys()

    def _assign(self) -> None:
        key = self.editor.keySequence().toString()
        if not key:
            return
        name = next(name for name, item in self.items.items() if item is self.table.currentItem())
        remapped = self._preferences.settings.keys
        others = {other: "" if keys == key else keys for other, keys in remapped.items()}
        self._store(others | {name: key})
        self.table.setFocus()
        self.editor.clear()

    def _store(self, remapped: dict[str, str]) -> None:
        self._preferences.change(keys=remapped)
        self._show_keys()

    def _show_keys(self) -> None:
        for name, keys in self._bindings.keys().items():
            self.items[name].setText(1, describe_keys(keys))

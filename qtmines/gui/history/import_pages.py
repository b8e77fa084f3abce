"""The three pages of the import dialog."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QMessageBox,
    QPlainTextEdit,
    QProgressBar,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from qtmines.base.i18n import _, ngettext
from qtmines.gui.history.widgets import CENTRE, Button, emblem, label
from qtmines.gui.style.widgets import CLEAR_BOX, plain_label
from qtmines.storage.history.importer import ImportResult
from qtmines.storage.history.imports import Import
from qtmines.wording import imports as words

_VALUE = Qt.ItemDataRole.UserRole


class _Page(QWidget):
    """It opens with a text, which has the focus so that a screen reader says it."""

    take_back_wanted = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._text = plain_label()
        self._text.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFocusProxy(self._text)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addWidget(self._text)
        self._to_take_back = 0

    def say(self, text: str) -> None:
        self._text.setText(text)

    def _add_buttons(self, *names: str, centred: bool = False) -> list[Button]:
        row, buttons = QHBoxLayout(), list(map(Button, names))
        self._column.addLayout(row)
        if centred:
            row.addStretch(1)
        for button in buttons:
            row.addWidget(button)
        row.addStretch(1)
        return buttons

    def _add_titled(self, title: str, widget: QWidget) -> QLabel:
        heading = plain_label(bold=True)
        heading.setText(title)
        heading.setContentsMargins(0, 8, 0, 0)
        widget.setAccessibleName(title)
        # At the heights that the lists ask for, the dialog would fill a small screen.
        widget.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        widget.setMinimumHeight(4 * self.fontMetrics().height())
        self._column.addWidget(heading)
        self._column.addWidget(widget, 1)
        return heading

    def _ask_to_take_back(self, number: int) -> None:
        question = _("Remove the games of this import from the history? Your files stay.")
        box = QMessageBox(
            QMessageBox.Icon.Question, self.window().windowTitle(), question, parent=self
        )
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        yes = box.addButton(_("Take back"), QMessageBox.ButtonRole.DestructiveRole)
        box.setDefaultButton(box.addButton(_("Cancel"), QMessageBox.ButtonRole.RejectRole))
        self._to_take_back = number
        yes.clicked.connect(self._take_back)
        box.open()

    def _take_back(self) -> None:
        self.take_back_wanted.emit(self._to_take_back)


class StartPage(_Page):
    folder_wanted = Signal()
    files_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.say(
            _(
                "Bring in replays from Arbiter, Metasweeper, Viennasweeper or Minesweeper Clone, "
                "or RAWVF files. Each game is taken once, and your files are not changed."
            )
        )
        self._emblem, title = emblem(), label(_("Import replays"), 1.6, bold=True)
        self._text.setAlignment(CENTRE)
        self._text.setContentsMargins(16, 0, 16, 4)
        self._column.setSpacing(10)
        self._column.insertStretch(0)
        self._column.insertWidget(1, self._emblem, 0, CENTRE)
        self._column.insertWidget(2, title, 0, CENTRE)
        folder, files = self._add_buttons(_("Choose a &folder…"), _("Choose f&iles…"), centred=True)
        self._earlier = QListWidget()
        self._earlier.setWordWrap(True)
        self._heading = self._add_titled(_("Earlier imports"), self._earlier)
        (self._undo,) = self._add_buttons(_("&Take back…"))
        self._column.addStretch()
        folder.clicked.connect(self.folder_wanted)
        files.clicked.connect(self.files_wanted)
        self._undo.clicked.connect(self._ask_about_current)
        self.show_imports([])

    def show_imports(self, imports: list[Import]) -> None:
        self._earlier.clear()
        for past in imports:
            QListWidgetItem(words.describe(past), self._earlier).setData(_VALUE, past.number)
        self._earlier.setCurrentRow(0)
        for widget in (self._heading, self._earlier, self._undo):
            widget.setVisible(bool(imports))
        self._emblem.setVisible(not imports)

    def _ask_about_current(self) -> None:
        if item := self._earlier.currentItem():
            self._ask_to_take_back(item.data(_VALUE))


class ProgressPage(_Page):
    stop_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.say(_("Reading the replays… If you stop, the games read so far are kept."))
        self._bar, self._count = QProgressBar(maximum=0), plain_label()
        self._bar.setAccessibleName(_("Importing files"))
        self._column.addWidget(self._bar)
        self._column.addWidget(self._count)
        (stop,) = self._add_buttons(_("&Stop"))
        self._column.addStretch()
        stop.clicked.connect(self.stop_wanted)

    def show_counts(self, files_done: int, files: int, games: int) -> None:
        self._bar.setMaximum(files)
        self._bar.setValue(files_done)
        self._count.setText(words.imported(games))


class _TickList(QListWidget):
    """A click anywhere on a row ticks it, not only one on its small box."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        item = self.itemAt(event.position().toPoint())
        before = item.checkState() if item else None
        super().mouseReleaseEvent(event)
        if item and item.checkState() is before and event.button() == Qt.MouseButton.LeftButton:
            states = Qt.CheckState
            item.setCheckState(states.Unchecked if before is states.Checked else states.Checked)


class ResultPage(_Page):
    claimed = Signal(object)  # list[str]

    def __init__(self) -> None:
        super().__init__()
        self._players, self._failures = _TickList(), QPlainTextEdit(readOnly=True)
        self._players.setStyleSheet(CLEAR_BOX)
        self._players.setSpacing(2)
        self._failures.setTabChangesFocus(True)
        question = _("Which of these names are yours? Their games will count in your records.")
        question_label = self._add_titled(question, self._players)
        (self._claim,) = self._add_buttons(_("Count as &mine"))
        self._asking = question_label, self._players, self._claim
        self._failed = self._add_titled(_("Could not be read"), self._failures), self._failures
        self._column.addStretch()
        (self._undo,) = self._add_buttons(_("&Take back this import…"))
        self._number = 0
        self._players.itemChanged.connect(self._enable_claim)
        self._claim.clicked.connect(self.claim_ticked)
        self._undo.clicked.connect(self._ask_about_this)

    def show_outcome(self, outcome: ImportResult, fault: str) -> None:
        self.setEnabled(True)
        self.say("\n".join(filter(None, [fault, *words.summary(outcome, len(outcome.failures))])))
        self._players.clear()
        for player, keys in sorted(outcome.by_player.items(), key=lambda pair: -len(pair[1])):
            text = ngettext("{name} ({count} game)", "{name} ({count} games)", len(keys))
            item = QListWidgetItem(text.format(name=player or _("No name"), count=len(keys)))
            item.setData(_VALUE, player)
            is_own = player in outcome.own_names
            item.setCheckState(Qt.CheckState.Checked if is_own else Qt.CheckState.Unchecked)
            self._players.addItem(item)
        self._enable_claim()
        self._failures.setPlainText("\n".join(map(words.failure, outcome.failures)))
        self._number = outcome.number or 0
        self._undo.setVisible(bool(self._number))
        for widget in self._asking:
            widget.setVisible(bool(outcome.by_player))
        for part in self._failed:
            part.setVisible(bool(outcome.failures))

    def claim_ticked(self) -> None:
        if self.isVisible() and self._claim.isEnabled():
            self.claimed.emit(self._ticked())

    def _ticked(self) -> list[str]:
        items = map(self._players.item, range(self._players.count()))
        return [item.data(_VALUE) for item in items if item.checkState() is Qt.CheckState.Checked]

    def _enable_claim(self) -> None:
        self._claim.setEnabled(bool(self._ticked()))

    def _ask_about_this(self) -> None:
        self._ask_to_take_back(self._number)

"""What the random user can do. Each action goes through a window's handle, as real input does."""

import random
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, QPoint, QPointF, Qt, QUrl, Slot
from PySide6.QtGui import QDesktopServices, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QWidget,
)

from qtmines.core.game import Look
from qtmines.formats import files
from qtmines.gui.window.main_window import MainWindow

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
BUTTONS = (LEFT, LEFT, RIGHT, Qt.MouseButton.MiddleButton)
NO_KEY = Qt.KeyboardModifier.NoModifier
MODIFIERS = (NO_KEY, NO_KEY, Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier)
DIALOG_KEYS = ("Tab", "Tab", "Space", "Up", "Down", "Right", "Return", "Del", "2", "7", "Esc")


class Hand(QObject):
    def __init__(self, window: MainWindow, chance: random.Random, paths: list[Path]) -> None:
        super().__init__()
        self._window, self._chance = window, chance
        self._paths = paths
        self._keys = [keys for each in window.session.keys.keys().values() for keys in each]
        window.commands.named["quit"].setEnabled(False)
        QDesktopServices.setUrlHandler("file", self, "stay")  # type: ignore[arg-type]

    @Slot(QUrl)
    def stay(self, url: QUrl) -> None:
        """Take the place of the desktop's file manager."""

    def act(self) -> str:
        """Do one thing, and say what."""
        dialogs = [each for each in self._window.findChildren(QDialog) if each.isVisible()]
        if popup := QApplication.activePopupWidget():
            return self._use_popup(popup)
        if dialogs:
            return self._use_dialog(dialogs[-1])
        weights = {
            self._play_well: 40,
            self._use_mouse: 30,
            self._press_key: 12,
            self._press_button: 6,
            self._turn_wheel: 4,
            self._open_menu: 3,
            self._resize: 1,
            self._drop_file: 1,
        }
        (action,) = self._chance.choices(list(weights), list(weights.values()))
        return action()

    def _play_well(self) -> str:
        """Peek at the layout, or hardly a game would be won."""
        window, chance = self._window, self._chance
        game, view = window.session.current, window.view
        if window.session.active.model.status.is_over and chance.random() < 0.2:
            return self._type(window, QKeySequence("F2"))
        mines = game.record.board.mines if game.record.board else frozenset()
        cells = [button.cell for button in view.cells.buttons]
        covered = [c for c in cells if window.session.active.model.look(c) == Look.COVERED]
        cell = chance.choice(covered or cells)
        button = RIGHT if cell in mines and chance.random() < 0.9 else LEFT
        self._click(view.viewport(), view.rect_of(cell).center(), button)
        return f"{button.name} on cell {cell}"

    def _use_mouse(self) -> str:
        window, chance = self._window, self._chance
        below_menus = chance.randrange(window.menuBar().height() + 1, window.height())
        spot = QPoint(chance.randrange(1, window.width()), below_menus)
        if chance.random() < 0.4:
            QTest.mouseMove(window.windowHandle(), spot)
            return f"move to {spot}"
        button = chance.choice(BUTTONS)
        held = button in QApplication.mouseButtons()
        send = QTest.mouseRelease if held else QTest.mousePress
        send(window.windowHandle(), button, chance.choice(MODIFIERS), spot)
        return f"{button.name} {'up' if held else 'down'} at {spot}"

    def _press_key(self) -> str:
        others = map(QKeySequence, ("Tab", "0", "1", "2", "Del"))  # The editor takes these.
        return self._type(self._window, self._chance.choice([*self._keys, *others]))

    def _press_button(self) -> str:
        window = self._window
        shown = (
            button for button in window.area.findChildren(QAbstractButton) if button.isVisible()
        )
        buttons = [button for button in shown if not window.view.isAncestorOf(button)]
        button = self._chance.choice(buttons)
        label = button.text() or button.accessibleName()
        self._click(button, button.rect().center())
        return f"press {label}"

    def _turn_wheel(self) -> str:
        window, chance = self._window, self._chance
        spot, turn = QPointF(self._spot_in(window)), QPoint(0, chance.choice((-360, -120, 30, 120)))
        QTest.wheelEvent(window.windowHandle(), spot, turn, QPoint(), chance.choice(MODIFIERS))
        return f"wheel {turn} at {spot}"

    def _open_menu(self) -> str:
        bar = self._window.menuBar()
        action = self._chance.choice(bar.actions())
        self._click(bar, bar.actionGeometry(action).center())
        return f"menu {action.text()}"

    def _resize(self) -> str:
        if self._window.isFullScreen():
            return self._type(self._window, QKeySequence("F11"))  # It has no edge to drag.
        size = self._chance.randrange(300, 1300), self._chance.randrange(200, 900)
        self._window.resize(*size)
        return f"resize to {size}"

    def _drop_file(self) -> str:
        path, document = self._chance.choice(self._paths), self._window.session.current.record
        if document.board and path.suffix == ".qtmines":
            path.write_bytes(files.serialise(document, ".qtmines"))
        data, spot = QMimeData(), QPointF(self._spot_in(self._window))
        data.setUrls([QUrl.fromLocalFile(path)])
        for kind in (QDragEnterEvent, QDropEvent):
            event = kind(spot, Qt.DropAction.CopyAction, data, LEFT, NO_KEY)
            QApplication.sendEvent(self._window.windowHandle(), event)
        return f"drop {path.name}"

    def _use_popup(self, popup: QWidget) -> str:
        if not isinstance(popup, QMenu) or not popup.actions() or self._chance.random() < 0.1:
            return self._type(popup, QKeySequence(self._chance.choice(("Down", "Return", "Esc"))))
        action = self._chance.choice(popup.actions())
        title = action.text()
        self._click(popup, popup.actionGeometry(action).center())
        return f"pick {title}"

    def _use_dialog(self, dialog: QDialog) -> str:
        chance, title = self._chance, dialog.windowTitle()
        if isinstance(dialog, QFileDialog):  # Random keys here could delete someone's files.
            path = chance.choice(self._paths)
            if dialog.fileMode() is QFileDialog.FileMode.Directory:
                path = path.parent
            saving = dialog.acceptMode() is QFileDialog.AcceptMode.AcceptSave
            if saving:
                path.unlink(missing_ok=True)
            if (name := dialog.findChild(QLineEdit, "fileNameEdit")) and (saving or path.exists()):
                name.setText(str(path))
                dialog.accept()
            else:
                dialog.reject()
            return f"{title}: {path.name}"
        if chance.random() < 0.03:
            dialog.close()
            return f"{title}: close"
        if chance.random() < 0.5:
            return self._type(dialog, QKeySequence(chance.choice(DIALOG_KEYS)))
        part = chance.choice([each for each in dialog.findChildren(QWidget) if each.isVisible()])
        self._click(part, self._spot_in(part))
        return f"{title}: click on a {type(part).__name__}"

    def _spot_in(self, widget: QWidget) -> QPoint:
        randint = self._chance.randint
        return QPoint(
            randint(1, max(widget.width() - 1, 1)), randint(1, max(widget.height() - 1, 1))
        )

    def _click(self, widget: QWidget, spot: QPoint, button: Qt.MouseButton = LEFT) -> None:
        for held in QApplication.mouseButtons():
            QTest.mouseRelease(self._window.windowHandle(), held, NO_KEY, QPoint(1, 1))
        if widget.isVisible():
            top = widget.window()
            inside = widget.mapTo(top, spot)
            if top.rect().contains(inside):
                QTest.mouseClick(top.windowHandle(), button, NO_KEY, inside)

    def _type(self, widget: QWidget, keys: QKeySequence) -> str:
        combination = keys[0]  # type: ignore[index]  # The stubs lack it.
        QTest.keyClick(widget.windowHandle(), combination.key(), combination.keyboardModifiers())
        return f"key {keys.toString()}"

"""Plays the real window with real events, sent through its window handle."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QPushButton

from qtmines.core.board import Board
from qtmines.core.game import Game, Status
from qtmines.core.record import Record
from qtmines.core.rules import Rules
from qtmines.gui import app
from qtmines.gui.panel.model import Place
from qtmines.gui.practice.model import PuzzleModel, PuzzleSource
from qtmines.gui.request import Request
from qtmines.gui.style.tiles import Accent
from qtmines.play.attempt import Attempt
from qtmines.play.dailies import Daily

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
MIDDLE = Qt.MouseButton.MiddleButton
NO_KEY = Qt.KeyboardModifier.NoModifier
WAIT_MS = 30_000
SIGNS = {
    "covered": "#",
    "flag": "F",
    "question mark": "?",
    "empty": "0",
    "mine": "*",
    "exploded mine": "X",
    "wrong flag": "!",
}


class Player:
    def __init__(self, qtbot, guide=False, **request):
        if not guide:
            request["settings"] = {"guide_done": True, **request.get("settings", {})}
        self.qtbot = qtbot
        self.session = app.make_session()
        self.window = app.open_window(self.session, Request(**request))
        self.view, self.game = self.window.view, self.session.game
        self.heard = []
        self.window.narrator.spoke.connect(self.heard.append)
        self.activate()
        self.wait(lambda: self.window.launched)
        self.settle()

    def activate(self):
        self.window.activateWindow()
        self.wait(self.window.isActiveWindow)

    def quit(self):
        for button in QApplication.mouseButtons():  # Or the next test would find them held.
            self.release(button, None)
        self.window.quit_now()

    @property
    def model(self):
        return self.session.active.model

    def start(self, *rows, **click_options):
        """Play this layout as if it had been dealt."""
        self.session.preferences.override_rules(**click_options)
        board = Board.from_rows(rows)
        rules = Rules(board.grid.width, board.grid.height, len(board.mines), **click_options)
        self.game.current.begin(Game(Record(rules, board)))
        self.session.back_to_game()
        QApplication.processEvents()

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=WAIT_MS)

    def settle(self):
        """Wait for the workers and the history."""
        session = self.session
        QApplication.processEvents()
        self.wait(lambda: session.idle)
        QApplication.processEvents()

    def point(self, at):
        """The middle of a (row, column), in the window; None is off the board."""
        if at is None:
            return QPoint(2, self.window.height() - 2)
        centre = self.view.rect_of(self.view.grid.at(*at)).center()
        return self.view.viewport().mapTo(self.window, centre)

    def press(self, button, at, keys=NO_KEY):
        QTest.mousePress(self.window.windowHandle(), button, keys, self.point(at))

    def release(self, button, at, keys=NO_KEY):
        QTest.mouseRelease(self.window.windowHandle(), button, keys, self.point(at))

    def move(self, at):
        QTest.mouseMove(self.window.windowHandle(), self.point(at))

    def click(self, at, button=LEFT, keys=NO_KEY):
        self.press(button, at, keys)
        self.release(button, at, keys)

    def click_on(self, widget, spot=None):
        QApplication.processEvents()
        top = widget.window()
        place = widget.mapTo(top, spot or widget.rect().center())
        QTest.mouseClick(top.windowHandle(), LEFT, NO_KEY, place)
        QApplication.processEvents()

    def keys(self, *names):
        for name in names:
            combination = QKeySequence(name)[0]
            target = (QApplication.activePopupWidget() or self.dialog or self.window).windowHandle()
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            QApplication.processEvents()

    @property
    def dialog(self):
        shown = [each for each in self.window.findChildren(QDialog) if each.isVisible()]
        return shown[-1] if shown else None

    def choose(self, label):
        """Click the button with this label, in a dialog or beside the board."""
        QApplication.processEvents()
        buttons = (self.dialog or self.window).findChildren(QPushButton)
        named = [b for b in buttons if b.isVisible() and b.text().replace("&", "") == label]
        controls = self.window.panel.controls.buttons.values()
        (button,) = [b for b in named if b not in controls] or named  # A card's comes first.
        if self.window.panel.scroller.isAncestorOf(button):
            self.window.panel.scroller.ensureWidgetVisible(button)
        self.click_on(button)
        if not self.dialog:
            self.activate()

    def pick(self, *titles):
        """Click through the menus, by the start of each title."""
        menu = self.window.menuBar()
        for title in titles:
            action = next(a for a in menu.actions() if a.text().replace("&", "").startswith(title))
            self.click_on(menu, menu.actionGeometry(action).center())
            if menu := action.menu():
                self.wait(menu.isVisible)
        if not self.dialog:
            self.activate()

    def play_daily(self, name):
        self.keys("Ctrl+D")
        self.settle()
        self.click_on(self.session.page.page.cards[Daily(name.lower())])
        self.settle()

    def names(self):
        return [button.accessibleName() for button in self.view.cells.buttons]

    def sees(self):
        """The board as rows of signs, read from what each button tells a screen reader."""
        states = [name.split(": ")[1].removesuffix(", ticked as safe") for name in self.names()]
        text, width = "".join(SIGNS.get(state, state) for state in states), self.view.grid.width
        return [text[start : start + width] for start in range(0, len(text), width)]

    def tiles(self):
        """The Tile that each button is really showing, by (row, column)."""
        kinds = {pixmap.cacheKey(): tile for tile, pixmap in self.view.cells.tiles.items()}
        place = self.view.grid.place
        return {place(b.cell): kinds[b.tile.cacheKey()] for b in self.view.cells.buttons}

    def sunken(self):
        return {at for at, tile in self.tiles().items() if tile.pressed}

    def marked(self, accent: Accent):
        return {at for at, tile in self.tiles().items() if tile.accent is accent}

    def reads(self):
        """All the text beside the board."""
        cards = [
            card
            for place, card in self.window.panel.cards.items()
            if card.isVisible() and place is not Place.STANDBY
        ]
        labels = [label for card in cards for label in card.findChildren(QLabel)]
        figures = [f"{name} {value}" for card in cards for name, value, _ in card.notice.figures]
        return "\n".join([label.text() for label in labels if label.isVisible()] + figures)

    def offers(self):
        return [
            button.accessibleName() for button in self.window.panel.offers if button.isVisible()
        ]

    def wait_for(self, text):
        self.wait(lambda: text in self.reads())

    def win(self):
        for cell in range(self.view.grid.size):
            if cell not in self.game.game.board.mines and self.game.look(cell) > 8:
                self.click(self.view.grid.place(cell))
                self.wait(lambda: self.session.referee.idle)
        assert self.game.status is Status.WON


def puzzle_model(player, position):
    """A puzzle that only shows a position."""
    return PuzzleModel(PuzzleSource(player.session), Attempt(position))

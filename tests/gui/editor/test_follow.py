"""Following a game in another window, which here is a picture that the test changes."""

from random import Random

import pytest
from PIL import Image, ImageDraw
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QGuiApplication, QPixmap
from PySide6.QtWidgets import QLabel

from qtmines.core.grid import Grid
from qtmines.gui.editor import screen
from qtmines.gui.editor.picture_view import image_of
from screenshots.skins import Skin

SKIN, CELL = Skin(Random("ruled"), "ruled"), 24
FIRST = ["0001HHHH", "0112HHHH", "01HHHHHH", "0112HHHH", "0001HHHH", "1101HHHH", "H101HHHH"]
NEXT = [*FIRST[:2], "01F2HHHH", *FIRST[3:]]
OTHER = [row[::-1] for row in FIRST]


def picture(rows, x=40, hidden=None):
    whole = Image.new("RGB", (700, 300), "#305070")
    if rows:
        whole.paste(SKIN.board(rows, CELL), (x, 60))
    if hidden:
        ImageDraw.Draw(whole).rectangle(hidden, "#804020")
    return image_of(*whole.size, whole.tobytes())


class OtherGame(QLabel):
    """It fills the screen behind our window: off screen, a grab of no window is old memory."""

    def __init__(self):
        flags = Qt.WindowType.FramelessWindowHint | Qt.WindowType.WindowDoesNotAcceptFocus
        super().__init__(None, flags)
        self.setGeometry(self.screen().geometry())
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setContentsMargins(880, 20, 0, 0)

    def play(self, *args, **options):
        self.setPixmap(QPixmap.fromImage(picture(*args, **options)))
        self.show()
        self.repaint()


@pytest.fixture(autouse=True)  # So it is made first, and lies behind.
def other(qapp):
    game = OtherGame()
    game.play(None)
    yield game
    game.destroy()


@pytest.fixture
def following(player, other):
    other.play(FIRST)
    player.window.move(0, 0)
    player.keys("Ctrl+L")
    shows(player, FIRST)
    return player


def shows(player, rows):
    player.wait(lambda: player.model.position().rows() == rows and player.session.idle)


def give_total(player, mines):
    position = player.model.position()
    player.model.reshape(position.grid, mines, position.cut)


def test_the_game_is_followed_through_moves_windows_and_a_new_game(following, other, home):
    assert following.model.advice.explanation.safe == {19}
    give_total(following, 9)
    other.play(NEXT)
    shows(following, NEXT)
    assert 19 not in following.model.advice.explanation.safe

    other.play(NEXT, hidden=(40 + 2 * CELL, 60 + 2 * CELL, 40 + 4 * CELL, 60 + 4 * CELL))
    following.wait(lambda: following.model.position().unsure >= {26, 27})
    other.play(NEXT, hidden=(0, 60 + 4 * CELL, 700, 300))
    following.wait(lambda: following.model.advice is None or 50 in following.model.draft.unsure)
    other.play(None)
    following.wait_for("Looking for the board")
    assert following.model.advice is None
    other.play(NEXT, x=400)
    following.wait_for("Following your game")
    shows(following, NEXT)
    assert (following.model.position().mines, following.model.position().unsure) == (9, set())

    other.play(OTHER, x=400)
    shows(following, OTHER)
    assert following.model.position().mines is None
    assert not any(b"PNG" in path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_it_suits_a_small_screen_and_looks_only_while_it_says_so(following, other, qtbot):
    editor, window = following.model, following.window

    def is_on_top():
        return bool(window.windowHandle().flags() & Qt.WindowType.WindowStaysOnTopHint)

    following.choose("Stay on top")
    following.session.preferences.change(compact=True)
    following.settle()
    assert is_on_top() and editor.advice and not (window.panel.isVisible() or window.bar)
    assert "Following" in window.line.accessibleName()
    following.keys("Ctrl+2")
    other.play(NEXT)
    qtbot.wait(4 * screen.TICK_MS)
    following.settle()
    assert editor.position().rows() == FIRST
    assert not (is_on_top() or window.commands.named["follow"].isChecked())


def test_our_window_steps_aside_to_where_its_cells_are_largest(player):
    window, theirs = player.window, QRect(500, 50, 800, 640)
    window.resize(1300, 640)
    screen.step_aside(window, window.screen(), Grid(30, 16), theirs)
    assert window.frameGeometry().right() < theirs.left()  # Below has more pixels, in a strip.


def test_our_own_board_is_never_taken_for_the_game(player, other):
    player.window.move(0, 0)
    player.start("*.......", *["........"] * 3, "*.*.*.*.", *["........"] * 2, "*......*")
    player.click((1, 4))
    player.keys("Ctrl+L")
    player.wait(lambda: player.dialog)
    assert "No board was found on the screen" in player.dialog.failure.text()

    player.dialog.reject()
    player.wait_for("Not following")
    other.play(FIRST)
    player.choose("Look again")
    shows(player, FIRST)


def test_where_the_screen_is_refused_each_new_picture_on_the_clipboard_is_read(player, monkeypatch):
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    player.keys("Ctrl+L")
    player.wait_for("does not let qtmines see the screen")
    for rows in (FIRST, NEXT):
        QGuiApplication.clipboard().setImage(picture(rows))
        shows(player, rows)
    QGuiApplication.clipboard().setImage(picture(None))  # Copied for something else.
    player.settle()
    player.wait(lambda: player.model.advice and player.model.advice.explanation)
    assert "Following the clipboard" in player.reads() and not player.dialog


def test_a_pasted_screen_is_never_read_from_our_own_window(player, other):
    def paste_screen(rows):
        other.play(rows)
        player.window.repaint()
        shown_on = player.window.screen()
        QGuiApplication.clipboard().setImage(screen.grab(shown_on, screen.whole(shown_on)))
        player.keys("Ctrl+V")
        player.settle()

    player.window.move(0, 0)
    paste_screen(FIRST)
    paste_screen(None)
    assert "No Minesweeper board" in player.dialog.failure.text()
    player.dialog.reject()
    player.activate()
    paste_screen(OTHER)
    assert player.model.position().rows() == OTHER


def test_a_game_whose_covered_cells_are_all_flagged_is_won_and_gets_no_guess(following, other):
    won = ["00002FFF", "01112FFF", "01F11232", "01121100", "0001F100", "11011100", "F1000000"]
    other.play(won)
    shows(following, won)
    assert "You won" in following.reads() and following.model.advice is None

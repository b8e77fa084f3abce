import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from qtmines.core.game import Status
from qtmines.core.record import Action
from qtmines.gui.board.cell_button import CellButton
from tests.gui.player import LEFT, MIDDLE, NO_KEY, RIGHT
from tests.shared import json_lines

CORNERS = ("*..", "...", "..*")
UNTOUCHED = ["###", "###", "###"]


def ready_to_chord(player, **click_options):
    player.start("*...", "....", "...*", "**.*", **click_options)
    player.click((1, 1))
    player.click((0, 0), RIGHT)


def test_release_opens_the_cell_under_the_pointer(player):
    player.start(*CORNERS)
    player.press(LEFT, (0, 1))
    assert player.sunken() == {(0, 1)}
    player.move((1, 0))
    assert player.sunken() == {(1, 0)}
    player.release(LEFT, (1, 0))
    assert player.sees() == ["###", "1##", "###"]
    assert not player.sunken()


def test_a_flag_goes_down_with_the_press(player):
    player.start(*CORNERS)
    player.press(RIGHT, (0, 1))
    assert player.sees() == ["#F#", "###", "###"]
    player.release(RIGHT, (1, 1))
    assert player.sees() == ["#F#", "###", "###"]
    assert player.window.header.counter.text() == "1"


def test_a_release_off_the_board_opens_nothing(player):
    player.start(*CORNERS)
    player.press(LEFT, (0, 1))
    player.move(None)
    assert not player.sunken()
    player.release(LEFT, None)
    assert player.sees() == UNTOUCHED


def test_losing_the_focus_abandons_a_press(player, qtbot):
    player.start(*CORNERS)
    player.press(LEFT, (0, 1))
    other = QWidget()
    qtbot.addWidget(other)
    other.show()
    other.activateWindow()
    player.wait(other.isActiveWindow)
    assert not player.sunken()
    player.release(LEFT, (0, 1))
    assert player.sees() == UNTOUCHED
    player.activate()
    player.click((0, 1))
    assert player.sees() == ["#1#", "###", "###"]


def test_both_clicks_of_a_double_click_count(player):
    player.start(*CORNERS, question_marks=True)
    QTest.mouseDClick(player.window.windowHandle(), RIGHT, NO_KEY, player.point((0, 1)))
    assert player.sees() == ["#?#", "###", "###"]


def test_two_fast_clicks_on_neighbouring_cells_both_count(player):
    player.start(*CORNERS)
    viewport, edge = player.view.viewport(), player.view.rect_of(1).bottomLeft()
    QTest.mouseClick(viewport, LEFT, NO_KEY, edge)
    QTest.mouseDClick(viewport, LEFT, NO_KEY, edge + QPoint(0, 1))
    QTest.mouseRelease(viewport, LEFT, NO_KEY, edge + QPoint(0, 1))
    assert player.sees() == ["#1#", "#2#", "###"]


@pytest.mark.parametrize("down", [(LEFT, RIGHT), (RIGHT, LEFT)])
@pytest.mark.parametrize("up", [(LEFT, RIGHT), (RIGHT, LEFT)])
def test_both_buttons_make_one_chord(player, down, up):
    ready_to_chord(player, click_chord=False)
    for button in down:
        player.press(button, (1, 1))
    assert len(player.sunken()) == 7
    player.release(up[0], (1, 1))
    player.release(up[1], (3, 0))  # On a mine: a stray open would lose.
    assert player.sees() == ["F100", "1111", "223#", "####"]
    assert [move.action for move in player.game.record.moves].count(Action.CHORD) == 1


@pytest.mark.parametrize(
    ("button", "keys", "click_chord", "chords"),
    [
        (MIDDLE, NO_KEY, False, True),
        (LEFT, Qt.KeyboardModifier.ShiftModifier, False, True),
        (LEFT, NO_KEY, True, True),
        (LEFT, NO_KEY, False, False),
    ],
)
def test_the_other_ways_to_chord(player, button, keys, click_chord, chords):
    ready_to_chord(player, click_chord=click_chord)
    player.press(button, (1, 1), keys)
    assert bool(player.sunken()) == chords
    player.release(button, (1, 1), keys)
    assert player.sees()[0] == ("F100" if chords else "F###")


def test_a_loss_shows_the_mines_the_fatal_one_and_wrong_flags(player):
    player.start("*.*", "...", "..*")
    player.click((2, 2), RIGHT)
    player.click((1, 1), RIGHT)
    player.click((0, 0))
    assert player.sees() == ["X#*", "#!#", "##F"]
    assert "You hit a mine" in player.reads()
    assert player.dialog is None
    player.click((2, 0))
    assert player.sees() == ["X#*", "#!#", "##F"]


def test_a_win_flags_the_mines(player):
    player.start(*CORNERS)
    player.win()
    assert player.sees() == ["F10", "121", "01F"]
    assert player.window.header.counter.text() == "0"
    assert "You won!" in player.reads()


def test_a_click_lifts_a_pause_and_does_nothing_else(player):
    player.start(*CORNERS)
    player.click((0, 1))
    for button in (LEFT, RIGHT):
        player.keys("Ctrl+P")
        assert player.sees() == UNTOUCHED
        assert not player.game.clock_running
        player.click((0, 0), button)
        assert player.sees() == ["#1#", "###", "###"]
        assert player.game.clock_running


def test_flag_mode_flags_with_the_left_button_and_still_chords(player):
    player.start("*...", "....", "...*", "**.*")
    player.click((1, 1))
    player.keys("M")
    player.click((0, 0))
    player.click((1, 1))
    assert player.sees()[0] == "F100"
    player.click_on(player.window.panel.controls.buttons["flag-mode"])
    player.click((3, 2))
    assert player.game.status is Status.WON


def test_a_long_press_with_a_mouse_flags_only_when_asked_to(player, qtbot):
    player.start(*CORNERS)
    player.press(LEFT, (0, 1))
    qtbot.wait(500)
    player.release(LEFT, (0, 1))
    player.session.preferences.change(long_press=True)
    player.press(LEFT, (0, 0))
    player.wait(lambda: player.sees()[0] == "F1#")
    player.release(LEFT, (1, 0))
    assert player.sees() == ["F1#", "###", "###"]


def test_a_finger_taps_to_open_and_rests_to_flag(touch_screen, player):
    player.start(*CORNERS)
    screen, handle = touch_screen, player.window.windowHandle()
    for at, rests in (((0, 1), False), ((0, 0), True)):
        QTest.touchEvent(handle, screen, False).press(0, player.point(at), handle).commit()
        if rests:
            player.wait(lambda: player.sees()[0] == "F1#")
        QTest.touchEvent(handle, screen, False).release(0, player.point(at), handle).commit()
    assert player.sees() == ["F1#", "###", "###"]


def test_assistive_technology_can_press_a_cell(player):
    player.start(*CORNERS)
    interface = QAccessible.queryAccessibleInterface(player.view.cells.buttons[1])
    interface.actionInterface().doAction("Press")
    player.wait(lambda: player.sees() == ["#1#", "###", "###"])
    assert player.game.status is Status.PLAYING


def test_a_click_repaints_only_the_cell_that_changed(player, qtbot):
    class Spy(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint and isinstance(watched, CellButton):
                painted.add(watched.cell)
            return False

    player.start(*["*" + "." * 15] * 16)
    qtbot.wait(50)
    painted, spy = set(), Spy()
    QApplication.instance().installEventFilter(spy)
    player.click((5, 1))
    qtbot.wait(50)
    QApplication.instance().removeEventFilter(spy)
    assert painted == {5 * 16 + 1}


@pytest.mark.parametrize("played", json_lines("games.jsonl"))
def test_a_recorded_game_ends_alike_through_the_window(player, played):
    if any(kind.endswith("d") and row is None for _, kind, row, _ in played["events"]):
        pytest.skip("a press outside the board never reaches it")
    player.session.preferences.change(animations=False)
    player.start(*played["layout"], question_marks=played["question_marks"], click_chord=False)
    for _, kind, row, column in played["events"]:
        send = player.press if kind[1] == "d" else player.release
        send({"l": LEFT, "r": RIGHT, "m": MIDDLE}[kind[0]], None if row is None else (row, column))

    assert player.game.status.result == played["result"]
    left = "".join("012345678#F?X"[look] for look in player.game.game.cells)
    assert left == "".join(played["final"])
    shown = zip("".join(player.sees()), left, strict=True)
    assert all(seen == sign for seen, sign in shown if sign not in "#F?")

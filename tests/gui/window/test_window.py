import pytest
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import QApplication, QGridLayout

from qtmines.core.game import Status
from qtmines.core.rules import Mode
from tests.gui.player import RIGHT

BOARD = ("*...", "....", "...*", "**.*")


def under_way(player):
    player.start(*BOARD)
    player.click((1, 1))


def test_the_plain_game_is_a_grid_of_buttons_with_nothing_beside_it(player):
    layout = player.view.cells.layout()
    assert isinstance(layout, QGridLayout)
    assert layout.itemAtPosition(2, 4).widget().accessibleName() == "Row 3, column 5: covered"
    assert layout.count() == 81
    assert player.reads() == ""
    assert player.window.header.clock.text() == "0.00"


def test_f2_and_the_face_never_ask_and_reuse_the_buttons(player):
    buttons = list(player.view.cells.buttons)
    for new_game in (
        lambda: player.keys("F2"),
        lambda: player.click_on(player.window.header.face),
    ):
        player.click((4, 4))
        new_game()
        assert (player.dialog, player.game.status) == (None, Status.READY)
        assert set("".join(player.sees())) == {"#"}
        assert player.view.cells.buttons == buttons


def test_a_change_of_level_asks_only_when_a_game_is_under_way(player):
    player.pick("Difficulty", "Intermediate")
    assert (player.dialog, len(player.sees())) == (None, 16)
    player.click((8, 8))
    player.pick("Difficulty", "Expert")
    player.choose("Keep playing")
    assert player.game.status is Status.PLAYING
    assert player.window.commands.named["intermediate"].isChecked()
    player.keys("Ctrl+3")
    player.choose("Start another")
    assert player.game.record.rules.shape == (30, 16, 99)


def test_restart_plays_the_same_board_unranked(player):
    player.click((4, 4))
    board, opened = player.game.record.board, player.sees()
    player.pick("Game", "Restart")
    assert player.game.status is Status.READY
    player.click((4, 4))
    assert (player.game.record.board, player.sees()) == (board, opened)
    player.win()
    player.wait_for("Not ranked: the board was seen before.")


@pytest.mark.parametrize(
    ("typed", "shape"),
    [
        (("5", "4", "19"), (5, 4, 19)),
        (("3", "3", "9"), (3, 3, 8)),
        (("1", "1", "1"), (1, 2, 1)),
        (("0", "30", "0"), (1, 30, 1)),
    ],
)
def test_the_custom_dialog_cannot_give_an_impossible_board(player, typed, shape):
    player.pick("Difficulty", "Custom")
    dialog = player.dialog
    player.wait(dialog.isActiveWindow)
    for number in typed:
        player.keys("Ctrl+A", *number, "Tab")
    if shape == (5, 4, 19):
        assert "95.0%" in dialog.density.text()
    player.choose("OK")
    width, height, mines = player.game.record.rules.shape
    assert (width, height) == shape[:2]
    assert mines == shape[2] or 1 <= mines < width * height


def test_settings_persist_but_the_command_line_s_do_not(launch):
    player = launch(click_options={"question_marks": True})
    player.pick("Difficulty", "Expert")
    player.pick("Difficulty", "Mode", "Fair")
    player.pick("View", "Theme", "Dark")
    player.quit()

    player = launch()
    rules = player.game.record.rules
    assert (rules.shape, rules.mode, rules.question_marks) == ((30, 16, 99), Mode.FAIR, False)
    assert QApplication.palette().window().color().lightness() < 60


def test_a_changed_habit_applies_to_the_game_under_way(player):
    under_way(player)
    player.keys("Ctrl+,")
    box = player.dialog.controls["question_marks"]
    player.click_on(box, QPoint(8, 8))
    player.choose("Close")
    player.click((0, 0), RIGHT)
    player.click((0, 0), RIGHT)
    assert player.sees()[0] == "?###"


def test_minimising_pauses(player):
    under_way(player)
    player.window.showMinimized()
    assert player.game.paused
    assert not player.game.clock_running


def test_the_clock_runs_from_the_first_open_and_not_while_paused(player, qtbot):
    player.start(*BOARD)
    player.click((0, 0), RIGHT)
    qtbot.wait(20)
    assert player.game.clock_ms == 0
    player.click((1, 1))
    player.wait(lambda: player.window.header.clock.text() not in ("0.00", "0.0"))
    player.keys("Ctrl+P")
    stopped = player.game.clock_ms
    qtbot.wait(30)
    assert player.game.clock_ms == stopped


def test_no_timer_runs_while_idle_paused_or_over(player):
    def running():
        owners = (player.window, player.session)
        return [t for owner in owners for t in owner.findChildren(QTimer) if t.isActive()]

    player.start(*BOARD)
    player.wait(lambda: not running())
    under_way(player)
    assert running()
    player.keys("Ctrl+P")
    player.wait(lambda: not running())
    player.keys("Ctrl+P")
    player.win()
    player.wait(lambda: not running())


def test_animation_never_hides_a_move_and_can_be_turned_off(player):
    rows = ["*" + "." * 7] * 7 + [".*......"]
    player.start(*rows)
    player.click((0, 7))
    assert player.window.overlay.animating
    assert player.sees()[0] == "#2000000"
    player.click((0, 0), RIGHT)
    assert not player.window.overlay.animating
    player.session.preferences.change(animations=False)
    player.win()
    assert not player.window.overlay.animating


def test_the_language_changes_at_once(player):
    player.keys("Ctrl+,")
    box = player.dialog.controls["language"]
    box.setCurrentIndex(next(i for i in range(box.count()) if "Deutsch" in box.itemText(i)))
    player.wait(lambda: player.dialog.windowTitle() != "Preferences")
    assert "Spiel" in player.window.menuBar().actions()[0].text().replace("&", "")
    assert player.names()[0].startswith("Zeile 1, Spalte 1")


def test_help_and_about_open_and_the_licences_are_reachable(player):
    player.keys("F1")
    assert "Flag the cell" in player.dialog.page.toPlainText()
    player.choose("Close")
    player.pick("Help", "About")
    player.choose("Licences")
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in player.dialog.page.toPlainText()


def test_damaged_settings_are_set_aside_with_a_message(launch, home):
    home.mkdir()
    (home / "settings.json").write_text('{"version": 1, "rules": {"mines": 81}}')
    player = launch()
    player.wait_for("settings.json was damaged")
    assert "81" in (home / "settings.json.damaged-1").read_text()
    player.choose("Dismiss")
    assert player.reads() == ""


def test_the_size_that_the_player_gives_the_window_is_kept(launch, home):
    player = launch()
    player.window.resize(player.window.width() + 180, player.window.height() + 180)
    player.wait(lambda: player.view.side > 60)
    size, side = player.window.size(), player.view.side
    player.quit()
    player = launch()
    assert (player.window.size(), player.view.side) == (size, side)

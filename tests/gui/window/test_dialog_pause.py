"""The clock stands while a dialog is in the way of the game."""

import pytest
from PySide6.QtWidgets import QLineEdit

BOARD = ("*...", "....", "...*", "**.*")


@pytest.fixture
def playing(player):
    player.start(*BOARD)
    player.click((1, 1))
    return player


def close_dialog(player):
    player.dialog.reject()
    player.wait(lambda: player.dialog is None)


@pytest.mark.parametrize(
    "menu",
    [
        ("Help", "How to play"),
        ("Help", "About"),
        ("View", "Preferences"),
        ("Difficulty", "Custom"),
        ("Game", "Files", "Open"),
        ("Game", "Files", "Save as…"),
        ("Difficulty", "Expert"),
        ("Game", "Statistics"),
        ("Game", "Files", "Import replays"),
    ],
    ids=lambda menu: menu[-1],
)
def test_the_game_waits_behind_a_dialog_and_goes_on_after_it(playing, menu):
    before = playing.sees()
    playing.pick(*menu)
    assert not playing.game.clock_running and playing.sees() == ["####"] * 4
    close_dialog(playing)
    assert playing.game.clock_running and playing.sees() == before


def test_a_game_that_the_player_paused_stays_paused(playing):
    playing.keys("Ctrl+P", "F1")
    close_dialog(playing)
    assert playing.game.paused


def test_a_hint_stays_on_the_board_while_the_help_is_read(playing):
    playing.keys("H")
    playing.settle()
    playing.keys("F1")
    assert playing.dialog and playing.game.advice.explanation


def test_what_is_saved_from_behind_the_dialog_is_the_board_and_not_its_cover(playing, tmp_path):
    playing.keys("Ctrl+S")
    playing.dialog.findChild(QLineEdit).setText(str(tmp_path / "stuck.mine"))
    playing.dialog.accept()
    assert "H1HH" in (tmp_path / "stuck.mine").read_text()
    assert playing.game.clock_running

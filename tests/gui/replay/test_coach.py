"""Verdicts, replays and their reviews."""

import pytest
from PySide6.QtCore import QPoint

from qtmines.gui.style.tiles import Accent
from tests.gui.player import RIGHT

WALL = (".*.*.", ".....", ".....")
LONG = ("*...*..*", "........", "........", "........", "..*.*...", "*......*")


def lose_by_mistake(player):
    player.start(*WALL)
    player.click((2, 0))
    player.click((0, 1))
    player.wait_for("Mistake")


def test_a_mistake_is_shown_with_the_numbers_that_proved_it(player):
    lose_by_mistake(player)
    assert all(word in player.reads() for word in ("3BV", "Solved", "Estimated time"))
    player.choose("Show me why")
    assert player.sees()[0] == "#####"
    assert (0, 1) in player.marked(Accent.MINE)
    assert player.marked(Accent.NUMBER)
    player.settle()
    assert [entry.verdict for entry in player.session.history.entries()] == ["mistake"]


def test_a_losing_chord_shows_its_wrong_flag(player):
    player.start(*WALL)
    player.click((2, 0))
    player.click((0, 0), RIGHT)
    player.click((1, 0))
    player.wait_for("a wrong flag led your chord (opening all around a number) onto a mine")
    player.choose("Show me why")
    assert player.marked(Accent.WRONG_FLAG) == {(0, 0)}


def test_a_needless_guess_shows_the_cell_that_was_safe(player):
    player.start("*....", ".*.*.", ".....", ".....")
    player.click((3, 0))
    player.click((0, 0))
    player.wait_for("Needless guess")
    player.choose("Show me why")
    assert player.marked(Accent.GUESS) == {(0, 0)}
    assert player.marked(Accent.SAFE) & {(1, 0), (1, 2), (1, 4)}


def test_a_forced_guess_gives_its_odds(player):
    player.start("*.", "..", "..")
    player.click((2, 0))
    player.click((0, 0))
    player.wait_for("Forced guess, and bad luck: your risk was 50%")
    assert player.dialog is None


@pytest.mark.parametrize("seed", [None, 5])
def test_the_first_click_is_no_guess_even_on_a_board_that_was_shared(launch, seed):
    player = launch(game={"width": 16, "height": 16, "mines": 40}, seed=seed)
    player.click((8, 8))
    player.keys("Ctrl+C")
    player.click(player.view.grid.place(min(player.game.record.board.mines)))
    player.keys("R")
    player.settle()
    assert [mark.move for mark in player.model.marks] == [1]


def test_retrying_from_a_mark_goes_on_unranked(player):
    lose_by_mistake(player)
    player.choose("Show me why")
    player.choose("Retry from here")
    assert (player.model, player.sees()[0]) == (player.game, "#####")
    player.win()
    player.wait_for("Not ranked")


def test_a_replay_steps_seeks_and_plays_to_its_end(player, qtbot):
    player.start(*WALL)
    seen = [player.sees()]
    for at in ((2, 0), (0, 0), (0, 2), (0, 4)):
        qtbot.wait(15)
        player.click(at)
        seen.append(player.sees())
    player.wait_for("first win")
    player.keys("R")
    replay, timeline = player.model, player.window.bar.timeline
    player.wait(lambda: not replay.playing)
    assert player.sees() == seen[-1]
    assert not replay.trail()  # The pointer would cover the last cell.
    for board in reversed(seen[:-1]):
        player.keys(",")
        assert player.sees() == board
        assert board in seen[:2] or replay.trail()  # The path begins at the first open.
    player.click_on(player.window.bar.buttons["step-on"])
    assert player.sees() == seen[1]
    player.click_on(timeline, QPoint(timeline.width() - 1, timeline.height() - 8))
    assert player.sees() == seen[-1]
    player.wait_for("No guesses.")


def test_the_keys_jump_from_mark_to_mark(player):
    player.start("*....", ".*.*.", ".....", ".....")
    for at, *button in (((3, 0),), ((1, 2), RIGHT), ((0, 4),), ((1, 1),)):
        player.click(at, *button)
    player.wait_for("Mistake")
    player.choose("Show me why")
    player.settle()
    titles = []
    while player.window.bar.buttons["mark-back"].isEnabled():
        player.keys("J")
        titles.append(player.model.advice.notice.title)
    assert [title for title in titles if title != "Hesitation"] == ["Needless guess", "Wrong flag"]


def test_watching_keeps_the_game_under_way(player):
    lose_by_mistake(player)
    lost = player.game.record
    player.start(*LONG)
    player.click((2, 2))
    before = player.sees()
    player.session.steps.watch(lost, "")
    player.keys("K", "F2")
    assert player.game.paused
    player.click((0, 0))
    assert player.sees() == before

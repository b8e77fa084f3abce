"""Hints, odds, undo and the modes that need the solver."""

import pytest

from qtmines.core.board import Deal
from qtmines.core.game import Status
from qtmines.core.rules import Grade, Mode
from qtmines.gui.style.tiles import Accent
from tests.gui.player import RIGHT
from tests.solver.checker import check

WALL = (".*.*.", ".....", ".....")  # The bottom opens, and leaves 1 1 2 1 1.
TOSS = ("*.", "..", "..")  # The bottom opens, and leaves a coin flip.


def odds(player):
    return {at: tile.odds for at, tile in player.tiles().items() if tile.odds is not None}


def test_a_hint_marks_the_cells_and_numbers_that_it_speaks_of(player):
    player.start("*...", "....", "....", "....", "*.*.")
    player.click((0, 3))
    player.keys("H")
    player.wait_for("The ringed 1 ")
    assert player.marked(Accent.MINE) == {(0, 0)}
    (number,) = player.marked(Accent.NUMBER)
    assert number in {(0, 1), (1, 0), (1, 1)}
    player.click((0, 0), RIGHT)
    assert player.reads() == ""
    assert not player.marked(Accent.NUMBER)


def test_following_hints_wins_a_no_guess_board_but_does_not_rank(launch):
    player = launch(game={"mode": Mode.NO_GUESS, "grade": Grade.MEDIUM}, seed=3)
    player.click((4, 4))
    player.settle()
    while player.game.status is Status.PLAYING:
        player.keys("H")
        player.settle()
        safe, mined = player.marked(Accent.SAFE), player.marked(Accent.MINE)
        assert safe or mined
        for at in mined:
            player.click(at, RIGHT)
        for at in safe:
            player.click(at)
    player.wait_for("Grade: ")
    assert "You won!" in player.reads()
    assert "Not ranked: you had a hint." in player.reads()


def test_a_hint_is_forgotten_with_its_board(player):
    player.start(".**", "...", "...")
    player.click((2, 0))
    player.keys("H")
    player.settle()
    assert player.marked(Accent.MINE) == {(0, 1), (0, 2)}
    player.start("*.")
    player.click((0, 1), RIGHT)
    assert (player.sees(), player.reads()) == (["#F"], "")


def test_a_hint_points_out_a_wrong_flag(player):
    player.start(*WALL)
    player.click((2, 0))
    player.click((0, 2), RIGHT)
    player.keys("H")
    player.settle()
    assert player.marked(Accent.WRONG_FLAG) == {(0, 2)}


def test_a_hint_says_when_only_a_guess_is_left(player):
    player.start(*TOSS)
    player.click((2, 0))
    player.keys("H")
    player.wait_for("50%")
    assert "guess" in player.reads()
    assert len(player.marked(Accent.GUESS)) == 1


def test_the_odds_follow_the_game_until_they_are_turned_off(player):
    player.start("*..", "...", "..*")
    player.click((0, 1))
    player.keys("P")
    player.settle()
    near = [(0, 0), (0, 2), (1, 0), (1, 1), (1, 2)]
    assert odds(player) == dict.fromkeys(near, 20)
    assert player.view.looks.key == "Other cells: 33%"
    assert player.game.record.assisted
    player.click((1, 1))
    player.settle()
    bottom = [(2, 0), (2, 1), (2, 2)]
    assert odds(player) == dict.fromkeys(near[:3] + near[4:], 25) | dict.fromkeys(bottom, 33)
    player.keys("P")
    assert odds(player) == {}


def test_undo_leads_out_of_a_loss_and_redo_back_into_it(player):
    player.start(*WALL)
    player.click((2, 0))
    before = player.sees()
    player.click((0, 1))
    player.wait_for("Mistake")
    player.choose("Undo")
    assert (player.sees(), player.game.status, player.reads()) == (before, Status.PLAYING, "")
    assert player.game.record.assisted
    assert player.game.clock_running
    player.keys("Ctrl+Y")
    assert player.game.status is Status.LOST


@pytest.mark.parametrize("guess", [(0, 0), (0, 1)])
def test_a_forced_guess_never_kills_in_the_fair_mode(player, guess):
    player.start(*TOSS, mode=Mode.FAIR)
    player.click((2, 0))
    player.settle()
    player.click(guess)
    player.settle()
    assert player.game.status is Status.WON


def test_a_no_guess_board_is_dealt_from_wherever_the_first_click_falls(launch):
    player = launch(game={"mode": Mode.NO_GUESS, "width": 16, "height": 16, "mines": 50}, seed=8)
    player.click((0, 15))
    player.settle()
    assert player.game.status is Status.PLAYING
    assert check(Deal(player.game.record.board, 15))


def test_a_board_that_cannot_be_dealt_is_refused_with_a_way_on(launch):
    player = launch(game={"mode": Mode.NO_GUESS, "width": 2, "height": 2, "mines": 1})
    player.click((0, 0))
    player.wait_for("No board found")
    assert (player.game.status, player.game.record.board) == (Status.READY, None)
    player.choose("Classic board")
    player.click((0, 0))
    assert player.game.record.rules.mode is Mode.CLASSIC
    assert player.sees() == ["1#", "##"]


def test_a_position_opens_for_study_with_hints_and_odds(launch, tmp_path):
    path = tmp_path / "wall.mine"
    path.write_text("5x3x2\nHHHHH\n11211\n00000\n")
    player = launch(file=path)
    player.keys("P")
    player.settle()
    assert [player.model.odds[cell] for cell in range(5)] == [0, 1, 0, 1, 0]
    player.keys("H")
    player.settle()
    assert player.marked(Accent.NUMBER)
    player.click((0, 0))
    assert player.sees()[0] == "#####"

import pytest

from qtmines.core.board import Board
from qtmines.core.clicks import LiveClicks
from qtmines.core.game import Game, Status
from qtmines.core.metrics import RunningFigures, board_figures, figures, solved_bbbv, work
from qtmines.core.position import COVERED
from qtmines.core.record import Point
from tests.core.table import begin, play
from tests.formats.builders import random_game

STRIP = "..*.*.."  # Two openings and a lone 2.


@pytest.mark.parametrize(
    ("picture", "openings", "bbbv"),
    [
        ("*.. ... ...", 1, 1),
        ("... .*. ...", 0, 8),
        (STRIP, 2, 3),
        ("...* .... .... *...", 1, 1),  # Zeros that meet only at a corner are one opening.
    ],
)
def test_3bv(picture, openings, bbbv):
    board = Board.from_rows(picture.split())
    assert board_figures(board)[:2] == (bbbv, openings)
    assert len(work(board).lone_numbers) == bbbv - openings


def test_the_figures_of_a_win():
    moves = ["open 0 0", "mark 0 2 100", "chord 0 1 200", "open 0 3 900", "open 0 6 1500"]
    found = figures(play(begin(STRIP), *moves).record)
    assert (found.status, found.time_ms, found.used_flags) == (Status.WON, 1500, True)
    assert (found.opens, found.marks, found.chords, found.wasted) == (3, 1, 1, 1)
    assert (found.bbbv_per_second, found.efficiency, found.estimated_ms) == (2, 0.6, 1500)


def test_a_loss_is_measured_by_what_was_solved():
    found = figures(play(begin(STRIP), "open 0 0", "open 0 5 500", "open 0 2 2000").record)
    assert (found.status, found.solved_bbbv, found.share_solved) == (Status.LOST, 1, 1 / 3)
    assert (found.bbbv_per_second, found.estimated_ms) == (0.5, 6000)


def test_nothing_is_divided_by_zero():
    found = figures(begin(STRIP).record)
    assert (found.bbbv_per_second, found.efficiency, found.estimated_ms) == (None, None, None)


@pytest.mark.parametrize(
    ("marks", "used_flags"),
    [([], False), (["mark 0 2", "mark 0 2"], True), (["mark 0 1"], False)],
    ids=["none", "flag and unflag", "a right click on an open cell"],
)
def test_a_no_flag_game_never_had_a_flag(marks, used_flags):
    found = figures(play(begin(STRIP), "open 0 0", *marks, "open 0 3", "open 0 6").record)
    assert (found.status, found.used_flags) == (Status.WON, used_flags)


def test_a_two_button_chord_is_one_click_even_with_the_right_button_first():
    found = figures(play(begin("*. .."), "open 1 1", "mark 0 0", "mark 1 1", "chord 1 1").record)
    assert (found.clicks, found.wasted) == (3, 0)


def test_useful_clicks_open_safe_cells_or_first_flag_a_mine():
    marks = ["mark 0 2"] * 3 + ["mark 0 3"] * 2  # A mine twice, and a safe cell.
    game = play(begin("..*.*.. ......."), "open 0 0", *marks, "chord 1 0", "chord 1 1", "open 0 4")
    found = figures(game.record)
    assert (found.status, found.opens, found.marks, found.chords) == (Status.LOST, 2, 5, 2)
    assert (found.useful_opens, found.useful_marks, found.useful_chords) == (1, 1, 1)
    assert (found.openings, found.islands) == (2, 1)


def test_the_path_is_measured_in_cells_up_to_the_last_move():
    record = play(begin(STRIP), "open 0 0", "open 0 3 900").record
    assert figures(record).path_cells is None
    record.path += [Point(0, 0, 0), Point(100, 192, 256), Point(900, 192, 192), Point(901, 0, 0)]
    assert figures(record).path_cells == 6
    halfway = RunningFigures(record).at(1, 500)
    assert (halfway.path_cells, halfway.bbbv_per_second) == (5, 2)


@pytest.mark.parametrize("seed", range(12))
def test_running_figures_agree_with_the_position_at_each_move(seed):
    record = random_game(seed).until(60)
    running, game, live = RunningFigures(record), Game(record.until(0)), LiveClicks()
    needed = work(record.board)
    units = [*needed.openings, *([cell] for cell in needed.lone_numbers)]
    for count, move in enumerate(record.moves, 1):
        game.play(move)
        found = running.at(count)
        assert found.solved_bbbv == sum(all(game.cells[c] < COVERED for c in u) for u in units)
        assert (found.status, found.time_ms) == (game.status, move.ms)
        assert live.of(game) == (found.opens, found.marks, found.chords, found.wasted)
    undone = running.at(1)
    assert live.of(Game(record.until(1))).total == undone.clicks == 1


@pytest.mark.parametrize("seed", range(10))
def test_the_solved_3bv_alone_is_that_of_the_full_figures(seed):
    record = random_game(seed).until(60)
    for count in range(len(record.moves) + 1):
        assert solved_bbbv(record.until(count)) == figures(record.until(count)).solved_bbbv

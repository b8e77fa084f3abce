import pytest

from qtmines.core.board import Board
from qtmines.core.game import Status
from qtmines.core.metrics import figures, work
from tests.core.table import begin, play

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
    needed = work(Board.from_rows(picture.split()))
    assert (len(needed.openings), needed.bbbv) == (openings, bbbv)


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

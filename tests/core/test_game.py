import pytest

from qtmines.core.board import Deal
from qtmines.core.game import Game, Intent, Status
from qtmines.core.record import Record
from qtmines.core.rules import Rules
from tests.core.table import act, begin, play, shown

CORNERS = "*... .... ...*"
TWO_ABOVE = "*.* ... ..."


@pytest.mark.parametrize("count", range(1, 9))
def test_a_number_counts_all_eight_neighbours(count):
    ring = "*" * count + "." * (8 - count)
    game = play(begin(f"{ring[:3]} {ring[3]}.{ring[4]} {ring[5:]}"), "open 1 1")
    assert game.look(4) == count


def test_neighbours_do_not_wrap_around_the_edges():
    assert shown(play(begin("...* .... ...."), "open 1 0")) == "001F 0011 0000"


def test_a_zero_opens_outward_as_far_as_the_numbers():
    game = play(begin("..*.. ..*.. ..*.."), "open 0 0")
    assert (shown(game), game.status) == ("02### 03### 02###", Status.PLAYING)


def test_one_opening_can_fill_the_largest_board():
    game = begin(" ".join(["*" + "." * 199] + ["." * 200] * 199))
    assert len(act(game, Intent.OPEN, 39_999)) == 40_000
    assert game.status is Status.WON


def test_a_win_needs_no_flags_and_flags_the_remaining_mines():
    game = play(begin(TWO_ABOVE), "open 2 0", "open 0 1")
    assert (shown(game), game.status, game.mines_left) == ("F2F 121 000", Status.WON, 0)


def test_flagging_every_mine_does_not_win():
    game = play(begin(TWO_ABOVE), "open 2 0", "mark 0 0", "mark 0 2")
    assert (game.status, game.mines_left) == (Status.PLAYING, 0)


def test_a_loss_shows_the_fatal_mine_the_others_and_the_wrong_flags():
    game = play(begin("*.*.* ....."), "open 1 0", "mark 0 0", "mark 0 1", "open 0 2")
    assert (shown(game), game.status) == ("F!X#* 1####", Status.LOST)


@pytest.mark.parametrize("ending", ["open 0 0", "open 0 1"])
def test_nothing_happens_after_the_end(ending):
    game = play(begin(TWO_ABOVE), "open 2 0", ending)
    before = shown(game)
    play(game, "open 0 1", "open 0 2", "mark 0 2", "chord 1 1")
    assert (shown(game), len(game.record.moves)) == (before, 2)


def test_a_board_laid_beforehand_is_played_as_it_is():
    assert shown(play(begin("*. .."), "open 0 0")) == "X# ##"


def test_marks_before_the_first_open_have_no_limit_and_the_counter_goes_negative():
    game = play(Game(Record(Rules(3, 1, 1))), "mark 0 0", "mark 0 1", "mark 0 2")
    assert (shown(game), game.mines_left, game.status) == ("FFF", -2, Status.READY)


@pytest.mark.parametrize(
    ("click_options", "cycle"), [({}, "F#F#"), ({"question_marks": True}, "F?#F")]
)
def test_the_cycle_of_marks(click_options, cycle):
    game = begin("*.", **click_options)
    for sign in cycle:
        assert shown(play(game, "mark 0 0"))[0] == sign
        assert game.mines_left == (sign != "F")


def test_an_open_cell_takes_no_mark():
    game = play(begin(CORNERS), "open 0 1", "mark 0 1")
    assert (shown(game), game.mines_left) == ("#1## #### ####", 2)


def test_a_flag_blocks_an_open():
    game = play(begin("*."), "mark 0 0", "open 0 0")
    assert (shown(game), game.status) == ("F#", Status.READY)


def test_a_flag_stops_a_spreading_opening_and_stays():
    game = play(begin(".....*"), "mark 0 2", "open 0 0")
    assert shown(game) == "00F###"
    assert shown(play(game, "mark 0 2", "open 0 2")) == "00001F"


@pytest.mark.parametrize(
    "opening", [["open 0 2"], ["open 0 0"], ["open 0 3", "mark 0 4", "chord 0 3"]]
)
def test_a_question_mark_blocks_nothing(opening):
    game = play(begin("....*.*.", question_marks=True), "mark 0 2", "mark 0 2")
    assert shown(play(game, *opening)).startswith("0001")


def test_a_chord_opens_the_unflagged_neighbours_and_spreads():
    game = play(begin("*.... ..... ....* ...*."), "open 1 1", "mark 0 0", "chord 1 1")
    assert shown(game) == "F1000 11011 0012# 001##"


@pytest.mark.parametrize("flags", [[], ["mark 0 0"], ["mark 0 0", "mark 0 1", "mark 0 2"]])
def test_a_chord_with_too_few_or_too_many_flags_does_nothing(flags):
    game = play(begin(TWO_ABOVE), "open 1 1", *flags)
    assert act(game, Intent.CHORD, 4) == set()


def test_a_question_mark_is_no_flag_to_a_chord():
    game = play(begin(CORNERS, question_marks=True), "open 0 1", "mark 0 0", "mark 0 0")
    assert act(game, Intent.CHORD, 1) == set()


def test_a_chord_on_a_covered_cell_does_nothing():
    game = begin(CORNERS)
    assert (act(game, Intent.CHORD, 3), game.status) == (set(), Status.READY)


def test_a_chord_on_a_zero_waits_for_the_flag_beside_it_to_go():
    game = play(begin(".....*"), "mark 0 2", "open 0 0", "chord 0 1")
    assert shown(game) == "00F###"
    assert shown(play(game, "mark 0 2", "chord 0 1")) == "00001F"


def test_a_chord_that_hits_mines_still_opens_its_safe_cells():
    game = play(begin(TWO_ABOVE), "open 1 1", "mark 1 0", "mark 1 2", "chord 1 1")
    assert (shown(game), game.status) == ("X2X !2! 000", Status.LOST)


def test_a_chord_that_hits_a_mine_loses_even_with_the_last_safe_cell():
    # The wrong flag is on a safe cell, so this is as near to a win as a losing chord can come.
    game = play(begin("*. .."), "open 1 1", "mark 0 1", "chord 1 1")
    assert (shown(game), game.status) == ("X! 11", Status.LOST)


@pytest.mark.parametrize(
    ("click_options", "after"),
    [({}, "F1 11"), ({"click_chord": False}, "F# #1")],
    ids=["default", "off"],
)
def test_a_click_on_a_number_chords_unless_that_is_turned_off(click_options, after):
    assert shown(play(begin("*. ..", **click_options), "open 1 1", "mark 0 0", "open 1 1")) == after


def test_a_position_gives_away_no_mine_even_after_a_loss():
    game = begin("*.*.* .....", question_marks=True)
    play(game, "open 1 0", "mark 0 0", "mark 0 1", "mark 0 1", "open 0 2")
    assert (game.position().rows(), game.position().mines) == (["FHHHH", "1HHHH"], 3)


def test_a_shared_board_starts_at_the_first_open_unless_that_was_a_mine():
    game = play(begin(CORNERS), "mark 0 0", "open 0 1", "open 1 1")
    assert game.deal() == Deal(game.board, start=1)
    assert play(begin(CORNERS), "open 0 0").deal().start is None

"""The record, and what is built on it: undo, copies and playback."""

from dataclasses import replace

import pytest

from qtmines.core.board import Board, Deal
from qtmines.core.game import Game, Status
from qtmines.core.record import Action, Point, Record
from qtmines.core.rules import Grade, Mode, Rules
from qtmines.play.playback import Playback
from qtmines.solver.deal.referee import ruling
from tests.core.table import begin, play, shown

PATH = [Point(ms, ms, 0) for ms in (0, 100, 200, 300, 400)]


@pytest.fixture
def lost():
    """Its second and fourth moves change nothing."""
    moves = ["open 0 0", "open 0 0 100", "mark 0 2 200", "chord 0 1 200", "open 0 4 400"]
    game = play(begin("..*.*.."), *moves)
    game.record.path = list(PATH)
    return game


def test_idle_moves_are_recorded_too(lost):
    assert (len(lost.record.moves), lost.effective, lost.record.time_ms) == (5, [0, 2, 4], 400)


def test_a_record_replays_alike_under_other_settings():
    game = begin("*.. ...", question_marks=True)
    play(game, "open 1 0", "mark 0 2", "mark 0 2", "mark 0 0", "open 1 0")
    rules = replace(game.record.rules, question_marks=False, click_chord=False)
    assert shown(Game(replace(game.record, rules=rules))) == shown(game) == "F1? 11#"


def test_a_game_left_before_its_first_open_gets_its_mines_later():
    game = Game(play(Game(Record(Rules())), "mark 0 0").record)
    game.lay(ruling(game, Action.OPEN, 40).decide())
    play(game, "open 4 4")
    assert (len(game.board.mines), game.look(40), game.flags) == (10, 0, {0})


@pytest.mark.parametrize(("grade", "mode"), [(None, Mode.CLASSIC), (Grade.EASY, Mode.NO_GUESS)])
def test_a_given_board_decides_size_and_mode_but_not_click_options(grade, mode):
    deal = Deal(Board.from_rows(["..*"]), 0, grade)
    record = Record.of_deal(deal, Rules(mode=Mode.FAIR, question_marks=True))
    assert record.rules == Rules(3, 1, 1, mode, question_marks=True)
    assert (Game(record).deal(), record.rankable) == (deal, False)


@pytest.mark.parametrize("mark", ["assisted", "seen", "imported", "paused"])
def test_what_is_ranked(mark):
    assert Record(Rules(), **{mark: True}).rankable is (mark == "paused")


def test_rewinding_leaves_a_loss_for_a_new_game(lost):
    undone = lost.rewound(4)
    assert (shown(undone), undone.status) == ("01F####", Status.PLAYING)
    assert undone.record.path == PATH[:3]
    assert undone.record.key != lost.record.key
    assert play(undone, "open 0 3", "open 0 6").status is Status.WON
    assert (shown(lost), lost.record.assisted, len(lost.record.moves)) == ("01F#X##", False, 5)


def test_undoing_the_first_open_keeps_the_board_and_marks_where_it_is_safe_to_begin(lost):
    undone = lost.rewound(0)
    assert (undone.status, undone.board, undone.record.start) == (Status.READY, lost.board, 0)


def test_a_fork_leaves_its_game_alone():
    game = play(begin("..*.*.."), "open 0 0")
    assert shown(play(game.fork(), "mark 0 2", "open 0 3")) == "01F2###"
    assert (shown(game), game.flags, game.effective) == ("01#####", set(), [0])
    assert len(game.record.moves) == 1


def test_playback_finds_the_moves_made_by_a_time(lost):
    counts = map(Playback(lost.record).count_at, (-1, 0, 199, 200, 9999))
    assert list(counts) == [0, 1, 2, 4, 5]


def test_single_steps_skip_idle_moves_and_stop_at_the_ends(lost):
    playback, counts = Playback(lost.record), []
    for step in (1, 1, 1, 1, -1, -1, -1, -1):
        playback.seek(playback.count_after_step(step))
        counts.append(playback.count)
    assert counts == [1, 3, 5, 5, 3, 1, 0, 0]


@pytest.mark.parametrize(
    ("ms", "length", "points"),
    [(-1, 100, []), (300, 100, PATH[2:4]), (250, 0, PATH[2:3]), (9999, 100, PATH[4:])],
)
def test_the_trail_ends_where_the_pointer_last_was(lost, ms, length, points):
    assert Playback(lost.record).trail(ms, length) == points


def test_playback_of_a_game_without_moves():
    playback = Playback(Record(Rules()))
    playback.seek(5)
    assert (playback.count, playback.count_after_step(1), playback.trail(0, 100)) == (0, 0, [])

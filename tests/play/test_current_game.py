"""The game in progress, with no window: rulings, the clock, pause, undo and the marked start."""

import time

import pytest

from qtmines.core.board import Board, Deal
from qtmines.core.game import Game, Intent, Status
from qtmines.core.record import Record
from qtmines.core.rules import Grade, Mode, Rules
from qtmines.play import standing
from qtmines.play.current_game import CurrentGame
from qtmines.wording.explanation import Explanation

WALL = Board.from_rows((".*.*.", ".....", "....."))  # The bottom opens, and leaves 1 1 2 1 1.
CORNER = 10


def begun(record):
    """Return the game, and the list in which its rulings wait until a test decides them."""
    current, rulings = CurrentGame(), []
    current.ruling_needed.connect(rulings.append)
    current.begin(Game(record))
    return current, rulings


def on_wall(mode=Mode.CLASSIC):
    current, rulings = begun(Record(Rules(5, 3, 2, mode), WALL))
    current.act(Intent.OPEN, CORNER)
    return current, rulings


def being_dealt():
    current, rulings = begun(standing.random_game(Rules(mode=Mode.NO_GUESS), seed=1))
    current.act(Intent.OPEN, 40)
    return current, rulings.pop().decide()


def test_a_click_made_before_the_deal_is_dropped():
    current, deal = being_dealt()
    current.act(Intent.OPEN, min(deal.board.mines))
    current.take_ruling(deal)
    assert (current.status, len(current.record.moves)) == (Status.PLAYING, 1)


def test_clicks_behind_a_fair_ruling_are_played_in_order():
    current, rulings = on_wall(Mode.FAIR)
    for cell in (0, 2, 4):
        current.act(Intent.OPEN, cell)
    while rulings:
        current.take_ruling(rulings.pop().decide())
    assert [move.cell for move in current.record.moves] == [CORNER, 0, 2, 4]
    assert current.status is Status.WON


def test_the_clock_waits_for_a_player_who_left_during_the_deal():
    current, deal = being_dealt()
    current.set_paused(True)
    current.take_ruling(deal)
    assert (current.status, current.paused, current.clock.running) == (Status.PLAYING, True, False)


def test_a_deal_that_is_called_off_ends_its_pause():
    current, _deal = being_dealt()
    current.set_paused(True)
    current.drop_ruling()
    assert (current.status, current.paused) == (Status.READY, False)


def test_a_game_that_ends_during_a_pause_is_over_and_not_paused():
    current, rulings = on_wall(Mode.FAIR)
    current.act(Intent.OPEN, 1)
    current.set_paused(True)
    current.take_ruling(rulings.pop().decide())
    assert (current.status, current.paused) == (Status.LOST, False)


def test_a_move_is_timed_by_its_click_and_never_before_the_last_move():
    current, _ = on_wall()
    current.clock.advance(50_000)
    current.act(Intent.OPEN, 0, age_ms=40_000)
    current.act(Intent.OPEN, 2, age_ms=49_000)
    first, second, third = (move.ms for move in current.record.moves)
    assert first == 0
    assert 10_000 <= second == third <= current.clock.ms - 40_000


def test_the_clock_starts_at_the_first_click_however_late_it_is_handled():
    current, _ = begun(Record(Rules(5, 3, 2), WALL))
    current.act(Intent.OPEN, CORNER, age_ms=5000)
    assert (current.record.time_ms, current.clock.ms >= 5000) == (0, True)


@pytest.mark.parametrize(
    ("grade", "cell", "opens"),
    [(Grade.EASY, 0, False), (Grade.EASY, 1, False), (None, 1, False), (None, 0, True)],
)
def test_a_board_with_a_marked_start_cannot_be_lost_on_the_first_click(grade, cell, opens):
    current, _ = begun(standing.shared_game(Deal(WALL, CORNER, grade), Rules()))
    missed = []
    current.start_missed.connect(lambda: missed.append(True))
    current.act(Intent.OPEN, cell)
    assert (current.status, bool(missed)) == (Status.PLAYING if opens else Status.READY, not opens)


@pytest.mark.parametrize(("marks", "assisted"), [({}, False), ({"safe": frozenset({0})}, True)])
def test_only_a_hint_that_points_at_a_cell_unranks(marks, assisted):
    current, _ = on_wall()
    current.note_hint(Explanation("", **marks))
    assert current.record.assisted is assisted


@pytest.mark.parametrize("on", [False, True])
def test_a_click_on_a_number_flags_its_evident_mines_only_when_asked_to(on):
    current, _ = begun(Record(Rules(3, 3, 2), Board.from_rows(("*..", "...", "..*"))))
    current.auto_flag = on
    for cell in (2, 4, 1):  # The 2 in the middle has five covered neighbours, and the 1 has two.
        current.act(Intent.OPEN, cell)
    assert (current.game.flags, current.record.rankable) == (set(), True)
    current.act(Intent.OPEN, 3)
    current.act(Intent.OPEN, 1)
    assert (current.game.flags, current.record.rankable) == ({0} if on else set(), not on)


def test_undo_makes_a_game_assisted_and_after_a_loss_seen_too():
    current, _ = on_wall()
    current.act(Intent.OPEN, 0)
    current.undo()
    assert (current.record.assisted, current.record.seen) == (True, False)
    current.act(Intent.OPEN, 1)
    current.undo()
    assert (current.status, current.record.seen) == (Status.PLAYING, True)


def test_a_fair_game_restarts_fair():
    current, _ = on_wall(Mode.FAIR)
    record = standing.restarted(current.game)
    assert (record.rules.mode, record.board, record.rankable) == (Mode.FAIR, WALL, False)


@pytest.mark.parametrize(
    ("days_ago", "imported", "counts"), [(0, False, True), (1, False, True), (0, True, False)]
)
def test_playing_on_keeps_only_the_player_s_own_daily_of_any_day(days_ago, imported, counts):
    current, _ = on_wall()
    day = time.strftime("%Y-%m-%d", time.localtime(time.time() - 86_400 * days_ago))
    current.record.daily, current.record.imported, current.record.player = day, imported, "A"
    record = standing.played_on(current.game, 1).record
    assert (record.daily, record.imported, record.player) == (day * counts, False, "")
    assert (record.assisted, record.seen) == (True, True)

"""A game that another replaces comes back by Undo, and a daily board waits and ranks once."""

import pytest

from qtmines.core.board import Board, Deal
from qtmines.core.game import Game, Intent, Status
from qtmines.core.record import Record
from qtmines.core.rules import Grade, Rules
from qtmines.play import standing
from qtmines.play.autosave import Autosave
from qtmines.play.current_game import MOVES_TO_FORGET, CurrentGame
from qtmines.play.dailies import Daily, DailyTries, half_played
from qtmines.storage.saved_game import games_waiting, unfinished_games

START = 0
# A row of mines keeps the first open from winning.
NINE = Board.from_rows(["." * 9] * 2 + ["*" * 9] + ["." * 9] * 5 + ["*" + "." * 8])
SIXTEEN = Board.from_rows(["." * 16] * 2 + ["*" * 16] * 2 + ["*." * 8] + ["." * 16] * 11)
OTHER = Board.from_rows([*NINE.rows()[:-1], "." * 8 + "*"])
EARLIER = "2020-02-01"
DAILIES = {Daily.BEGINNER: NINE, Daily.INTERMEDIATE: SIXTEEN}


def file(record, saved):
    saved.clear()
    saved.close()


class Window:
    def __init__(self):
        self.current = CurrentGame()
        self.autosave = Autosave(self.current, pytest.fail, file)
        self.tries = DailyTries(self.current, self.autosave, pytest.fail)

    def new(self, board=OTHER):
        self.current.begin(Game(Record(Rules(), board)))
        return self

    def daily(self, daily=Daily.BEGINNER, day=None):
        day = day or standing.today()
        if not self.tries.go_on(daily, day):
            deal = Deal(OTHER if day == EARLIER else DAILIES[daily], START, Grade.EASY)
            self.current.begin(Game(self.tries.new_try(daily, day, deal, Rules())))
        return self

    def open(self, cell=START):
        self.current.act(Intent.OPEN, cell)
        return self

    @property
    def record(self):
        return self.current.record


@pytest.fixture
def window():
    made = []

    def make():
        made.append(Window())
        return made[-1]

    yield make
    for each in made:
        each.autosave.put_aside()


@pytest.mark.parametrize("stray_clicks", [0, 1])
def test_undo_brings_back_the_game_just_left_and_it_is_saved_again(window, stray_clicks):
    first = window().new(NINE).open()
    first.current.clock.advance(5000)
    key = first.record.key
    first.new().new()
    for _click in range(stray_clicks):
        first.open(8).current.undo()
    first.current.undo()
    assert (first.record.key, first.current.paused, first.record.assisted) == (key, True, False)
    assert first.current.clock.ms >= 5000
    first.autosave.put_aside()
    assert games_waiting() == 1
    assert (later := window()).autosave.resume()
    assert later.record.key == key


def test_undo_stops_at_the_start_of_a_game_that_was_really_played(window):
    player = window().new(NINE).open().new().open(8)
    for _move in range(MOVES_TO_FORGET):
        player.current.act(Intent.MARK, 80)
    while player.current.can_undo:
        player.current.undo()
    assert (player.record.board, player.current.status) == (OTHER, Status.READY)


@pytest.mark.parametrize("opens", [False, True])
def test_a_game_left_by_a_restart_is_seen_once_the_restart_has_shown_anything(window, opens):
    player = window().new(NINE).open()
    key = player.record.key
    player.current.begin(Game(standing.restarted(player.current.game)))
    if opens:
        player.open(80).current.undo()
    player.current.undo()
    assert (player.record.key, player.record.seen) == (key, opens)


@pytest.mark.parametrize("way_back", ["undo", "menu", "restart"])
def test_a_half_played_daily_waits_and_is_still_the_first_try(window, way_back):
    player = window().daily().open()
    key = player.record.key
    player.new()
    if way_back == "undo":
        player.current.undo()
    else:
        player.open(8).new().open(8).daily(Daily.INTERMEDIATE).open()
        if way_back == "restart":
            player.autosave.put_aside()
            player = window()
            player.autosave.resume()
        player.daily().daily()
    assert (player.record.key, player.record.seen, player.current.paused) == (key, False, True)
    player.autosave.put_aside()
    assert len(half_played()) == 1 + (way_back != "undo")
    assert (later := window()).autosave.resume()
    assert later.record.key == key


def test_undo_does_not_copy_a_daily_that_another_window_has_taken(window):
    first = window().daily().open().new()
    second = window().daily()
    first.current.undo()
    assert (first.record.daily, second.current.status) == ("", Status.PLAYING)


def test_a_daily_of_any_day_waits_until_it_is_asked_for(window):
    days = "2020-02-02", EARLIER
    player = window().daily(day=days[0]).open().daily(day=days[1]).open().new(NINE)
    player.autosave.put_aside()
    assert (games_waiting(), window().autosave.resume()) == (0, False)
    assert set(half_played()) == {(day, Daily.BEGINNER) for day in days}
    for day in days:
        assert player.daily(day=day).record.rankable
        player.current.set_paused(False)
        assert player.open(max(player.record.board.mines)).daily(day=day).record.seen
    assert player.daily(day=days[0]).record.seen


def test_different_dailies_in_two_windows_each_rank_once(window):
    first, second = window().daily(), window().daily(Daily.INTERMEDIATE)
    for player in (first.open(), second.open()):
        assert player.record.rankable
        player.open(min(player.record.board.mines))
    assert window().daily().record.seen
    assert window().daily(Daily.INTERMEDIATE).record.seen


def test_the_same_daily_in_two_windows_ranks_in_the_one_that_opens_it_first(window):
    first, second = window().daily(), window().daily()
    assert (second.open().record.seen, first.open().record.seen) == (False, True)


@pytest.mark.parametrize("copies_the_code", [False, True])
def test_a_look_at_the_covered_daily_is_no_try(window, copies_the_code):
    player = window().daily()
    if copies_the_code:
        player.current.note_seen()
    assert player.new().daily().open().record.seen == copies_the_code


def test_a_game_left_for_a_daily_waits_once_and_over_a_restart(window):
    player = window().new(NINE).open()
    key = player.record.key
    player.daily(Daily.INTERMEDIATE).current.undo()
    assert (player.record.key, games_waiting()) == (key, 0)
    player.daily(Daily.INTERMEDIATE).open().open(min(SIXTEEN.mines))
    assert games_waiting() == 1
    assert (later := window()).autosave.resume() and later.record.key == key


def test_a_daily_that_was_put_aside_is_not_saved_twice(window):
    player = window().daily().open()
    player.autosave.put_aside()
    player.new()
    assert len(unfinished_games()) == 1

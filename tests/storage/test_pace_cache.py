import json
import random
from dataclasses import replace

import pytest

from qtmines.core.rules import Level
from qtmines.solver.coach.pace.across_games import Basis
from qtmines.storage import pace_cache, paths
from qtmines.storage.history.entry import Selection
from qtmines.storage.history.store import History
from tests.solver.simulated_players import script, timed
from tests.storage.games import finished


def game(seed, **fields):
    record = timed(script(seed, shape=(9, 9, 14)), random.Random(seed))[0]
    return replace(record, started_at=1_700_000_000 + seed, **fields)


@pytest.fixture
def history():
    history = History(pytest.fail)
    for seed in range(3):
        history.add(game(seed))
    return history


def look(history, report=pytest.fail):
    """Return the games' times, and how many had to be studied."""
    steps = []
    entries = pace_cache.latest_games(history, Selection())
    games = pace_cache.studied(history, entries, report, lambda *step: steps.append(step))
    return list(games.values()), len(steps)


def test_only_new_games_are_studied(history):
    first, studied = look(history)
    assert (len(first), studied) == (3, 3)
    assert look(history) == (first, 0)
    history.add(game(3))
    later, studied = look(history)
    assert (later[:3], studied) == (first, 1)


def test_other_peoples_games_and_assisted_ones_are_left_out(history):
    history.add(game(3, imported=True))
    history.add(game(4, assisted=True))
    assert len(look(history)[0]) == 3


def test_quick_losses_however_many_hide_no_earlier_game(history):
    for seed in range(5):
        history.add(finished(seed, won=False, level=Level.EXPERT))
    assert [entry.won for entry in pace_cache.latest_games(history, Selection(), 3)] == [True] * 3


def test_periods_and_other_players_are_offered_and_no_game_is_on_both_sides(history):
    for seed in range(3, 9):
        history.add(replace(game(seed), started_at=1_750_000_000 + seed))
    for seed in range(9, 13):
        history.add(game(seed, imported=True, player="Ana"))
    for seed, whose in enumerate(
        [{}, *[{"imported": True, "player": "Ana"}] * 2, *[{"imported": True, "player": "Bo"}] * 3]
    ):
        larger = timed(script(seed, shape=(12, 12, 25)), random.Random(seed))[0]
        history.add(replace(larger, started_at=1_700_000_000, **whose))  # On neither side.
    selection = pace_cache.one_board(history, Selection())
    offers = pace_cache.references(history, selection, 5)
    assert [(one.basis, one.name) for one in offers] == [
        (Basis.EARLIER, ""),
        (Basis.EARLIER, "2023"),
        (Basis.PLAYER, "Ana"),
    ]
    found = (
        pace_cache.compare(history, selection, count, one, pytest.fail, lambda *_step: None)
        for count, one in zip((5, 200, 200), offers, strict=True)
    )
    assert [(one.games, one.against_games) for one in found] == [(5, 4), (6, 3), (9, 4)]


def test_findings_of_an_older_study_are_dropped(history):
    first, _studied = look(history)
    path = paths.data_folder() / pace_cache.FILE_NAME
    path.write_text(json.dumps(json.loads(path.read_text()) | {"version": 0}))
    assert look(history) == (first, 3)


@pytest.mark.parametrize("times", ["", "-90", 7, "many"])
def test_a_damaged_file_is_reported_and_rebuilt(history, times):
    first, _studied = look(history)
    path = paths.data_folder() / pace_cache.FILE_NAME
    fields = json.loads(path.read_text())
    next(iter(fields["games"].values()))["parts"] = times
    path.write_text(json.dumps(fields))
    reports = []
    assert look(history, reports.append) == (first, 3)
    assert len(reports) == 1
    assert look(history) == (first, 0)

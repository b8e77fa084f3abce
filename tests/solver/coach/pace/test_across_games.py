import random
from functools import cache

import pytest

from bench.simulated_players import NORMAL, script, timed, weak_at
from qtmines.solver.coach.pace.across_games import GameTimes, Trend, profile
from qtmines.solver.coach.pace.drills import drill_set
from qtmines.solver.coach.pace.findings import Task
from qtmines.solver.coach.pace.study import study
from qtmines.solver.logic.probability import solve
from qtmines.wording.pace import profile_summary
from tests.solver.coaching import play_could_show


@cache
def cached_script(seed, flags):
    return script(seed, flags)


def games_of(ratios, flags=True, gain_ms=0, count=12):
    dice = random.Random(7)
    return [
        timed(cached_script(number, flags), dice, ratios, 400 - gain_ms * number)[0]
        for number in range(count)
    ]


def profile_of(records):
    return profile([GameTimes.of(record.key, study(record)) for record in records])


@pytest.mark.parametrize(("task", "count"), [(Task.ONE_TWO, 24), (Task.MULTI_STEP, 10)])
def test_a_planted_weakness_is_named(task, count):
    found = profile_of(games_of(weak_at(task), flags=task is not Task.MULTI_STEP, count=count))
    assert [kind.task for kind in found.kinds if kind.weak] == [task]
    assert found.weakness.task is task
    assert found.weakness.median_ms == pytest.approx(400 * weak_at(task)[task], rel=0.25)


@pytest.mark.parametrize("flags", [True, False])
def test_none_is_named_for_a_player_who_has_none(flags):
    found = profile_of(games_of(NORMAL, flags))
    assert profile_summary(found) == "No kind of deduction stands out as slow for you."
    assert found.kinds[0].trend is Trend.STEADY


def test_of_two_weaknesses_the_costlier_is_named_and_not_the_slower():
    game = GameTimes(
        {Task.ONE_NUMBER: [200] * 50, Task.ONE_ONE: [900] * 6, Task.ONE_TWO: [2000]}, ()
    )
    assert profile_summary(profile([game] * 12)) == (
        "Your costliest weak spot: 1-1 pattern, 4.2 s a game. You take 0.90 s to act."
    )


def test_improvement_shows_as_a_trend_and_not_as_a_weakness():
    games = [GameTimes.of("", study(record)) for record in games_of(NORMAL, gain_ms=28)]
    found = profile(games)
    assert (found.kinds[0].trend, found.weakness) == (Trend.FASTER, None)
    assert found.kinds[0].medians_ms[0] > found.kinds[0].medians_ms[-1]
    assert profile(games[::-1]).kinds[0].trend is Trend.SLOWER


@pytest.mark.parametrize("count", [0, 9])
def test_a_few_games_name_nothing_however_slow(count):
    found = profile_of(games_of(weak_at(Task.ONE_ONE, 8), count=count))
    assert found.weakness is None
    assert profile_summary(found).startswith("Too few games to tell")


@pytest.mark.parametrize("task", [Task.ONE_TWO, Task.MULTI_STEP])
def test_drills_come_from_the_slowest_moments_and_can_be_proved(task):
    records = {record.key: record for record in games_of(NORMAL, flags=False, count=8)}
    moments = next(kind for kind in profile_of(records.values()).kinds if kind.task is task).moments
    drills = drill_set(moments[:3], records.__getitem__)
    assert len(drills) >= 2
    gaps = []
    for moment in moments[:3]:
        moves = records[moment.key].moves
        gaps.append(moves[moment.move].ms - moves[moment.move - 1].ms)
    for drill in drills:
        odds = solve(drill.puzzle.position)
        assert drill.targets and drill.targets <= odds.safe | odds.mined
        assert drill.game_ms in gaps
        assert play_could_show(drill.puzzle.position)

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from itertools import groupby, product

import pytest

from qtmines.core.rules import LEVELS, Level, Mode
from qtmines.core.verdict import Reasoning, Verdict
from qtmines.storage.files import StorageError
from qtmines.storage.history.entry import Order, Selection
from qtmines.storage.history.store import History, Placing
from tests.storage.games import DAY, NOON, finished, under_way

BEGINNER = LEVELS[Level.BEGINNER]


@pytest.fixture
def history():
    return History(pytest.fail)


def test_looking_at_an_empty_history_stores_nothing(history, home):
    assert history.entries() == [] and history.daily_wins(Level.EXPERT) == set()
    assert history.summary().played == 0
    assert not home.exists()


def test_the_whole_record_is_kept(history):
    record = finished(1, paused=True, player="Zoë")
    history.add(record)
    assert History(pytest.fail).record(record.key) == record
    (entry,) = history.entries()
    assert (entry.paused, entry.ranked, entry.verdict) == (True, True, Verdict.WON)


def test_an_unfinished_game_is_refused(history):
    with pytest.raises(StorageError, match="finished"):
        history.add(under_way())


def test_a_best_must_be_a_hundredth_faster(history):
    assert history.add(finished(1, won=False, ms=5)) == Placing(True, False, None)
    assert history.add(finished(2, ms=10_009)) == Placing(True, True, None)
    assert history.add(finished(3, ms=10_000)) == Placing(True, False, 10_009)
    assert history.add(finished(4, ms=9_999)) == Placing(True, True, 10_009)
    assert history.best_games([BEGINNER])[BEGINNER, Mode.CLASSIC].time_ms == 9_999


@pytest.mark.parametrize("kind", [{"mode": Mode.FAIR}, {"level": (9, 9, 11)}])
def test_each_board_and_mode_has_its_own_best(history, kind):
    history.add(finished(1, ms=1000))
    assert history.add(finished(2, ms=2000, **kind)) == Placing(True, True, None)


@pytest.mark.parametrize(("why", "played"), [("assisted", 2), ("seen", 1), ("imported", 1)])
def test_unranked_games_are_kept_without_a_best(history, why, played):
    history.add(finished(1, ms=9000))
    assert history.add(finished(2, ms=10, **{why: True})) == Placing(False, False, 9000)
    assert history.count() == 2
    assert (history.summary().played, history.summary().streak) == (played, played)
    assert [week.best_ms for week in history.weeks(BEGINNER, None, 9)] == [9000]


def test_a_layout_in_the_history_is_not_ranked_again(history):
    history.add(finished(1, won=False))
    assert history.add(finished(1, mode=Mode.FAIR)) == Placing(False, False, None)
    assert history.summary().won == 0


def test_adding_again_changes_nothing(history):
    record = finished(1, ms=5000)
    first = history.add(record)
    history.add(finished(2, ms=4000))
    assert history.add(record) == first == Placing(True, True, None)
    assert history.count() == history.summary().played == 2


def test_a_replay_imported_twice_is_kept_once(history):
    for player in ("A", "A", "B"):
        history.add(finished(1, imported=True, player=player))
    assert [entry.player for entry in history.entries()] == ["A", "B"]


def test_a_verdict_replaces_the_one_before(history):
    record = finished(1, won=False)
    history.add(record)
    assert history.summary().verdicts == {None: 1}
    history.set_verdict(record.key, Verdict.FORCED_GUESS, None)
    history.set_verdict(record.key, Verdict.MISTAKE, Reasoning.CHAIN)
    history.set_verdict("deleted meanwhile", Verdict.MISTAKE, None)
    summary = history.summary()
    assert (summary.verdicts, summary.missed) == ({Verdict.MISTAKE: 1}, {Reasoning.CHAIN: 1})


def test_deleting_restores_the_best_and_joins_streaks(history):
    records = [finished(1, ms=9000), finished(2, won=False), finished(3), finished(4, ms=1000)]
    for record in records:
        history.add(record)
    history.delete([records[1].key, records[3].key, "unknown"])
    assert history.summary().streak == history.summary().longest_streak == 2
    assert history.add(finished(5, ms=8000)) == Placing(True, True, 9000)
    with pytest.raises(StorageError, match="no longer"):
        history.record(records[1].key)


def test_daily_wins_are_the_players_own_at_that_level(history):
    history.add(finished(1, daily="2024-03-01", seen=True))
    history.add(finished(2, daily="2024-03-02", won=False))
    history.add(finished(3, daily="2024-03-03", imported=True))
    history.add(finished(4, daily="2024-03-04", level=Level.INTERMEDIATE))
    history.add(finished(5))
    assert history.daily_wins(Level.BEGINNER) == {date(2024, 3, 1)}


def test_weeks_begin_on_monday(history):
    for seed, (days, ms) in enumerate([(-14, 7000), (0, 3000), (1, 5000), (7, 2000)]):
        history.add(finished(seed, ms=ms, started_at=NOON + days * DAY))
    assert history.weeks(BEGINNER, None, 2) == [
        (date(2023, 11, 13), 2, 4000, 3000),
        (date(2023, 11, 20), 1, 2000, 2000),
    ]


def test_a_game_of_unknown_date_gets_todays(history):
    history.add(finished(1, started_at=0))
    assert abs((date.fromtimestamp(history.entries()[0].played_at) - date.today()).days) <= 1


def test_pages_follow_each_order(history):
    for seed in range(12):
        history.add(finished(seed, seed % 3 > 0, ms=seed * 7 % 5 * 100, mode=[*Mode][seed % 2]))
    for order in Order:
        pages = [history.entries(order=order, offset=start, limit=5) for start in (0, 5, 10)]
        listed = [entry for page in pages for entry in page]
        assert listed == history.entries(order=order, descending=True)[::-1]
        values = [getattr(entry, order.value[0]) for entry in listed]
        values = [value for value in values if value is not None]
        assert values == sorted(values)


def test_any_thread_may_call(history):
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(history.add, map(finished, range(9))))
    assert history.summary().longest_streak == 9


@pytest.mark.parametrize("seed", range(3))
def test_tallies_always_equal_a_fresh_count(history, seed):
    chance, keys, shapes = random.Random(seed), [], [BEGINNER, (8, 8, 10)]
    for step in range(60):
        record = finished(
            chance.randrange(90),
            chance.random() < 0.6,
            chance.randrange(1, 9000),
            chance.choice(shapes),
            chance.choice([Mode.CLASSIC, Mode.FAIR]),
            started_at=NOON + step * DAY,
            **{flag: chance.random() < 0.1 for flag in ("assisted", "seen", "imported")},
        )
        history.add(record)
        keys.append(record.key)
        history.set_verdict(chance.choice(keys), Verdict.MISTAKE, chance.choice([*Reasoning]))
        if step % 9 == 0:
            history.delete(chance.choices(keys, k=2))
    for shape, mode in product([None, *shapes], [None, *Mode]):
        entries = history.entries(Selection(shape, mode))
        results = [entry.won for entry in entries if entry.counted]
        runs = [len(list(run)) if won else 0 for won, run in groupby([False, *results])]
        losses = [entry for entry in entries if not (entry.won or entry.imported)]
        summary = history.summary(shape, mode)
        assert history.count(Selection(shape, mode)) == len(entries)
        assert (summary.played, summary.won) == (len(results), sum(results))
        assert (summary.streak, summary.longest_streak) == (runs[-1], max(runs))
        assert summary.verdicts == Counter(entry.verdict for entry in losses)
        assert summary.missed == Counter(entry.reasoning for entry in losses if entry.reasoning)
        if shape:
            wins = groupby((e for e in entries if e.ranked and e.won), lambda e: e.week)
            times = [[entry.time_ms for entry in week] for _, week in wins]
            expected = [(len(ms), sum(ms) // len(ms), min(ms)) for ms in times]
            assert [week[1:] for week in history.weeks(shape, mode, 99)] == expected

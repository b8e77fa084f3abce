import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date
from itertools import groupby, product

import pytest

from qtmines.core.metrics import Measure, figures
from qtmines.core.record import Action, Move
from qtmines.core.rules import LEVELS, FirstClick, Grade, Level, Mode, Rules
from qtmines.core.verdict import Reasoning, Verdict
from qtmines.storage.files import StorageError
from qtmines.storage.history import achievements, imports, trend
from qtmines.storage.history.entry import Order, Selection, day_start
from qtmines.storage.history.store import History, Placing
from qtmines.storage.history.trend import Wins
from tests.storage.games import DAY, NOON, finished, posix_only, under_way

BEGINNER = LEVELS[Level.BEGINNER]


@pytest.fixture
def history():
    return History(pytest.fail)


def test_looking_at_an_empty_history_stores_nothing(history, home):
    assert history.entries() == [] and history.database.read(achievements.reached) == {}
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
    assert history.add(finished(2, ms=10_009)) == Placing(True, True, None, rank=1, among=1)
    assert history.add(finished(3, ms=10_000))[:3] == (True, False, 10_009)
    assert history.add(finished(4, ms=9_999))[:3] == (True, True, 10_009)
    assert history.best_ms(Rules()) == 9_999


@pytest.mark.parametrize("kind", [{"mode": Mode.FAIR}, {"level": (9, 9, 11)}])
def test_each_board_and_mode_has_its_own_best(history, kind):
    history.add(finished(1, ms=1000))
    assert history.add(finished(2, ms=2000, **kind)) == Placing(True, True, None, rank=1, among=1)


@pytest.mark.parametrize(("why", "played"), [("assisted", 2), ("seen", 1), ("imported", 1)])
def test_unranked_games_are_kept_without_a_best(history, why, played):
    history.add(finished(1, ms=9000))
    assert history.add(finished(2, ms=10, **{why: True})) == Placing(False, False, 9000)
    assert history.count() == 2
    assert (history.summary().played, history.summary().streak) == (played, played)
    assert [win.best for win in history.wins(Selection(BEGINNER), Measure.TIME)] == [9000]


def test_a_paused_win_counts_but_sets_no_speed_record(history):
    history.add(finished(1, ms=9000))
    placing = history.add(finished(2, ms=10, paused=True))
    assert placing[:3] == (True, False, 9000) and set(placing.beaten) <= {Measure.EFFICIENCY}
    (held,) = history.records().values()
    assert held[Measure.TIME].time_ms == held[Measure.SPEED].time_ms == history.best_ms(Rules())
    assert history.add(finished(3, ms=8000))[:3] == (True, True, 9000)
    assert history.summary().streak == len(history.wins(Selection(BEGINNER), Measure.TIME)) == 3


def test_the_latest_usable_games_are_found_behind_any_number_of_others(history):
    wins = [finished(seed) for seed in range(4)]
    others = [finished(seed, **{why: True}) for seed, why in enumerate(("seen", "imported"), 4)]
    for record in (*wins, *others, *(finished(seed, won=False) for seed in range(10, 20))):
        history.add(record)
    latest = history.latest_own(Selection(BEGINNER), 3, range(1, 99), least_share=0.99)
    assert [entry.key for entry in latest] == [record.key for record in wins[:0:-1]]


def test_other_players_games_are_found_by_name_and_period(history):
    for seed, player in enumerate(["Bob", "Cy", "Cy", ""]):
        history.add(finished(seed, imported=True, player=player))
    history.add(finished(4, player="Cy"))
    assert history.other_players(Selection()) == ["Cy", "Bob"]
    later = Selection(since=NOON + 2, until=NOON + 9)
    found = history.latest_own(later, 9, range(999), player="Cy")
    assert [entry.played_at for entry in found] == [NOON + 2] and history.count(later) == 3


def test_a_layout_in_the_history_is_not_ranked_again(history):
    history.add(finished(1, won=False))
    assert history.add(finished(1, mode=Mode.FAIR)) == Placing(False, False, None)
    assert history.summary().won == 0


def test_adding_again_changes_nothing(history):
    record = finished(1, ms=5000)
    first = history.add(record)
    history.add(finished(2, ms=4000))
    assert history.add(record) == first == Placing(True, True, None, rank=1, among=1)
    assert history.count() == history.summary().played == 2


def test_a_replay_imported_twice_is_kept_once(history):
    for player in ("A", "A", "B"):
        history.add(finished(1, imported=True, player=player))
    rival = finished(1, imported=True, player="C")  # The same time, with one more click.
    rival.moves.insert(1, rival.moves[0])
    history.add(rival)
    assert [entry.player for entry in history.entries()] == ["A", "C"]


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
    assert history.add(finished(5, ms=8000))[:3] == (True, True, 9000)
    with pytest.raises(StorageError, match="no longer"):
        history.record(records[1].key)


def test_a_daily_begun_after_its_day_is_late(history):
    for seed, day in enumerate(["", "2023-11-15", "2023-11-13"]):
        history.add(finished(seed, daily=day))
    assert [entry.late for entry in history.entries()] == [False, False, True]


def varied(seed, ms, first_click=FirstClick.OPENING, flags=0, **details):
    record = finished(seed, ms=ms, **details)
    record.rules = replace(record.rules, first_click=first_click)
    record.moves[:0] = [
        Move(0, Action.FLAG, mine) for mine in sorted(record.board.mines)[::-1][:flags]
    ]
    return record


def test_bests_are_kept_apart_by_first_click_and_grade(history):
    rules = Rules(mode=Mode.NO_GUESS, first_click=FirstClick.SAFE)
    history.add(varied(1, 1000))
    history.add(varied(2, 1000, mode=Mode.NO_GUESS, grade=Grade.EASY))
    safe = varied(3, 5000, FirstClick.SAFE)
    hard = varied(4, 6000, FirstClick.SAFE, mode=Mode.NO_GUESS, grade=Grade.HARD)
    assert history.add(safe) == history.add(hard) == Placing(True, True, None, rank=1, among=1)
    assert history.best_ms(Rules()) == 1000 and history.best_ms(safe.rules) == 5000
    by_grade = [history.best_ms(replace(rules, grade=grade)) for grade in (None, *Grade)]
    assert by_grade == [1000, 1000, None, 6000, None]
    assert history.best_ms(replace(rules, grade=Grade.HARD, first_click=FirstClick.OPENING)) == 6000
    assert history.best_like(hard).key == hard.key


def test_a_record_without_flags_is_told_even_if_it_is_not_the_best(history):
    history.add(varied(1, 1000, flags=1))
    assert history.add(varied(2, 90_000)) == Placing(
        True, False, 1000, (), 2, 2
    )  # It beat no other.
    better = varied(3, 2000)
    placing = history.add(better)
    assert not placing.new_best and placing.beaten[:2] == (Measure.TIME, Measure.SPEED)
    assert history.add(better) == placing
    times = {
        kind.used_flags: held[Measure.TIME].time_ms for kind, held in history.records().items()
    }
    assert times == {True: 1000, False: 2000}


def test_the_figures_are_stored(history):
    record = varied(1, 1000, flags=2)
    history.add(record)
    (entry,), found = history.entries(), figures(record)
    assert (entry.marks, entry.useful_marks, entry.opens) == (2, 2, found.opens)
    assert (entry.zini, entry.islands, entry.path_cells) == (
        found.zini,
        found.islands,
        found.path_cells,
    )


def test_unjudged_losses_and_recent_games_are_the_players_own(history):
    losses = [finished(seed, won=False, imported=seed > 3) for seed in range(6)]
    keys = [record.key for record in losses]
    for record in losses:
        history.add(record)
    history.set_verdict(keys[2], Verdict.MISTAKE, None)
    history.database.write(lambda db: imports.claim(db, 1, [keys[4]]))
    assert history.unjudged(2) == [keys[3], keys[1]]
    assert history.unjudged(9, imported=True) == [keys[4]]
    latest = history.entries(descending=True, limit=2, own_only=True)
    assert [entry.key for entry in latest] == [keys[4], keys[3]]


def test_the_chart_has_each_win_of_a_span_or_else_each_day(history, monkeypatch):
    for seed, (days, ms) in enumerate([(-40, 7000), (-2, 3000), (0, 5000), (0, 2000)]):
        history.add(finished(seed, ms=ms, started_at=NOON + days * DAY + seed))

    def shown(days):
        selection = Selection(BEGINNER, since=days and NOON - days * DAY)
        return [win[1:4] for win in history.wins(selection, Measure.TIME)]

    each = [(1, ms, ms) for ms in (7000, 3000, 5000, 2000)]
    assert [shown(days) for days in (1, 30, None)] == [each[2:], each[1:], each]
    monkeypatch.setattr(trend, "MOST_GAMES", 3)
    assert shown(30) == each[1:] and shown(None) == [*each[:2], (2, 3500, 2000)]


def test_a_win_is_ranked_among_the_earlier_ones_that_compete(history):
    others = [finished(1, ms=10, paused=True), finished(2, ms=10, mode=Mode.FAIR)]
    for record in (*others, finished(3, won=False, ms=10)):
        history.add(record)
    wins = [finished(seed, ms=ms) for seed, ms in enumerate((9000, 1700, 1800, 1750, 1759), 4)]
    for _first_and_again in range(2):
        assert [history.add(win)[4:] for win in wins] == [(1, 1), (1, 2), (2, 3), (2, 4), (3, 5)]
    history.delete([wins[1].key])
    assert history.add(finished(9, ms=5000))[4:] == (4, 5) and history.add(others[0]).rank == 0


def test_a_category_is_broken_down_by_3bv_by_record_and_by_round_times(history):
    times = [14_000, 12_500, 13_000, 9000, 12_000, 10_000] * 3
    for seed, ms in reversed(list(enumerate(times))):
        history.add(finished(seed, ms=ms + seed))
    for odd in (finished(30, ms=10, paused=True), varied(31, 10, flags=1)):
        history.add(odd)
    wins = history.entries(limit=len(times))
    category = next(each for each in history.records() if not each.used_flags)
    found = history.breakdown(Selection(), category, Measure.TIME)
    assert [entry.time_ms for entry in found.record_holders] == [14_000, 12_501, 9003]
    assert (found.wins, found.under) == (18, {10: 3, 11: 6, 12: 6, 13: 12, 14: 15, 15: 18})
    assert {bbbv: entry.time_ms // 10 for bbbv, entry in found.best_by_bbbv.items()} == {
        win.bbbv: min(e.time_ms // 10 for e in wins if e.bbbv == win.bbbv) for win in wins
    }
    assert history.breakdown(Selection(until=NOON + 2), category, Measure.TIME).wins == 2


def test_todays_session_is_the_players_own_games_since_midnight(history):
    midnight = day_start(date.today())
    history.add(finished(1, ms=1000, started_at=midnight - 1))
    assert history.today().games == 0
    kinds = {"ms": 4000}, {"ms": 8000}, {"won": False}, {"imported": True}, {"paused": True}
    for seed, kind in enumerate(kinds, 2):
        history.add(finished(seed, started_at=midnight, **kind))
    assert history.today() == (4, 3, 32_000, BEGINNER, 4000, 6000)


def test_the_rolling_average_weighs_days_by_their_games():
    points = [
        Wins(0, games, mean, 0) for games, mean in [(1, 10), (1, 20), (1, 60), (3, 20), (1, 40)]
    ]
    assert trend.rolling_average(points, 2) == [10, 15, 40, 20, 25]


@posix_only
def test_the_historys_folder_is_private(history, home):
    history.add(finished(1))
    assert home.stat().st_mode & 0o777 == 0o700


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
def test_totals_always_equal_a_fresh_count(history, seed, monkeypatch):
    monkeypatch.setattr(trend, "MOST_GAMES", 0)
    chance, keys, shapes = random.Random(seed), [], [BEGINNER, (8, 8, 10)]
    for step in range(60):
        record = varied(
            chance.randrange(90),
            chance.randrange(1, 9000),
            chance.choice([*FirstClick]),
            chance.randrange(2),
            won=chance.random() < 0.6,
            level=chance.choice(shapes),
            mode=chance.choice([Mode.CLASSIC, Mode.FAIR]),
            started_at=NOON + step // 7 * DAY,
            **{flag: chance.random() < 0.2 for flag in ("assisted", "seen", "imported")},
        )
        history.add(record)
        keys.append(record.key)
        history.set_verdict(chance.choice(keys), Verdict.MISTAKE, chance.choice([*Reasoning]))
        if step % 4 == 0:
            history.database.write(lambda db: imports.claim(db, 1, chance.choices(keys, k=3)))
        if step % 9 == 0:
            history.delete(chance.choices(keys, k=2))
    filters = Selection(), Selection(since=NOON + 2 * DAY, bbbv=range(9, 25), used_flags=False)
    for shape, mode, filtered in product([None, *shapes], [None, *Mode], filters):
        selection = filtered._replace(shape=shape, mode=mode)
        entries = history.entries(Selection(shape, mode))
        if filtered.since:
            recent = (e for e in entries if e.played_at >= filtered.since and not e.used_flags)
            entries = [entry for entry in recent if 9 <= entry.bbbv < 25]
        results = [entry.won for entry in entries if entry.counted]
        runs = [len(list(run)) if won else 0 for won, run in groupby([False, *results])]
        losses = [entry for entry in entries if entry.own and not entry.won]
        summary = history.summary(selection)
        assert history.count(selection) == len(entries)
        assert (summary.played, summary.won) == (len(results), sum(results))
        assert (summary.streak, summary.longest_streak) == (runs[-1], max(runs))
        assert summary.verdicts == Counter(entry.verdict for entry in losses)
        assert summary.missed == Counter(entry.reasoning for entry in losses if entry.reasoning)
        wins = [entry for entry in entries if entry.ranked and entry.won]
        assert all(entry.own for entry in wins)
        expected = {}
        for entry in wins:
            kind = entry.shape, entry.mode, entry.first_click, None, entry.used_flags
            expected.setdefault(kind, []).append(entry)
        assert history.records(selection) == {
            kind: {
                Measure.TIME: min(games, key=lambda e: e.time_ms // 10),
                Measure.SPEED: max(games, key=lambda e: e.bbbv_per_second),
                Measure.EFFICIENCY: max(games, key=lambda e: e.efficiency),
            }
            for kind, games in expected.items()
        }
        if shape and len({entry.played_at for entry in wins}) > 1:
            days = [
                [e.bbbv_per_second for e in day] for _, day in groupby(wins, lambda e: e.played_at)
            ]
            found = [day[1:4] for day in history.wins(selection, Measure.SPEED)]
            assert found == [
                pytest.approx((len(day), sum(day) / len(day), max(day))) for day in days
            ]

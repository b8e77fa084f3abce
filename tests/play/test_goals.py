import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from qtmines.core.milestones import CHAIN, MILESTONES, Feat, Milestone
from qtmines.core.rules import LEVELS, Grade, Level, Mode, Rules
from qtmines.play import goals
from qtmines.solver.coach.autoplay import play
from qtmines.solver.coach.chain_found import has_chain
from qtmines.storage import chain_search
from qtmines.storage.chain_search import ChainSearch
from qtmines.storage.history import achievements
from qtmines.storage.history.store import History
from qtmines.wording.goals import task, title
from tests.storage.games import NOON, SAMPLES, finished


@pytest.fixture
def history():
    return History(pytest.fail)


def earned(history, record):
    history.add(record)
    found = history.database.read(lambda db: achievements.first_reached_by(db, record.key))
    return [title(each) for each in found]


def reached(history):
    return {title(each): at for each, at in history.database.read(achievements.reached).items()}


def solved(grade, seed=1):
    record = play(Rules(*LEVELS[Level.INTERMEDIATE], Mode.NO_GUESS, grade=grade), seed).record
    record.started_at = NOON + seed
    return record


def test_each_milestone_has_words_of_its_own():
    assert len({*map(title, MILESTONES)}) == len({*map(task, MILESTONES)}) == len(MILESTONES)


def test_each_milestone_is_news_once_and_keeps_its_first_date(history):
    assert earned(history, finished(1, won=False)) == []
    assert earned(history, finished(2, assisted=True)) == ["First win"]
    assert earned(history, finished(3, ms=60_000)) == ["All by yourself", "Beginner cleared"]
    assert earned(history, finished(4, ms=59_999)) == ["Beginner under 60 s"]
    assert earned(history, finished(5, ms=59_000)) == []
    assert reached(history) == {
        "First win": NOON + 2,
        "All by yourself": NOON + 3,
        "Beginner cleared": NOON + 3,
        "Beginner under 60 s": NOON + 4,
    }


@pytest.mark.parametrize(
    ("details", "expected"),
    [
        ({"imported": True}, []),
        ({"seen": True}, ["First win"]),
        ({"level": (30, 30, 2)}, []),  # One click clears it.
        ({"level": (5, 5, 9)}, ["First win"]),
        ({"paused": True}, ["First win", "All by yourself", "Beginner cleared"]),
    ],
)
def test_what_shows_no_skill_or_no_speed_does_not_count(history, details, expected):
    assert earned(history, finished(1, ms=900, **details)) == list(reached(history)) == expected


def test_a_grade_counts_for_the_easier_ones(history):
    titles = earned(history, finished(1, mode=Mode.NO_GUESS, grade=Grade.MEDIUM))
    assert [each for each in titles if "logic" in each] == [
        "Pure logic (Easy)",
        "Pure logic (Medium)",
    ]


def test_the_games_of_the_first_release_count(home):
    home.mkdir()
    shutil.copy(SAMPLES / "version-1.sqlite", home / "history.sqlite")
    assert {"First win", "All by yourself"} <= reached(History(pytest.fail)).keys()


def test_the_next_goal_is_the_easiest_left_that_the_player_has_not_outgrown():
    assert goals.next_goal([]) == MILESTONES[0]
    assert goals.next_goal([*MILESTONES[:3], MILESTONES[5]]) == MILESTONES[3]
    assert title(goals.next_goal([MILESTONES[0], MILESTONES[-2]])) == "Pure logic (Hard)"
    assert goals.next_goal(MILESTONES[:2] + MILESTONES[3:]) == MILESTONES[2]
    lucky = [each for each in MILESTONES if each.seconds == 10]
    assert goals.next_goal([*MILESTONES[:5], *lucky]) == MILESTONES[5]
    assert goals.next_goal(MILESTONES) is None


def test_trying_for_a_goal_deals_a_board_that_can_reach_it():
    rules = goals.rules_for(CHAIN, Rules(5, 5, 3, Mode.FAIR, question_marks=True))
    assert rules == Rules(16, 16, 40, Mode.NO_GUESS, grade=Grade.HARD, question_marks=True)


def test_a_larger_board_is_suggested_once(history):
    suggested = []
    for seed in range(6):
        history.add(record := finished(seed, assisted=seed == 1))
        suggested.append(goals.step_up(history, record))
    assert suggested == [None, None, None, Level.INTERMEDIATE, None, None]


def test_a_board_that_was_already_played_is_not_suggested(history):
    history.add(finished(9, won=False, level=Level.INTERMEDIATE))
    for seed in range(3):
        history.add(record := finished(seed))
    assert goals.step_up(history, record) is None


@pytest.mark.parametrize("seed", range(3))
def test_only_a_board_that_needs_a_chain_shows_one(seed):
    assert has_chain(solved(Grade.FIENDISH, seed))
    assert not has_chain(solved(Grade.MEDIUM, seed))


def test_the_search_for_a_chain_goes_on_where_it_stopped_and_follows_deletions(
    history, monkeypatch
):
    monkeypatch.setattr(chain_search, "GAMES_AT_ONCE", 2)
    games = [solved(Grade.EASY, 1), solved(Grade.EASY, 2), solved(Grade.FIENDISH, 3)]
    for record in games:
        history.add(record)
    assert ChainSearch(history, pytest.fail).go_on()
    search = ChainSearch(history, pytest.fail)
    assert search.state() == ((2, games[1].key, 0), True)
    assert search.go_on() and search.state() == ((3, games[2].key, NOON + 3), False)
    assert not search.go_on()
    history.delete([games[2].key])
    assert search.state() == ((0, "", 0), True)
    assert search.go_on() and search.state() == ((2, games[1].key, 0), False)


def test_the_first_version_of_the_search_s_file_is_read(history, home):
    history.add(finished(1, key="first"))
    shutil.copy(SAMPLES / "chain-1.json", home / "chain.json")
    assert ChainSearch(history, pytest.fail).state() == ((1, "first", NOON + 1), False)


def test_nothing_that_is_behind_an_expert_is_suggested(history):
    history.add(finished(9, ms=100_000, level=Level.EXPERT))
    for seed in range(3):
        history.add(record := finished(seed))
    assert goals.step_up(history, record) is None
    others = [each for each in MILESTONES if not each.seconds]
    assert goals.next_goal([*others, MILESTONES[-2]]) == MILESTONES[-1]


def hard_by_a_last_count():
    records = (solved(None, seed) for seed in range(99))
    return next(record for record in records if record.grade is Grade.HARD)


def test_a_count_in_the_endgame_earns_no_hard_milestone_or_record(history):
    hard, record = (
        title(Milestone(Feat.GRADE, Level.INTERMEDIATE, Grade.HARD)),
        hard_by_a_last_count(),
    )
    assert hard not in earned(history, record)
    assert history.best_like(record).grade is Grade.MEDIUM
    assert history.best_ms(replace(record.rules, grade=Grade.HARD)) is None
    assert hard in earned(history, solved(Grade.HARD))


def test_an_upgrade_regrades_such_a_game_unless_hard_was_asked_for(history, home):
    record = hard_by_a_last_count()
    history.add(record)
    history.add(replace(record, key="asked", rules=replace(record.rules, grade=Grade.HARD)))
    with closing(sqlite3.connect(home / "history.sqlite")) as db:
        db.executescript("UPDATE games SET grade = 'hard'; PRAGMA user_version = 2")
    grades = {entry.key: entry.grade for entry in History(pytest.fail).entries()}
    assert grades == {record.key: Grade.MEDIUM, "asked": Grade.HARD}

import random
import shutil
import sqlite3
import subprocess
import sys
import time
import zlib
from contextlib import closing

import pytest

from qtmines.core.metrics import Measure, figures
from qtmines.core.rules import Grade, Mode, Rules
from qtmines.formats import record as record_format
from qtmines.storage.history import games as stored_games
from qtmines.storage.history.entry import Entry
from qtmines.storage.history.store import History
from tests.shared import ROOT
from tests.storage import games
from tests.storage.games import finished, posix_only

FIELDS_OF_VERSION_1 = Entry._fields[: Entry._fields.index("added_by")]
SAMPLE = games.SAMPLES / "version-1.sqlite"
MIGRATE = """
from qtmines.storage.history.store import History
history = History(print)
print(flush=True)
while history.measure_some():
    print(flush=True)
"""


@pytest.fixture
def path(home):
    home.mkdir()
    return shutil.copyfile(SAMPLE, home / "history.sqlite")


@pytest.fixture
def history(path):
    return History(pytest.fail)


def rows(path, query):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(query).fetchall()


def add_as_version_1(path, records):
    names = ", ".join(FIELDS_OF_VERSION_1)
    with closing(sqlite3.connect(path)) as db, db:
        for entry, data in map(stored_games.pack, records):
            values = entry[: len(FIELDS_OF_VERSION_1)]
            query = f"INSERT INTO games (week, {names}) VALUES (0{', ?' * len(values)})"
            db.execute(
                "INSERT INTO records VALUES (?, ?)", (db.execute(query, values).lastrowid, data)
            )


def test_every_stored_value_stays_and_the_new_figures_come(history, path):
    kept = ", ".join(FIELDS_OF_VERSION_1[:-2])  # A short loss is judged again.
    queries = f"SELECT id, {kept} FROM games", "SELECT * FROM records"
    before = [rows(path, query) for query in (*queries, "SELECT * FROM streaks")]
    assert history.unmeasured() == 3 and history.entries()[0].zini is None
    assert (history.measure_some(), history.measure_some(), history.unmeasured()) == (3, 0, 0)
    assert [rows(path, query) for query in (*queries, "SELECT * FROM streaks")] == before
    for entry in history.entries():
        found = figures(history.record(entry.key))
        assert (entry.zini, entry.useful_opens) == (found.zini, found.useful_opens)
    assert [list(held) for held in history.records().values()] == [[Measure.EFFICIENCY]]  # Paused.


def test_version_2_is_mended_where_its_records_allow(history, path):
    shutil.copyfile(games.SAMPLES / "version-2.sqlite", path)
    records = rows(path, "SELECT * FROM records")
    assert history.best_ms(Rules()) == 9000  # Not the paused 5 s, nor the retry's 2 s.
    assert {entry.key: (entry.ranked, entry.seen) for entry in history.entries() if entry.won} == {
        **dict.fromkeys(["plain", "paused", "first"], (True, False)),
        **dict.fromkeys(["retry", "known", "known again"], (False, True)),
    }
    assert history.unjudged(9, imported=True) == ["imported loss"]
    assert history.summary().played == 4 and rows(path, "SELECT * FROM records") == records
    assert history.take_back(1).added == 5 and history.count() == 4


@pytest.mark.parametrize("version", [1, 2])
def test_an_upgraded_history_has_the_tables_of_a_new_one(history, path, version):
    shutil.copyfile(games.SAMPLES / f"version-{version}.sqlite", path)

    def tables():
        names = rows(path, "SELECT name FROM sqlite_master ORDER BY name")
        return [(name, rows(path, f"PRAGMA table_info({name})")) for (name,) in names]

    history.count()
    upgraded = tables()
    path.unlink()
    history.add(finished(1))
    assert upgraded == tables()


def test_an_old_best_stands_for_its_own_kind_at_once(history, path):
    add_as_version_1(path, [finished(7, ms=3000, mode=Mode.NO_GUESS, grade=Grade.EASY)])
    bests = [history.best_ms(Rules(mode=Mode.NO_GUESS, grade=grade)) for grade in Grade]
    assert bests == [3000, None, None, None] and history.unmeasured() == 4


def test_a_record_that_cannot_be_read_holds_up_no_other(history, path):
    history.count()
    newer = record_format.dumps(finished(1)).replace(b'"version":', b'"version":9')
    rows(path, f"UPDATE records SET data = x'{zlib.compress(newer).hex()}' WHERE id = 1")
    assert (history.measure_some(), history.measure_some()) == (2, 0)
    assert [entry.zini is None for entry in history.entries()] == [True, False, False]


def test_an_old_game_whose_record_is_damaged_stays_listed(history, path):
    rows(path, "UPDATE records SET data = x'00' WHERE id = 1")
    assert [entry.key for entry in history.entries()] == ["won", "lost", "daily"]


@posix_only
def test_an_old_history_that_cannot_be_written_is_read_as_it_is(monkeypatch):
    with games.open_home(monkeypatch) as home:
        path, history = shutil.copyfile(SAMPLE, home / "history.sqlite"), History(pytest.fail)
        for trouble in (games.read_only(home), games.full_disk()):
            with trouble:
                assert (history.summary().played, history.summary().longest_streak) == (3, 1)
                assert history.record("won").time_ms == 12_345
            assert path.read_bytes() == SAMPLE.read_bytes()
        shutil.copyfile(games.SAMPLES / "version-2.sqlite", path)
        with games.read_only(home):
            assert history.best_ms(Rules()) == 9000 and history.imports()[0].added == 5


def test_a_migration_that_is_killed_again_and_again_gets_there(history, path):
    add_as_version_1(path, [finished(seed, ms=20_000 - seed) for seed in range(10, 210)])
    chance = random.Random(1)
    for steps in (1, 1, 1, 2, 2):
        command = [sys.executable, "-c", MIGRATE]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as process:
            for _ in range(steps):
                process.stdout.readline()
            time.sleep(chance.uniform(0, 0.02))
            process.kill()
        assert rows(path, "SELECT count(*) FROM games JOIN records USING (id)") == [(203,)]
    assert history.unmeasured() < 203
    while history.measure_some():
        pass
    entries = history.entries()
    assert all(entry.zini for entry in entries) and history.count() == len(entries) == 203
    (held,) = history.records().values()
    assert held[Measure.SPEED].bbbv_per_second == max(
        e.bbbv_per_second for e in entries if e.ranked and e.won and not e.paused
    )

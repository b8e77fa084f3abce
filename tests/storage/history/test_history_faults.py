import random
import sqlite3
import time
from contextlib import closing
from datetime import date

import pytest

from qtmines.core.metrics import Measure
from qtmines.core.rules import LEVELS, Level, Mode
from qtmines.core.verdict import Verdict
from qtmines.storage import files
from qtmines.storage.files import StorageError
from qtmines.storage.history import database
from qtmines.storage.history.achievements import daily_games
from qtmines.storage.history.entry import Selection
from qtmines.storage.history.store import History, Placing
from tests.storage import games
from tests.storage.games import finished, posix_only

PAGE = 4096


@pytest.fixture
def messages():
    return []


@pytest.fixture
def history(messages):
    return History(messages.append)


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "history.sqlite"


def fill(history, number):
    records = [finished(seed, won=seed % 4 > 0) for seed in range(number)]
    for record in records:
        history.add(record)
    return records


def execute(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def wreck_page(path, number):
    data = bytearray(path.read_bytes())
    data[(number - 1) * PAGE : number * PAGE] = b"\xff" * PAGE
    path.write_bytes(data)
    return data


def kept(path):
    return [each.read_bytes() for each in sorted(path.parent.glob("*damaged*"))]


def daily_days(history):
    return {game.day for game in history.database.read(daily_games)}


def test_each_wrong_file_is_set_aside(history, path, messages):
    path.write_bytes(b"not a database" * 99)
    assert history.add(finished(1)) == Placing(True, True, None, rank=1, among=1)
    path.unlink()
    execute(path, "CREATE TABLE other (thing)")
    foreign = path.read_bytes()
    assert history.entries() == []
    assert kept(path) == [b"not a database" * 99, foreign]
    assert len(messages) == 2 and "history.sqlite.damaged-1" in messages[0]


def test_damage_that_only_a_later_query_meets_loses_no_game(history, path, messages):
    records = fill(history, 8)
    ((root,),) = execute(path, "SELECT rootpage FROM sqlite_master WHERE name = 'by_date'")
    damaged = wreck_page(path, root)
    before = history.summary()
    assert not messages
    assert len(history.entries()) == 8
    assert kept(path) == [damaged]
    assert len(messages) == 1 and "8 games were recovered" in messages[0]
    assert history.summary() == before
    assert [history.record(record.key) for record in records] == records


def test_a_bad_page_costs_only_the_games_on_it(history, path):
    records = fill(history, 90)
    data, key = path.read_bytes(), records[45].key.encode()
    row = key + history.entries()[45].layout
    pages = [data[start : start + PAGE] for start in range(0, len(data), PAGE)]
    number = max(n for n, page in enumerate(pages) if row in page and page[0] == 13)
    wreck_page(path, number + 1)
    survivors = {entry.key for entry in history.entries()}
    assert survivors >= {r.key for r in records if r.key.encode() not in pages[number]}
    assert {records[0].key, records[-1].key} <= survivors and key.decode() not in survivors


def test_a_file_cut_short_gives_up_its_earlier_games(history, path, messages):
    fill(history, 60)
    path.write_bytes(path.read_bytes()[:-PAGE])
    assert history.count() >= 30 and len(messages) == 1


@pytest.mark.parametrize(
    "change",
    [
        "mode = 'x'",
        "time_ms = 'x'",
        "played_at = 'x'",
        "daily = 'x'",
        "player = CAST(x'ff' AS TEXT)",
    ],
)
def test_an_impossible_value_is_mended_from_the_record(history, path, messages, change):
    fill(history, 3)
    before = history.entries(), history.summary(), history.records()
    execute(path, f"UPDATE games SET {change} WHERE id = 2")
    assert (history.entries(), history.summary(), history.records()) == before
    assert not kept(path) and not messages


def test_a_row_that_cannot_be_mended_costs_no_other(history, path):
    records = fill(history, 3)
    execute(path, "UPDATE games SET mode = 'x' WHERE id = 3")
    execute(path, "UPDATE records SET data = x'00' WHERE id = 3")
    assert [entry.key for entry in history.entries()] == [records[0].key, records[1].key]
    assert execute(path, "SELECT key FROM unreadable") == [(records[2].key,)]
    assert history.add(finished(9)).ranked and history.count() == 3 and not kept(path)


@pytest.mark.parametrize("clock", [-5, 0, 90, 10**11])
def test_a_game_is_stored_whatever_the_clock_says(history, path, messages, monkeypatch, clock):
    monkeypatch.setattr(time, "time", lambda: clock)
    assert history.add(record := finished(1, started_at=clock)).new_best
    (entry,) = history.entries()
    assert date.fromtimestamp(entry.played_at) and history.record(entry.key).moves == record.moves
    assert not kept(path) and not messages


def test_a_commit_is_synced_with_its_folder(history):
    assert history.database.write(lambda db: db.execute("PRAGMA synchronous").fetchone()) == (3,)


def test_a_locked_history_is_named_and_waited_for_only_once(history, path, monkeypatch):
    monkeypatch.setattr(database, "_WAIT_S", 0.2)
    fill(history, 1)
    with closing(sqlite3.connect(path)) as stopped_import:
        stopped_import.execute("BEGIN EXCLUSIVE")
        for attempt in (history.entries, lambda: history.add(finished(9)), history.summary):
            with pytest.raises(StorageError, match="Another program is using the history"):
                attempt()
            monkeypatch.setattr(database, "_WAIT_S", 10**6)
        stopped_import.execute("ROLLBACK")
        stopped_import.execute("BEGIN IMMEDIATE")
        assert history.count() == 1
        with pytest.raises(StorageError, match="Another program"):
            history.add(finished(9))
    assert history.add(finished(9)).ranked and not kept(path)


@pytest.mark.parametrize("access", ["read", "write"])
@pytest.mark.parametrize(
    "mistake",
    [
        lambda db: db.execute("SELECT nothing FROM games"),
        lambda db: db.execute("SELEKT"),
        lambda db: db.execute("SELECT ?", (1, 2)),
        lambda db: db.execute("INSERT INTO records VALUES (1, NULL)"),
        lambda db: db.execute("SELECT 1").fetchone()["name"],
        lambda db: int("x"),
    ],
    ids=["column", "syntax", "bindings", "constraint", "TypeError", "ValueError"],
)
def test_our_own_mistake_leaves_a_sound_history_alone(history, path, messages, mistake, access):
    path.write_bytes((games.SAMPLES / "version-1.sqlite").read_bytes())
    history.add(finished(9, won=False))  # Now it has games that are measured and that are not.
    data = path.read_bytes()
    with pytest.raises(StorageError):
        getattr(history.database, access)(mistake)
    assert list(path.parent.iterdir()) == [path] and path.read_bytes() == data and not messages


def test_a_mistake_in_the_migration_leaves_the_old_history_alone(history, path, messages):
    path.write_bytes(data := (games.SAMPLES / "version-1.sqlite").read_bytes())
    with pytest.raises(StorageError):
        history.database.write(lambda db: db.execute("SELEKT"))
    assert list(path.parent.iterdir()) == [path] and path.read_bytes() == data and not messages


@pytest.mark.parametrize(
    "change",
    [
        "DROP TABLE days",
        "DROP INDEX by_rank",
        "UPDATE outcomes SET verdict = 'x'",
        "UPDATE streaks SET streak = 'x'",
    ],
)
def test_a_missing_table_or_a_wrong_total_is_mended(history, path, change):
    fill(history, 3)
    execute(path, change)
    history.summary()
    assert history.add(finished(9)).ranked and history.summary().played == 4
    assert not kept(path)


def test_a_damaged_version_1_gives_up_its_games(history, path, messages):
    path.write_bytes((games.SAMPLES / "version-1.sqlite").read_bytes())
    ((root,),) = execute(path, "SELECT rootpage FROM sqlite_master WHERE name = 'by_date'")
    damaged = wreck_page(path, root)
    assert history.count() == history.unmeasured() == 3 and kept(path) == [damaged]


def test_a_damaged_record_is_refused_and_the_rest_kept(history, path):
    records = fill(history, 2)
    execute(path, "UPDATE records SET data = substr(data, 1, 50) WHERE id = 1")
    with pytest.raises(StorageError):
        history.record(records[0].key)
    assert history.record(records[1].key) == records[1] and not kept(path)


def test_a_query_that_failed_midway_lets_go_of_the_file(history, path, monkeypatch):
    """Windows renames no file that is open. Elsewhere, only the query's lock shows that it is."""
    for day in (1, 2, 3):
        history.add(finished(day, daily=f"2024-03-0{day}"))
    execute(path, "UPDATE games SET daily = '0' WHERE id = 1")
    execute(path, "DROP TABLE imports")
    rename = files.set_aside

    def set_aside(damaged):
        with closing(sqlite3.connect(damaged, timeout=0)) as db:
            db.execute("BEGIN EXCLUSIVE")
        return rename(damaged)

    monkeypatch.setattr(files, "set_aside", set_aside)
    assert daily_days(history) == {date(2024, 3, day) for day in (1, 2, 3)}
    assert len(kept(path)) == 1


def test_random_damage_raises_only_our_error(history, path):
    records, chance = fill(history, 12), random.Random(1)
    sound, shape = path.read_bytes(), LEVELS[Level.BEGINNER]
    used = [place for place, byte in enumerate(sound) if byte]
    for _ in range(40):
        data = bytearray(sound)
        for place in chance.sample(used, 6):
            data[place] = chance.randrange(256)
        path.write_bytes(data)
        try:
            history.summary(), history.boards(), history.records()
            history.wins(Selection(shape), Measure.TIME)
            history.entries(), history.record(records[5].key)
            history.delete([records[2].key]), history.add(finished(99))
        except StorageError:
            continue
    assert len(kept(path)) > 10


def test_a_newer_history_is_left_untouched(history, path, messages):
    (record,) = fill(history, 1)
    execute(path, "PRAGMA user_version = 99")
    data = path.read_bytes()
    for attempt in (lambda: history.add(finished(2)), history.entries, lambda: history.delete([])):
        with pytest.raises(StorageError, match="newer"):
            attempt()
    history.set_verdict(record.key, Verdict.MISTAKE, None)
    assert len(messages) == 1
    assert list(path.parent.iterdir()) == [path] and path.read_bytes() == data


@posix_only
@pytest.mark.parametrize("room", [0, 30_000])
@pytest.mark.parametrize("stored", [0, 2])
def test_a_full_disk_refuses_a_game_whole(history, path, room, stored):
    fill(history, stored)
    record = finished(9)
    with games.full_disk(room), pytest.raises(StorageError, match="could not be written"):
        history.add(record)
    assert history.count() == len(history.entries()) == stored
    assert history.add(record).ranked and not kept(path)


@posix_only
def test_a_read_only_history_can_be_read(monkeypatch):
    with games.open_home(monkeypatch) as home:
        history = History(pytest.fail)
        records = fill(history, 2)
        with games.read_only(home):
            with pytest.raises(StorageError, match="could not be written"):
                history.add(finished(9))
            assert history.record(records[1].key) == records[1]


def test_two_processes_both_get_their_games_in(history):
    with games.spawn("add_games", 0, 25) as one, games.spawn("add_games", 100, 25) as other:
        for process in (one, other):
            process.stdout.readline()
        for process in (one, other):
            process.stdin.close()
        assert [one.wait(), other.wait()] == [0, 0]
    assert len(history.entries()) == history.summary().played == 50


@pytest.mark.parametrize("seed", range(4))
def test_a_kill_leaves_whole_games_only(history, messages, seed):
    with games.spawn("add_games", 0, 9999) as process:
        process.stdout.readline()
        process.stdin.close()
        time.sleep(random.Random(seed).uniform(0, 0.1))
        process.kill()
        stored = len(process.stdout.readlines())
    entries = history.entries()
    assert stored <= len(entries) == history.summary().played
    assert all(history.record(entry.key) for entry in entries) and not messages


def test_version_1_opens(history, path, messages):
    path.write_bytes((games.SAMPLES / "version-1.sqlite").read_bytes())
    assert [(e.key, e.mode, e.ranked, e.verdict, e.reasoning) for e in history.entries()] == [
        ("won", Mode.CLASSIC, True, Verdict.WON, None),
        ("lost", Mode.FAIR, True, None, None),  # So short a loss is judged again.
        ("daily", Mode.NO_GUESS, False, Verdict.WON, None),
    ]
    assert history.record("won") == finished(1, ms=12_345, key="won", paused=True)
    assert daily_days(history) == {date(2023, 11, 15)}
    assert history.add(finished(1)) == Placing(False, False, None)  # The win was paused.
    assert history.add(finished(4))[:3] == (True, True, None)
    summary = history.summary()
    assert (summary.played, summary.won, summary.streak) == (4, 3, 2) and not messages

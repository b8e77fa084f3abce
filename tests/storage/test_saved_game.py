import os
import random
import shutil
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from qtmines.core.board import Board
from qtmines.core.record import Action, Move, Point, Record
from qtmines.core.rules import Rules
from qtmines.play import standing
from qtmines.storage import journal
from qtmines.storage.saved_game import SavedGame
from tests.shared import ROOT
from tests.storage import games
from tests.storage.games import posix_only, under_way
from tests.storage.processes import states


@pytest.fixture
def messages():
    return []


@pytest.fixture
def window(messages):
    """Make the saved game of one more window."""
    made = []

    def make():
        made.append(SavedGame(messages.append))
        return made[-1]

    yield make
    for saved in made:
        saved.close()


def journals(home):
    return sorted(home.glob("saved/*.journal"))


def leave(saved, record, clock_ms=1000):
    saved.save(record, clock_ms)
    saved.close()


def move(saved, record, cell=8):
    ms = record.time_ms + 100
    record.moves.append(Move(ms, Action.FLAG, cell))
    saved.save(record, ms)
    saved.flush()


def three_lines(window, home):
    saved, record = window(), under_way()
    for cell in (6, 7, 8):
        move(saved, record, cell)
    saved.close()
    (path,) = journals(home)
    return record, path


def test_nothing_to_resume_stores_nothing(window, home, messages):
    assert window().resume() is None
    assert not home.exists() and not messages


def test_a_game_comes_back_with_its_clock(window):
    record = under_way(assisted=True, seed=7, daily="2024-02-29", started_at=games.NOON)
    leave(window(), record, 4321)
    assert window().resume() == (record, 4321)


def test_flags_before_the_first_open_come_back(window):
    record = Record(Rules(), moves=[Move(0, Action.FLAG, 3)])
    leave(window(), record, 0)
    assert window().resume() == (record, 0)


def test_changes_after_a_save_are_not_saved(window):
    saved, record = window(), under_way(key="k")
    saved.save(record, 700)
    record.moves.clear()
    record.assisted = True
    saved.close()
    assert window().resume() == (under_way(key="k"), 700)


def test_moves_are_appended_and_an_idle_save_writes_nothing(window, home):
    saved, record = window(), under_way()
    move(saved, record)
    (path,) = journals(home)
    before = path.read_bytes()
    move(saved, record)
    after = path.read_bytes()
    assert after.startswith(before) and len(after) - len(before) < 60
    saved.save(record, record.time_ms)
    saved.flush()
    assert path.read_bytes() == after


@pytest.mark.parametrize(
    "change",
    [
        lambda record: record.moves.pop(),
        lambda record: record.path.pop(),
        lambda record: record.moves.__setitem__(-1, Move(700, Action.FLAG, 8)),
        lambda record: setattr(record, "board", Board.from_rows(["*..", "...", "*.."])),
        lambda record: setattr(record, "rules", replace(record.rules, question_marks=True)),
        lambda record: setattr(record, "paused", True),
        lambda record: setattr(record, "key", "another"),
    ],
)
def test_any_change_to_the_live_record_is_noticed(window, home, change):
    saved, record = window(), under_way()
    saved.save(record, 900)
    saved.flush()
    change(record)
    leave(saved, record, 900)
    assert len(journals(home)) == 1
    assert window().resume() == (record, 900)


def test_the_journal_of_a_long_game_is_compacted(window, home):
    saved, record = window(), under_way()
    for second in range(1, 30_000):
        saved.save(record, second * 1000)
        if second % 1000 == 0:
            saved.flush()
    saved.close()
    assert journals(home)[0].stat().st_size < 300_000
    assert window().resume() == (record, 29_999_000)


def test_clear_leaves_nothing(window, home):
    saved = window()
    move(saved, under_way())
    saved.clear()
    saved.flush()
    assert not list((home / "saved").iterdir())


def test_closed_games_are_offered_latest_first(window, home):
    saved, first, second = window(), under_way(), under_way()
    leave(saved, first, 1000)
    os.utime(journals(home)[0], (games.NOON, games.NOON))
    leave(saved, second, 2000)
    assert [window().resume() for _ in range(3)] == [(second, 2000), (first, 1000), None]


def test_a_live_window_keeps_its_game_until_it_dies(window):
    with games.spawn("play_forever", 1) as other:
        other.stdout.readline()
        taken = window().resume()
        other.kill()
        other.stdout.read()  # On Windows the interpreter outlives its launcher for a moment.
    assert taken is None
    assert window().resume()


@pytest.mark.parametrize("seed", range(16))
def test_a_kill_at_any_moment_leaves_a_true_state(window, messages, seed):
    with games.spawn("play_forever", seed) as player:
        written = [player.stdout.readline()]
        time.sleep(random.Random(seed).uniform(0, 0.15))
        player.kill()
        written += player.stdout.readlines()
    record, clock_ms = window().resume()
    assert clock_ms >= int(written[-1])
    assert record == next(state for step, state in states(seed) if step == clock_ms)
    assert not messages


def test_a_torn_last_line_costs_only_that_line(window, home, messages):
    record, path = three_lines(window, home)
    data = path.read_bytes()
    for length in range(data.rindex(b"\n", 0, -1) + 1, len(data)):
        assert journal.read(data[:length]) == (replace(record, moves=record.moves[:-1]), 900, False)
    path.write_bytes(data[:-5])
    saved = window()
    resumed, _ = saved.resume()
    move(saved, resumed)
    saved.close()
    assert window().resume() == (resumed, 1000)
    assert not messages


@pytest.mark.parametrize("data", [b"", b"\0" * 999, b"qtmines-journal 1\n", b"\xff\xfe\n{}\n"])
def test_a_damaged_game_is_set_aside_and_an_older_one_offered(window, home, messages, data):
    record, good = three_lines(window, home)
    os.utime(good, (games.NOON, games.NOON))
    good.with_stem("0" * 16).write_bytes(data)
    assert window().resume()[0] == record
    (kept,) = home.glob("saved/*damaged*")
    assert kept.read_bytes() == data
    assert window().resume() is None
    assert len(messages) == 1 and kept.name in messages[0]


def test_the_moves_before_damage_are_recovered_unranked(window, home, messages):
    record, path = three_lines(window, home)
    data = path.read_bytes().replace(b'"clock":900', b'"clock":901')
    path.write_bytes(data)
    saved = window()
    expected = replace(record, moves=record.moves[:-2], seen=True), 800
    assert saved.resume(standing.note_seen) == expected
    saved.close()
    assert window().resume() == expected
    assert [kept.read_bytes() for kept in home.glob("saved/*damaged*")] == [data]
    assert len(messages) == 1


def test_no_mutation_yields_a_game_that_was_not_played(window, home):
    record, path = three_lines(window, home)
    data, chance = path.read_bytes(), random.Random(1)
    for place in range(len(journal.HEADER), len(data)):
        mutated = bytearray(data)
        mutated[place] ^= 1 << chance.randrange(8)
        found, _, damaged = journal.read(bytes(mutated))
        assert damaged or place == len(data) - 1
        assert not found or found == replace(record, moves=record.moves[: len(found.moves)])


def test_a_newer_version_is_left_untouched(window, home, messages):
    _, path = three_lines(window, home)
    data = path.read_bytes().replace(b"journal 1", b"journal 2")
    path.write_bytes(data)
    saved = window()
    assert saved.resume() is None
    move(saved, under_way())
    saved.clear()
    saved.close()
    assert journals(home) == [path] and path.read_bytes() == data
    assert len(messages) == 1 and "newer" in messages[0]


@posix_only
def test_a_full_disk_is_told_once_and_made_up_for(window, home, messages):
    saved, record = window(), under_way()
    move(saved, record)
    (path,) = journals(home)
    with games.full_disk(room=path.stat().st_size + 5):
        for _ in range(5):
            move(saved, record)
    assert len(messages) == 1 and "cannot be saved" in messages[0]
    assert len(journal.read(path.read_bytes()).record.moves) == 3
    saved.close()
    assert window().resume()[0] == record
    assert len(messages) == 1


@posix_only
def test_a_read_only_disk_still_resumes_and_is_told_once(window, messages, monkeypatch):
    with games.open_home(monkeypatch) as home:
        record, _ = three_lines(window, home)
        with games.read_only(home):
            saved = window()
            assert saved.resume()[0] == record
            for _ in range(3):
                move(saved, record)
                saved.clear()
            saved.flush()  # Or its thread could still be at work when the disk recovers.
        latest = under_way()
        leave(saved, latest)
        assert len(messages) == 1 and len(journals(home)) == 1
        last = window()
        assert last.resume() == (latest, 1000)
        last.close()


def test_a_file_in_the_folders_place_is_told_once(window, home, messages):
    home.write_bytes(b"")
    saved = window()
    assert saved.resume() is None
    for _ in range(3):
        move(saved, under_way())
        saved.clear()
    assert len(messages) == 1


@posix_only
def test_a_folder_emptied_during_play_is_filled_again(window, home, messages):
    saved, record = window(), under_way()
    move(saved, record)
    shutil.rmtree(home)
    move(saved, record)
    assert window().resume() is None
    saved.close()
    assert window().resume()[0] == record and not messages


def test_old_litter_is_swept(window, home):
    _, path = three_lines(window, home)
    keep = set(path.parent.iterdir())
    for name in (".0badf00d.draft", "0" * 16 + ".lock"):
        path.with_name(name).touch()
    for each in path.parent.iterdir():
        os.utime(each, (games.NOON, games.NOON))
    keep.add(fresh := path.with_name(".12345678.draft"))
    fresh.touch()
    window().resume()
    assert set(path.parent.iterdir()) == keep


def test_version_1_opens(window, home):
    (home / "saved").mkdir(parents=True)
    data = (games.SAMPLES / "version-1.journal").read_bytes()
    (home / "saved" / "0123456789abcdef.journal").write_bytes(data)
    expected = under_way(key="sample", paused=True)
    expected.moves.append(Move(1500, Action.OPEN, 2))
    expected.path.append(Point(1400, 160, 30))
    assert window().resume() == (expected, 2500)


def test_launch_does_not_pay_for_sqlite():
    code = "import sys, qtmines.storage.saved_game; sys.exit('sqlite3' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0

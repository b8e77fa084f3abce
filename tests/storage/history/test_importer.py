import os
from itertools import permutations

import pytest

from qtmines.base.errors import UserError
from qtmines.core.metrics import Measure
from qtmines.core.rules import Rules
from qtmines.formats import files
from qtmines.storage.history.entry import Selection
from qtmines.storage.history.importer import Importer
from qtmines.storage.history.store import History
from qtmines.wording.finished_games import cells
from qtmines.wording.imports import taken_back
from tests.formats import builders as build
from tests.formats.replays.sets import evfs_of
from tests.shared import DATA, needs_data
from tests.storage.games import NOON, finished, posix_only, under_way
from tests.storage.replay_folders import fill_folder, replay


@pytest.fixture
def history():
    return History(pytest.fail)


def run(history, *paths, mine=False):
    return Importer(history, paths, mine).run()


@posix_only
def test_an_untidy_archive_gives_each_game_once_and_names_each_failure(history, tmp_path):
    top = fill_folder(tmp_path / "archive", [1, 2])
    deep = fill_folder(top / "2021" / "june", [2, 3])
    history.add(played_here := finished(4))
    contents = {
        "exported.evf": files.serialise(played_here, ".evf"),
        "ARBITER.AVF": build.avf(),
        "converted.rmv": build.rmv(1),
        "renamed.mvf": build.early_mvf("0.96", name=b"Bob"),
        "session.evfs": evfs_of([replay(5), b"junk", replay(6), replay(7)])[:-9],
        "unfinished.qtmines": files.serialise(under_way(), ".qtmines"),
        "cut.evf": replay(8)[:70],
        "notes.txt": b"Not a replay",
        "._ARBITER.AVF": b"attributes",
    }
    for name, data in contents.items():
        (deep / name).write_bytes(data)
    (deep / "circle").symlink_to(top)
    os.mkfifo(deep / "pipe.avf")
    (board := tmp_path / "board.mbf").write_bytes(build.mine_list())
    outcome = run(history, top, top, board, tmp_path / "missing")
    assert (outcome.added, outcome.known, outcome.unfinished) == (6, 4, 1)
    assert [os.path.split(name)[1] for name, _reason in outcome.failures] == [
        *("cut.evf", "pipe.avf", "session.evfs#2", "session.evfs", "board.mbf", "missing"),
    ]
    assert history.count() == 7 and history.summary().played == 1


def test_an_undated_replay_gets_its_files_date(history, tmp_path):
    (path := tmp_path / "undated.mvf").write_bytes(build.early_mvf("0.96"))
    os.utime(path, (NOON - 99, NOON - 99))
    run(history, path)
    assert [entry.played_at for entry in history.entries()] == [NOON - 99]


def test_only_the_players_own_games_count_and_all_can_be_taken_back(history, tmp_path):
    history.add(finished(50, ms=30_000))
    before = history.entries(), history.summary(), history.records()
    folder = fill_folder(fill_folder(tmp_path, [1, 2]), [3], won=False)
    watched = run(history, folder / "0001.evf")
    assert history.best_ms(Rules()) == 30_000
    own = run(history, folder, mine=True)
    assert (own.added, own.known, own.claimed) == (2, 1, 3)
    assert history.best_ms(Rules()) == 19_980 and history.summary().verdicts == {None: 1}
    assert len(history.wins(Selection(Rules().shape), Measure.TIME)) == 3
    assert history.summary().played == 1 and sum(e.imported for e in history.entries()) == 3
    assert run(history, folder, mine=True).number is None
    assert history.take_back(own.number).added == 2
    assert [(e.ranked, e.own) for e in history.entries() if e.imported] == [(False, False)]
    history.take_back(watched.number)
    assert (history.entries(), history.summary(), history.records()) == before
    with pytest.raises(UserError, match="no import"):
        history.take_back(own.number)


def test_a_game_that_a_later_import_claimed_goes_only_with_that_one(history, tmp_path):
    folder = fill_folder(tmp_path, [1, 2])
    first, second = run(history, folder), run(history, folder / "0001.evf", mine=True)
    assert history.take_back(first.number).added == 1 and history.best_ms(Rules()) == 19_990
    assert history.take_back(second.number).added == 1 and history.count() == 0


def test_a_board_is_seen_before_only_by_the_same_player(history, tmp_path):
    for number, player in enumerate(["Bob", "Ann", "Ann"]):
        (tmp_path / f"{number}.evf").write_bytes(replay(1, player, ms=9000 - 1000 * number))
    importer = Importer(history, [tmp_path], mine=False, lists_players=True)
    assert {name: len(keys) for name, keys in importer.run().by_player.items()} == {
        "Bob": 1,
        "Ann": 2,
    }
    importer.claim(["Ann"])
    assert [(e.own, e.ranked) for e in history.entries()] == [
        (False, False),
        (True, True),
        (True, False),
    ]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_the_first_try_by_date_is_ranked_in_whatever_order_they_come(history, tmp_path, order):
    tries = [("Ann", 48_000), ("Ann", 12_000), ("Ann Lee", 50_000)]
    for number in order:
        player, ms = tries[number]
        (path := tmp_path / f"{ms}.evf").write_bytes(
            replay(1, player, ms=ms, started_at=NOON + number)
        )
        run(history, path, mine=True)
    assert [(e.time_ms, e.seen) for e in history.entries() if e.ranked] == [(48_000, False)]
    assert history.best_ms(Rules()) == 48_000
    assert cells(history.entries()[1])[-1] == "imported, yours, board seen before"
    assert len(history.wins(Selection(Rules().shape), Measure.TIME)) == 1
    history.delete([history.entries()[0].key])
    run(history, tmp_path / "12000.evf", mine=True)
    assert history.best_ms(Rules()) is None


def test_taking_back_a_claim_on_an_earlier_try_gives_a_game_its_rank_back(history, tmp_path):
    history.add(finished(1, ms=9000))
    before = history.entries(), history.summary(), history.records()
    (path := tmp_path / "bob.evf").write_bytes(replay(1, "Bob", ms=30_000, started_at=NOON - 9))
    run(history, path)
    assert history.best_ms(Rules()) == 9000
    claimed = run(history, path, mine=True)
    assert history.best_ms(Rules()) == 30_000
    history.take_back(claimed.number)
    assert (history.entries(own_only=True), history.summary(), history.records()) == before


@needs_data
def test_a_real_retry_is_not_ranked(history):
    run(history, DATA / "misread" / "retry", mine=True)
    assert [(e.time_ms, e.ranked) for e in history.entries()] == [(48_000, True), (12_000, False)]


def test_a_stopped_import_goes_on_as_the_same_one(history, tmp_path):
    folder = fill_folder(tmp_path / "archive", range(30))
    importer, steps = Importer(history, [folder], mine=True), []
    stopped = importer.run(lambda *counts: importer.stop())
    assert stopped.stopped and 0 < stopped.added == history.count() < 30
    rest = Importer(history, [folder], mine=True).run(lambda *counts: steps.append(counts))
    assert (rest.number, rest.added + stopped.added, steps[-1]) == (stopped.number, 30, (30, 30))
    assert [past[3:] for past in history.imports()] == [(True, 30, 30)]


def test_importing_nothing_stores_nothing(history, tmp_path, home):
    (empty := tmp_path / "empty").mkdir()
    assert run(history, empty).added == 0 and not home.exists()


def test_a_copy_under_another_name_is_the_same_game(history, tmp_path):
    for player in ("Ann", "Ann Lee"):
        (tmp_path / f"{player}.evf").write_bytes(replay(1, player))
    outcome = run(history, tmp_path)
    assert (outcome.added, outcome.known) == (1, 1)


def test_taking_back_says_what_was_removed_and_what_was_disowned(history, tmp_path):
    folder = fill_folder(tmp_path, [1, 2])
    first, rerun = run(history, folder), run(history, folder, mine=True)
    assert taken_back(history.take_back(rerun.number)) == "2 games no longer count as yours."
    assert taken_back(history.take_back(first.number)).endswith("2 games were removed.")

"""No game is lost: not to a quit, a kill, a crash, a second window or a disk that refuses."""

import random
import subprocess
import sys
import time

import pytest

from qtmines.core.game import Status
from qtmines.core.rules import Mode
from qtmines.gui.crashes import CrashLog
from qtmines.solver.logic.probability import solve
from qtmines.storage.practice import Practice
from tests.gui.player import RIGHT
from tests.shared import ROOT

BOARD = ("*...", "....", "...*", "**.*")


def driven(task):
    command = [sys.executable, "-m", "tests.gui.driven_window", task]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, cwd=ROOT, text=True, **pipes)


def results(player):
    player.settle()
    return sorted(entry.status.result for entry in player.session.history.entries())


def test_a_game_comes_back_paused_with_its_clock(launch, qtbot):
    player = launch()
    player.start(*BOARD)
    player.click((1, 1))
    player.click((0, 0), RIGHT)
    qtbot.wait(40)
    board = player.sees()
    player.quit()
    clock_ms = player.game.clock_ms

    player = launch()
    assert (player.game.paused, player.game.clock_ms) == (True, clock_ms)
    assert set("".join(player.sees())) == {"#"}
    player.click((3, 2))
    assert player.sees() == board
    player.win()
    player.wait_for("No speed record")


def test_quitting_before_the_first_click_leaves_a_normal_game(launch):
    launch().quit()
    player = launch()
    player.click((4, 4))
    assert len(player.game.record.board.mines) == 10
    assert player.sees()[4][4] == "0"


def test_a_finished_game_does_not_come_back(launch):
    player = launch()
    player.start(*BOARD)
    player.win()
    player.quit()
    player = launch()
    assert (player.game.status, results(player)) == (Status.READY, ["won"])


@pytest.mark.parametrize("seed", range(3))
def test_a_killed_window_loses_at_most_its_last_second(launch, seed):
    with driven("play") as process:
        first = process.stdout.readline()
        time.sleep(random.Random(seed).uniform(1.1, 1.8))
        process.kill()
        told = [line.split() for line in (first + process.communicate()[0]).splitlines()]
    end, most_moves, _, key = told[-1]
    _, moves, clock_ms, _ = [line for line in told if float(line[0]) <= float(end) - 1][-1]

    game = launch().game
    assert (game.record.key, game.paused) == (key, True)
    assert int(moves) <= len(game.record.moves) <= int(most_moves) + 1
    assert game.clock_ms >= int(clock_ms)


def test_a_bug_is_logged_and_told_and_the_game_is_kept(launch, home):
    with driven("raise") as process:
        complaints = process.communicate()[1]
    log = home / "logs" / "crash.log"
    assert "LookupError: a bug in a slot" in log.read_text()
    assert f"Your game is kept. The details: {log}" in complaints
    assert "Traceback" not in complaints
    assert launch().game.status is Status.PLAYING


def test_a_hard_crash_is_told_at_the_next_start(launch, home):
    with driven("abort") as process:
        assert process.wait() != 0
    with driven("raise") as process:
        assert "crashed last time" in process.communicate()[1]
    assert "Fatal Python error: Aborted" in CrashLog(print).path.read_text()
    assert launch().game.status is Status.PLAYING


def test_two_windows_keep_their_own_games_and_both_reach_the_history(launch):
    first = launch()
    first.start(*BOARD)
    first.click((1, 1))
    second = launch()
    assert second.game.status is Status.READY
    second.start(*BOARD)
    second.click((1, 1))
    second.click((0, 0))
    second.settle()
    first.activate()
    first.win()
    assert results(first) == ["lost", "won"]


def test_the_game_is_playable_where_nothing_can_be_stored(launch, home):
    home.write_text("a file, where the folder should be")
    player = launch()
    player.start(*BOARD)
    player.click((1, 1))
    player.wait_for("You can play on.")
    player.win()
    player.wait_for("3BV")
    assert home.read_text() == "a file, where the folder should be"


def test_a_damaged_history_is_set_aside_and_the_game_is_filed(launch, home):
    home.mkdir()
    (home / "history.sqlite").write_bytes(b"not a database" * 100)
    player = launch()
    player.start(*BOARD)
    player.win()
    player.wait_for("history.sqlite.damaged-1")
    assert results(player) == ["won"]
    assert (home / "history.sqlite.damaged-1").read_bytes() == b"not a database" * 100


def test_the_statistics_open_a_game_s_replay_on_the_main_board(player):
    player.start(*BOARD)
    player.win()
    final = player.sees()
    player.settle()
    player.keys("F2", "Ctrl+T")
    window = player.dialog
    (entry,) = player.session.history.entries()
    window.replay_requested.emit(player.session.history.record(entry.key))
    player.wait(lambda: player.sees() == final)
    assert player.dialog is None


def test_losing_and_undoing_in_the_fair_mode_counts_one_game(launch):
    player = launch(game={"width": 16, "height": 16, "mines": 40, "mode": Mode.FAIR})
    player.game.record.seed = 1  # For one board every time, with the game still counted.
    player.click((8, 8))
    position = player.game.position()
    odds = solve(position)
    guesses = sorted(set(position.covered()) - odds.safe - odds.mined)
    for cell in guesses[:3]:
        player.click(player.view.grid.place(cell))
        player.settle()
        player.choose("Undo")
    assert results(player) == ["lost"] * 3
    assert player.session.history.summary().played == 1


def test_a_game_that_the_disk_refused_is_filed_when_it_recovers(launch, home):
    home.write_text("a file, where the folder should be")
    player = launch()
    player.start(*BOARD)
    player.win()
    player.settle()
    player.keys("Ctrl+Q")
    assert "1 finished game could not be stored" in player.dialog.text()
    player.choose("Stay")
    home.unlink()
    player.wait(lambda: results(player) == ["won"])
    player.keys("Ctrl+Q")
    assert not player.window.isVisible()
    assert results(launch()) == ["won"]


def test_a_loss_left_by_a_quick_quit_is_judged_at_the_next_start(launch):
    player = launch()
    player.start(".*.*.", ".....", ".....")
    player.click((2, 0))
    player.click((0, 1))
    player.quit()
    player = launch()
    history = player.session.history
    player.wait(lambda: [entry.verdict for entry in history.entries()] == ["mistake"])
    assert Practice(pytest.fail).summary().mistakes_due == 1


def test_a_game_that_waits_behind_the_command_line_s_is_offered(launch):
    player = launch()
    player.start(*BOARD)
    player.click((1, 1))
    player.quit()
    player = launch(seed=1)
    player.wait(player.offers)
    player.choose("Go on with your saved game")
    assert (player.game.record.board.rows(), player.game.paused) == (list(BOARD), True)
    player.keys("F2")
    player.settle()
    assert "Go on with your saved game" not in player.offers()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_new_folders_are_for_their_user_alone(launch, home):
    player = launch()
    player.start(*BOARD)
    player.win()
    player.settle()
    assert {folder.stat().st_mode & 0o777 for folder in (home, home / "saved")} == {0o700}


@pytest.mark.parametrize("way_back", ["Ctrl+Z", "offer"])
def test_the_face_asks_nothing_and_the_game_comes_back(player, way_back):
    player.start(*BOARD)
    player.click((1, 1))
    for _flag in range(11):
        player.click((0, 0), RIGHT)
    board = player.sees()
    player.click_on(player.window.header.face)
    assert (player.dialog, player.game.status) == (None, Status.READY)
    if way_back == "offer":
        player.choose("Back to the game that you left")
    else:
        player.keys(way_back)
    player.click((3, 2))  # Ends the pause.
    assert (player.sees(), player.game.record.assisted) == (board, False)


def test_a_half_played_daily_waits_over_a_restart_and_a_second_window_s_try_is_seen(launch):
    def daily(player):
        player.play_daily("Beginner")
        player.wait(lambda: player.game.record.daily)
        return player.game.record

    player = launch()
    first_try = daily(player)
    player.click(player.view.grid.place(first_try.start))
    player.keys("Ctrl+2")
    assert (player.dialog, player.view.grid.width) == (None, 16)
    player.quit()
    player = launch()
    assert player.game.status is Status.READY
    assert (daily(player).key, player.game.record.seen) == (first_try.key, False)
    assert daily(launch()).seen


def test_a_restored_game_offers_the_mistakes_that_are_due_until_it_goes_on(launch):
    player = launch()
    player.start(".*.*.", ".....", ".....")
    player.click((2, 0))
    player.click((0, 1))
    player.settle()
    player.keys("F2")
    player.game.record.seed = 4
    player.click((4, 4))
    player.quit()
    player = launch()
    assert player.game.paused and "1 mistake to try again" in player.offers()
    player.click((4, 4))
    player.wait(lambda: "1 mistake to try again" not in player.offers())

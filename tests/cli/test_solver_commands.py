"""`generate`, `analyse` and `autoplay`, run as real processes."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from qtmines.core.bbbv import bbbv
from qtmines.core.board import Board
from qtmines.core.rules import Mode, Rules
from qtmines.formats import code
from qtmines.solver.deal.generate import deal
from tests.cli import program
from tests.shared import ROOT
from tests.solver.brute_force import lattice
from tests.solver.checker import Checker

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="finds the workers through /proc")


def run(words, *paths):
    return program.run(*words.split(), *paths)


def objects(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def position_file(tmp_path):
    def write(rows, mines, name="position.mine"):
        path = tmp_path / name
        path.write_text("\n".join([f"{len(rows[0])}x{len(rows)}x{mines}", *rows]), "ascii")
        return path

    return write


def test_generate_deals_different_no_guess_boards():
    boards = objects(
        run("generate --level expert --mode no-guess --start 2,30 --count 3 --seed 7 --json")
    )
    assert len({board["code"] for board in boards}) == 3
    assert code.decode(boards[0]["code"]) == deal(Rules(30, 16, 99, Mode.NO_GUESS), 59, 7)
    for board in boards:
        assert [board[key] for key in ("width", "height", "mines", "start")] == [
            30,
            16,
            99,
            [2, 30],
        ]
        assert board["bbbv"] == bbbv(Board.from_rows(board["layout"]))
        assert board["grade"] == Checker(board["layout"]).grade((1, 29))


def test_generate_prints_a_classic_board_without_a_grade():
    (board,) = objects(run("generate --seed 1 --json"))
    lines = run("generate --seed 1").stdout.splitlines()
    assert "grade" not in board
    assert lines[:10] == [*board["layout"], "Start: row 5, column 5"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("generate --start 10,1", "Row 10, column 1 is off the board"),
        ("generate --size 3x3 --mines 1 --mode no-guess", "No no-guess board was found"),
        ("autoplay --size 3x1 --mines 1 --grade medium --games 2 --jobs 2", "No no-guess board"),
    ],
)
def test_a_request_that_cannot_be_served(words, message):
    done = run(words)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f"qtmines: {message}")


def test_analyse_goes_on_after_an_impossible_position(position_file):
    bad, good = position_file(["4H", "HH"], 3, "bad.mine"), position_file(["H1HH"], 1)
    done = run("analyse --json", bad, good)
    (found,) = objects(done)
    assert done.returncode == 1
    assert str(bad) in done.stderr
    assert "row 1, column 1" in done.stderr
    assert "mine" in found.pop("hint")
    del found["steps"]
    assert found == {
        "file": str(good),
        "rows": ["H1HH"],
        "mines": 1,
        "cut": [],
        "density": None,
        "probabilities": [[0.5, None, 0.5, 0.0]],
        "safe": [[1, 4]],
        "mined": [],
        "best": [1, 4],
        "question": None,
        "over": None,
        "exact": True,
    }


def test_analyse_as_text(position_file):
    lines = run("analyse", position_file(["H1HH"], 2)).stdout.splitlines()
    assert lines[1].split() == ["50%", "1", "50%", "*"]
    assert lines[3].strip().startswith("Best move: row 1, column ")


def test_a_finished_position_has_no_best_move(position_file):
    (found,) = objects(run("analyse --json", position_file(["H1"], 1)))
    assert (found["mined"], found["best"]) == ([[1, 1]], None)


def test_analyse_says_when_a_position_is_too_complex(position_file):
    position = lattice(31, 31)[1]
    (found,) = objects(run("analyse --json", position_file(position.rows(), position.mines)))
    assert not found["exact"]
    assert "too complex" in found["note"]
    assert {chance for row in found["probabilities"] for chance in row} <= {0, 1, None}


def test_autoplay_gives_one_result_for_a_seed_whatever_the_jobs():
    words = "autoplay --size 8x8 --mines 12 --games 40 --seed 3"
    (alone,), (shared,) = (objects(run(f"{words} --json --jobs {jobs}")) for jobs in (1, 3))
    assert alone == shared
    assert 0 < alone["interval"][0] < alone["wins"] / alone["games"] < alone["interval"][1] < 1
    assert f"Games won: {alone['wins']} of 40" in run(words).stdout


@pytest.fixture
def long_run():
    """A running `autoplay`, and the process ids of its two workers."""
    command = [*program.COMMAND, "autoplay", "--games", "100000000", "--jobs", "2"]
    with subprocess.Popen(
        command,
        cwd=ROOT,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            workers = []
            while len(workers) < 2:
                assert process.poll() is None
                children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
                commands = {
                    pid: Path(f"/proc/{pid}/cmdline").read_text() for pid in children.split()
                }
                workers = [int(pid) for pid, line in commands.items() if "worker_process" in line]
                time.sleep(0.3)
            yield process, workers
        finally:
            process.kill()


# The workers hold standard error too, so `communicate` returns only when they have ended.
@on_linux
def test_ctrl_c_ends_autoplay_quietly(long_run):
    process = long_run[0]
    os.killpg(process.pid, signal.SIGINT)
    assert process.communicate(timeout=60)[1] == ""
    assert process.returncode == 130


@on_linux
def test_workers_do_not_outlive_a_killed_command(long_run):
    process = long_run[0]
    process.kill()
    assert process.communicate(timeout=60)[1] == ""


@on_linux
def test_a_killed_worker_is_reported(long_run):
    process, workers = long_run
    os.kill(workers[0], signal.SIGKILL)
    assert "A worker process stopped early" in process.communicate(timeout=60)[1]
    assert process.returncode == 1

import os
import subprocess
import sys
import time
from contextlib import closing
from functools import partial

import pytest

from qtmines.base.errors import UserError
from qtmines.core.rules import Rules
from qtmines.gui.workers.worker import Job, Worker
from tests.gui.player import RIGHT, WAIT_MS
from tests.shared import DATA, ROOT, needs_data

FOREVER = partial(time.sleep, 600)


@pytest.fixture
def worker(qtbot):
    worker = Worker()
    yield worker
    worker.close()


@pytest.fixture
def answer(qtbot, worker):
    def ask(function, topic="topic"):
        replies = []
        worker.ask(topic, Job(function, replies.append, replies.append))
        qtbot.waitUntil(lambda: bool(replies), timeout=WAIT_MS)
        return replies[0]

    return ask


def test_jobs_run_in_one_other_process(answer):
    assert answer(os.getpid) == answer(os.getpid) != os.getpid()


def test_a_refusal_comes_back_as_its_message(answer):
    error = answer(partial(Rules, 3, 3, 9))
    assert isinstance(error, UserError)
    assert "8" in str(error)


def test_a_cancelled_job_is_stopped_and_never_answers(qtbot, worker, answer):
    first, heard = answer(os.getpid), []
    worker.ask("slow", Job(FOREVER, heard.append, heard.append, lambda *steps: heard.append(steps)))
    qtbot.waitUntil(lambda: heard == [(0, 0)], timeout=WAIT_MS)
    worker.cancel("slow")
    assert answer(os.getpid) != first
    assert heard == [(0, 0)]


def test_a_newer_job_replaces_the_older_on_its_topic(worker, answer):
    heard = []
    worker.ask("topic", Job(partial(abs, -1), heard.append, heard.append))
    assert answer(partial(abs, -2)) == 2
    assert heard == []


def test_a_worker_that_dies_is_started_again(worker, answer):
    first = answer(os.getpid)
    worker.process.kill()
    assert answer(os.getpid) not in (first, os.getpid())


def test_a_job_that_always_kills_the_worker_gets_a_message(answer):
    assert "stopped before it had an answer" in str(answer(partial(os._exit, 1)))
    assert answer(partial(abs, -2)) == 2


def test_what_a_job_prints_does_not_garble_its_answer(answer):
    assert answer(partial(os.write, 1, b"noise")) == 5


def test_an_idle_process_ends_and_the_next_job_starts_another(qtbot):
    with closing(Worker(idle_s=0.01)) as worker:
        pids = []
        for count in (1, 2):
            worker.ask("", Job(os.getpid, pids.append, pids.append))
            qtbot.waitUntil(lambda n=count: len(pids) == n and not worker.process, timeout=WAIT_MS)
    assert pids[0] != pids[1]


def test_a_process_that_a_click_will_wait_for_stays_until_it_may_rest(qtbot):
    with closing(Worker(idle_s=0.01)) as worker:
        for _game in range(2):
            worker.warm_up(os.getpid)
            qtbot.waitUntil(lambda: worker.idle, timeout=WAIT_MS)
            time.sleep(0.2)
            assert worker.process.poll() is None
            worker.rest()
            qtbot.waitUntil(lambda: not worker.process, timeout=WAIT_MS)


def test_a_busy_worker_ends_with_a_window_that_is_killed():
    script = """if True:
        import functools, time
        from qtmines.gui.workers.worker import Job, Worker
        worker = Worker()
        busy = "import sys, time; print('busy', file=sys.stderr, flush=True); time.sleep(600)"
        worker.ask("", Job(functools.partial(exec, busy), id, id))
        time.sleep(600)
    """
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE, cwd=ROOT) as it:
        assert it.stderr.readline().strip() == b"busy"
        it.kill()
        assert it.communicate(timeout=60)[1] == b""  # The pipe closes only once the worker is gone.


@needs_data
def test_the_window_takes_clicks_while_a_huge_position_is_counted(launch):
    player = launch(file=DATA / "lattice.mine")
    player.keys("P")
    at = next(at for at, tile in player.tiles().items() if tile.look == 9 and min(at) > 0)
    player.click(at, RIGHT)
    assert player.tiles()[at].look == 10
    assert not player.session.coach.idle
    player.settle()
    assert "too complex" in player.reads() or player.model.odds

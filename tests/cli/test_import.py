import json
import os
import signal
import subprocess
import time

import pytest

from qtmines.storage.history.store import History
from tests.cli.program import COMMAND, run
from tests.shared import DATA, ROOT, needs_data
from tests.storage.games import posix_only
from tests.storage.replay_folders import fill_folder, replay, slow_folder


def test_import_list_and_undo(tmp_path):
    folder = fill_folder(tmp_path / "old games", [1, 2])
    (folder / "bad.avf").write_bytes(b"\0" * 9)
    done = run("import", folder)
    assert done.returncode == 1 and "bad.avf: " in done.stderr and "Traceback" not in done.stderr
    assert done.stdout.startswith("Imported 2 games.\n1 file could not be read.\n")
    assert "--mine" in done.stdout and done.stdout.endswith("qtmines import --undo 1\n")
    fields = json.loads(run("import", folder, "--mine", "--json").stdout)
    assert fields | {"number": 2, "added": 0, "known": 2, "claimed": 2, "stopped": False} == fields
    assert [failure["file"] for failure in fields["failures"]] == [str(folder / "bad.avf")]
    game = json.loads(run("history", "--json").stdout.splitlines()[0])
    assert game | {"imported": True, "mine": True, "ranked": True, "import": 1} == game
    assert game["zini"] <= game["bbbv"] and game["useful_opens"] == game["clicks"]
    listed = map(json.loads, run("import", "--list", "--json").stdout.splitlines())
    assert [(past["number"], past["paths"]) for past in listed] == [
        (n, [str(folder)]) for n in (2, 1)
    ]
    assert run("import", "--undo", "2").returncode == 0
    assert "2 games were removed" in run("import", "--undo", "1").stdout


@pytest.mark.parametrize(("words", "status"), [([], 2), (["x", "--list"], 2), (["--undo", "4"], 1)])
def test_a_wrong_request_is_refused(words, status, home):
    done = run("import", *words)
    assert (done.returncode, done.stdout) == (status, "") and done.stderr.count("\n") == 1
    assert not home.exists()


@posix_only
@pytest.mark.parametrize("blow", ["SIGINT", "SIGKILL"])
def test_an_import_that_is_cut_off_is_finished_by_the_next(tmp_path, blow):
    folder, history = slow_folder(tmp_path / "archive"), History(pytest.fail)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [*COMMAND, "import", folder, "--json"]
    with subprocess.Popen(command, cwd=ROOT, start_new_session=True, **pipes) as process:
        while process.poll() is None and not history.count():
            time.sleep(0.01)
        # Ctrl+C reaches the workers too. After a kill they must end, or this would wait for ever.
        (os.killpg if blow == "SIGINT" else os.kill)(process.pid, getattr(signal, blow))
        output, errors = process.communicate(timeout=60)
    kept = history.count()
    assert 0 < kept < 31
    if blow == "SIGINT":
        assert (process.returncode, json.loads(output)["added"]) == (130, kept)
        assert "qtmines:" not in errors
    fields = json.loads(run("import", folder, "--json").stdout)
    assert (fields["number"], fields["known"], fields["added"]) == (1, kept, 31 - kept)


@needs_data
def test_real_replays_all_come_in():
    fields = json.loads(run("import", DATA / "replays", DATA / "rawvf", "--json").stdout)
    assert (fields["added"] + fields["known"], fields["failures"]) == (25, [])
    assert fields["known"] >= 1  # replay-031.rawvf is replay-002.avf as text.


@posix_only
def test_no_command_prints_the_escape_codes_in_a_name(tmp_path):
    (folder := tmp_path / "\x1b[2J\x9b").mkdir()
    good, bad = folder / "good.evf", folder / "bad\r.evf"
    good.write_bytes(replay(1))
    bad.write_bytes(b"junk")
    commands = [(name, good, bad) for name in ("info", "analyse", "review", "import")]
    for words in [*commands, ("import", "--list"), ("convert", good, good), ("history", good)]:
        done = run(*words)
        shown = done.stdout + done.stderr
        assert r"\x1b[2J\x9b" in shown and shown.replace("\n", "").isprintable(), words

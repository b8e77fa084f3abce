import csv
import io
import json
from datetime import datetime

import pytest

from qtmines.core.record import Action, Move
from qtmines.core.rules import Mode
from qtmines.core.verdict import Reasoning, Verdict
from qtmines.storage.history.store import History
from tests.cli import program
from tests.storage.games import NOON, finished, under_way


def run(*options):
    return program.run("history", *options)


@pytest.fixture
def history():
    return History(pytest.fail)


def test_an_empty_history_says_so_in_each_form(home):
    assert run().stdout == "No finished games yet\n"
    assert run("--json").stdout == ""
    assert run("--csv").stdout.startswith("date,width,height,mines,mode,result,time_ms,")
    assert not home.exists()


def test_json_gives_each_game_and_judges_a_loss_for_good(history):
    history.add(finished(1, ms=12_345, mode=Mode.FAIR, paused=True))
    lost = under_way(assisted=True, started_at=NOON + 9)
    lost.moves += [
        Move(800, Action.OPEN, 2),
        Move(850, Action.OPEN, 7),
        Move(870, Action.OPEN, 3),
        Move(900, Action.OPEN, 8),
    ]
    history.add(lost)
    won, loss = map(json.loads, run("--json").stdout.splitlines())
    assert won | {"width": 9, "height": 9, "mines": 10, "mode": "fair", "result": "won"} == won
    assert won | {"time_ms": 12_345, "ranked": True, "paused": True, "verdict": "won"} == won
    assert datetime.fromisoformat(won["date"]).timestamp() == NOON + 1
    assert loss | {"result": "lost", "bbbv": 2, "ranked": False, "verdict": "mistake"} == loss
    stored = history.entries()[1]
    assert (stored.verdict, stored.reasoning) == (Verdict.MISTAKE, Reasoning(loss["reasoning"]))


def test_names_stay_text_in_a_spreadsheet(history):
    names = {
        "=1+1": "'=1+1",
        "+1": "'+1",
        "-1": "'-1",
        "@SUM(A1)": "'@SUM(A1)",
        "x;=1+1": "x;'=1+1",
        'Zoë, "张-伟"': 'Zoë, "张-伟"',
    }
    for seed, name in enumerate(names):
        history.add(finished(seed, imported=True, player=name))
    rows = list(csv.DictReader(io.StringIO(run("--csv").stdout)))
    assert [row["player"] for row in rows] == list(names.values())
    assert (rows[0]["ranked"], rows[0]["time_ms"], rows[0]["daily"]) == ("false", "10000", "")


def test_the_table_lines_up(history):
    history.add(finished(1, ms=1239, paused=True))
    history.add(finished(2, ms=123_450))
    heading, short, long = run().stdout.splitlines()
    assert heading.index("Time") + 4 == short.index("1.23 s") + 6 == long.index("123.45 s") + 8
    assert short.endswith("paused")


def test_a_damaged_history_is_told_on_standard_error(home):
    home.mkdir()
    (home / "history.sqlite").write_bytes(b"damaged" * 99)
    done = run("--json")
    assert done.stdout == "" and "history.sqlite.damaged-1" in done.stderr

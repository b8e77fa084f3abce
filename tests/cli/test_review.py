import json
import random
from itertools import islice
from statistics import mean

import pytest

from qtmines.core.game import Game, Status
from qtmines.formats.files import serialise
from qtmines.solver.coach.pace.findings import Task
from qtmines.storage.history.store import History
from tests.cli.program import run
from tests.solver.coach.test_mistakes import avoidable_losses
from tests.solver.coaching import played
from tests.solver.simulated_players import NORMAL, script, timed, weak_at

LOSS = played(["....", "....", "..*.", "...*", "..*."], "open 0 0", "flag 2 3 400", "chord 1 2 900")


def review(path, *flags):
    return run("review", path, *flags)


def saved(folder, suffix):
    path = folder / f"game{suffix}"
    path.write_bytes(serialise(LOSS, suffix))
    return path


def test_json_gives_the_verdict_and_the_marks_with_cells_from_one(tmp_path):
    path = saved(tmp_path, ".evf")
    fields = json.loads(review(path, "--json").stdout)
    assert (fields["file"], fields["verdict"]) == (str(path), "mistake")
    flag, chord = fields["moves"]
    assert (flag["kind"], flag["cell"], flag["time_ms"]) == ("wrong-flag", [3, 4], 400)
    assert (chord["kind"], chord["fatal"], chord["mined"]) == ("mistake", True, [[3, 3]])


def test_json_gives_all_the_cells_that_a_marks_text_speaks_of(tmp_path):
    longest = 0
    for record in islice(avoidable_losses(), 12):
        (tmp_path / f"{record.key}.qtmines").write_bytes(serialise(record, ".qtmines"))
    for line in review(*tmp_path.glob("*.qtmines"), "--json").stdout.splitlines():
        for mark in json.loads(line)["moves"]:
            longest = max(longest, len(mark["steps"]))
            for step in mark["steps"]:
                for name in ("safe", "mined") if step["depth"] == 0 else ():
                    assert all(cell in mark[name] for cell in step[name])
                assert all(cell in mark["numbers"] for cell in step["numbers"])
    assert longest > 2


def test_text_explains_each_mark_and_sums_up(tmp_path):
    printed = review(saved(tmp_path, ".evf")).stdout
    assert "(0.40 s, row 3, column 4): Wrong flag" in printed
    assert "Reading" not in printed
    assert "Crossed: row 3, column 4." in printed
    assert printed.splitlines()[-1].startswith("Mistake: a wrong flag led your chord")


def test_a_board_without_moves_is_refused(tmp_path):
    result = review(saved(tmp_path, ".mbf"))
    assert (result.returncode, result.stdout) == (1, "")
    assert "not a replay" in result.stderr


def test_json_says_where_the_time_went(tmp_path):
    rows = ["*.*.", "....", "....", "...."]
    moves = "open 3 0", "flag 0 0 400", "open 2 2 600", "open 0 1 800", "open 0 3 3000"
    path = tmp_path / "game.qtmines"
    path.write_bytes(serialise(played(rows, *moves), ".qtmines"))
    pace = json.loads(review(path, "--json").stdout)["pace"]
    assert pace["reading_ms"] + pace["moving_ms"] + pace["clicking_ms"] == 3000
    assert pace["curve"] == [[0, 1], [800, 2], [3000, 3]]
    assert [(one["move"], one["kind"]) for one in pace["waste"]] == [
        (2, "unused-flag"),
        (3, "no-effect"),
    ]
    assert [spot["cell"] for spot in pace["slow_spots"]] == [[1, 4]]
    printed = review(path, "--pace").stdout
    assert printed.splitlines()[-3:-1] == pace["summary"]
    assert "Clicks that changed nothing: 1." in printed and "Wasted clicks:" not in printed


def test_json_gives_a_line_that_wins_the_board(tmp_path):
    line = json.loads(review(saved(tmp_path, ".evf"), "--json").stdout)["efficient_line"]
    assert line[0] == {"action": "open", "cell": [1, 1], "guess": True}
    moves = (f"{click['action']} {click['cell'][0] - 1} {click['cell'][1] - 1}" for click in line)
    assert Game(played(LOSS.board.rows(), *moves)).status is Status.WON


def test_across_games_reads_replays_or_the_history_and_compares_with_a_folder(tmp_path):
    history, dice, times = History(print), random.Random(1), []
    for name, ratios in (("slow", weak_at(Task.MULTI_STEP, 3)), ("quick", NORMAL)):
        (tmp_path / name).mkdir()
        for seed in range(10):
            record = timed(script(seed, flags=False, shape=(9, 9, 14)), dice, ratios)[0]
            (tmp_path / name / f"{seed}.qtmines").write_bytes(serialise(record, ".qtmines"))
            if name == "slow":
                history.add(record)
                times.append(record.time_ms)
    for sources in ([], sorted((tmp_path / "slow").iterdir())):
        done = review("--across-games", "--json", *sources, "--against", tmp_path / "quick")
        fields = json.loads(done.stdout)
        assert (fields["games"], fields["against_games"], done.returncode) == (10, 10, 0)
        assert fields["weakness"] in ("unflagged-mines", "stuck")
        assert sum(part["ms"] for part in fields["parts"]) == pytest.approx(mean(times), abs=5)
    parts = json.loads(review("--across-games", "--json", "--target", "7,5").stdout)["parts"]
    assert sum(part["against_ms"] for part in parts) == pytest.approx(7500, abs=5)
    assert review("--across-games", "--level", "expert").stdout.startswith("Too few games to tell")
    missing = review("--across-games", "--against", tmp_path / "nowhere")
    assert (missing.returncode, "nowhere" in missing.stderr) == (1, True)
    assert missing.stdout.startswith("Too few games to compare with")


def test_across_games_keeps_both_sides_to_one_board_and_counts_the_rest(tmp_path):
    history = History(print)
    for name, small, large in (("own", 10, 2), ("other", 3, 4)):
        (tmp_path / name).mkdir()
        for seed, shape in enumerate([(9, 9, 14)] * small + [(12, 12, 25)] * large):
            record = timed(script(seed, shape=shape), random.Random(seed))[0]
            (tmp_path / name / f"{seed}.qtmines").write_bytes(serialise(record, ".qtmines"))
            if name == "own":
                history.add(record)
    (tmp_path / "own" / "short.qtmines").write_bytes(serialise(record.until(0), ".qtmines"))
    against = "--against", tmp_path / "other"
    for own, left_out in (([], 0), ([tmp_path / "own"], 3)):
        fields = json.loads(review("--across-games", "--json", *own, *against).stdout)
        assert (fields["games"], fields["against_games"]) == (10, 3)
        assert fields["board"] == {"width": 9, "height": 9, "mines": 14}
        assert fields["left_out"] == {"other_board": left_out, "too_short": 0}
        assert fields["against_left_out"] == {"other_board": 4, "too_short": 0}
    text = review("--across-games", *against).stdout
    assert text.startswith("9×9, 14 mines · Your 10 games")
    assert text.endswith("4 games are left out, since their board is not 9×9, 14 mines.\n")


def test_across_games_takes_the_latest_fifty_of_the_history():
    history = History(print)
    for seed in range(60):
        history.add(timed(script(seed, shape=(9, 9, 14)), random.Random(seed))[0])
    assert json.loads(review("--across-games", "--json").stdout)["games"] == 50
    assert json.loads(review("--across-games", "--json", "--latest", "200").stdout)["games"] == 60

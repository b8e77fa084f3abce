import json
import subprocess
import sys

from qtmines.formats.files import serialise
from tests.shared import ROOT
from tests.solver.coaching import played

LOSS = played(["....", "....", "..*.", "...*", "..*."], "open 0 0", "flag 2 3 400", "chord 1 2 900")


def review(path, *flags):
    command = [sys.executable, "-m", "qtmines", "review", str(path), *flags]
    return subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=False)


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


def test_text_explains_each_mark_and_sums_up(tmp_path):
    printed = review(saved(tmp_path, ".evf")).stdout
    assert "(0.40 s, row 3, column 4): Wrong flag" in printed
    assert "Crossed: row 3, column 4." in printed
    assert printed.splitlines()[-1].startswith("Mistake: a wrong flag led your chord")


def test_a_board_without_moves_is_refused(tmp_path):
    result = review(saved(tmp_path, ".mbf"))
    assert (result.returncode, result.stdout) == (1, "")
    assert "not a replay" in result.stderr

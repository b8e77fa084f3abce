import json
from hashlib import sha256

import pytest

from qtmines.formats import code
from tests.cli.program import run


def test_a_seed_prints_what_the_first_release_printed():
    words = "generate --mode no-guess --level expert --count 200 --json --seed 1"
    done = run(*words.split())
    assert (sha256(done.stdout.encode()).hexdigest()[:12], done.stderr) == ("32a595bb53b4", "")


@pytest.mark.parametrize(
    ("size", "mines", "note"),
    [
        ("30x2", 10, "This shape has no real no-guess board"),
        ("1x30", 5, "This shape has no real no-guess board"),
        ("9x9", 72, "The first click clears this no-guess board"),
    ],
)
def test_boards_that_one_click_clears_are_noted_once(size, mines, note):
    words = f"generate --mode no-guess --size {size} --mines {mines} --count 3 --json --seed 1"
    done = run(*words.split())
    assert [json.loads(line)["bbbv"] for line in done.stdout.splitlines()] == [1, 1, 1]
    assert (done.returncode, done.stderr.count(note)) == (0, 1)


def test_a_classic_board_gets_no_such_note():
    done = run("generate", "--size", "9x9", "--mines", 72)
    assert ("3BV: 1" in done.stdout, done.stderr) == (True, "")


def test_a_fiendish_board_keeps_its_grade_in_its_code():
    done = run("generate", "--grade", "fiendish", "--level", "intermediate", "--seed", 1)
    assert "Grade: Fiendish" in done.stdout
    assert code.decode(done.stdout.splitlines()[-1]).grade == "fiendish"

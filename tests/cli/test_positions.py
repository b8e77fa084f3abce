"""`info`, `analyse` and `convert` on pictures, and on positions with something unknown."""

import json

import pytest
from PIL import Image, ImageDraw, ImageFont

from qtmines.cli import parser
from qtmines.core.position import Edge, Position
from qtmines.formats import files
from tests.cli import program
from tests.shared import DATA, needs_data

ROWS = ["0001HHHH", "0112HHHH", "01HHHHHH", "0112HHHH", "0001HHHH", "1101HHHH", "H101HHHH"]


@pytest.fixture
def run(capsys):
    def run(*words):
        args = parser.parse([*map(str, words)])
        status = parser.module_of(args.command).run(args)
        printed = capsys.readouterr()
        return json.loads(printed.out) if "--json" in words and not status else "".join(printed)

    return run


@pytest.fixture
def text(tmp_path):
    def write(content):
        (tmp_path / "pasted.txt").write_text(content)
        return tmp_path / "pasted.txt"

    return write


def draw(path, rows):
    picture = Image.new("RGB", (300, 260), "#305070")
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(19)
    for row, marks in enumerate(rows):
        for column, mark in enumerate(marks):
            x, y = 50 + 24 * column, 40 + 24 * row
            pen.rectangle((x, y, x + 24, y + 24), "#90a0b0" if mark == "H" else "#eee", "#555")
            if colour := {"1": "blue", "2": "green"}.get(mark):
                pen.text((x + 12, y + 12), mark, colour, font, "mm", stroke_width=0.4)
    picture.save(path)
    return path


def test_a_picture_is_described_analysed_and_converted(run, tmp_path):
    path = draw(tmp_path / "shot.jpg", ROWS)
    described, analysed = run("info", "--json", path), run("analyse", "--json", path)
    for fields in (described, analysed):
        assert (fields["rows"], fields["mines"], fields["cut"]) == (ROWS, None, [])
        assert fields["box"] == pytest.approx([50, 40, 242, 208], abs=2)
        assert fields["unsure"] == []
    assert analysed["best"] in analysed["safe"]
    assert analysed["steps"]
    run("convert", "--mines", 9, path, tmp_path / "a.mine")
    assert files.read(tmp_path / "a.mine") == Position.from_rows(ROWS, 9)


def test_a_picture_that_breaks_the_rules_is_never_passed_off_as_sure(run, tmp_path):
    path = draw(tmp_path / "shot.png", [ROWS[0], "0212HHHH", *ROWS[2:]])
    assert [2, 2] in run("info", "--json", path)["unsure"]
    assert "may be misread" in run("info", path)
    assert "may be misread" in run("analyse", path)
    assert "may be misread" in run("convert", path, tmp_path / "a.mine")


def test_a_picture_of_no_board(run, tmp_path):
    assert "shot.png: No Minesweeper board" in run("analyse", draw(tmp_path / "shot.png", []))


def test_the_total_is_used_only_if_it_is_given(run, text):
    path = text("H1HHH\nHHHHH")
    unknown, known = run("analyse", "--json", path), run("analyse", "--json", "--mines", 1, path)
    assert (unknown["mines"], unknown["density"], unknown["safe"]) == (None, 0.2, [])
    assert (known["mines"], known["density"], len(known["safe"])) == (1, None, 4)
    assert "assume that 20%" in run("analyse", path)
    assert "takes 1 to 9 mines" in run("analyse", "--mines", 10, path)


def test_a_standard_size_suggests_its_total(run, text):
    assert "--mines 10" in run("analyse", text("1HHHHHHHH\n" + "HHHHHHHHH\n" * 8))


def test_cut_edges(run, text, tmp_path):
    path = text("1HH\n1HH\n1HH\nHHH")
    assert run("analyse", "--json", path)["safe"]
    cut = run("analyse", "--json", "--cut", "left,top", path)
    assert (cut["cut"], cut["safe"]) == (["top", "left"], [])
    run("convert", "--cut", "all", path, tmp_path / "a.mine")
    assert files.read(tmp_path / "a.mine").cut == set(Edge)
    assert run("info", "--json", "--cut", "none", tmp_path / "a.mine")["cut"] == []


def test_options_that_do_not_fit(run, text):
    assert "are for positions" in run("info", "--mines", 2, text("*..\n..*"))
    done = program.run("analyse", "--cut", "north", "a.mine")
    assert (done.returncode, "top, right, bottom and left" in done.stderr) == (2, True)


def test_the_total_comes_from_the_counter_or_is_offered(run, tmp_path):
    path = draw(tmp_path / "shot.png", ROWS)
    picture, font = Image.open(path), ImageFont.load_default(18)
    for header, expected in (("Mines: 9", (9, None)), ("9", (None, 9))):
        headed = picture.copy()
        ImageDraw.Draw(headed).text((52, 8), header, "white", font)
        headed.save(path)
        found = run("analyse", path, "--json")
        assert (found["mines"], found["offered_mines"], found["over"]) == (*expected, None)
    assert "--mines 9" in run("analyse", path)


@needs_data
def test_a_lost_game_is_judged_and_nothing_is_to_be_opened(run):
    path = DATA / "misread" / "lost-game.png"
    found = run("analyse", path, "--json")
    assert (found["safe"], found["best"], found["over"]["verdict"]) == ([], None, "needless-guess")
    assert len(found["over"]["shown_mines"]) == 18
    assert found["steps"][-1]["safe"]
    assert "This game is over" in run("analyse", path)

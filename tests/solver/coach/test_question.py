"""Advice holds under every reading that a picture leaves open, and asks about what it lacks."""

from dataclasses import replace
from random import Random

from qtmines.core.position import Edge, Position
from qtmines.formats import files, mine
from qtmines.solver.coach.question import question
from qtmines.solver.logic.probability import solve
from qtmines.wording.hints import hint
from screenshots.scenes import game_under_way
from tests.shared import ROOT


def doubted(rows, unsure=(), edges=(), mines=None):
    position = Position.from_rows(rows, mines, edges)
    return replace(position, unsure=frozenset(unsure), unsure_edges=position.cut)


def misread(seed):
    """Return a true position, and the same with random marks in a few unsure cells."""
    random = Random(seed)
    rows = game_under_way(random, 7, 6, 8)
    marks, unsure = list("".join(rows)), random.sample(range(42), random.randint(1, 6))
    for cell in unsure:
        marks[cell] = random.choice("0123FH")
    wrong = ["".join(marks[at : at + 7]) for at in range(0, 42, 7)]
    total = random.choice([None, 8])
    return Position.from_rows(rows, total), doubted(wrong, unsure, mines=total)


def test_advice_holds_whatever_the_unsure_cells_show_and_never_names_them():
    advised = 0
    for seed in range(150):
        truth, read = misread(seed)
        proven, odds, told = solve(truth), solve(read), hint(read, to_safe=True)
        assert odds.safe | told.safe | told.wrong_flags <= proven.safe
        assert odds.mined | told.mined <= proven.mined
        assert read.unsure.isdisjoint([*odds.chance, *told.guess, *told.numbers])
        advised += bool(told.safe)
    assert advised > 75


def test_doubts_survive_as_text():
    for seed in range(40):
        edges = frozenset(Random(seed).sample(list(Edge), seed % 3))
        read = replace(misread(seed)[1], cut=edges, unsure_edges=edges - {Edge.TOP})
        assert files.parse_text(mine.text(read), prefer_position=True) == read


def test_the_sample_with_doubts_is_read_and_a_cell_typed_into_it_is_settled():
    text = (ROOT / "tests/formats/samples/version-2.mine").read_text()
    read = files.parse_text(text)
    assert (read.rows(), read.unsure, read.unsure_edges) == (["121H", "FHHH"], {1, 4}, {Edge.TOP})
    typed = files.parse_text(text.replace("1H1H", "131H"))
    assert (typed.rows()[0], typed.unsure) == ("131H", {4})


def test_a_board_that_is_all_in_doubt_gets_no_advice_and_no_question():
    read = doubted(["121H", "HHHH"], range(8))
    assert (solve(read).chance, question(read)) == ({}, None)
    assert "no advice" in hint(read).text


def test_the_question_is_about_the_cell_or_the_edge_that_frees_a_cell():
    assert question(doubted(["121HH", "HHHHH"], [1, 9])) == 1
    assert question(doubted(["H11H", "HHHH", "HHHH"], edges=Edge)) is None
    assert question(doubted(["H5H2H", "HHHHH", "HHHHH"], edges=Edge)) is Edge.TOP


def test_of_two_answers_that_are_both_needed_one_is_asked_for_and_then_the_other():
    corner = doubted(["3H2H", "HHHH", "HHHH"], edges=Edge)
    assert question(corner) is Edge.TOP
    assert question(corner.settled(ends=[Edge.TOP])) is Edge.LEFT


def test_an_edge_that_is_known_to_be_cut_is_not_asked_about():
    assert question(Position.from_rows(["H5H2H", "HHHHH"], None, [Edge.TOP])) is None

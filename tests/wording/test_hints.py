import random
from dataclasses import replace

import pytest

from checks.walk_checker import check_walk
from qtmines.cli.walk_output import walk_json
from qtmines.core.game import Game, Status
from qtmines.core.grid import Grid
from qtmines.core.position import Edge, Position
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import Grade, Mode, Rules
from qtmines.solver.deal.generate import deal
from qtmines.solver.logic.probability import ImpossiblePosition, solve
from qtmines.wording.explanation import Explanation
from qtmines.wording.hints import hint
from tests.solver.brute_force import lattice, layouts, small_game
from tests.solver.coaching import begun


def hint_on(*rows, mines, known=()):
    """Return the hint's text, and the rows with its marks drawn in."""
    position = Position.from_rows(rows, mines)
    told = hint(position, frozenset(known))
    marks = list("".join(rows))
    drawn = (told.area, told.known_mines, told.safe, told.mined, told.wrong_flags, told.guess)
    for cells, mark in zip(drawn, "/mv*x?", strict=True):
        for cell in cells:
            marks[cell] = mark
    width = position.grid.width
    return told.text, ["".join(marks[at : at + width]) for at in range(0, len(marks), width)]


def test_a_mine_comes_before_the_safe_cells_that_rest_on_it():
    assert hint_on("011##", "01###", "012##", mines=3) == (
        "The ringed 1 touches only one covered cell, so that cell is a mine. Flag it.",
        ["011##", "01*##", "012##"],
    )


def test_a_flagged_or_hinted_mine_leads_on_to_a_safe_cell():
    flagged = hint_on("011##", "01F##", "012##", mines=3)
    hinted = hint_on("011##", "01###", "012##", mines=3, known=[7])
    assert flagged == hinted
    assert hinted == (
        "The ringed 1 already touches a mine, so its other neighbours are safe. "
        "Open the ticked cells.",
        ["011v#", "01mv#", "012##"],
    )


def test_asked_for_a_safe_cell_a_hint_goes_on_past_the_mine():
    told = hint(Position.from_rows(["011##", "01###", "012##"], 3), to_safe=True)
    assert told.text == "The ticked cells are safe: open them."
    assert [(step.mined, step.safe) for step in told.steps] == [({7}, set()), (set(), {3, 8})]


def sentences(*rows, mines):
    return [step.text for step in hint(Position.from_rows(rows, mines)).steps]


def test_one_one():
    rows = "#####", "#####", "11111"
    assert hint_on(*rows, mines=4) == (
        "The ticked cell is safe: open it. The ringed numbers make the 1-1 pattern.",
        ["#####", "##v##", "11111"],
    )
    assert sentences(*rows, mines=4) == [
        "The ringed 1 needs one mine, which can only be in the hatched cells.",
        "The ringed 1 needs only one mine and gets it from the hatched cells, "
        "so its other neighbours are safe.",
    ]


@pytest.mark.parametrize(
    ("numbers", "name", "wall"),
    [
        ("#21212#", "1-2-1", "#v*v*v#"),
        ("#212212#", "1-2-2-1", "#vv**vv#"),
        ("#21223#", "1-2", "#v##*##"),
    ],
)
def test_named_patterns(numbers, name, wall):
    covered = "#" * len(numbers)
    zeros = "#2" + "0" * (len(numbers) - 4) + "2#"
    far = "#3" + "2" * (len(numbers) - 4) + "3#"
    text, drawn = hint_on(covered, covered, numbers, zeros, far, covered, covered, mines=17)
    assert f"The ringed numbers make the {name} pattern." in text
    assert drawn[1] == wall


def test_a_pattern_seen_through_a_known_mine_shows_the_reduced_numbers():
    told = hint(Position.from_rows(["#####", "#####", "12F21", "01110"], 5))
    assert "The small figures" in told.text
    assert "the 1-1 pattern" in told.text
    assert told.reduced == {10: 1, 11: 1}
    assert told.where(Grid(5, 4)).endswith("Small figure at row 3, column 2: 1.")
    assert [step.reduced for step in told.steps] == [{}, {11: 1}]


def test_an_endgame_that_only_the_count_decides_says_so():
    assert hint_on("1###", "####", mines=1)[1] == ["1#vv", "##vv"]
    assert sentences("1###", "####", mines=1) == [
        "Count the mines: one is still to be found.",
        "The ringed 1 needs one mine, which can only be in the hatched cells.",
        "The hatched cells hold the last mine, so every other covered cell is safe.",
    ]


def test_without_a_total_the_count_is_not_used():
    told = hint(Position.from_rows(["1###", "####"], None))
    assert told.text.startswith("Without the mine total, no cell is certain to be safe.")
    assert told.guess <= {2, 3, 6, 7}
    assert not told.safe


def test_at_a_cut_edge_a_hint_holds_on_the_whole_board_and_stays_in_view():
    told_of_unseen = 0
    for seed in range(40):
        game = begun(seed, 12, 9, 20)
        rows = [row[3:] for row in game.position().rows()[:6]]
        told = hint(Position.from_rows(rows, 20, [Edge.LEFT, Edge.BOTTOM]))
        safe, mined = ({c // 9 * 12 + c % 9 + 3 for c in cs} for cs in (told.safe, told.mined))
        assert mined <= game.board.mines
        assert safe.isdisjoint(game.board.mines)
        assert not told.steps or safe or mined
        assert all(step.claim.mines_left is None for step in told.steps)
        told_of_unseen += "beyond the cut edge" in told.whole_text
    assert told_of_unseen


def test_small_hints_keep_the_answer_back():
    whether, where = hint(Position.from_rows(["#####", "#####", "11111"], 4)).small_hints
    assert whether == Explanation("There is a cell that is certain to be safe.")
    assert where == Explanation(where.text, numbers=frozenset([10, 11]))
    (whether,) = hint(Position.from_rows(["##", "11"], 1)).small_hints
    assert whether == Explanation("No cell is certain to be safe, so you will have to guess.")


def test_on_a_no_guess_board_the_first_small_hint_says_where_to_look():
    (where,) = hint(Position.from_rows(["#####", "#####", "11111"], 4), no_guess=True).small_hints
    assert where.numbers == {10, 11}


def test_a_provably_wrong_flag_comes_first():
    text, drawn = hint_on("011F#", "01###", "012##", mines=3)
    assert text.startswith("The crossed flag is wrong: take it off.")
    assert drawn == ["011x#", "01mv#", "012##"]


def test_too_many_flags_are_pointed_out_without_blaming_one():
    text, drawn = hint_on("1F##", "F###", mines=2)
    assert "too many flags" in text
    assert drawn == ["1/##", "/###"]


def test_a_guess_comes_with_its_odds():
    text, drawn = hint_on("##", "11", mines=1)
    assert "you will have to guess" in text
    assert "50%" in text
    assert "your chance of winning is 50%" in text
    assert drawn[0] in ("?#", "#?")


def test_a_fifty_fifty_is_taken_before_safer_cells_for_its_real_reason():
    rows = ["0000001H", "1100013H", "H22122HH", "3H3H3H4H", *["HHHHHHHH"] * 8]
    position = Position.from_rows(rows, 22)
    told = hint(replace(position, flags=solve(position).mined))
    assert "50/50 that no number can ever settle, so it costs nothing to take it now" in told.text
    assert told.guess | told.area == {7, 15}


def test_boards_with_nothing_to_point_at():
    assert hint_on("###", "###", mines=2)[0].endswith("Open a cell to begin.")
    assert hint_on("1#", "11", mines=1)[0].startswith("Every safe cell is open")


def test_an_impossible_position_is_refused():
    with pytest.raises(ImpossiblePosition):
        hint_on("3#", "11", mines=1)


def test_a_position_too_complex_to_count_says_so():
    position = lattice(41, 41)[1]
    even = bytes(4 if number < 9 else number for number in position.numbers)
    assert "too complex" in hint(replace(position, numbers=even, mines=640)).text


def test_a_hint_is_never_wrong_whatever_is_flagged_or_claimed_known():
    for seed in range(600):
        chance, position = random.Random(seed), small_game(seed)[1]
        covered, possible = position.covered(), layouts(position)
        flags, known = (frozenset(chance.sample(covered, seed % n % len(covered))) for n in (3, 5))
        told = hint(replace(position, flags=flags), known)
        for mines in possible:
            assert mines.isdisjoint(told.safe | told.wrong_flags)
            assert told.mined | told.known_mines <= mines
        assert told.wrong_flags <= flags
        if told.guess:
            assert set(covered) == set().union(*possible)
            share = sum(told.guess <= mines for mines in possible) / len(possible)
            assert f"chance of a mine is {share:.0%}" in told.text


@pytest.mark.parametrize("flagging", [True, False])
@pytest.mark.parametrize("grade", [Grade.EASY, Grade.MEDIUM, Grade.HARD])
def test_hints_alone_clear_no_guess_boards(grade, flagging):
    rules = Rules(10, 9, 19, Mode.NO_GUESS, grade=grade)
    for seed in range(8):
        game, known = Game(Record(rules, deal(rules, 44, seed).board)), frozenset()
        game.play(Move(0, Action.OPEN, 44))
        while not game.status.is_over:
            position = game.position()
            told = hint(position, known)
            assert told.safe or told.mined - known
            given = {position.grid.label(cell): 1 for cell in known}
            check_walk(position.rows(), rules.mines, given, walk_json(told, position.grid))
            known |= told.mined
            for cell in told.mined if flagging else ():
                game.play(Move(0, Action.FLAG, cell))
            for cell in told.safe:
                game.play(Move(0, Action.OPEN, cell))
        assert game.status is Status.WON


def test_a_player_who_never_flags_is_not_walked_through_every_mine():
    game = begun(3, 200, 200, 3000)
    position, known, asked = game.position(), frozenset(), 1
    while not (told := hint(position, known)).safe:
        known, asked = known | told.mined, asked + 1
    assert asked <= 4


def test_where_lists_cells_from_one_and_briefly():
    told = Explanation("", numbers=frozenset([0, 6]), safe=frozenset(range(10, 20)))
    assert told.where(Grid(5, 5)) == (
        "Safe (ticked): row 3, column 1; row 3, column 2; row 3, column 3; and 7 more. "
        "Numbers (ringed): row 1, column 1; row 2, column 2."
    )

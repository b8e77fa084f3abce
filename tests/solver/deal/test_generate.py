import pickle
from collections import Counter
from dataclasses import replace
from hashlib import sha256

import pytest

from qtmines.core.board import Board, Deal
from qtmines.core.dealing import Dice, random_board
from qtmines.core.rules import FirstClick, Grade, Mode, Rules
from qtmines.solver.deal.generate import NoBoardFound, deal
from tests.solver.checker import check
from tests.solver.deal.fiendish_checker import Player

EXPERT = Rules(30, 16, 99, Mode.NO_GUESS)
PLAIN_GRADES = (Grade.EASY, Grade.MEDIUM, Grade.HARD)


def no_guess(width, height, mines, grade=None):
    return Rules(width, height, mines, Mode.NO_GUESS, grade=grade)


@pytest.mark.parametrize(
    ("rows", "grade"),
    [
        (["...", "...", "..*"], "easy"),
        ([".....", ".....", ".*.*."], "medium"),
        (["..*."], "hard"),
        (["..*.", "...."], None),
    ],
)
def test_the_checker_itself(rows, grade):
    assert check(Deal(Board.from_rows(rows), 0)) == grade


@pytest.mark.parametrize(
    ("rules", "boards"),
    [
        (no_guess(9, 9, 10), 1000),
        (no_guess(9, 9, 25), 300),
        (no_guess(9, 18, 36), 200),
        (no_guess(5, 4, 4), 300),
        (no_guess(9, 9, 60), 30),
        (no_guess(2, 30, 8), 30),
        (no_guess(30, 16, 170), 20),
        (no_guess(100, 100, 2000), 1),
        (EXPERT, 100),
        *((no_guess(9, 9, 14, grade), 60) for grade in PLAIN_GRADES),
        *((replace(EXPERT, grade=grade), 8) for grade in PLAIN_GRADES),
    ],
    ids=lambda value: f"{value.shape}-{value.grade}" if isinstance(value, Rules) else "",
)
def test_a_checker_clears_each_board_and_agrees_with_its_grade(rules, boards):
    for seed in range(boards):
        start = seed * 7 % rules.grid.size
        dealt = deal(rules, start, seed)
        assert (dealt.start, len(dealt.board.mines)) == (start, rules.mines)
        assert dealt.board.numbers[start] == 0
        assert check(dealt) == dealt.grade == (rules.grade or dealt.grade)
        assert dealt.grade


@pytest.mark.parametrize(
    ("shape", "endgame", "boards"),
    [((9, 9, 10), 2, 30), ((16, 16, 40), 10, 6), ((30, 16, 99), 10, 4)],
)
def test_a_hard_board_stalls_one_and_two_numbers_before_the_endgame(shape, endgame, boards):
    for seed in range(boards):
        dealt = deal(no_guess(*shape, Grade.HARD), seed, seed)
        assert next(Player(dealt).stalls()) > endgame


@pytest.mark.parametrize("start", [0, 255])
def test_mines_are_not_piled_far_from_the_start(start):
    def distance(cell):
        return (cell // 30 - start // 30) ** 2 + (cell % 30 - start % 30) ** 2

    counts = Counter(mine for seed in range(300) for mine in deal(EXPERT, start, seed).board.mines)
    far_fifth = sorted(range(480), key=distance)[-96:]
    assert 0.93 <= sum(counts[cell] for cell in far_fifth) * 5 / counts.total() <= 1.07


# These are a promise to everyone who has noted a seed. Never update them: fix the code.
@pytest.mark.parametrize(
    ("rules", "digest"),
    [
        (Rules(30, 16, 99), "10d1f6a00fda"),
        (no_guess(9, 9, 10), "055b6e3cbe80"),
        (no_guess(16, 16, 40), "e1b854af864f"),
        (EXPERT, "49146f6cb0f3"),
        (no_guess(30, 16, 99, Grade.EASY), "6d34e89c816d"),
        (no_guess(30, 16, 99, Grade.MEDIUM), "0fb8a7f23f82"),
        (no_guess(30, 16, 99, Grade.HARD), "f68b40cbcbc1"),
        (no_guess(30, 16, 170), "011c9ee08408"),
        (no_guess(50, 50, 700), "6f03964ada27"),
    ],
)
def test_seeds_keep_their_boards(rules, digest):
    assert fingerprint(rules) == digest


def fingerprint(rules):
    rows = [row for seed in range(20) for row in deal(rules, seed * 4, seed).board.rows()]
    return sha256("".join(rows).encode()).hexdigest()[:12]


@pytest.mark.parametrize("mode", [Mode.CLASSIC, Mode.FAIR])
def test_other_modes_get_the_ordinary_board(mode):
    rules = replace(EXPERT, mode=mode, first_click=FirstClick.SAFE)
    assert deal(rules, 5, 9) == Deal(random_board(rules, 5, Dice(9)), 5)


def test_without_a_seed_boards_differ():
    assert deal(EXPERT, 0) != deal(EXPERT, 0)


def test_a_merely_safe_first_click_still_gets_an_opening():
    assert deal(replace(EXPERT, first_click=FirstClick.SAFE), 40, 1) == deal(EXPERT, 40, 1)


@pytest.mark.parametrize(("rules", "start"), [(no_guess(9, 9, 80), 40), (no_guess(2, 1, 1), 0)])
def test_a_board_won_by_its_first_click(rules, start):
    assert check(deal(rules, start, 0)) == "easy"


def test_a_refusal_offers_a_count_that_works():
    with pytest.raises(NoBoardFound, match="9x9 with a mine count of 78") as refusal:
        deal(no_guess(9, 9, 78), 40, 0)
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert str(copy) == str(refusal.value)
    assert check(deal(no_guess(9, 9, copy.fewer_mines), 40, 1))


def test_a_refusal_offers_no_count_when_none_would_help():
    with pytest.raises(NoBoardFound) as refusal:
        deal(no_guess(3, 3, 1), 4, 0)
    assert refusal.value.fewer_mines is None

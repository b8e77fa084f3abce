from collections import Counter
from hashlib import sha256
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qtmines.core.board import Board
from qtmines.core.dealing import Dice, random_board
from qtmines.core.rules import FirstClick, Rules

OPENING, SAFE = FirstClick.OPENING, FirstClick.SAFE


@given(st.data(), st.integers(1, 8), st.integers(2, 8), st.sampled_from(FirstClick))
def test_the_first_cell_is_safe_and_a_zero_wherever_there_is_room(data, width, height, first_click):
    rules = Rules(
        width, height, data.draw(st.integers(1, width * height - 1)), first_click=first_click
    )
    start = data.draw(st.integers(0, rules.grid.size - 1))
    board = random_board(rules, start, Dice(data.draw(st.integers(0))))
    assert len(board.mines) == rules.mines
    assert board.mines <= set(range(rules.grid.size)) - {start}
    if first_click is OPENING and rules.mines < rules.grid.size - len(rules.grid.around(start)):
        assert board.numbers[start] == 0


@pytest.mark.parametrize(("start", "most"), [(0, 77), (4, 75), (40, 72)])
def test_the_room_for_an_opening_depends_on_the_cell(start, most):
    assert random_board(Rules(9, 9, most), start, Dice(1)).numbers[start] == 0
    assert start not in random_board(Rules(9, 9, most + 1), start, Dice(1)).mines


def is_uniform(counts, outcomes):
    """Pearson's test, by the Wilson-Hilferty approximation. Chance fails it once in 30,000."""
    expected, freedom = counts.total() / outcomes, outcomes - 1
    observed = [*counts.values(), *[0] * (outcomes - len(counts))]
    chi_squared = sum((count - expected) ** 2 / expected for count in observed)
    variance = 2 / (9 * freedom)
    deviations = ((chi_squared / freedom) ** (1 / 3) - 1 + variance) / variance**0.5
    return len(counts) <= outcomes and deviations < 4


def layouts_are_uniform(dealer, rules, start, allowed):
    """Count whole layouts, which also shows mines that cluster though each cell is fair."""
    outcomes = comb(allowed, rules.mines)
    layouts = (dealer(rules, start, Dice(seed)).mines for seed in range(30 * outcomes))
    return is_uniform(Counter(layouts), outcomes)


@pytest.mark.parametrize(
    ("rules", "start", "allowed"),
    [
        (Rules(4, 3, 3, first_click=SAFE), 5, 11),
        (Rules(4, 3, 3, first_click=SAFE), 0, 11),
        (Rules(4, 3, 3, first_click=OPENING), 0, 8),
        (Rules(5, 4, 3, first_click=OPENING), 7, 11),
        (Rules(3, 3, 3, first_click=OPENING), 4, 8),  # No room for an opening.
    ],
)
def test_every_allowed_layout_is_as_likely_as_any_other(rules, start, allowed):
    assert layouts_are_uniform(random_board, rules, start, allowed)


@pytest.mark.parametrize(("first_click", "allowed"), [(SAFE, 479), (OPENING, 471)])
def test_every_allowed_cell_of_an_expert_board_is_as_likely(first_click, allowed):
    rules, dice = Rules(30, 16, 99, first_click=first_click), Dice(1)
    mines = Counter(cell for _ in range(1500) for cell in random_board(rules, 100, dice).mines)
    assert is_uniform(mines, allowed)


def moves_a_mine_to_the_corner(rules, start, dice):
    mines = set(dice.draw(list(range(rules.grid.size)), rules.mines))
    if start in mines:
        mines ^= {start, min(set(range(rules.grid.size)) - mines)}
    return Board(rules.grid, frozenset(mines))


def shuffles_naively(rules, start, dice):
    pool = [cell for cell in range(rules.grid.size) if cell != start]
    for place in range(rules.mines):
        pick = dice.below(len(pool))
        pool[place], pool[pick] = pool[pick], pool[place]
    return Board(rules.grid, frozenset(pool[: rules.mines]))


@pytest.mark.parametrize("dealer", [moves_a_mine_to_the_corner, shuffles_naively])
def test_the_test_catches_a_biased_dealer(dealer):
    assert not layouts_are_uniform(dealer, Rules(4, 3, 3, first_click=SAFE), 5, 11)


# Players and scripts rely on these in every release. A failure means the dealer must change back.
@pytest.mark.parametrize(
    ("rules", "seed", "start", "picture"),
    [
        (Rules(6, 4, 7), 0, 0, "..*... .....* .*.**. .**..."),
        (Rules(6, 4, 7), 1, 14, "*.*.*. *..... *....* *....."),
        (Rules(6, 4, 7, first_click=SAFE), 1, 14, "...**. ..*... .*.... ***..."),
        (Rules(6, 4, 20), 10**18 - 1, 14, "****** ****** .*.*** ***..*"),
    ],
)
def test_a_seed_keeps_its_board(rules, seed, start, picture):
    assert random_board(rules, start, Dice(seed)).rows() == picture.split()


@pytest.mark.parametrize(
    ("rules", "digest"),
    [
        (Rules(), "4f451a17252f"),
        (Rules(16, 16, 40), "86c34fed7883"),
        (Rules(30, 16, 99, first_click=SAFE), "c906036e58a4"),
        (Rules(200, 200, 8000), "960b65ac60bf"),
    ],
)
def test_a_seed_keeps_its_board_at_full_size(rules, digest):
    rows = random_board(rules, 40, Dice(2026)).rows()
    assert sha256("".join(rows).encode()).hexdigest()[:12] == digest


def test_without_a_seed_boards_differ():
    assert random_board(Rules(30, 16, 99), 0, Dice()) != random_board(Rules(30, 16, 99), 0, Dice())

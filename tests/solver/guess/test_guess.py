from dataclasses import replace
from functools import cache

import pytest

from qtmines.core.game import Status
from qtmines.core.position import Position
from qtmines.core.rules import FirstClick, Mode, Rules
from qtmines.solver.coach.autoplay import confidence_interval, play, results
from qtmines.solver.guess.best_guess import Reason, best_guess, choose_guess
from qtmines.solver.guess.fifty_fifties import fifty_fifties
from qtmines.solver.guess.lookahead import Lookahead
from qtmines.solver.logic.component import STATE_BUDGET, Budget
from qtmines.solver.logic.deduce import Knowledge
from qtmines.solver.logic.probability import Odds, solve
from tests.solver.brute_force import layouts, small_game


def guess(position):
    return best_guess(position, solve(position))


def by_number(position, found, cell):
    parts = {}
    for mines in found:
        if cell not in mines:
            parts.setdefault(len(mines.intersection(position.grid.around(cell))), set()).add(mines)
    return [frozenset(part) for part in parts.values()]


def guessing_games(count, most_covered):
    for seed in range(count):
        position = small_game(seed, most_covered)[1]
        odds = solve(position)
        if not odds.safe and len(odds.mined) < len(odds.chance):
            yield position, odds, frozenset(layouts(position))


def lookahead_of(position, odds):
    return Lookahead(Knowledge.given(position, odds.mined), Budget(STATE_BUDGET))


def wins_by_first_cell(position, found):
    """Try every order of opening cells, with no cleverness."""

    @cache
    def wins(found, cell):
        return sum(most(part) for part in by_number(position, found, cell))

    def most(found):
        useful = [
            cell for cell in position.covered() if by_number(position, found, cell) != [found]
        ]
        return max(wins(found, cell) for cell in useful) if len(found) > 1 else 1

    return {cell: wins(found, cell) for cell in position.covered()}


def test_endgames_are_played_perfectly():
    games = list(guessing_games(1000, most_covered=9))
    searched = 0
    for position, odds, found in games:
        wins = wins_by_first_cell(position, found)
        choice = choose_guess(position, odds)
        assert wins[choice.cell] == max(wins.values())
        if choice.reason is Reason.ENDGAME:
            assert choice.success == wins[choice.cell] / len(found)
            searched += 1
    assert searched > 100


def test_looking_ahead_counts_each_outcome():
    for position, odds, found in guessing_games(400, most_covered=11):
        lookahead = lookahead_of(position, odds)
        for cell in lookahead.undecided:
            counted = sorted(count.layouts for count in lookahead.outcomes(cell, 1))
            assert counted == sorted(map(len, by_number(position, found, cell)))


def test_the_sides_of_a_fifty_fifty_cannot_be_told_apart():
    seen = 0
    for position, odds, found in guessing_games(400, most_covered=11):
        for first, second, deciders, share in fifty_fifties(lookahead_of(position, odds)):
            alike = [m for m in found if m.issuperset(first + deciders) and m.isdisjoint(second)]
            assert share == len(alike) / len(found)
            assert all(mines ^ {*first, *second} in found for mines in alike)
            seen += 1
    assert seen > 100


def test_an_unavoidable_fifty_fifty_is_taken_before_safer_cells():
    rows = ["0000001H", "1100013H", "H22122HH", "3H3H3H4H", *["HHHHHHHH"] * 8]
    position = Position.from_rows(rows, 22)
    odds = solve(position)
    assert not odds.safe
    assert min(odds.chance.values()) < 0.3
    assert odds.chance[best_guess(position, odds)] == 0.5


def test_a_safe_cell_comes_first_and_an_unflagged_one_if_possible():
    assert guess(Position.from_rows(["H1HFH"], 1)) == 4
    assert guess(Position.from_rows(["H1HFF"], 1)) == 3


@pytest.mark.parametrize(("width", "height", "mines"), [(30, 16, 99), (200, 200, 8000)])
def test_an_untouched_board_is_begun_in_a_corner(width, height, mines):
    position = Position.from_rows(["H" * width] * height, mines)
    assert len(position.grid.around(guess(position))) == 3


def test_without_exact_odds_the_least_crowded_number_is_tried():
    position = Position.from_rows(["HHHHHH", "H5HH1H", "HHHHHH"], 6)
    assert best_guess(position, Odds({}, frozenset(), frozenset(), exact=False)) % 6 >= 3


def test_the_player_never_loses_a_no_guess_board():
    assert all(play(Rules(16, 16, 50, Mode.NO_GUESS), n).status is Status.WON for n in range(40))


@pytest.mark.parametrize("shape", [(2, 1, 1), (1, 9, 3), (3, 3, 8), (4, 4, 11), (40, 2, 15)])
def test_odd_boards_are_played_to_the_end(shape):
    rules = replace(Rules(*shape), first_click=FirstClick.SAFE)
    assert all(play(rules, seed).status.is_over for seed in range(5))


def test_the_player_wins_most_beginner_games():
    assert 345 <= sum(results(Rules(first_click=FirstClick.SAFE), 1, range(400))) < 400


def test_the_confidence_interval():
    assert confidence_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert confidence_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)

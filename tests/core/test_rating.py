import pytest

from bench.bench_ladder import PLAYERS, simulate
from qtmines.core.rating import Outcome, Rating, Rung


@pytest.mark.parametrize("player", PLAYERS)
def test_simulated_players_find_their_rung_in_20_puzzles_and_solve_three_in_four(player):
    assert simulate(player, 15)


def test_a_strong_player_leaves_the_low_rungs_within_a_few_puzzles():
    rating, rungs = Rating(), []
    for _puzzle in range(8):
        rungs.append(rating.rung)
        rating = rating.after(rating.rung.floor + 100, Outcome.SOLVED)
    assert rungs[0] == 1
    assert rungs[4] >= 7
    assert rungs[7] == 10


def test_a_hint_costs_part_of_the_gain():
    settled = Rating(1100, stake=80)
    points = [settled.after(1100, outcome).points - 1100 for outcome in Outcome]
    assert points == [20, 10, -60]


def test_the_rating_stays_on_the_ladder():
    assert Rating(210, stake=80).after(300, Outcome.MISSED).points == Rung.ONE_NUMBER.floor
    assert Rating(5000).after(2000, Outcome.SOLVED).rung is Rung.LONG_PROOFS

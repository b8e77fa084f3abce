import random
from collections import Counter

import pytest

from qtmines.core.record import Action, Move
from qtmines.solver.coach import review_marks
from qtmines.solver.coach.review import review
from qtmines.solver.coach.running_odds import RunningOdds
from qtmines.solver.logic.probability import solve
from tests.solver.coaching import begun


def blind_clicks(game, seed, count):
    """Open safe cells at random, and yield the position before each."""
    chance = random.Random(seed)
    while count and not game.status.is_over:
        position, count = game.position(), count - 1
        yield position
        cell = chance.choice(sorted(set(position.covered()) - game.board.mines))
        game.play(Move(0, Action.OPEN, cell))


def test_the_odds_are_those_of_a_whole_count_at_every_move():
    seen = Counter()
    for seed in range(12):
        running, chance = RunningOdds(), random.Random(seed)
        for position in blind_clicks(begun(seed, 14, 12, 30 + seed), seed, 70):
            whole = solve(position)
            for cell in chance.sample(position.covered(), 3):
                odds = running.odds(position, cell)
                seen[odds is None] += 1
                if odds:
                    assert (odds.safe, odds.mined) == (whole.safe, whole.mined)
                    assert odds.chance[cell] == pytest.approx(whole.chance[cell], rel=1e-12)
    assert seen[False] > 500
    assert seen[True] > 50  # Near the end, where the mine total can decide cells.


def test_a_large_board_is_reviewed_as_a_small_one_would_be(monkeypatch):
    game = begun(2, 50, 44, 440)
    list(blind_clicks(game, 2, 60))
    game.play(Move(0, Action.OPEN, min(game.board.mines)))
    running = review(game.record)
    monkeypatch.setattr(review_marks, "_LARGE_BOARD", 10**6)
    assert len(running.guesses) > 40
    assert running == review(game.record)

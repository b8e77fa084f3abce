import pytest

from qtmines.core.game import Game, Look
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import Rules
from qtmines.play.guide import Step, guided_rules, next_step
from qtmines.solver.deal.generate import deal


def opened(seed):
    game = Game(Record(guided_rules(Rules())))
    assert next_step(game) == (Step.OPEN, None)
    game.lay(deal(game.record.rules, seed, seed))
    game.play(Move(0, Action.OPEN, seed))
    return game


@pytest.mark.parametrize("seed", range(0, 81, 5))
def test_doing_as_the_guide_says_flags_a_mine_and_then_opens_a_safe_cell(seed):
    game, steps = opened(seed), []
    while not game.status.is_over and (found := next_step(game))[0] is not Step.FINISH:
        step, number = found
        cell = next(near for near in game.grid.around(number) if game.cells[near] == Look.COVERED)
        assert (cell in game.board.mines) == (step is Step.FLAG)
        game.play(Move(0, Action.FLAG if step is Step.FLAG else Action.OPEN, cell))
        steps.append(step)
    assert steps[0] is Step.FLAG and steps[-1] is Step.CLEAR


def test_a_wrong_flag_never_makes_the_guide_call_a_mine_safe():
    for cell in range(81):
        game = opened(40)
        if cell not in game.board.mines:
            game.play(Move(0, Action.FLAG, cell))
            assert next_step(game)[0] is Step.FLAG

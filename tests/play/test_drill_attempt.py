import random
from functools import cache

import pytest

from qtmines.core.game import Game, Intent
from qtmines.core.record import Action
from qtmines.core.rules import Rules
from qtmines.play.drill_attempt import DrillAttempt
from qtmines.solver.coach.pace.across_games import GameTimes
from qtmines.solver.coach.pace.drills import MIRRORS, Goal, drill_set, mirrored
from qtmines.solver.coach.pace.findings import Part, Task
from qtmines.solver.logic.probability import solve
from qtmines.wording import pace_drills
from tests.solver.coaching import play_could_show
from tests.solver.simulated_players import script, timed, weak_at

INTENTS = {Action.OPEN: Intent.OPEN, Action.FLAG: Intent.MARK, Action.CHORD: Intent.CHORD}


@cache
def games():
    slow = weak_at(Task.ONE_ONE, 10)
    records = [timed(script(seed, seed == 0), random.Random(seed), slow)[0] for seed in range(4)]
    return {record.key: record for record in records}


@cache
def drills(part):
    studied = [GameTimes.of(record, key) for key, record in games().items()]
    moments = [one for game in studied for one in game.moments if one.part is part]
    return drill_set(moments, games().__getitem__)


@pytest.mark.parametrize("part", [part for part in Part if part is not Part.WASTED_CLICKS])
def test_each_part_has_drills_that_are_positions_of_the_game_and_can_be_solved(part):
    assert drills(part)
    for number, drill in enumerate(drills(part)):
        count = len(drill.record.moves)
        assert any(one.moves[:count] == drill.record.moves for one in games().values())
        drill = mirrored(drill, number % MIRRORS)
        attempt = DrillAttempt(drill, Rules())
        position = attempt.game.position()
        assert play_could_show(position) and pace_drills.task(drill)
        if drill.goal in (Goal.SAFE_CELL, Goal.ANY_SAFE_CELL):
            assert drill.targets <= solve(position).safe
            assert DrillAttempt(drill, Rules()).hint().safe & drill.targets
        clicks = [(INTENTS[click.action], click.cell) for click in drill.line]
        opens = sorted(drill.targets)[: None if drill.goal.shows_targets else 1]
        for intent, cell in clicks or [(Intent.OPEN, cell) for cell in opens]:
            answer = attempt.answer(intent, cell)  # None if an opening got there first.
            assert answer is None or answer[0]
        assert attempt.solved
        assert not clicks or attempt.clicks == len(clicks) < drill.game_clicks


def test_a_lucky_click_opens_nothing_and_is_a_slip():
    drill = drills(Part.UNFLAGGED_MINES)[0]
    attempt, game = DrillAttempt(drill, Rules()), Game(drill.record)
    lucky = set(game.position().covered()) - game.board.mines - solve(game.position()).safe
    right, why = attempt.answer(Intent.OPEN, min(lucky))
    assert (attempt.game.cells, right, attempt.solved) == (game.cells, False, False)
    assert why.text


def test_the_par_is_shown_on_the_board_as_it_was_posed_and_ticks_no_number():
    drill = drills(Part.CLICKS)[0]
    attempt = DrillAttempt(drill, Rules())
    posed = attempt.shown
    for _wasted in drill.line:
        attempt.answer(Intent.CHORD, min(drill.targets))
    while not attempt.solved:
        assert attempt.hint().safe <= set(attempt.shown.covered())
        _right, told = attempt.answer(Intent.OPEN, min(attempt.left))
    assert attempt.shown == posed and told.text.startswith("Par: ")

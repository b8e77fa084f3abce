from collections import Counter

from checks.check_walks import verified
from qtmines.core.position import Position
from qtmines.core.verdict import Reasoning
from qtmines.solver.logic.deduce import Knowledge, certain_cells
from qtmines.solver.proofs.prove import prove
from qtmines.solver.proofs.steps import Idea, hardest
from tests.solver.brute_force import layouts, small_game
from tests.solver.coaching import begun, can_be, stages


def cases():
    """Yield positions with a cell that is certain, and whether it is a mine."""
    # Rare: with this cell safe, the numbers take fewer mines than there are, or more.
    yield Position.from_rows(["#11#", "1###", "#221", "####"], 3), 12, True
    for seed in range(400):
        position = small_game(seed)[1]
        possible = layouts(position)
        for cell in position.covered():
            if len(answers := {cell in mines for mines in possible}) == 1:
                yield position, cell, answers.pop()
    for seed in range(150):
        for position, odds in stages(begun(seed, 8, 7, 13)):
            known = Knowledge.of(position)
            known.use_single_numbers()
            for cell in (odds.safe | odds.mined) & set(known.bits.cells(known.undecided)):
                yield position, cell, cell in odds.mined


def test_each_step_rests_on_earlier_ones_and_every_idea_has_a_walk_that_checks():
    ideas = Counter()
    for position, cell, mined in cases():
        proof = prove(position, frozenset([cell]), mined)
        assert cell in (proof[-1].mined if mined else proof[-1].safe)
        mines, safe = set(), set()
        for step in proof:
            assert step.known_mines <= mines
            assert step.cleared <= safe
            mines |= step.mined
            safe |= step.safe
        idea = hardest(proof).idea
        ideas[idea] += 1
        if ideas[idea] <= 40:
            assert verified(position, cell, mined)[1].steps
    assert set(ideas) == set(Idea)


def test_the_simplest_kind_of_reasoning_is_used():
    kinds = Counter()
    for seed in range(40):
        for position, odds in stages(begun(seed, 8, 7, 12)):
            known = Knowledge.of(position)
            known.use_single_numbers()
            by_one = set(known.bits.cells(known.safe | known.mined))
            by_two = set().union(*certain_cells(position))
            for cell in odds.safe | odds.mined:
                kind = hardest(
                    prove(position, frozenset([cell]), cell in odds.mined)
                ).idea.reasoning
                assert (kind is Reasoning.ONE_NUMBER) == (cell in by_one)
                assert (kind is Reasoning.TWO_NUMBERS) == (cell in by_two - by_one)
                kinds[kind] += 1
    assert set(kinds) == set(Reasoning)


def test_the_mine_count_is_used_only_when_the_numbers_are_not_enough():
    for seed in range(300):
        board, position = small_game(seed)
        possible = layouts(position)
        numbers = set(range(position.grid.size)) - set(position.covered())
        for cell in position.covered():
            if len({cell in mines for mines in possible}) == 1:
                mined = cell in board.mines
                kind = hardest(prove(position, frozenset([cell]), mined)).idea.reasoning
                assert (kind is Reasoning.MINE_COUNT) == can_be(
                    position, numbers, {cell: not mined}
                )

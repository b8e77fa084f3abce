import json
import re
from collections import Counter
from dataclasses import replace

import pytest

from checks.check_walks import BOARDS, stalls, verified
from qtmines.core.position import Position
from qtmines.solver.logic.probability import solve
from qtmines.solver.proofs.walk import walk_length
from qtmines.wording.explanation import Role
from qtmines.wording.hints import hint
from tests.shared import DATA, needs_data


def reads_well(position, told):
    """Check that each sentence points only at what its step draws."""
    for step in told.steps:
        text = step.text
        assert not re.search(
            r"[{}]|\. |\b(row|column|lower|upper|earlier|(most|least) none)\b", text
        ), text
        assert len(step.numbers) <= 3
        assert ("ringed" in text) == bool(step.numbers)
        assert ("hatched" in text) <= bool(step.area)
        assert ("pencilled" in text) <= bool(step.supposed_mines)
        assert set(re.findall(r"\bcell ([A-Z])\b", text)) <= set(step.letters.values())
        assert len(set(step.letters.values())) == len(step.letters)
        if named := re.search(r"ringed (\d)", text):
            assert [position.numbers[cell] for cell in step.numbers] == [int(named[1])]
        assert step.broken == (step.numbers if step.claim.role is Role.CONTRADICTION else set())
        if step.claim.depth:  # What is only supposed is never drawn as certain.
            assert not step.mined
            assert step.safe.isdisjoint(step.supposed_safe | step.supposed_mines)


@pytest.mark.parametrize("flagging", [True, False])
def test_the_walks_of_seeded_games_check_and_read_well(flagging):
    roles = Counter()
    for seed in range(15):
        for position, odds, cells in stalls(BOARDS[seed % len(BOARDS)], seed + 100 * flagging):
            position = position if flagging else replace(position, flags=frozenset())
            for cell in cells[::2]:
                told = verified(position, cell, cell in odds.mined)[1]
                assert told.steps
                reads_well(position, told)
                roles.update(step.claim.role for step in told.steps)
    assert roles[Role.DEDUCE] > 500
    assert roles[Role.CONTRADICTION] > 5


@needs_data
def test_every_certain_cell_of_the_hard_positions_has_a_whole_walk():
    for line in (DATA / "hard-positions.jsonl").read_text().splitlines():
        entry = json.loads(line)
        position = Position.from_rows(entry["rows"], entry["mines"])
        odds = solve(position)
        assert 3 <= len(hint(position).steps) <= 10
        assert walk_length(position, odds.safe, position.flags) <= 10
        for cell in (odds.safe | odds.mined) - position.flags:
            told = verified(position, cell, cell in odds.mined)[1]
            assert told.steps
            reads_well(position, told)

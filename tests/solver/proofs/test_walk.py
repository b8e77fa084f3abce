import json
import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from checks.check_walks import BOARDS, stalls, verified
from checks.walk_checker import WrongStep, check_walk
from qtmines.cli.walk_output import walk_json, walk_lines
from qtmines.core.board import Board
from qtmines.core.grid import Grid
from qtmines.core.position import COVERED, Position
from qtmines.solver.logic.probability import solve
from qtmines.solver.proofs.inferences import LONGEST_WALK
from qtmines.solver.proofs.walk import walk_length
from qtmines.wording.explanation import Role
from qtmines.wording.hints import hint
from tests.shared import DATA, needs_data


def skips_nothing(told):
    """Check that a limit is stated before it is used, and that pencil marks stay in view."""
    for before, step in pairwise(told.steps):
        if re.search("gets? (it|them|those) from", step.text):
            assert before.claim.least and not (before.claim.safe or before.claim.mined)
        if "at most" in step.text and step.claim.mined and step.numbers:
            assert before.claim.most is not None
            assert not (before.claim.safe or before.claim.mined)
        if step.claim.role not in (Role.OTHERWISE, Role.CONCLUDE):
            assert before.supposed_mines <= step.supposed_mines
            assert before.supposed_safe <= step.supposed_safe


def reads_well(position, told):
    """Check that each sentence points only at what its step draws."""
    skips_nothing(told)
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
    for seed in range(10):
        for position, odds, cells in stalls(BOARDS[seed % len(BOARDS)], seed + 100 * flagging):
            position = position if flagging else replace(position, flags=frozenset())
            for cell in cells[::2]:
                told = verified(position, cell, cell in odds.mined)[1]
                assert told.steps
                reads_well(position, told)
                roles.update(step.claim.role for step in told.steps)
    assert roles[Role.DEDUCE] > 500
    assert roles[Role.CONTRADICTION] > 5


def walked(rows, mines, cell):
    position = Position.from_rows(rows, mines)
    told = verified(position, cell, cell in solve(position).mined)[1]
    reads_well(position, told)
    return position, told


EITHER_WAY = ["H3H1H", "HH2HH", "HH3HH", "HH2HH"], 8, 6
COUNT_BY_CASES = ["1HHHH", "2H4HH", "2F3HH", "H2H3H"], 7, 4
COUNT_IN_A_GAP = ["HHHHH", "H53H1", "HHH2H", "H32HH"], 7, 8
COUNT_TOO_MANY = ["HHH2H", "HH4HH", "H3H21", "HHHH0"], 5, 6
CHAIN_IN_A_CHAIN = (
    [
        *("HH22HHH3HHHH", "HHHHHHHHHHHH", "H5HHHH4HHHHH", "HHHHHHH22HHH", "HHHHH311H2H1"),
        *("HHH4H4H34FHH", "HHHHHHHHHF31", "HHHHHHH3H3HH", "H4HHHHHH5HHH", "HHHH4HHHHH4H"),
    ],
    53,
    90,
)


def test_cases_are_walked_one_after_the_other():
    told = walked(*EITHER_WAY)[1]
    assert [step.text for step in told.steps if step.claim.role is not Role.DEDUCE] == [
        "Try cell A both ways: first suppose that it is a mine.",
        "Now suppose instead that cell A is safe.",
        "Either way, cell B is a mine.",
    ]
    assert len(told.steps) == 7
    assert (told.steps[-1].mined, told.steps[-1].supposed_mines) == ({6}, set())


def test_a_number_says_what_it_still_needs_before_that_clears_cells():
    rows = ["HHHHH", "H311H", "H101H", "H211H", "HHHHH"]
    *_, found, needs, last = walked([row + "HHH" for row in rows], 12, 3)[1].steps
    assert needs.text == (
        "The ringed 3 needs two more mines, which can only be in the hatched cells."
    )
    assert found.mined == needs.known_mines == last.known_mines == {0}


def test_a_count_goes_region_by_region():
    assert [step.text for step in walked(*COUNT_TOO_MANY)[1].steps] == [
        "Count the mines: five are still to be found.",
        "Suppose cell A is safe.",
        "The ringed 4 needs four mines, which can only be in the hatched cells.",
        "The ringed 3 needs three mines and has room for one elsewhere, so the hatched cells "
        "hold at least two, which makes six so far.",
        "But that makes at least six mines, and you have only five to find.",
        "So cell A cannot be safe: it is a mine.",
    ]


def test_a_region_that_numbers_do_not_add_up_to_is_counted_by_cases():
    *_, either_way, last = walked(*COUNT_BY_CASES)[1].steps
    assert (either_way.claim.role, either_way.claim.least) == (Role.CONCLUDE, 6)
    assert last.area == either_way.area


@pytest.mark.parametrize("example", [CHAIN_IN_A_CHAIN, COUNT_IN_A_GAP])
def test_suppositions_nest_where_they_must(example):
    assert max(step.claim.depth for step in walked(*example)[1].steps) == 2


@pytest.mark.parametrize("example", [EITHER_WAY, COUNT_BY_CASES, COUNT_TOO_MANY, CHAIN_IN_A_CHAIN])
def test_the_checker_refuses_a_walk_that_is_tampered_with(example):
    position, told = walked(*example)
    steps = walk_json(told, position.grid)
    given = {position.grid.label(cell): 1 for cell in position.flags}

    def refuse(steps):
        with pytest.raises(WrongStep):
            check_walk(position.rows(), position.mines, given, steps)

    for at, step in enumerate(steps):
        changes = [{"depth": step["depth"] + 1}]
        if step["safe"] or step["mined"]:
            changes.append({"safe": step["mined"], "mined": step["safe"]})
        if step["numbers"] and not step["area"]:
            changes.append({"numbers": []})
        if step["at_least"]:
            changes.append({"at_least": 9})
        if step["mines_left"]:
            changes.append({"mines_left": step["mines_left"] - 1})
        for change in changes:
            refuse([*steps[:at], step | change, *steps[at + 1 :]])
        if step["role"] != "deduce":
            refuse(steps[:at] + steps[at + 1 :])


def test_a_proof_past_the_limit_says_so_and_flags_bring_it_back():
    grid = Grid(80, 80)
    mines = {1, 80, 81} | {row * 80 + col for row in range(4, 79, 4) for col in range(4, 79, 4)}
    numbers = Board(grid, frozenset(mines)).numbers
    shown = bytes(COVERED if cell in mines or not cell else numbers[cell] for cell in range(6400))
    position = Position(grid, len(mines), shown)
    told = hint(position, to_safe=True)
    assert (told.safe, told.steps) == ({0}, ())
    assert f"no proof of {LONGEST_WALK} steps or fewer" in told.text
    assert walk_length(position, told.safe, frozenset()) == LONGEST_WALK + 1
    assert len(hint(replace(position, flags=frozenset(mines))).steps) == 1


def test_the_terminal_gives_each_step_with_rows_and_columns():
    position, told = walked(*EITHER_WAY)
    lines = list(walk_lines(told, position.grid))
    assert lines[0] == "The marked cell is a mine."
    assert lines[-2:] == [
        " 7. Either way, cell B is a mine.",
        "    Cell B: row 2, column 2. Mined: row 2, column 2.",
    ]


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

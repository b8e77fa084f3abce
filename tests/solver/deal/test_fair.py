import random
from collections import Counter

import pytest

from qtmines.core.board import Board
from qtmines.core.game import Game, Status
from qtmines.core.position import COVERED, Position
from qtmines.core.record import Record
from qtmines.core.rules import Mode, Rules
from qtmines.solver.coach.autoplay import play
from qtmines.solver.deal.fair import rule
from qtmines.solver.logic.probability import solve
from tests.solver.brute_force import lattice, layouts, shown, small_game


def test_rulings_match_brute_force():
    kinds = Counter()
    for seed in range(1000):
        board, position = small_game(seed, most_covered=10)
        found, covered = layouts(position), position.covered()
        targets = random.Random(seed).sample(covered, min(1 + seed % 2, len(covered)))
        safe = set(covered).difference(*found)
        if safe:
            survives = safe.issuperset(targets)
        else:
            survives = any(layout.isdisjoint(targets) for layout in found)
        ruled = rule(position, board, targets, seed)
        assert ruled.mines in found
        assert ruled.mines.isdisjoint(targets) == survives
        assert (ruled is board) == (board.mines.isdisjoint(targets) == survives)
        kinds[survives, ruled is board] += 1
    assert len(kinds) == 4


@pytest.mark.parametrize(
    ("rows", "layout", "targets", "survives"),
    [
        (["H1HHHH", "HHH2HH"], ["*...*.", "....**"], [0], True),
        (["0HHHHHH", "HHH2HHH"], ["..**...", "......*"], [4, 9], False),
    ],
)
def test_a_new_layout_is_drawn_uniformly(rows, layout, targets, survives):
    board = Board.from_rows(layout)
    opened = {cell for cell, mark in enumerate("".join(rows)) if mark != "H"}
    position = shown(board, opened)
    allowed = [mines for mines in layouts(position) if mines.isdisjoint(targets) == survives]
    draws = Counter(rule(position, board, targets, n).mines for n in range(200 * len(allowed)))
    assert len(allowed) > 3
    assert set(draws) == set(allowed)
    assert all(150 < count < 250 for count in draws.values())


def test_a_seed_repeats_a_ruling():
    board = Board.from_rows(["*" + "." * 29] * 16)
    position = Position(board.grid, 16, bytes([COVERED]) * 480)
    assert rule(position, board, [0], 1) == rule(position, board, [0], 1)
    assert rule(position, board, [0], 1) != rule(position, board, [0], 2)


def test_sound_play_always_wins_and_replays():
    for seed in range(15):
        game = play(Rules(12, 12, 35, Mode.FAIR), seed)
        record = game.record
        assert game.status is Status.WON
        assert Game(Record(record.rules, record.board, record.moves)).cells == game.cells


def test_too_complex_to_count_a_guess_is_still_made_safe():
    board, position = lattice(25, 25, 0)
    odds = solve(position)
    assert not odds.exact
    assert not odds.safe
    target = sorted(board.mines - odds.mined)[100]
    ruled = rule(position, board, [target], 0)
    assert target not in ruled.mines
    assert shown(ruled, set(range(625)) - set(position.covered())) == position
    assert ruled.mines <= set(position.covered())


def test_too_complex_to_count_nobody_is_punished():
    board, position = lattice(61, 61)
    target = min(set(position.covered()) - board.mines - solve(position).safe)
    assert rule(position, board, [target], 0) is board

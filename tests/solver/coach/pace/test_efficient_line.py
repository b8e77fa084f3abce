import random
from dataclasses import replace
from itertools import combinations

import pytest

from qtmines.core.board import Board
from qtmines.core.game import Game, Status
from qtmines.core.position import COVERED
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import Rules
from qtmines.core.zini import zini
from qtmines.solver.coach.pace.efficient_line import efficient_line
from qtmines.solver.coach.pace.shortcuts import shortcuts
from qtmines.solver.logic.probability import solve
from qtmines.wording.pace import explain_shortcut
from tests.solver.brute_force import layouts
from tests.solver.coaching import begun
from tests.solver.simulated_players import script


def steps(record, line):
    """Yield each click with the game before it."""
    game = Game(record.until(0))
    for click in line:
        yield game, click
        assert game.play(Move(0, click.action, click.cell))
    assert game.status is Status.WON


def test_each_click_is_provable_or_else_a_marked_guess_where_no_cell_is():
    guesses = 0
    for seed in range(40):
        record = begun(seed, 5, 4, 4).record
        for game, click in steps(record, efficient_line(record)):
            possible = layouts(game.position())
            safe = set(game.position().covered()).difference(*possible)
            guesses += click.guess
            assert click.guess == (not safe)
            if click.action is Action.FLAG:
                assert all(click.cell in mines for mines in possible)
            elif not click.guess:
                assert safe.issuperset(game.targets(click.action, click.cell))
    assert guesses > 50


def test_other_hidden_mines_do_not_change_the_next_click():
    dice, compared = random.Random(1), 0
    for seed in range(8):
        record = begun(seed, 9, 9, 14).record
        line = efficient_line(record)
        for at, (game, click) in enumerate(steps(record, line)):
            hidden = [
                cell
                for cell in game.position().covered()
                if all(game.cells[near] >= COVERED for near in game.grid.around(cell))
            ]
            mines = record.board.mines
            moved = mines.difference(hidden).union(dice.sample(hidden, len(mines & {*hidden})))
            if at % 3 == 1 and moved != mines and not click.guess:
                compared += 1
                other = efficient_line(replace(record, board=Board(game.grid, moved)))
                assert other[: at + 1] == line[: at + 1]
    assert compared > 15


def test_it_comes_near_zini_which_knows_the_mines():
    records = [begun(seed, 16, 16, 50).record for seed in range(6)]
    clicks = sum(len(efficient_line(record)) for record in records)
    assert clicks < 1.33 * sum(zini(record.board) for record in records)


def test_a_huge_or_unlaid_board_has_no_line():
    assert efficient_line(begun(1, 60, 60, 500).record) is None
    assert efficient_line(Record(Rules())) is None


@pytest.mark.parametrize("flags", [True, False])
def test_shortcuts_open_the_same_cells_in_fewer_proved_clicks(flags):
    record = script(2, flags).record
    found = shortcuts(record)
    assert len(found) >= 3
    for shortcut in found:
        game = Game(record.until(shortcut.move))
        for click in shortcut.line:
            odds = solve(game.position())
            assert click.action is not Action.FLAG or click.cell in odds.mined
            assert odds.safe.issuperset(game.targets(click.action, click.cell))
            game.play(Move(0, click.action, click.cell))
        own = Game(record.until(shortcut.move + shortcut.clicks))
        assert set(game.position().covered()) <= set(own.position().covered())
        text = explain_shortcut(shortcut).text
        assert "chord" in text.lower() and text.endswith(f", not {shortcut.clicks}.")
        assert shortcut.saved >= 2


@pytest.mark.parametrize("seed", range(8))
def test_a_par_is_below_the_plain_clicks(seed):
    record = script(seed, flags=seed % 2 == 0).record
    for shortcut in shortcuts(record):
        for cells in combinations(shortcut.targets, min(len(shortcut.line), len(shortcut.targets))):
            game = Game(record.until(shortcut.move))
            for cell in cells:
                game.play(Move(0, Action.OPEN, cell))
            assert not shortcut.targets.isdisjoint(game.position().covered())

"""The ladder's puzzles: moments of small random games, kept if their proofs fit a rung."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from qtmines.core.dealing import Dice, random_board
from qtmines.core.lesson import Lesson
from qtmines.core.position import Position
from qtmines.core.rating import Rung
from qtmines.core.rules import Rules
from qtmines.solver.coach.lessons import lesson_for
from qtmines.solver.coach.puzzles import Puzzle, plain_mines, pose_as_in_play
from qtmines.solver.coach.rungs import (
    LINES,
    difficulty_on,
    rung_of,
    three_numbers_find_a_safe_cell,
)
from qtmines.solver.coach.stalled_positions import position_of
from qtmines.solver.deal.repair import random_cells
from qtmines.solver.deal.short_chains import chain_cells
from qtmines.solver.deal.sweep import Sweep
from qtmines.solver.logic.bits import Bits, bit_grid
from qtmines.solver.logic.probability import solve
from qtmines.solver.proofs.steps import NO_CELLS, Idea, Proof, hardest
from qtmines.solver.proofs.walk import walk

MOST_SAFE = 4
_SMALL, _MIDDLE, _LARGE = Rules(7, 6, 8), Rules(8, 7, 12), Rules(9, 8, 16)
_COUNTED, _LARGEST = Rules(8, 7, 11), Rules(11, 9, 22)
_LEAST_IN_DOUBT = 5  # Cells that cannot be proved, so that the answer is not all that is left.
_LEAST_OPEN = 0.3  # Of the board.
_PATIENCE = 40  # Positions.
_MOST_GUESSES = 3  # More would scatter numbers all over the board.


class RatedPuzzle(NamedTuple):
    puzzle: Puzzle
    rung: Rung
    idea: Idea  # The hardest that its first cell needs.
    lesson: Lesson  # That teaches it.
    difficulty: int  # The rating of a player who would solve it three times in four.


class _RungRecipe(NamedTuple):
    rules: Rules
    flagged: bool = False  # Whether the mines that single numbers give away have flags.
    rare_ideas: tuple[Idea, ...] = ()  # Looked for a while, since chance alone seldom gives them.


_PATTERNS = Idea.OVERFLOW, Idea.ONE_TWO_ONE, Idea.ONE_TWO_TWO_ONE
_PLAIN, _COUNT = _RungRecipe(_LARGE), _RungRecipe(_COUNTED, flagged=True)
_CASES = _RungRecipe(_LARGE, rare_ideas=(Idea.CASES,))
_RECIPES = {
    Rung.ONE_NUMBER: [_RungRecipe(_SMALL, flagged=True)],
    Rung.MINE_FIRST: [_RungRecipe(_SMALL)],
    Rung.SEVERAL_MINES: [_RungRecipe(_MIDDLE)],
    Rung.TWO_NUMBERS: [_RungRecipe(_MIDDLE), _RungRecipe(_MIDDLE, rare_ideas=_PATTERNS)],
    Rung.HIDDEN_PATTERNS: [_RungRecipe(_MIDDLE), _RungRecipe(_MIDDLE, rare_ideas=_PATTERNS)],
    Rung.TWO_PATTERNS: [_PLAIN],
    Rung.THREE_NUMBERS: [_PLAIN],
    Rung.COUNTING: [_COUNT],
    Rung.CHAINS: [_PLAIN, _CASES],
    Rung.LONG_PROOFS: [_RungRecipe(_LARGEST), _RungRecipe(_LARGEST), _COUNT],
}


def ladder_puzzle(rung: Rung, seed: int | None) -> RatedPuzzle:
    """Make a puzzle that asks for its safe cells. This may take a second on the top rungs."""
    dice = Dice(None if seed is None else seed * len(Rung) + rung)
    recipe = _RECIPES[rung][dice.below(len(_RECIPES[rung]))]
    positions, found = _positions(recipe, rung, dice), None
    for _attempt in range(_PATIENCE if recipe.rare_ideas else 0):
        found = _fitted(next(positions), rung, recipe) or found
        if found and found.idea in recipe.rare_ideas:
            break
    while not found:
        found = _fitted(next(positions), rung, recipe)
    return found


def _positions(recipe: _RungRecipe, rung: Rung, dice: Dice) -> Iterator[Position]:
    """Play random boards for ever, and yield the moments that could suit the rung."""
    rules, bits = recipe.rules, bit_grid(recipe.rules.grid)
    while True:
        start = dice.below(rules.grid.size)
        board = random_board(rules, start, dice)
        sweep = Sweep(bits, bits.of(board.mines), start)
        if rung < Rung.TWO_NUMBERS:
            moments = _easy_moments(sweep)
        elif rung < Rung.THREE_NUMBERS:
            moments = _pair_moments(sweep)
        else:
            moments = _stalls(sweep, rung in (Rung.THREE_NUMBERS, Rung.CHAINS), dice)
        for safe in moments:
            has_doubt = (sweep.undecided & ~safe).bit_count() >= _LEAST_IN_DOUBT
            if 0 < safe.bit_count() <= MOST_SAFE and has_doubt and _is_mid_game(sweep):
                yield position_of(board, sweep.opened, 0)


def _easy_moments(sweep: Sweep) -> Iterator[Bits]:
    """Play by single numbers, and yield the safe cells that each round is about to open."""
    bits = sweep.bits
    blanks = bits.everything & ~bits.grow(sweep.mines)
    while True:
        while sweep.decide(bits.grow(sweep.opened & blanks)):
            pass
        sweep.decide(sweep.single_number_cells() & sweep.hidden_mines)
        if not (safe := sweep.single_number_cells()):
            return
        yield safe
        sweep.decide(safe)


def _pair_moments(sweep: Sweep) -> Iterator[Bits]:
    """Play by one and two numbers, and yield the safe cells wherever it takes two."""
    while sweep.use_single_numbers() and (cells := sweep.pair_cells()):
        # A pattern often gives just a mine, and a safe cell follows from that.
        sweep.decide(cells & sweep.hidden_mines)
        yield (cells | sweep.single_number_cells()) & sweep.hidden_safe
        sweep.decide(cells)


def _stalls(sweep: Sweep, by_short_chains: bool, dice: Dice) -> Iterator[Bits]:
    """Play on, and yield the safe cells on offer where one and two numbers give none.

    Of those stalls it takes the ones that up to four numbers get past, or else all the others.
    """
    guesses = 0
    while sweep.use_single_numbers() and sweep.hidden_safe:
        if sweep.decide(sweep.pair_cells()):
            continue
        if sweep.undecided.bit_count() <= _LEAST_IN_DOUBT:
            return
        safe = chain_cells(sweep)
        if by_short_chains:
            yield safe
        elif not safe and _is_mid_game(sweep):
            safe = sweep.provable_cells() & sweep.hidden_safe
            yield safe
        if not sweep.decide(safe):
            if guesses == _MOST_GUESSES:
                return
            guesses += 1
            near = sweep.hidden_safe & sweep.frontier
            sweep.decide(random_cells(near or sweep.hidden_safe, 1, dice))


def _is_mid_game(sweep: Sweep) -> bool:
    return sweep.opened.bit_count() >= _LEAST_OPEN * sweep.bits.grid.size


def _fitted(position: Position, rung: Rung, recipe: _RungRecipe) -> RatedPuzzle | None:
    """Return the puzzle if its easiest safe cell is of this rung, and no other is harder."""
    if recipe.flagged:
        position = replace(position, flags=plain_mines(position))
    puzzle = pose_as_in_play(position)
    if not puzzle or not 0 < len(puzzle.safe) <= MOST_SAFE:
        return None
    if len(position.covered()) - len(puzzle.provable | position.flags) < _LEAST_IN_DOUBT:
        return None
    if rung is Rung.LONG_PROOFS and three_numbers_find_a_safe_cell(position):
        return None
    # A count needs its flags, and any other proof is more like play without them.
    without_total = solve(replace(position, mines=None)).safe
    if without_total != (NO_CELLS if recipe is _COUNT else puzzle.safe):
        return None
    if not (proofs := _proofs_on(puzzle, rung)):
        return None
    if hardest(proofs[0]).idea is Idea.SUPPOSE and recipe is not _PLAIN:
        retold = replace(puzzle, by_cases=True)
        others = _proofs_on(retold, rung)
        if others and hardest(others[0]).idea is Idea.CASES:
            puzzle, proofs = retold, others
    idea, lesson = hardest(proofs[0]).idea, lesson_for(proofs[0], position.grid)
    return RatedPuzzle(puzzle, rung, idea, lesson, difficulty_on(rung, proofs))


def _proofs_on(puzzle: Puzzle, rung: Rung) -> list[Proof]:
    """Return a puzzle's proofs, or none if they do not suit the rung."""
    proofs: list[Proof] = []
    for proof in puzzle.proofs_in_order():
        found, lines = rung_of(proof, puzzle.position.grid), len(walk(proof))
        if found is None or found > rung or not 0 < lines < LINES[rung].stop:
            return []
        if not proofs and (found < rung or lines not in LINES[rung]):
            return []
        proofs.append(proof)
    return proofs

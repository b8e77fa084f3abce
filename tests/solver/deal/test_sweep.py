from qtmines.core.dealing import Dice, random_board
from qtmines.core.position import COVERED, Position
from qtmines.core.rules import Rules
from qtmines.solver.deal.sweep import Sweep
from qtmines.solver.logic.bits import bit_grid
from qtmines.solver.logic.probability import solve


def test_a_sweep_proves_just_what_the_odds_prove_with_few_cells_left_or_many():
    rules, dice, sizes = Rules(6, 5, 6), Dice(2), set()
    bits = bit_grid(rules.grid)
    for start in list(range(rules.grid.size)) * 10:
        board = random_board(rules, start, dice)
        sweep = Sweep(bits, bits.of(board.mines), start)
        sweep.use_single_numbers()
        assert not sweep.single_number_cells()
        shown = zip(board.numbers, bits.marks(sweep.opened), strict=True)
        odds = solve(Position(rules.grid, 6, bytes(n if seen else COVERED for n, seen in shown)))
        assert sweep.provable_cells() == bits.of(odds.safe | odds.mined) & sweep.undecided
        sizes.add(sweep.undecided.bit_count())
    assert sizes >= set(range(2, 12))

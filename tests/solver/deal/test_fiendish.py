from datetime import date
from functools import cache
from hashlib import sha256

import pytest

from qtmines.core.board import Board, Deal
from qtmines.core.dealing import Dice, random_board
from qtmines.core.rules import Grade, Level, Mode, Rules
from qtmines.solver.deal import generate
from qtmines.solver.deal.daily import daily_deal
from qtmines.solver.deal.generate import NoBoardFound, deal
from qtmines.solver.deal.short_chains import chain_cells
from qtmines.solver.deal.sweep import Sweep
from qtmines.solver.logic.bits import bit_grid
from tests.solver.deal.fiendish_checker import fewest_stalls, short_proofs_clear

EXPERT = (30, 16, 99)


def rules_for(shape):
    return Rules(*shape, Mode.NO_GUESS, grade=Grade.FIENDISH)


@cache
def boards(shape, count):
    rules = rules_for(shape)
    return [deal(rules, seed * 7919 % rules.grid.size, seed) for seed in range(count)]


def fingerprint(deals):
    rows = (row for dealt in deals for row in dealt.board.rows())
    return sha256("".join(rows).encode()).hexdigest()[:12]


def test_the_checker_tells_a_short_proof_from_a_count_and_a_guess():
    def at_corner(*rows):
        return Deal(Board.from_rows(rows), 0)

    assert fewest_stalls(at_corner(".....", ".....", ".*.*.")) == []
    assert fewest_stalls(at_corner("..*.")) == [0]
    assert not short_proofs_clear(at_corner("..*."))
    assert not short_proofs_clear(at_corner("..*.", "...."))


# The digests are a promise to everyone who has noted a seed. Never update them: fix the code.
@pytest.mark.parametrize(
    ("shape", "count", "stalls", "endgame", "digest"),
    [
        ((9, 9, 10), 3, 2, 2, "74663dc717a5"),
        ((16, 16, 40), 3, 3, 10, "8841eab0338d"),
        (EXPERT, 8, 4, 10, "26b68a35fbe0"),
        ((24, 20, 130), 1, 4, 10, "7177602f734c"),
        ((40, 30, 240), 1, 5, 10, "61701cc58c38"),
    ],
)
def test_each_board_stalls_enough_and_never_changes(shape, count, stalls, endgame, digest):
    for dealt in boards(shape, count):
        assert (dealt.grade, len(dealt.board.mines)) == (Grade.FIENDISH, shape[2])
        assert dealt.board.numbers[dealt.start] == 0
        assert sum(left > endgame for left in fewest_stalls(dealt)) >= stalls
    assert all(map(short_proofs_clear, boards(shape, count)[:2]))
    assert fingerprint(boards(shape, count)) == digest


def test_mines_are_neither_clumped_nor_drawn_to_the_start():
    deals, far_mines = boards(EXPERT, 8), 0
    for dealt in deals:
        place = dealt.board.grid.place
        start = complex(*place(dealt.start))
        cells = sorted(range(480), key=lambda cell: abs(complex(*place(cell)) - start))
        far_mines += len(dealt.board.mines.intersection(cells[240:]))
    assert 0.45 <= far_mines / (8 * 99) <= 0.55
    touching = sum(dealt.board.numbers[mine] for dealt in deals for mine in dealt.board.mines)
    assert touching / (8 * 99) < 1.7  # On a random board it is 1.55.


def test_a_chain_proves_only_what_counting_every_layout_proves():
    rules, dice, chains = Rules(12, 10, 26), Dice(5), 0
    bits = bit_grid(rules.grid)
    for _board in range(400):
        sweep = Sweep(bits, bits.of(random_board(rules, 65, dice).mines), 65)
        while sweep.use_single_numbers() and sweep.decide(sweep.pair_cells()):
            pass
        if proven := chain_cells(sweep):
            chains += 1
            assert proven & sweep.provable_cells() & sweep.hidden_safe == proven
    assert chains >= 15


def test_the_fiendish_daily_is_a_board_of_its_own_and_never_changes():
    day = date(2027, 3, 1)
    fiendish, plain = daily_deal(day, Level.EXPERT, fiendish=True), daily_deal(day, Level.EXPERT)
    assert (fiendish.grade, fiendish.start, fingerprint([fiendish])) == (
        "fiendish",
        185,
        "75fd94b312fd",
    )
    assert len(fiendish.board.mines & plain.board.mines) < 35


def test_a_board_with_no_room_for_stalls_is_refused(monkeypatch):
    monkeypatch.setattr(generate, "_EFFORT", 20_000)  # The full search takes seconds.
    monkeypatch.setattr(generate, "_SUGGESTION_EFFORT", 5000)
    with pytest.raises(NoBoardFound, match="of that grade was found for 3x3"):
        deal(rules_for((3, 3, 6)), 4, 0)

from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import Grade, Mode, Rules
from qtmines.solver.deal.generate import deal
from qtmines.wording.dealing import grade_in_words


def named(dealt):
    record = Record.of_deal(dealt, Rules())
    record.moves.append(Move(0, Action.OPEN, dealt.start))
    return grade_in_words(record)


def test_a_board_that_only_ends_with_a_count_is_not_called_hard():
    deals = (deal(Rules(30, 16, 99, Mode.NO_GUESS), 0, seed) for seed in range(99))
    by_chance = next(dealt for dealt in deals if dealt.grade is Grade.HARD)
    assert named(by_chance) == "Medium, with a count at the end"
    assert named(deal(Rules(mode=Mode.NO_GUESS, grade=Grade.HARD), 0, 0)) == "Hard"

from collections import Counter

import pytest

from qtmines.core.lesson import Lesson
from qtmines.core.position import Position
from qtmines.core.record import Action, Move
from qtmines.core.verdict import Reasoning
from qtmines.solver.coach.mistakes import as_play_shows_it, drill, lesson_for_loss
from qtmines.solver.coach.puzzles import plain_mines, pose_as_in_play
from qtmines.solver.coach.review import judge
from qtmines.solver.proofs.steps import hardest
from qtmines.wording.practice import hint
from tests.solver.coach.test_puzzles import open_cells
from tests.solver.coaching import begun, follows, play_could_show, played, stages


def avoidable_losses(flagging=False):
    for seed in range(24):
        game = begun(seed, 12, 10, 25)
        for position, odds in stages(game):
            hard = odds.mined - plain_mines(position)
            fatal = hard or (game.board.mines - odds.mined if odds.safe else ())
            if fatal and len(game.record.moves) % 4 == 0:
                lost = game.fork()
                for cell in sorted(plain_mines(position))[::2] if flagging else ():
                    lost.play(Move(0, Action.FLAG, cell))
                lost.play(Move(30_000, Action.OPEN, min(fatal)))
                yield lost.record


@pytest.mark.parametrize("flagging", [False, True])
def test_drills_are_small_true_and_keep_the_reasoning_that_was_missed(flagging):
    cut, losses = Counter(), 0
    for record in avoidable_losses(flagging):
        losses += 1
        if posed := drill(record, judge(record)):
            missed, position = judge(record).reasoning, posed.position
            cut[missed] += 1
            assert play_could_show(position)
            assert missed in {hardest(posed.proof(cell)).idea.reasoning for cell in posed.to_find}
            if missed is not Reasoning.MINE_COUNT:
                assert position.grid.size <= 100
            if len(position.covered()) <= 20:
                numbers, given = open_cells(position), position.flags
                assert follows(
                    position, numbers, given, (), posed.safe, posed.mined, position.mines
                )
    assert cut.total() >= 0.85 * losses
    assert set(cut) == set(Reasoning)


def test_no_drill_comes_of_a_win_or_a_forced_guess():
    rows = ["*.", "..", "..", ".."]
    for last in ("open 0 0", "open 0 1"):
        record = played(rows, "open 3 0", last)
        assert drill(record, judge(record)) is None


def test_a_drill_keeps_the_right_flags_and_gives_no_others():
    rows = ["*.....", "......", "*..*..", "......", "....*.", "**.*.*"]
    for flags, kept in (([], 0), (["flag 2 3"], 1), (["flag 2 3", "flag 5 2"], 1)):
        record = played(rows, "open 0 5", "open 3 2", "open 3 3", *flags, "open 4 4 9000")
        assert len(drill(record, judge(record)).position.flags) == kept


def test_a_drills_hint_goes_to_the_missed_step_and_not_to_an_easier_one():
    harder = 0
    for record in avoidable_losses():
        missed = judge(record).reasoning
        if missed is Reasoning.TWO_NUMBERS and (posed := drill(record, judge(record))):
            kinds = {hardest(posed.proof(cell)).idea.reasoning for cell in posed.provable}
            harder += Reasoning.ONE_NUMBER in kinds
            assert len(hint(posed, frozenset()).numbers) >= 2
    assert harder >= 3


def test_a_loss_names_the_lesson_that_it_missed():
    rows = [".*.*.", ".....", "....."]
    assert lesson_for_loss(judge(played(rows, "open 2 0", "open 0 1 9000"))) is Lesson.ONE_TWO_ONE
    assert lesson_for_loss(judge(played(["*.", "..", "..", ".."], "open 3 0", "open 0 0"))) is None


def test_a_stored_cut_with_a_blank_beside_a_covered_cell_is_mended():
    stored = Position.from_rows(["HHHHHH", "HHHHHH", "01122H", "00001H"], 4)
    assert not play_could_show(stored)
    mended = as_play_shows_it(stored)
    assert play_could_show(mended)
    assert pose_as_in_play(mended)

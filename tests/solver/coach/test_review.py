import pickle
import random
from collections import Counter
from math import prod

import pytest

from qtmines.core.game import Game, Status
from qtmines.core.position import COVERED
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import Mode, Rules
from qtmines.core.verdict import Reasoning, Verdict
from qtmines.formats.files import read
from qtmines.solver.coach.review import MarkKind, judge, review
from qtmines.solver.logic import probability
from qtmines.wording.review import explain_mark, mark_name, summary, verdict_line
from tests.shared import DATA, needs_data
from tests.solver.brute_force import lattice, layouts
from tests.solver.coaching import begun, played

# Opening the top left corner shows a mine at (2, 2), and so three safe cells on the right.
CORNER = ["....", "....", "..*.", "...*", "..*."]
FIFTY_FIFTY = ["*.", "..", "..", ".."]


def careless(seed):
    """Play a tiny board with random opens, flags and chords, mostly but not always luckily."""
    chance, game = random.Random(seed), begun(seed, 5, 3, 4)
    while not game.status.is_over and len(game.record.moves) < 60:
        cell = chance.randrange(game.grid.size)
        action = Action.CHORD if game.cells[cell] < COVERED else Action.OPEN
        if action is Action.OPEN and chance.random() < (0.8 if cell in game.board.mines else 0.2):
            action = Action.FLAG
        game.play(Move(0, action, cell))
    return game.record


def by_brute_force(record):
    """Yield the move, kind and chance of each mark."""
    game = Game(record.until(1))
    for index, move in enumerate(record.moves[1:], 1):
        possible, targets = layouts(game.position()), game.targets(move.action, move.cell)
        safe = set(game.position().covered()).difference(*possible)
        if move.action is Action.FLAG and move.cell in safe - game.flags:
            yield index, MarkKind.WRONG_FLAG, None
        elif set(targets).intersection(*possible):
            yield index, MarkKind.MISTAKE, None
        elif not safe.issuperset(targets):
            hits = sum(not mines.isdisjoint(targets) for mines in possible)
            kind = MarkKind.NEEDLESS_GUESS if safe else MarkKind.FORCED_GUESS
            yield index, kind, hits / len(possible)
        game.play(move)


def test_marks_and_verdicts_match_brute_force():
    met = Counter()
    for seed in range(400):
        record = careless(seed)
        result, expected = review(record), list(by_brute_force(record))
        assert [(m.move, m.kind, pytest.approx(m.chance)) for m in result.marks] == expected
        assert result.survival == pytest.approx(prod(1 - (e[2] or 0) for e in expected))
        status = Game(record.until(len(record.moves))).status
        assert result.verdict == (expected[-1][1] if status is Status.LOST else status.result)
        assert judge(record) == result.judgement
        assert summary(result).startswith(verdict_line(result.judgement))
        for mark in result.marks:
            told = explain_mark(mark)
            assert told.mined | told.known_mines <= record.board.mines
            assert record.board.mines.isdisjoint(told.safe | told.wrong_flags)
            assert "{" not in told.text
            met[mark.kind, mark.chord, mark.fatal] += 1
    assert len(met) == 11  # Both guesses by chord or not, fatal or not; two mistakes; the flag.


def test_a_mistake_shows_the_number_that_proved_the_mine():
    judgement = judge(played(CORNER, "open 0 0", "open 3 1", "open 2 2"))
    assert (judgement.verdict, judgement.reasoning, judgement.move) == (
        Verdict.MISTAKE,
        Reasoning.ONE_NUMBER,
        2,
    )
    told = explain_mark(judgement.mark)
    assert told.mined == {10}
    assert told.numbers == {5}
    assert told.text.endswith("The ringed 1 touches only one covered cell, so that cell is a mine.")


def test_a_losing_chord_crosses_the_flag_that_did_it():
    judgement = judge(played(CORNER, "open 0 0", "flag 2 3", "chord 1 2"))
    assert judgement.verdict is Verdict.MISTAKE
    assert "wrong flag" in verdict_line(judgement)
    assert explain_mark(judgement.mark).wrong_flags == {11}


def test_a_needless_guess_shows_the_safe_cell():
    judgement = judge(played(CORNER, "open 0 0", "open 3 3"))
    told = explain_mark(judgement.mark)
    assert judgement.verdict is Verdict.NEEDLESS_GUESS
    assert (told.guess, told.safe) == ({15}, {11})


def test_a_forced_guess_gives_the_odds_taken_and_the_best():
    judgement = judge(played([".*....", "......", ".....*"], "open 0 0", "open 0 1"))
    assert verdict_line(judgement) == (
        "Forced guess: your risk was 33%; the lowest on offer was 7%."
    )
    assert "bad luck" in verdict_line(judge(played(FIFTY_FIFTY, "open 3 0", "open 0 0")))


def test_a_forced_guess_in_the_fair_mode_is_no_risk():
    moves = "open 3 0", "open 0 1"
    assert review(played(FIFTY_FIFTY, *moves)).survival == 0.5
    fair = review(played(FIFTY_FIFTY, *moves, rules={"mode": Mode.FAIR}))
    assert fair.survival == 1
    assert "fair mode" in explain_mark(fair.marks[0]).text


@pytest.mark.parametrize(
    ("fields", "kinds"),
    [
        ({}, []),
        ({"seen": True, "start": 0}, []),
        ({"seen": True}, [MarkKind.FORCED_GUESS]),
        ({"seen": True, "start": 1}, [MarkKind.NEEDLESS_GUESS]),
    ],
)
def test_the_first_open_is_a_guess_only_on_a_board_laid_beforehand(fields, kinds):
    marks = review(played(CORNER, "open 0 0", **fields)).marks
    assert [mark.kind for mark in marks] == kinds
    assert all(explain_mark(mark).guess == {0} for mark in marks)


def test_a_mine_under_the_first_open_is_judged():
    assert judge(played(CORNER, "open 2 2", seen=True)).verdict is Verdict.FORCED_GUESS


def test_a_long_pause_is_marked_with_the_deduction_that_was_waiting():
    moves = "open 0 0", "flag 2 2 200", "open 0 0 3000", "open 2 3 5200", "open 3 2 5400"
    result = review(played(CORNER, *moves))
    (pause,) = (mark for mark in result.marks if mark.kind is MarkKind.HESITATION)
    assert (pause.move, pause.ms, result.wasted) == (3, 5200, 1)
    assert explain_mark(pause).text.startswith("You paused for 5.0 s")
    assert explain_mark(pause).safe == {11}


def test_a_pause_before_a_forced_guess_is_not_a_hesitation():
    marks = review(played(FIFTY_FIFTY, "open 3 0", "flag 0 0 100", "open 0 1 9000")).marks
    assert [mark.kind for mark in marks] == [MarkKind.FORCED_GUESS]


def test_a_game_without_a_board_has_nothing_to_review():
    result = review(Record(Rules(), moves=[Move(0, Action.FLAG, 3)]))
    assert (result.verdict, result.marks, result.survival) == (Verdict.UNFINISHED, (), 1)


def test_progress_reaches_the_end_and_the_result_pickles():
    calls, record = [], played(CORNER, "open 0 0", "flag 2 3", "chord 1 2")
    result = review(record, lambda *call: calls.append(call))
    assert calls == [(1, 3), (2, 3), (3, 3)]
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_loss_in_a_position_too_complex_to_count_is_still_judged():
    board, position = lattice(41, 41)
    opened = sorted(set(range(board.grid.size)) - set(position.covered()))
    moves = [Move(0, Action.OPEN, cell) for cell in [*opened, sorted(board.mines)[300]]]
    judgement = judge(Record(Rules(41, 41, len(board.mines)), board, moves))
    assert judgement.verdict is Verdict.NEEDLESS_GUESS
    assert judgement.mark.chance is None
    assert explain_mark(judgement.mark).safe.isdisjoint(board.mines)


@pytest.mark.parametrize("last", ["open 0 1", "open 1 1"], ids=["fatal", "survived"])
def test_a_guess_in_a_position_too_complex_to_count_is_not_called_forced(monkeypatch, last):
    record = played([".*....", "......", ".....*"], "open 0 0", last)
    assert review(record).marks[0].kind is MarkKind.FORCED_GUESS
    monkeypatch.setattr(probability, "STATE_BUDGET", 0)
    result = review(record)
    (mark,) = result.marks
    assert (mark_name(mark.kind), mark.reasoning) == ("Could not be judged", None)
    assert (result.verdict is Verdict.TOO_COMPLEX) == mark.fatal
    assert "Moves that could not be judged: 1." in summary(result)
    assert "too complex" in explain_mark(mark).text


@needs_data
@pytest.mark.parametrize("path", sorted(DATA.glob("replays/replay-*")), ids=lambda path: path.name)
def test_every_recorded_replay_reviews_cleanly(path):
    record = read(path)
    result = review(record)
    status = Game(record.until(len(record.moves))).status
    assert (result.verdict in (Verdict.WON, Verdict.UNFINISHED)) == (status is not Status.LOST)
    assert result.judgement == judge(record)
    assert 0 < result.survival <= 1
    for mark in result.marks:
        told, before = explain_mark(mark), Game(record.until(mark.move)).position()
        assert mark_name(mark.kind)
        assert told.mined | told.known_mines <= record.board.mines
        assert told.safe | told.wrong_flags <= set(before.covered()) - record.board.mines
        assert told.numbers.isdisjoint(before.covered())

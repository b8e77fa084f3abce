from collections import Counter

import pytest

from qtmines.core.dealing import Dice, random_board
from qtmines.core.game import Game, Status
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import LEVELS, Level, Rules
from qtmines.core.verdict import Verdict
from qtmines.play.archive import Archive, examine
from qtmines.solver.coach.review import judge, review
from qtmines.storage.practice import Practice
from qtmines.wording.review import explain_mark, summary
from tests.solver.coaching import played

ROWS = ["..*.....", "........", "..*.....", "*.......", ".....*..", *["." * 8] * 2, "*" * 8]


@pytest.mark.parametrize(
    ("moves", "seeking"),
    [
        (["open 4 5 500"], True),
        (["open 4 5 2500"], False),
        (["open 0 2 500"], False),
        (["open 6 0 1500", "open 0 0 3000", "open 4 5 4500"], True),
        (["open 1 2 1500", "open 4 5 3000"], False),
        (["open 1 2 500", "open 4 5 1000"], True),
    ],
    ids=["quick", "after thought", "beside a number", "a long run", "after play", "at once"],
)
def test_only_quick_blind_clicks_at_the_start_seek_an_opening(moves, seeking):
    findings = examine(played(ROWS, "open 0 0", *moves))
    assert (findings.judgement.verdict is Verdict.SEEKING_OPENING) == seeking
    assert (findings.drill is None, findings.judgement.reasoning is None) == (seeking, seeking)


@pytest.mark.parametrize("level", list(Level))
def test_clicking_the_corners_feeds_no_coaching(level):
    archive, rules = Archive(pytest.fail), Rules(*LEVELS[level])
    size, width = rules.grid.size, rules.width
    for seed in range(12):
        game = Game(Record(rules, random_board(rules, 0, Dice(seed))))
        for click, corner in enumerate([0, width - 1, size - 1, size - width]):
            game.play(Move(900 * click, Action.OPEN, corner))
        if game.status is Status.LOST:
            archive.file(game.record)
            archive.keep_findings(game.record, examine(game.record))
    totals = archive.history.summary()
    assert (list(totals.verdicts), totals.missed) == ([Verdict.SEEKING_OPENING], Counter())
    assert Practice(pytest.fail).summary().mistakes_due == 0


def test_the_review_names_such_a_click_and_gives_its_risk():
    record = played(ROWS, "open 0 0", "open 4 5 500")
    assert summary(review(record)).startswith(
        "That was a quick blind click, to find an opening. Clicks to find an opening: 1."
    )
    assert "the chance of a mine was" in explain_mark(judge(record).mark).text

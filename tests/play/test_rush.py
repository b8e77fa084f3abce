from qtmines.play.rush import RUSH_MS, Rush, rung_after


def test_three_misses_end_a_rush():
    rush = Rush()
    for solved in (True, False, True, False):
        rush.note(solved)
    assert (rush.score, rush.lives, rush.is_over) == (2, 1, False)
    rush.note(False)
    assert rush.is_over


def test_an_answer_after_three_minutes_does_not_count():
    rush = Rush()
    rush.clock.advance(RUSH_MS)
    rush.note(True)
    assert (rush.score, rush.ms_left, rush.is_over) == (0, 0, True)


def test_it_climbs_a_rung_with_every_third_puzzle():
    assert [rung_after(score) for score in (0, 2, 3, 27, 99)] == [1, 1, 2, 10, 10]

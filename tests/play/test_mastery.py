from collections import Counter
from dataclasses import replace

import pytest

from qtmines.core.lesson import Lesson, Topic
from qtmines.core.rating import Rating
from qtmines.play.mastery import Mastery, Report
from qtmines.storage.practice import Practice


def test_the_topics_hold_the_lessons_in_their_order():
    assert [lesson for topic in Topic for lesson in topic.lessons] == list(Lesson)


@pytest.mark.parametrize(
    ("mastered", "losses", "advice"),
    [
        ([], {}, Lesson.NUMBERS),
        ([Lesson.NUMBERS], {}, Lesson.SAFE_CELLS),
        (Lesson, {}, None),
        ([], {Topic.ONE_NUMBER: 1, Topic.CHAINS: 2, Topic.GUESSING: 9}, Lesson.THREE_NUMBERS),
        ([], {Topic.COUNTING: 2, Topic.TWO_NUMBERS: 2}, Lesson.ONE_ONE),
        (Lesson, {Topic.TWO_NUMBERS: 1}, Lesson.REDUCTION),
        ([], {Topic.GUESSING: 1}, Lesson.SAFEST_GUESS),
    ],
)
def test_what_to_practise_next(mastered, losses, advice):
    assert Mastery(frozenset(mastered), Counter(losses)).next_lesson is advice


@pytest.mark.parametrize(
    ("points", "tries", "advice"),
    [
        (300, {}, Lesson.NUMBERS),
        (1900, {"chains": "110"}, None),
        (1900, {"chains": "110", "regions": "010"}, Lesson.REGIONS),
    ],
)
def test_without_losses_the_puzzles_say_what_to_practise(points, tries, advice):
    practised = replace(Practice(pytest.fail).read(), rating=Rating(points), tries=tries)
    assert Report(Mastery(frozenset(), Counter()), practised, []).next_lesson is advice

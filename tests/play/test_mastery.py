from collections import Counter

import pytest

from qtmines.core.lesson import Lesson, Topic
from qtmines.play.mastery import Mastery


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

"""What the player has mastered, and what their losses say to practise next."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from qtmines.core.lesson import Lesson, Topic
from qtmines.core.verdict import Reasoning, Verdict
from qtmines.storage.files import StorageError
from qtmines.storage.history.entry import Entry, Selection
from qtmines.storage.history.store import History
from qtmines.storage.practice import Practice

RECENT_LOSSES = 50
_LOSSES_READ = 500  # Those with no verdict yet are passed over.
_TOPICS = {
    Reasoning.ONE_NUMBER: Topic.ONE_NUMBER,
    Reasoning.TWO_NUMBERS: Topic.TWO_NUMBERS,
    Reasoning.CHAIN: Topic.CHAINS,
    Reasoning.MINE_COUNT: Topic.COUNTING,
}


class Mastery(NamedTuple):
    mastered: frozenset[Lesson]
    losses: Counter[Topic]  # The recent ones, by what each turned on.
    drills: int

    @property
    def weakest(self) -> Topic | None:
        """The topic behind most avoidable losses. Guessing comes up only when there are none."""
        avoidable = [topic for topic in _TOPICS.values() if self.losses[topic]]
        if avoidable:
            return max(avoidable, key=self.losses.__getitem__)
        return Topic.GUESSING if self.losses[Topic.GUESSING] else None

    @property
    def next_lesson(self) -> Lesson | None:
        """The weakest topic's first lesson not mastered, or else its last, to take again."""
        lessons = self.weakest.lessons if self.weakest else Lesson
        again = self.weakest.lessons[-1] if self.weakest else None
        return next((lesson for lesson in lessons if lesson not in self.mastered), again)


def read_mastery(history: History, report: Callable[[str], None]) -> Mastery:
    practice = Practice(report)
    try:
        lost = history.entries(
            Selection(won=False), descending=True, limit=_LOSSES_READ, own_only=True
        )
    except StorageError as error:
        report(str(error))
        lost = []
    topics = [topic for entry in lost if (topic := _topic(entry))]
    return Mastery(
        practice.lessons_passed(), Counter(topics[:RECENT_LOSSES]), practice.drills_waiting()
    )


def _topic(entry: Entry) -> Topic | None:
    if entry.verdict is Verdict.FORCED_GUESS:
        return Topic.GUESSING
    return _TOPICS[entry.reasoning] if entry.reasoning else None

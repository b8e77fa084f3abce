"""How the player is getting on, and what their losses say to practise next."""

from collections import Counter
from collections.abc import Callable
from itertools import dropwhile
from typing import NamedTuple

from qtmines.core.lesson import Lesson, Topic
from qtmines.core.rating import Rung
from qtmines.core.verdict import Reasoning, Verdict
from qtmines.storage.files import StorageError
from qtmines.storage.history.entry import Entry, Selection
from qtmines.storage.history.store import History
from qtmines.storage.practice import Practice, Practised

RECENT_LOSSES = 50
_GAMES_READ = 200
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


class Report(NamedTuple):
    """All that the page of progress shows."""

    mastery: Mastery
    practised: Practised
    games: list[Entry]  # The recent ones played here, the oldest first.

    @property
    def hints(self) -> list[int]:
        """The hints taken in each game, from the first that had any."""
        counts = (self.practised.hints.get(game.key, 0) for game in self.games)
        return list(dropwhile(lambda count: not count, counts))

    @property
    def next_lesson(self) -> Lesson | None:
        """What losses suggest, or the idea most often missed, or the course for a beginner."""
        if self.mastery.weakest:
            return self.mastery.next_lesson
        tries = {lesson: self.practised.tries.get(lesson, "") for lesson in Lesson}
        missed = {lesson: marks.count("0") - marks.count("1") for lesson, marks in tries.items()}
        if max(missed.values()) > 0:
            return max(missed, key=missed.__getitem__)
        return self.mastery.next_lesson if self.practised.rating.rung <= Rung.TWO_NUMBERS else None

    @property
    def wins(self) -> list[Entry]:
        return [game for game in self.games if game.won]


def read_report(history: History, report: Callable[[str], None]) -> Report:
    practised = Practice(report).read()
    try:
        lost = history.entries(
            Selection(won=False), descending=True, limit=_LOSSES_READ, own_only=True
        )
        recent = history.entries(descending=True, limit=_GAMES_READ, own_only=True)
    except StorageError as error:
        report(str(error))
        lost = recent = []
    topics = [topic for entry in lost if (topic := _topic(entry))]
    mastery = Mastery(practised.summary().mastered, Counter(topics[:RECENT_LOSSES]))
    games = [
        game
        for game in reversed(recent)
        if not game.imported and game.verdict is not Verdict.SEEKING_OPENING
    ]
    return Report(mastery, practised, games)


def _topic(entry: Entry) -> Topic | None:
    if entry.verdict is Verdict.FORCED_GUESS:
        return Topic.GUESSING
    return _TOPICS[entry.reasoning] if entry.reasoning else None

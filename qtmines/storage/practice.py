"""What a player has practised: lessons, the puzzle rating, mistakes, the rush and hints.

The start panel reads the summary at launch, so the solver is imported only where it is used.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from qtmines.core.lesson import PUZZLES_TO_MASTER, Lesson
from qtmines.core.rating import Outcome, Rating, Rung
from qtmines.storage.files import JsonFile
from qtmines.storage.mistakes import Mistake
from qtmines.storage.paths import data_folder

if TYPE_CHECKING:
    from qtmines.solver.coach.ladder import RatedPuzzle
    from qtmines.solver.coach.puzzles import Puzzle

T = TypeVar("T")
VERSION = 2
MOST_MISTAKES = 500
RECENT_TRIES = 20  # Kept for each idea.
_RATINGS_ONE_BY_ONE = 200  # Of those before them, each day keeps its last.
_MOST_HINTED_GAMES = 500


class PracticeSummary(NamedTuple):
    mistakes_due: int
    rating: int | None  # None before the first puzzle.
    rung: Rung
    mastered: frozenset[Lesson]
    next_lesson: Lesson | None  # The first that is not mastered.
    best_rush: int


class DueMistake(NamedTuple):
    puzzle: Puzzle
    stored: Mistake


@dataclass(slots=True)
class Practised:
    """All that the file holds. Names of lessons that this release does not know are kept."""

    lessons: set[str]  # Those mastered.
    lesson_puzzles: dict[str, int]  # Solved without a slip.
    tries: dict[str, str]  # By lesson, the oldest first: 1 if solved unaided, else 0.
    rating: Rating
    ratings: list[tuple[date, int]]  # After each puzzle.
    seeds: list[int]  # Of each rung's next puzzle. It stays until rated, so none can be skipped.
    mistakes: list[Mistake]
    best_rush: int
    hints: dict[str, int]  # By the key of a game, the oldest first.

    def summary(self) -> PracticeSummary:
        mastered = frozenset(lesson for lesson in Lesson if lesson in self.lessons)
        return PracticeSummary(
            len(self.mistakes_due()),
            self.rating.points if self.ratings else None,
            self.rating.rung,
            mastered,
            next((lesson for lesson in Lesson if lesson not in mastered), None),
            self.best_rush,
        )

    def solved_in(self, lesson: Lesson) -> int:
        """Return how many of the puzzles that master a lesson are solved."""
        return PUZZLES_TO_MASTER if lesson in self.lessons else self.lesson_puzzles.get(lesson, 0)

    def seed_for(self, rung: Rung) -> int:
        return self.seeds[rung - 1]

    def mistakes_due(self) -> list[Mistake]:
        """Those tried before come first, as their day was chosen, and then the newest."""
        today = date.today()
        due = [mistake for mistake in reversed(self.mistakes) if mistake.is_due(today)]
        return sorted(due, key=lambda mistake: mistake.memory is None)

    def note_try(self, lesson: Lesson, outcome: Outcome) -> None:
        mark = "1" if outcome is Outcome.SOLVED else "0"
        self.tries[lesson] = (self.tries.get(lesson, "") + mark)[-RECENT_TRIES:]


class Practice:
    """Every call reads the file afresh, so two windows see and keep each other's changes.

    Faults go to `report`, and never raise.
    """

    def __init__(self, report: Callable[[str], None]) -> None:
        self._file = JsonFile(data_folder() / "practice.json", VERSION, _parse, report)

    def read(self) -> Practised:
        return self._file.load()

    def summary(self) -> PracticeSummary:
        return self.read().summary()

    def note_lesson_puzzle(self, lesson: Lesson, outcome: Outcome) -> bool:
        """Count a puzzle of the course, and return whether that mastered its lesson."""
        with self._editing() as stored:
            stored.note_try(lesson, outcome)
            if outcome is Outcome.MISSED or lesson in stored.lessons:
                return False
            stored.lesson_puzzles[lesson] = stored.solved_in(lesson) + 1
            if stored.lesson_puzzles[lesson] >= PUZZLES_TO_MASTER:
                stored.lessons.add(lesson)
                del stored.lesson_puzzles[lesson]
            return lesson in stored.lessons

    def begin_ladder(self) -> Practised:
        """Like `read`, but first give a new player a series of puzzles of their own."""
        stored = self.read()
        if not all(stored.seeds):
            with self._editing() as stored:
                stored.seeds = [seed or 1 + int.from_bytes(os.urandom(6)) for seed in stored.seeds]
        return stored

    def rate(self, rated: RatedPuzzle, seed: int, outcome: Outcome) -> tuple[Rating, Practised]:
        """Move the rating, and keep a miss for tomorrow. Return the rating before, and all after.

        A puzzle that another window has rated already changes nothing.
        """
        with self._editing() as stored:
            before = stored.rating
            if seed >= stored.seed_for(rated.rung):
                stored.seeds[rated.rung - 1] = seed + 1
                stored.rating = before.after(rated.difficulty, outcome)
                stored.ratings = _thinned([*stored.ratings, (date.today(), stored.rating.points)])
                stored.note_try(rated.lesson, outcome)
                if outcome is Outcome.MISSED:
                    _add(stored, rated.puzzle, from_game=False)
        return before, stored

    def note_rush(self, score: int) -> None:
        with self._editing() as stored:
            stored.best_rush = max(stored.best_rush, score)

    def note_hint(self, game_key: str) -> None:
        with self._editing() as stored:
            stored.hints[game_key] = stored.hints.get(game_key, 0) + 1
            stored.hints = dict(list(stored.hints.items())[-_MOST_HINTED_GAMES:])

    def add_mistake(self, puzzle: Puzzle) -> None:
        """Keep the step that a lost game missed. It is due at once."""
        with self._editing() as stored:
            _add(stored, puzzle, from_game=True)

    def next_mistake(self) -> DueMistake | None:
        """Return one that is due. It stays due until `review` is told how it went."""
        from qtmines.solver.coach.mistakes import as_play_shows_it
        from qtmines.solver.coach.puzzles import pose_as_in_play

        for mistake in self.read().mistakes_due():
            position = as_play_shows_it(mistake.position)
            if puzzle := pose_as_in_play(position, frozenset(mistake.missed)):
                return DueMistake(puzzle, mistake)
            with self._editing() as stored:  # Nothing in it can be proved.
                stored.mistakes = [other for other in stored.mistakes if other != mistake]
        return None

    def review(self, due: DueMistake, lesson: Lesson, outcome: Outcome) -> Mistake:
        """Schedule a mistake again, turned or mirrored, unless it is learnt. Return it so."""
        later = _turned(due.stored.after(outcome, date.today()), due.puzzle)
        with self._editing() as stored:
            if due.stored in stored.mistakes:  # Or another window has just reviewed it.
                stored.mistakes.remove(due.stored)
                stored.mistakes += [] if later.is_learnt else [later]
                stored.note_try(lesson, outcome)
        return later

    @contextmanager
    def _editing(self) -> Iterator[Practised]:
        with self._file.locked():
            stored = self._file.load()
            yield stored
            self._file.save(_fields(stored))


def _add(stored: Practised, puzzle: Puzzle, from_game: bool) -> None:
    """Add a mistake unless it is there in some form. Room is made among those never tried."""
    forms = {(tuple(form.position.rows()), form.position.mines) for form in _forms(puzzle)}
    if any((mistake.rows, mistake.mines) in forms for mistake in stored.mistakes):
        return
    mistake = Mistake((), puzzle.position.mines or 0, from_game=from_game)
    if from_game:
        mistake = _shown_as(mistake, puzzle)
    else:  # Its proof has just been shown, so it waits a day.
        mistake = _turned(mistake.after(Outcome.MISSED, date.today()), puzzle)
    if len(stored.mistakes) >= MOST_MISTAKES:
        stored.mistakes.remove(min(stored.mistakes, key=lambda old: old.memory is not None))
    stored.mistakes.append(mistake)


def _forms(puzzle: Puzzle) -> list[Puzzle]:
    from qtmines.solver.coach.puzzles import TURNS, transformed

    return [transformed(replace(puzzle, by_cases=False), turn) for turn in range(TURNS)]


def _turned(mistake: Mistake, puzzle: Puzzle) -> Mistake:
    others = [form for form in _forms(puzzle) if form.position != puzzle.position] or [puzzle]
    return _shown_as(mistake, others[mistake.tries % len(others)])


def _shown_as(mistake: Mistake, puzzle: Puzzle) -> Mistake:
    rows, missed = tuple(puzzle.position.rows()), tuple(sorted(puzzle.missed))
    return mistake._replace(rows=rows, missed=missed)


def _thinned(ratings: list[tuple[date, int]]) -> list[tuple[date, int]]:
    old, recent = ratings[:-_RATINGS_ONE_BY_ONE], ratings[-_RATINGS_ONE_BY_ONE:]
    return [*dict(old).items(), *recent]


def _fields(stored: Practised) -> dict[str, Any]:
    return {
        "lessons": sorted(stored.lessons),
        "lesson_puzzles": stored.lesson_puzzles,
        "tries": stored.tries,
        "rating": stored.rating._asdict(),
        "ratings": [f"{day} {points}" for day, points in stored.ratings],
        "seeds": stored.seeds,
        "mistakes": [mistake.fields() for mistake in stored.mistakes],
        "best_rush": stored.best_rush,
        "hints": stored.hints,
    }


def _parse(fields: dict[str, Any]) -> Practised:
    def listed(name: str, kind: type[T]) -> list[T]:
        return [_checked(item, kind) for item in _checked(fields.get(name, []), list)]

    def mapped(name: str, kind: type[T]) -> dict[str, T]:
        items = _checked(fields.get(name, {}), dict).items()
        return {key: _checked(value, kind) for key, value in items}

    def number(name: str) -> int:
        return _checked(fields.get(name, 0), int)

    rating = {
        name: value for name, value in mapped("rating", int).items() if name in Rating._fields
    }
    days = map(str.split, listed("ratings", str))
    ratings = [(date.fromisoformat(day), int(points)) for day, points in days]
    if not all(
        0 <= value < 10_000 for value in (*rating.values(), *(points for _day, points in ratings))
    ):
        raise ValueError(fields)
    return Practised(
        set(listed("lessons", str)),
        mapped("lesson_puzzles", int),
        mapped("tries", str),
        Rating(**rating),
        ratings,
        (listed("seeds", int) + [0] * len(Rung))[: len(Rung)],
        [
            # The front of version 1's queue is to come first, as the newest mistake does.
            *map(Mistake.from_version_1, reversed(listed("drills", dict))),
            *map(Mistake.from_fields, listed("mistakes", dict)),
        ],
        number("best_rush"),
        mapped("hints", int),
    )


def _checked(value: object, kind: type[T]) -> T:
    if type(value) is not kind:
        raise TypeError(value)
    return value

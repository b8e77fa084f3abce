"""The lessons passed, and the queue of drills cut from the player's losses.

The start panel reads these counts at launch, so the solver is imported only where it is used.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from qtmines.core.lesson import MOST_PUZZLE_CELLS, Lesson
from qtmines.core.position import Position
from qtmines.storage.files import JsonFile
from qtmines.storage.lock import Lock
from qtmines.storage.paths import data_folder, make_folder

if TYPE_CHECKING:
    from qtmines.solver.coach.puzzles import Puzzle

VERSION = 1
MOST_DRILLS = 50
_LOCK_WAIT_S = 1.0


class _Drill(NamedTuple):
    position: Position  # As it will be shown next.
    failures: int = 0


@dataclass(slots=True)
class _Stored:
    lessons: set[str]  # Names that this release does not know are kept.
    drills: list[_Drill]


class Practice:
    """Every call reads the file afresh, so two windows see and keep each other's changes.

    Faults go to `report`, and never raise.
    """

    def __init__(self, report: Callable[[str], None]) -> None:
        folder = data_folder()
        self._file = JsonFile(folder / "practice.json", VERSION, _parse, report)
        self._lock = Lock(folder / "practice.lock")

    def lessons_passed(self) -> frozenset[Lesson]:
        names = self._file.load().lessons
        return frozenset(lesson for lesson in Lesson if lesson in names)

    def next_lesson(self) -> Lesson | None:
        """Return the first lesson not yet passed, or None when the course is done."""
        passed = self.lessons_passed()
        return next((lesson for lesson in Lesson if lesson not in passed), None)

    def pass_lesson(self, lesson: Lesson) -> None:
        with self._editing() as stored:
            stored.lessons.add(lesson)

    def drills_waiting(self) -> int:
        return len(self._file.load().drills)

    def add_drill(self, puzzle: Puzzle) -> None:
        """Queue a drill unless it is there already. A full queue loses the one at its front."""
        forms = set(_turned_positions(puzzle))
        with self._editing() as stored:
            if forms.isdisjoint(drill.position for drill in stored.drills):
                stored.drills = [*stored.drills, _Drill(puzzle.position)][-MOST_DRILLS:]

    def next_drill(self) -> Puzzle | None:
        """Return the drill at the front. It stays there until it is passed or failed."""
        from qtmines.solver.coach.puzzles import pose

        for drill in self._file.load().drills:
            if puzzle := pose(drill.position):
                return puzzle
            with self._editing() as stored:  # Edited by hand into something with no answer.
                _take(stored, drill.position)
        return None

    def pass_drill(self, puzzle: Puzzle) -> None:
        with self._editing() as stored:
            _take(stored, puzzle.position)

    def fail_drill(self, puzzle: Puzzle) -> None:
        """Send a drill to the back, to return turned or mirrored."""
        forms = _turned_positions(puzzle)
        others = [form for form in forms if form != puzzle.position] or forms
        with self._editing() as stored:
            if drill := _take(stored, puzzle.position):
                form = others[drill.failures % len(others)]
                stored.drills.append(_Drill(form, drill.failures + 1))

    @contextmanager
    def _editing(self) -> Iterator[_Stored]:
        # Without the lock the worst case is one lost change, which beats a frozen window.
        with suppress(OSError):
            make_folder(self._lock.path.parent)
            deadline = time.monotonic() + _LOCK_WAIT_S
            while not self._lock.acquire() and time.monotonic() < deadline:
                time.sleep(0.002)
        try:
            stored = self._file.load()
            yield stored
            self._file.save(_fields(stored))
        finally:
            self._lock.release()


def _turned_positions(puzzle: Puzzle) -> list[Position]:
    from qtmines.solver.coach.puzzles import TURNS, transformed

    return [transformed(puzzle, turn).position for turn in range(TURNS)]


def _take(stored: _Stored, position: Position) -> _Drill | None:
    drill = next((drill for drill in stored.drills if drill.position == position), None)
    if drill:
        stored.drills.remove(drill)
    return drill


def _fields(stored: _Stored) -> dict[str, Any]:
    drills = [
        {"rows": position.rows(), "mines": position.mines, "failures": failures}
        for position, failures in stored.drills
    ]
    return {"lessons": sorted(stored.lessons), "drills": drills}


def _parse(fields: dict[str, Any]) -> _Stored:
    lessons, drills = fields.get("lessons", []), fields.get("drills", [])
    if not (_is_texts(lessons) and isinstance(drills, list)):
        raise TypeError(fields)
    return _Stored(set(lessons), [_parse_drill(drill) for drill in drills[-MOST_DRILLS:]])


def _parse_drill(fields: dict[str, Any]) -> _Drill:
    rows, mines, failures = fields["rows"], fields["mines"], fields["failures"]
    if not (_is_texts(rows) and type(mines) is int and type(failures) is int):
        raise TypeError(fields)
    size = sum(map(len, rows))
    if len(set(map(len, rows))) != 1 or not 0 <= mines < size <= MOST_PUZZLE_CELLS:
        raise ValueError(fields)
    return _Drill(Position.from_rows(rows, mines), failures)


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)

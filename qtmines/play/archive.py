"""What becomes of a finished game: its place in the history, its verdict and its drill."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from qtmines.base.i18n import ngettext
from qtmines.core.game import Status
from qtmines.core.lesson import Lesson
from qtmines.core.metrics import Figures, figures
from qtmines.core.milestones import Milestone
from qtmines.core.record import Record
from qtmines.core.rules import Level
from qtmines.play.calendar import Calendar
from qtmines.play.goals import step_up
from qtmines.storage.files import StorageError
from qtmines.storage.history import achievements
from qtmines.storage.history.store import History, Placing
from qtmines.storage.practice import Practice
from qtmines.storage.saved_game import SavedGame

if TYPE_CHECKING:
    from qtmines.solver.coach.puzzles import Puzzle
    from qtmines.solver.coach.review import Judgement

MOST_JUDGED_AT_START = 5


class Filing(NamedTuple):
    """What came of putting a game in the history."""

    record: Record
    figures: Figures
    placing: Placing | None  # None if it could not be stored yet.
    streak: int = 0  # After a daily board that was solved on time.
    milestones: Sequence[Milestone] = ()  # Those that it is the first to reach.
    step_up: Level | None = None  # A larger board to suggest.

    @property
    def needs_verdict(self) -> bool:
        return self.figures.status is Status.LOST


class Findings(NamedTuple):
    judgement: Judgement
    drill: Puzzle | None
    lesson: Lesson | None  # That would have helped.


def examine(record: Record, with_drill: bool = True) -> Findings:
    """Judge a loss and cut its drill. This is slow, and may run in another process."""
    from qtmines.solver.coach.mistakes import drill, lesson_for_loss
    from qtmines.solver.coach.review import judge

    judgement = judge(record)
    return Findings(
        judgement, drill(record, judgement) if with_drill else None, lesson_for_loss(judgement)
    )


def keep(findings: Findings, key: str, history: History, report: Callable[[str], None]) -> None:
    """Store what was found in a loss. No verdict is stored in any other way."""
    if findings.drill:  # First, because a game with a verdict is not looked at again.
        Practice(report).add_mistake(findings.drill)
    history.set_verdict(key, findings.judgement.verdict, findings.judgement.reasoning)


class Archive:
    """Its methods wait for the disk, and report its faults. Call them from one thread."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self.history = History(report)
        self._unfiled: dict[str, tuple[Record, Figures, SavedGame]] = {}

    @property
    def owes_games(self) -> bool:
        return bool(self._unfiled)

    def file(self, record: Record, saved: SavedGame | None = None) -> Filing:
        """Put a game in the history. One that it cannot take is kept for `retry`."""
        return self._file(record, figures(record), saved)

    def _file(self, record: Record, measured: Figures, saved: SavedGame | None) -> Filing:
        placing = None
        try:
            placing = self.history.add(record, measured)
        except StorageError as error:
            if record.key not in self._unfiled:
                self._report(str(error))
            saved = saved or SavedGame(report=lambda message: None)  # One message is enough.
            saved.save(record, record.time_ms)  # If this works, the next start files it.
            saved.flush()
            self._unfiled[record.key] = record, measured, saved
        else:
            self._unfiled.pop(record.key, None)
            if saved:
                saved.clear()
                saved.close()
        filing = Filing(record, measured, placing)
        if placing and measured.status is Status.WON:
            with suppress(StorageError):  # The game is stored, which is what matters.
                return self._with_rewards(filing)
        return filing

    def _with_rewards(self, filing: Filing) -> Filing:
        record, read = filing.record, self.history.database.read
        games = read(achievements.daily_games) if record.daily else []
        on_time = any(game.key == record.key and not game.late for game in games)
        return filing._replace(
            streak=Calendar(date.today(), games, {}).streak if on_time else 0,
            milestones=read(lambda db: achievements.first_reached_by(db, record.key)),
            step_up=step_up(self.history, record),
        )

    def retry(self) -> list[Filing]:
        """Try again to file the games that are owed, in order, and return those that went in."""
        filings = []
        for unfiled in list(self._unfiled.values()):
            if not (filing := self._file(*unfiled)).placing:
                break
            filings.append(filing)
        return filings

    def warning(self) -> str:
        """Say what quitting now would lose, if anything."""
        count = sum(saved.is_behind for *_game, saved in list(self._unfiled.values()))
        text = ngettext(
            "{count} finished game could not be stored, and is lost when qtmines ends.",
            "{count} finished games could not be stored, and are lost when qtmines ends.",
            count,
        )
        return text.format(count=count) if count else ""

    def keep_findings(self, record: Record, findings: Findings) -> None:
        keep(findings, record.key, self.history, self._report)

    def count_hint(self, record: Record) -> None:
        Practice(self._report).note_hint(record.key)

    def unjudged(self) -> list[Record]:
        """Return the latest losses that were left without a verdict by an early quit."""
        try:
            keys = self.history.unjudged(MOST_JUDGED_AT_START)
            return [self.history.record(key) for key in keys]
        except StorageError:
            return []  # Filing the next game reports it.

    def close(self) -> None:
        for *_game, saved in self._unfiled.values():
            saved.close()

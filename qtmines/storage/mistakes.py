"""A mistake that is to come back as a puzzle, and the day on which it does."""

from datetime import UTC, date, datetime, time
from typing import Any, NamedTuple

from qtmines.core.grid import Cell
from qtmines.core.lesson import MOST_PUZZLE_CELLS
from qtmines.core.position import Position
from qtmines.core.rating import Outcome

LEARNT_DAYS = 30  # A mistake that could wait longer than this is learnt, and goes.


class FsrsState(NamedTuple):
    """What the FSRS scheduler knows of a mistake."""

    tried_on: date
    stability: float  # In days.
    difficulty: float  # From 1 to 10.


class Mistake(NamedTuple):
    rows: tuple[str, ...]  # As it will be shown next.
    mines: int
    missed: tuple[Cell, ...] = ()
    from_game: bool = True  # Or else from the ladder.
    tries: int = 0
    due: date = date.min
    memory: FsrsState | None = None  # None until it is first tried.

    @property
    def position(self) -> Position:
        return Position.from_rows(self.rows, self.mines)

    def is_due(self, today: date) -> bool:
        """One that was tried on a day still to come met a wrong clock, and must not wait."""
        return self.due <= today or bool(self.memory and self.memory.tried_on > today)

    def after(self, outcome: Outcome, today: date) -> "Mistake":
        """Schedule it anew, in whole days, so that what is due on a day is there that morning."""
        import fsrs  # Not needed to count what is due, which is done at launch.

        now = datetime.combine(today, time(), UTC)
        card = fsrs.Card(card_id=0)
        if self.memory:
            tried = datetime.combine(min(self.memory.tried_on, today), time(), UTC)
            card = fsrs.Card(0, fsrs.State.Review, None, *self.memory[1:], now, tried)
        grade = {
            Outcome.SOLVED: fsrs.Rating.Good,
            Outcome.HINTED: fsrs.Rating.Hard,
            Outcome.MISSED: fsrs.Rating.Again,
        }[outcome]
        scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
        card = scheduler.review_card(card, grade, now)[0]
        assert card.stability and card.difficulty
        memory = FsrsState(today, card.stability, card.difficulty)
        return self._replace(tries=self.tries + 1, due=card.due.date(), memory=memory)

    @property
    def is_learnt(self) -> bool:
        return bool(self.memory and (self.due - self.memory.tried_on).days > LEARNT_DAYS)

    def fields(self) -> dict[str, Any]:
        fields = {
            "rows": " ".join(self.rows),
            "mines": self.mines,
            "missed": self.missed,
            "from_game": self.from_game,
            "tries": self.tries,
            "due": self.due.isoformat(),
        }
        if self.memory:
            fields |= self.memory._asdict() | {"tried_on": self.memory.tried_on.isoformat()}
        return fields

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Mistake":
        """Raises KeyError, TypeError or ValueError for damage."""
        memory = None
        if "tried_on" in fields:
            tried_on = date.fromisoformat(fields["tried_on"])
            memory = FsrsState(tried_on, float(fields["stability"]), float(fields["difficulty"]))
            if not (0 < memory.stability < 1e6 and 1 <= memory.difficulty <= 10):
                raise ValueError(fields)
        mistake = cls(
            tuple(str.split(fields["rows"])),
            fields["mines"],
            tuple(fields["missed"]),
            bool(fields["from_game"]),
            fields["tries"],
            date.fromisoformat(fields["due"]),
            memory,
        )
        rows, size = mistake.rows, sum(map(len, mistake.rows))
        if any(
            type(number) is not int for number in (mistake.mines, mistake.tries, *mistake.missed)
        ):
            raise TypeError(fields)
        if len(set(map(len, rows))) != 1 or not 0 <= mistake.mines < size <= MOST_PUZZLE_CELLS:
            raise ValueError(fields)
        return mistake

    @classmethod
    def from_version_1(cls, drill: dict[str, Any]) -> "Mistake":
        """A drill that waited in the queue is due at once."""
        rows, tries = " ".join(drill["rows"]), drill["failures"]
        return cls.from_fields(cls((), drill["mines"], tries=tries).fields() | {"rows": rows})

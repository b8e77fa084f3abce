"""One try at one puzzle: what has been found, and whether each answer is right."""

from dataclasses import replace

from qtmines.base.i18n import ngettext
from qtmines.core.game import Intent, chord_reach
from qtmines.core.grid import Cell
from qtmines.core.position import COVERED, Position
from qtmines.core.rating import Outcome
from qtmines.solver.coach.guess_puzzles import GuessPuzzle
from qtmines.solver.coach.puzzles import Puzzle
from qtmines.wording import guess_puzzles, practice
from qtmines.wording.explanation import Explanation


class Attempt:
    """Each way of answering a puzzle is a subclass."""

    takes_chords = False  # If so, a chord is one answer, and not one for each cell that it opens.

    def __init__(self, position: Position) -> None:
        self.shown = position
        self.ticked: frozenset[Cell] = frozenset()  # Found to be safe.
        self.odds: dict[Cell, float] = {}  # To show, once they give nothing away.
        self.solved = self.failed = self.hinted = False
        self.flawless = True

    @property
    def is_over(self) -> bool:
        return self.solved or self.failed

    @property
    def outcome(self) -> Outcome:
        if not self.flawless:
            return Outcome.MISSED
        return Outcome.HINTED if self.hinted else Outcome.SOLVED

    def toggle_flag(self, cell: Cell) -> bool:
        """Put or take a flag that is no answer, and return whether there are such flags here."""
        return False

    def chord_targets(self, number: Cell) -> list[Cell]:
        """Return the cells that a chord on a number opens, any wrong ones first."""
        return []

    def answer(self, intent: Intent, cell: Cell) -> tuple[bool, Explanation] | None:
        """Return whether the click is right, and why; or None if it is no answer."""
        raise NotImplementedError

    def give_up(self) -> Explanation:
        raise NotImplementedError

    def task(self) -> str:
        raise NotImplementedError

    def controls(self, open_key: str, flag_key: str) -> str:
        raise NotImplementedError

    def hint(self) -> Explanation:
        raise NotImplementedError

    def worked_example(self) -> Explanation:
        raise NotImplementedError


class ProofAttempt(Attempt):
    """Opening a cell claims that it is safe, and flagging one that it is a mine."""

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle.position)
        self.puzzle = puzzle
        self._found: frozenset[Cell] = frozenset()

    def chord_targets(self, number: Cell) -> list[Cell]:
        shown = self.shown
        reached = chord_reach(shown.grid, shown.flags, number, shown.numbers[number])
        return sorted(filter(self._is_unanswered, reached), key=self.puzzle.safe.__contains__)

    def answer(self, intent: Intent, cell: Cell) -> tuple[bool, Explanation] | None:
        puzzle, shown = self.puzzle, self.shown
        if intent is Intent.CHORD or not self._is_unanswered(cell):
            return None
        right, why = practice.feedback(puzzle, cell, intent is Intent.MARK, self._found)
        if right:
            self._found |= {cell}
            self.ticked, self.solved = self._found & puzzle.safe, self._found == puzzle.to_find
            self.shown = replace(shown, flags=shown.flags | (self._found & puzzle.mined))
        return right, why

    def give_up(self) -> Explanation:
        self.failed = True
        return practice.solution(self.puzzle, self._found)

    def task(self) -> str:
        if not self._found:
            return practice.task(self.puzzle)
        left = len(self.puzzle.to_find - self._found)
        return ngettext("{count} more to find.", "{count} more to find.", left).format(count=left)

    def controls(self, open_key: str, flag_key: str) -> str:
        return practice.controls(open_key, flag_key)

    def hint(self) -> Explanation:
        return practice.hint(self.puzzle, self._found)

    def worked_example(self) -> Explanation:
        return practice.worked_example(self.puzzle)

    def _is_unanswered(self, cell: Cell) -> bool:
        return self.shown.numbers[cell] == COVERED and cell not in self.shown.flags | self._found


class PlayAttempt(ProofAttempt):
    """As in play, flags are the player's own notes. Opening a cell that is not proved ends it."""

    def toggle_flag(self, cell: Cell) -> bool:
        puzzle, shown = self.puzzle, self.shown
        if shown.numbers[cell] != COVERED or cell in puzzle.position.flags | self.ticked:
            return False
        self.shown = replace(shown, flags=shown.flags ^ {cell})
        self._found = self.ticked | (self.shown.flags & puzzle.mined)
        return True

    def answer(self, intent: Intent, cell: Cell) -> tuple[bool, Explanation] | None:
        if intent is not Intent.OPEN or not self._is_unanswered(cell):
            return None
        if cell not in self.puzzle.safe:
            self._fail()
            return False, practice.miss(self.puzzle, cell, self._found)
        self.ticked, self._found = self.ticked | {cell}, self._found | {cell}
        self.solved = self.ticked == self.puzzle.safe
        return True, Explanation("")

    def give_up(self) -> Explanation:
        self._fail()
        return super().give_up()

    def task(self) -> str:
        return practice.cells_to_open(len(self.puzzle.safe - self.ticked), bool(self.ticked))

    def controls(self, open_key: str, flag_key: str) -> str:
        return practice.rules_as_in_play()

    def _fail(self) -> None:
        """Flags that nothing proves go, or they would confuse the proof that is shown."""
        self.failed = True
        proved = self.puzzle.position.flags | (self.shown.flags & self.puzzle.mined)
        self.shown = replace(self.shown, flags=proved)


class GuessAttempt(Attempt):
    """Opening a cell claims that it is the best guess."""

    def __init__(self, puzzle: GuessPuzzle) -> None:
        super().__init__(puzzle.position)
        self.puzzle = puzzle

    def answer(self, intent: Intent, cell: Cell) -> tuple[bool, Explanation] | None:
        if intent is not Intent.OPEN or cell not in self.puzzle.chance:
            return None
        self.solved, why = guess_puzzles.feedback(self.puzzle, cell)
        if self.solved:
            self.odds = dict(self.puzzle.chance)
        return self.solved, why

    def task(self) -> str:
        return guess_puzzles.task(self.puzzle)

    def controls(self, open_key: str, flag_key: str) -> str:
        return guess_puzzles.controls(open_key)

    def hint(self) -> Explanation:
        return guess_puzzles.hint(self.puzzle)

    def worked_example(self) -> Explanation:
        return guess_puzzles.worked_example(self.puzzle)

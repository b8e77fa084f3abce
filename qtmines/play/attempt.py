"""One try at one puzzle: what has been found, and whether each answer is right."""

from dataclasses import replace

from qtmines.base.i18n import ngettext
from qtmines.core.game import Intent
from qtmines.core.grid import Cell
from qtmines.core.position import COVERED, Position
from qtmines.solver.coach.guess_puzzles import GuessPuzzle
from qtmines.solver.coach.puzzles import Puzzle
from qtmines.wording import guess_puzzles, practice
from qtmines.wording.explanation import Explanation


class Attempt:
    """Each way of answering a puzzle is a subclass."""

    def __init__(self, position: Position) -> None:
        self.shown = position
        self.ticked: frozenset[Cell] = frozenset()  # Found to be safe.
        self.odds: dict[Cell, float] = {}  # To show, once they give nothing away.
        self.solved = False
        self.flawless = True

    def answer(self, intent: Intent, cell: Cell) -> tuple[bool, Explanation] | None:
        """Return whether the click is right, and why; or None if it is no answer."""
        raise NotImplementedError

    def task(self, open_key: str, flag_key: str) -> str:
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

    def answer(self, intent: Intent, cell: Cell) -> tuple[bool, Explanation] | None:
        puzzle, shown = self.puzzle, self.shown
        unanswered = shown.numbers[cell] == COVERED and cell not in shown.flags | self._found
        if intent is Intent.CHORD or not unanswered:
            return None
        right, why = practice.feedback(puzzle, cell, intent is Intent.MARK, self._found)
        if right:
            self._found |= {cell}
            self.ticked, self.solved = self._found & puzzle.safe, self._found == puzzle.to_find
            self.shown = replace(shown, flags=shown.flags | (self._found & puzzle.mined))
        return right, why

    def task(self, open_key: str, flag_key: str) -> str:
        if not self._found:
            return f"{practice.task(self.puzzle)}\n{practice.controls(open_key, flag_key)}"
        left = len(self.puzzle.to_find - self._found)
        return ngettext("{count} more to find.", "{count} more to find.", left).format(count=left)

    def hint(self) -> Explanation:
        return practice.nudge(self.puzzle, self._found)

    def worked_example(self) -> Explanation:
        return practice.worked_example(self.puzzle)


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

    def task(self, open_key: str, flag_key: str) -> str:
        return guess_puzzles.task(self.puzzle, open_key)

    def hint(self) -> Explanation:
        return guess_puzzles.nudge(self.puzzle)

    def worked_example(self) -> Explanation:
        return guess_puzzles.worked_example(self.puzzle)

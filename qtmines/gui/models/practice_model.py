"""Puzzles on the board: a lesson of the course, or the drills cut from the player's losses."""

import secrets

from qtmines.core.game import Intent, Status
from qtmines.core.grid import Cell
from qtmines.core.i18n import _, ngettext
from qtmines.core.position import COVERED
from qtmines.gui.models.board_model import Advice
from qtmines.gui.models.notice import Choice, Notice, Tone
from qtmines.gui.models.study_model import PositionModel
from qtmines.gui.style.tiles import Accent
from qtmines.solver.coach import lessons
from qtmines.solver.coach.lessons import Lesson
from qtmines.solver.coach.puzzles import Puzzle
from qtmines.storage.practice import Practice
from qtmines.wording import practice as words
from qtmines.wording.explanation import Explanation

PUZZLES_TO_PASS = 3


class PuzzleModel(PositionModel):
    """One puzzle after another. Opening a cell claims that it is safe, and flagging a mine."""

    largest_side = 64
    _flawless: bool

    def __init__(self, progress: Practice, puzzle: Puzzle, leave: Choice) -> None:
        super().__init__(puzzle.position)
        self._progress, self._leave = progress, leave
        self._pose(puzzle)

    @property
    def solved(self) -> bool:
        return self._found == self.puzzle.to_find

    @property
    def status(self) -> Status:
        return Status.WON if self.solved else Status.PLAYING

    def accent(self, cell: Cell) -> Accent | None:
        return Accent.SAFE if cell in self._found and cell in self.puzzle.safe else None

    def position(self) -> None:
        return None  # The odds would give the answer away.

    def nudge(self) -> Explanation:
        return words.nudge(self.puzzle, self._found)

    def act(self, intent: Intent, cell: Cell, age_ms: int = 0) -> None:
        unanswered = self.look(cell) == COVERED and cell not in self._found
        if self.solved or intent is Intent.CHORD or not unanswered:
            return
        right, told = words.feedback(self.puzzle, cell, intent is Intent.MARK, self._found)
        if right:
            self._found |= {cell}
            self._show_found(cell)
        elif self._flawless:
            self._flawless = False
            self._on_first_slip()
        self.advise(Advice(Notice(text=told.text, tone=Tone.GOOD if right else Tone.BAD), told))
        if self.solved:
            self._on_solved()
        self.tell(self._notice())

    def _show_found(self, cell: Cell) -> None:
        if cell in self.puzzle.mined:
            self._toggle_flag(cell)
        else:
            self.cells_changed.emit({cell})
            self.state_changed.emit()
            self.played.emit(cell, {cell})

    def _pose(self, puzzle: Puzzle) -> None:
        self.puzzle, self.shown, self.grid = puzzle, puzzle.position, puzzle.position.grid
        self._found: frozenset[Cell] = frozenset()
        self._flawless = True
        self.advise(None)
        self.board_reset.emit()
        self.state_changed.emit()
        self.tell(self._notice())

    def _task(self) -> str:
        if self._found:
            left = len(self.puzzle.to_find - self._found)
            return ngettext("{count} more to find.", "{count} more to find.", left).format(
                count=left
            )
        how = _("Left-click a safe cell; right-click a mine.")
        return f"{words.task(self.puzzle)}\n{how}"

    def _on_first_slip(self) -> None:
        pass

    def _on_solved(self) -> None:
        raise NotImplementedError

    def _notice(self) -> Notice:
        raise NotImplementedError


class CourseModel(PuzzleModel):
    def __init__(self, progress: Practice, lesson: Lesson, leave: Choice) -> None:
        self.lesson, self._passes = lesson, 0
        super().__init__(progress, _fresh(lesson), leave)

    def _on_solved(self) -> None:
        self._passes += self._flawless
        if self._passes == PUZZLES_TO_PASS:
            self._progress.pass_lesson(self.lesson)

    def _go_on(self, lesson: Lesson) -> None:
        if lesson is not self.lesson:
            self.lesson, self._passes = lesson, 0
        self._pose(_fresh(lesson))

    def _notice(self) -> Notice:
        order = list(Lesson)
        number = order.index(self.lesson) + 1
        footnote = _("Lesson {number} of {lessons}. Solved without a slip: {done} of {needed}.")
        footnote = footnote.format(
            number=number,
            lessons=len(order),
            done=min(self._passes, PUZZLES_TO_PASS),
            needed=PUZZLES_TO_PASS,
        )
        notice = Notice(words.title(self.lesson), footnote=footnote, choices=[self._leave])
        if not self.solved:
            idea = "" if self.advice else words.introduction(self.lesson) + "\n\n"
            return notice._replace(text=idea + self._task())
        text, step = _("Solved."), Choice(_("Next puzzle"), lambda: self._go_on(self.lesson))
        if self._passes >= PUZZLES_TO_PASS and number < len(order):
            text = _("You have passed this lesson.")
            step = Choice(_("Next lesson"), lambda: self._go_on(order[number]))
        elif self._passes >= PUZZLES_TO_PASS:
            text = _("That was the last lesson. Try a game with no guessing, in the Mode menu.")
        return notice._replace(text=text, tone=Tone.GOOD, choices=[step, self._leave])


class DrillModel(PuzzleModel):
    def _on_first_slip(self) -> None:
        self._progress.fail_drill(self.puzzle)

    def _on_solved(self) -> None:
        if self._flawless:
            self._progress.pass_drill(self.puzzle)

    def _go_on(self) -> None:
        if puzzle := self._progress.next_drill():
            self._pose(puzzle)
        else:
            self._leave.choose()

    def _notice(self) -> Notice:
        waiting = self._progress.drills_waiting()
        footnote = ngettext("{count} drill is waiting.", "{count} drills are waiting.", waiting)
        notice = Notice(_("Drill"), footnote=footnote.format(count=waiting), choices=[self._leave])
        if not self.solved:
            source = "" if self.advice else _("This is from a game that you lost.") + "\n\n"
            return notice._replace(text=source + self._task())
        text = _("Solved.") if self._flawless else _("This one will come back, turned or mirrored.")
        steps = [Choice(_("Next puzzle"), self._go_on)] if waiting else []
        return notice._replace(text=text, tone=Tone.GOOD, choices=[*steps, self._leave])


def _fresh(lesson: Lesson) -> Puzzle:
    return lessons.puzzle(lesson, secrets.randbits(32))

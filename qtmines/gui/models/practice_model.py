"""Puzzles on the board, such as the drills cut from the player's losses."""

from qtmines.base.i18n import _, ngettext
from qtmines.core.game import Intent, Status
from qtmines.core.grid import Cell
from qtmines.core.position import COVERED
from qtmines.gui.models.board_model import Advice
from qtmines.gui.models.key_bindings import KeyBindings
from qtmines.gui.models.notice import Choice, Notice, Tone
from qtmines.gui.models.position_model import PositionModel
from qtmines.gui.style.tiles import Accent
from qtmines.solver.coach.puzzles import Puzzle
from qtmines.storage.practice import Practice
from qtmines.wording import practice as words
from qtmines.wording.explanation import Explanation


class PuzzleModel(PositionModel):
    """One puzzle after another. Opening a cell claims that it is safe, and flagging a mine."""

    largest_side = 64
    _flawless: bool

    def __init__(
        self, progress: Practice, puzzle: Puzzle, leave: Choice, keys: KeyBindings | None = None
    ) -> None:
        super().__init__(puzzle.position)
        self._progress, self._leave, self._keys = progress, leave, keys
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

    def retell(self) -> None:
        self._leave = self._leave._replace(label=_("Back to game"))
        self.advise(None)
        self.tell(self._notice())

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
        keys = self._keys
        names = (keys.first_key("open-cell"), keys.first_key("flag-cell")) if keys else ("", "")
        return f"{words.task(self.puzzle)}\n{words.controls(*names)}"

    def _on_first_slip(self) -> None:
        pass

    def _on_solved(self) -> None:
        raise NotImplementedError

    def _notice(self) -> Notice:
        raise NotImplementedError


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
        steps = [Choice(_("Next puzzle"), self._go_on, main=True)] if waiting else []
        return notice._replace(text=text, tone=Tone.GOOD, choices=[*steps, self._leave])

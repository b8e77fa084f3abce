"""A position being analysed: any cell can be set, and the hint follows each change."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.core.game import Intent, Look
from qtmines.core.grid import Cell, Grid
from qtmines.core.loss import Loss
from qtmines.core.position import COVERED, Edge, Position
from qtmines.gui.editor import jobs
from qtmines.gui.editor.jobs import Analysis, Screenshot
from qtmines.gui.session.adviser import Adviser
from qtmines.gui.session.board_model import BoardModel, Markup
from qtmines.gui.session.notice import Choice, Extras, Notice, Tone
from qtmines.gui.workers.worker import Job, Worker
from qtmines.play.draft import FLAG, Draft
from qtmines.screenshots.reading import Reading
from qtmines.solver.logic.density import level_total
from qtmines.wording import positions
from qtmines.wording.explanation import Explanation

VALUES = (COVERED, *range(9), FLAG)  # In the order of the wheel.
_YES, _NO = "Y", "N"
_KEYS = {"\b": COVERED, "#": COVERED, ".": 0} | {str(digit): digit for digit in range(9)}


class Correction(NamedTuple):
    """A change to a cell that has look-alikes in the screenshot."""

    cell: Cell
    alike: frozenset[Cell]  # With the cell itself.
    value: int
    spread: bool  # Whether they were all changed.


class EditorModel(BoardModel):
    selection_changed = Signal()
    notice_outdated = Signal()
    examined = Signal(object)  # Each Position that has a number.
    # The player asks for what only the window can do.
    shape_wanted = Signal()
    box_wanted = Signal()
    picture_wanted = Signal()
    other_wanted = Signal(object)  # `earlier` or `later`.

    def __init__(
        self,
        draft: Draft,
        screenshot: Screenshot | None,
        coach: Worker,
        adviser: Adviser,
        way_back: Callable[[], Choice],
    ) -> None:
        super().__init__()
        self.draft, self.screenshot, self.entry = draft, screenshot, self
        self.reading = screenshot.reading if screenshot else None  # A followed game has only this.
        self._coach, self._adviser, self.way_back = coach, adviser, way_back
        # The analyses before and after this one. Undo and redo go on to them.
        self.earlier: EditorModel | None = None
        self.later: EditorModel | None = None
        self._standard_total: int | None = None  # Kept while the worker is at it: no flicker.
        self.selected: Cell = 0
        self.analysis: Analysis | None = None  # None while the worker is at it.
        self.correction: Correction | None = None  # The last change, if it has look-alikes.
        self._skipped = frozenset[Cell]()  # Unsure cells that are not to be asked about again.
        self._is_played_on = False  # The player says that the picture's game is not over.
        self._leads = False  # Whether the next hint selects its cell.
        # If the wheel made the last change: its cell, the cells it sets and the position before.
        self._wheeled: tuple[Cell, frozenset[Cell], Position] | None = None
        self.extras = Extras(tall=screenshot is not None)
        self._adopt(draft.position)

    @property
    def mines_left(self) -> int | None:
        return self._shown.mines_left

    @property
    def can_undo(self) -> bool:
        return self.draft.can_undo or self.earlier is not None

    @property
    def can_redo(self) -> bool:
        return self.draft.can_redo or self.later is not None

    @property
    def standard_total(self) -> int | None:
        """The total of the level of this size, if it fits the position."""
        return self._standard_total if self._standard_total == level_total(self._shown) else None

    @property
    def offered_total(self) -> int | None:
        """The total that the picture suggests, while the position has none."""
        if not self.reading or self.reading.grid != self.grid or self._shown.mines is not None:
            return None
        return self.reading.offered_mines

    @property
    def loss(self) -> Loss | None:
        if not self.reading or self.reading.grid != self.grid or self._is_played_on:
            return None
        return self.reading.loss

    @property
    def is_won(self) -> bool:
        """Whether nothing is left to open. Many games flag every mine at their end."""
        shown = self._shown
        covered = len(shown.covered())
        if shown.unsure or shown.cut or self.loss or not self.draft.has_numbers:
            return False
        if shown.mines is not None:
            return covered == shown.mines
        hint = self.analysis and self.analysis.hint
        return covered == len(shown.flags) and bool(hint and not (hint.safe or hint.wrong_flags))

    @property
    def question(self) -> Cell | Edge | None:
        """What the player is being asked about, while the card that asks is on show."""
        is_shown = self.advice and not self.advice.explanation
        return self.analysis.question if self.analysis and is_shown else None

    def look(self, cell: Cell) -> int:
        return Look.FLAG if cell in self._shown.flags else self._shown.numbers[cell]

    def position(self) -> Position | None:
        return self._shown

    def document(self) -> Position:
        return self._shown

    def own_hint(self) -> Explanation | None:
        can_hint = self.draft.has_numbers and not self.draft.is_unread
        return self.analysis.hint if self.analysis and can_hint else None

    def begin(self) -> None:
        """Call this once the model is on the board."""
        self._leads = True
        self.selection_changed.emit()
        self._examine()

    def take(self, draft: Draft, reading: Reading) -> None:
        """Go on with the next position of a game that is followed."""
        if not reading.continues:
            self._skipped, self._is_played_on = frozenset(), False
        self.draft, self.reading, self._leads = draft, reading, True
        self._changed()

    def withhold_advice(self) -> None:
        """The game may have moved on unseen."""
        self.leave()
        self.set_odds({})
        self._adviser.dismiss()

    def leave(self) -> None:
        self._coach.cancel("editor")

    def retranslate(self) -> None:
        self._examine()

    def set_odds(self, odds: Mapping[Cell, float]) -> None:
        had_odds = bool(self.odds)
        super().set_odds(odds)
        if had_odds != bool(odds):
            self.notice_outdated.emit()  # It says what the odds assume.

    def act(self, intent: Intent, cell: Cell, age_ms: int = 0) -> None:
        self.select(cell)
        if intent is Intent.MARK and (value := self.draft.value(cell)) >= COVERED:
            self.enter(COVERED if value == FLAG else FLAG)
            self.played.emit(cell, {cell})

    def typed(self, cell: Cell, text: str) -> bool:
        if self.question is not None and text.upper() in (_YES, _NO):
            self.answer(text.upper() == _YES)
            return True
        if text in _KEYS:
            self.enter(_KEYS[text])
        return text in _KEYS

    def wheel(self, cell: Cell, steps: int) -> None:
        if steps:
            self.select(cell)
            value = VALUES[(VALUES.index(self.draft.value(cell)) + steps) % len(VALUES)]
            if self._wheeled and self._wheeled[0] == cell:  # One turn is one change to undo.
                cells, before = self._wheeled[1:]
                self.draft.set(cells, value, amend=self.draft.position != before)
                self._changed(self.correction and self.correction._replace(value=value))
            else:
                cells, before = self._affected(), self._shown
                self._set(cells, value)
            self._wheeled = cell, cells, before

    def select(self, cell: Cell) -> None:
        if cell != self.selected:
            self.selected, self._leads = cell, False
            self.selection_changed.emit()

    def enter(self, value: int) -> None:
        """Set the selected cell. After a cell that the hint named, go on to the next."""
        self._leads = self._is_hinted(self.selected) or self.selected == self.question
        self._set(self._affected(), value)

    def switch_correction(self) -> None:
        """Apply the last change to the cells that look the same, or to its own cell only."""
        if last := self.correction:
            self.draft.undo()
            self.draft.set(frozenset([last.cell]) if last.spread else last.alike, last.value)
            self._changed(last._replace(spread=not last.spread))

    def select_unsure(self) -> None:
        cells = sorted(self.draft.unsure)
        self.select(next((cell for cell in cells if cell > self.selected), cells[0]))

    def accept_unsure(self) -> None:
        self.draft.accept_unsure()
        self._leads = True
        self._changed()

    def answer(self, yes: bool) -> None:
        about = self.question
        if isinstance(about, Edge):
            self.draft.settle_edges([about], yes)
        elif about is not None and yes:
            self.draft.set(self.draft.alike(about) & self.draft.unsure, self.draft.value(about))
        elif about is not None:
            self._skipped |= self.draft.alike(about)
        self._leads = True
        self._changed()

    def accept_as_whole(self) -> None:
        self.draft.settle_edges(self._shown.unsure_edges, True)
        self._leads = True
        self._changed()

    def play_on(self) -> None:
        self._is_played_on = self._leads = True
        self._changed()

    def reshape(self, grid: Grid, mines: int | None, cut: frozenset[Edge]) -> None:
        self.draft.reshape(grid, mines, cut)
        self._leads = True
        self._changed()

    def undo(self) -> None:
        if self.earlier and not self.draft.can_undo:
            self.other_wanted.emit(self.earlier)
        else:
            self.draft.undo()
            self._changed()

    def redo(self) -> None:
        if self.later and not self.draft.can_redo:
            self.other_wanted.emit(self.later)
        else:
            self.draft.redo()
            self._changed()

    def _is_hinted(self, cell: Cell) -> bool:
        hint = self.own_hint()
        return hint is not None and cell in hint.safe | hint.guess

    def _affected(self) -> frozenset[Cell]:
        """A change is a correction, for every look-alike, unless it may be the player's move."""
        cell = self.selected
        alike = self.draft.alike(cell)
        return alike if self.draft.value(cell) < COVERED else frozenset([cell])

    def _set(self, cells: frozenset[Cell], value: int) -> None:
        cell, before = self.selected, self.draft.value(self.selected)
        alike = self.draft.alike(cell)
        is_flagged = min(before, value) >= COVERED and cell not in self.draft.unsure
        is_move = len(cells) == 1 and (is_flagged or self._is_hinted(cell))
        self.draft.set(cells, value)
        can_spread = len(alike) > 1 and value != before and not is_move
        self._changed(Correction(cell, alike, value, cells == alike) if can_spread else None)

    def _adopt(self, position: Position) -> None:
        self._shown, self.grid = position, position.grid
        self.markup = Markup(unsure=self.draft.unsure, cut=position.cut)

    def _changed(self, correction: Correction | None = None) -> None:
        old, new = self._shown, self.draft.position
        self.correction, self._wheeled = correction, None
        self._adopt(new)
        only_doubts = old.unsure != new.unsure and old.numbers == new.numbers
        if only_doubts or (old.grid, old.mines, old.cut) != (new.grid, new.mines, new.cut):
            self.selected = new.grid.at(*old.grid.place(self.selected)) or 0
            self.board_reset.emit()
            self.selection_changed.emit()
        else:
            pairs = enumerate(zip(old.numbers, new.numbers, strict=True))
            changed = {cell for cell, (was, now) in pairs if was != now} | old.flags ^ new.flags
            self.cells_changed.emit(changed)
        self.state_changed.emit()
        self.advice_changed.emit()
        self._examine()

    def _examine(self) -> None:
        if self.draft.has_numbers:
            self.examined.emit(self._shown)
        self.analysis = None
        self.notice_outdated.emit()
        examine = partial(jobs.examine, self._shown, self.draft.look_alikes, self._skipped)
        if self.loss:
            examine = partial(jobs.examine_lost, self._shown, self.loss)
        self._coach.ask("editor", Job(examine, self._found, self._failed, self._late))

    def _late(self, done: int, total: int) -> None:
        self._adviser.show_message(Notice(text=_("Working it out…")))

    def _failed(self, error: UserError) -> None:
        self._adviser.show_message(Notice(text=str(error), tone=Tone.BAD))

    def _found(self, analysis: Analysis) -> None:
        adviser = self._adviser
        self.analysis, self._standard_total = analysis, analysis.standard_total
        self.set_markup(self.markup._replace(conflicts=analysis.conflicts))
        if self.draft.is_unread:
            self.set_odds({})
            adviser.dismiss()
        elif analysis.fault:
            self.set_odds({})
            adviser.show_message(_fault_notice(analysis))
        elif analysis.question is not None:
            adviser.show_message(self._question_notice(analysis.question))
        elif self.loss and analysis.hint:
            adviser.show_message(Notice(_("Review"), analysis.hint.text), analysis.hint)
        elif self.draft.has_numbers and not self.is_won:
            adviser.hint()
        else:
            adviser.dismiss()
        self.notice_outdated.emit()
        hint = self.own_hint()
        wanted = (hint.wrong_flags or hint.safe or hint.guess) if hint else analysis.conflicts
        if analysis.question is not None:
            wanted = frozenset(() if isinstance(analysis.question, Edge) else [analysis.question])
        if self._leads and wanted:
            self.select(min(wanted))
        self._leads = False

    def _question_notice(self, about: Cell | Edge) -> Notice:
        if isinstance(about, Edge):
            text = _("The picture does not show it. If it does end there, a safe cell may follow.")
            no = _("No ({key})")
        else:
            text = _("If it is, a safe cell may follow. If not, type what it shows.")
            no = _("Skip ({key})")
        choices = [
            Choice(_("Yes ({key})").format(key=_YES), partial(self.answer, True)),
            Choice(no.format(key=_NO), partial(self.answer, False)),
        ]
        return Notice(positions.question(self._shown, about), text, choices=choices)


def _fault_notice(analysis: Analysis) -> Notice:
    if not analysis.conflicts:
        advice = _("Correct the total, or look for a wrong cell.")
    else:
        advice = _("Check the marked numbers and the cells around them, or mark an edge as cut.")
    return Notice(_("Something is wrong"), analysis.fault, Tone.BAD, footnote=advice)

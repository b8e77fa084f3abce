"""Hints and odds for whatever is on the board."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.core.game import Look, Status
from qtmines.core.grid import Cell
from qtmines.core.record import Record
from qtmines.gui.session import jobs
from qtmines.gui.session.advice_pager import AdvicePager
from qtmines.gui.session.board_model import ActiveBoard
from qtmines.gui.session.notice import Advice, Choice, Notice, Tone
from qtmines.gui.workers.worker import Job, Worker

if TYPE_CHECKING:
    from qtmines.wording.explanation import Explanation


class Adviser(QObject):
    toggled = Signal()  # `shows_odds`.
    hint_shown = Signal(object)  # Explanation
    odds_shown = Signal()

    def __init__(self, active: ActiveBoard, coach: Worker) -> None:
        super().__init__()
        self._active, self._coach = active, coach
        self.shows_odds = False
        self._given: Advice | None = None
        self._proved_mines: frozenset[Cell] = frozenset()  # By earlier hints, flagged or not.
        self._known_to_hint = self._proved_mines  # When the latest hint was asked for.
        self._about_odds: Advice | None = None
        self._odds_for: bytes | None = None
        self.pager = AdvicePager(active)
        self.pager.answered.connect(self._note_mines)
        active.board_reset.connect(self._start_afresh)
        active.cells_changed.connect(self._follow_move)

    @property
    def is_showing(self) -> bool:
        return self._given is not None and self.pager.advice is self._given

    @property
    def whole_explanation(self) -> Explanation | None:
        """The advice on the board with all its steps, whichever of them is on show."""
        return self.pager.advice.explanation if self.pager.advice else None

    def add_footnote(self, text: str) -> None:
        """Add a line to the advice on show, if there is any."""
        self.pager.add_footnote(text)

    def hint(self) -> None:
        self._ask(gradual=False)

    def small_hint(self) -> None:
        """Give the least help, and a little more each time."""
        if self.is_showing and not self.pager.has_answered:
            self.pager.go_on()
        else:
            self._ask(gradual=True)

    def toggle_odds(self) -> None:
        self.shows_odds = not self.shows_odds
        self._odds_for = None
        self._update_odds()
        self.toggled.emit()

    def retranslate(self) -> None:
        """Give a hint again, in the new language. Anything else that was said goes."""
        hinted = self.is_showing and self._given and self._given.explanation
        gradual, page = self.pager.gradual, self.pager.page
        self.dismiss()
        if hinted:
            self._proved_mines = self._known_to_hint
            self._ask(gradual, page)

    def dismiss(self) -> None:
        self._coach.cancel("hint")
        if self.is_showing:
            self._active.model.set_advice(None)

    def show_message(self, notice: Notice, explanation: Explanation | None = None) -> None:
        """Show something until the next move."""
        self._given = Advice(notice, explanation)
        self.pager.show(self._given)

    def _ask(self, gradual: bool, page: int = 0) -> None:
        model = self._active.model
        if own := model.own_hint():
            self._give(gradual, page, own)
        elif position := model.position():
            self._known_to_hint = self._proved_mines
            document = model.document()
            no_guess = isinstance(document, Record) and document.grade is not None
            job = partial(jobs.hint, position, self._proved_mines, no_guess)
            done = partial(self._give, gradual, page)
            self._coach.ask("hint", Job(job, done, self._failed, self._show_busy))

    def _give(self, gradual: bool, page: int, hint: Explanation) -> None:
        self.hint_shown.emit(hint)
        self._given = Advice(Notice(_("Hint"), hint.text), hint)
        self.pager.show(self._given, gradual, page)

    def _note_mines(self, hint: Explanation) -> None:
        if self.is_showing:
            self._proved_mines |= hint.mined

    def _failed(self, error: UserError) -> None:
        self.show_message(Notice(text=str(error), tone=Tone.BAD))

    def _show_busy(self, done: int, total: int) -> None:
        self.show_message(
            Notice(text=_("Working it out…"), choices=[Choice(_("Cancel"), self._cancel)])
        )

    def _cancel(self) -> None:
        self._coach.cancel("odds")
        self.dismiss()

    def _start_afresh(self) -> None:
        self._proved_mines, self._odds_for = frozenset(), None
        self.dismiss()
        self._active.model.set_odds({})
        self._update_odds()

    def _follow_move(self, changed: set[Cell]) -> None:
        self._coach.cancel("hint")
        if self._hint_still_helps(changed):
            self.pager.show_answer()  # Its steps speak of the position before the move.
        else:
            self.dismiss()
        self._update_odds()

    def _hint_still_helps(self, changed: set[Cell]) -> bool:
        """A hint about several cells stays while the player works through them."""
        model = self._active.model
        shown = (
            self.is_showing and self.pager.has_answered and self._given and self._given.explanation
        )
        if not shown or model.status.is_over or changed.isdisjoint(shown.safe | shown.mined):
            return False
        return any(model.look(cell) >= Look.COVERED for cell in shown.safe) or any(
            model.look(cell) != Look.FLAG for cell in shown.mined
        )

    def _update_odds(self) -> None:
        model = self._active.model
        position = model.position() if self.shows_odds else None
        if position is None or model.status is Status.READY:
            self._coach.cancel("odds")
            model.set_odds({})
        elif position.numbers != self._odds_for:  # Flags change no odds.
            self._odds_for = position.numbers
            self.odds_shown.emit()
            job = Job(partial(jobs.odds, position), self._solved, self._failed, self._odds_are_late)
            self._coach.ask("odds", job)

    def _odds_are_late(self, done: int, total: int) -> None:
        self._active.model.set_odds({})  # Those on show are for a position that has passed.
        self._show_busy(done, total)
        self._about_odds = self._given

    def _solved(self, answer: tuple[dict[Cell, float], bool]) -> None:
        chances, exact = answer
        self._active.model.set_odds(chances)
        if not exact:
            text = _("This position is too complex for exact odds. Only certain cells are marked.")
            self.show_message(Notice(text=text))
            self._about_odds = self._given
        elif self._about_odds and self.pager.advice is self._about_odds:
            self._active.model.set_advice(None)  # Not `dismiss`: a hint may be on its way.

"""What is said beside the board about the game itself: where to start, a wait, and the result."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from qtmines.base.errors import UserError
from qtmines.base.i18n import _, ngettext
from qtmines.core.record import Record
from qtmines.core.rules import Mode
from qtmines.gui.game.archiver import GameArchiver
from qtmines.gui.game.model import GameModel
from qtmines.gui.session.notice import Choice, Notice, Tone
from qtmines.gui.session.session import Session
from qtmines.play.dailies import Daily

if TYPE_CHECKING:
    from qtmines.gui.game.cards import Cards
    from qtmines.play.archive import Filing, Findings


class ResultPresenter(QObject):
    """The only writer of the game's notice.

    A result shows at once; its figures and its verdict join it as they are worked out.
    """

    def __init__(self, model: GameModel, archiver: GameArchiver, session: Session) -> None:
        super().__init__(model)
        self._model, self._session, self._steps = model, session, session.steps
        self._made: Cards | None = None
        self._steps.result_line = lambda: self._cards.line()
        model.began.connect(self._forget)
        model.state_changed.connect(self.refresh)
        model.ruling_changed.connect(self.refresh)
        archiver.filed.connect(self._filed)
        archiver.judged.connect(self._judged)
        session.progress.changed.connect(self._follow_progress)

    def refresh(self) -> None:
        model, notice = self._model, None
        if model.status.is_over:
            notice = self._cards.result()
        elif model.refusal:
            notice = self._refusal(model.refusal)
        elif model.ruling_is_late:
            notice = self._wait()
        elif model.start is not None:
            notice = self._introduction()
        model.set_notice(notice)

    @property
    def _cards(self) -> Cards:
        if self._made is None:
            from qtmines.gui.game.cards import Cards  # It would lengthen every launch.

            self._made = Cards(self._model, self._session)
        return self._made

    def _forget(self) -> None:
        self._made = None

    def _filed(self, filing: Filing) -> None:
        if not filing.needs_verdict:
            self._session.progress.seek_chain()
        if filing.record is self._model.record:
            self._cards.filing = filing
            self._celebrate_any_feat()

    def _follow_progress(self) -> None:
        """A chain is found only after the game is filed."""
        progress = self._session.progress.latest
        if self._made and progress and self._made.add_chain(progress.chain_game):
            self._celebrate_any_feat()
        else:
            self.refresh()

    def _celebrate_any_feat(self) -> None:
        self.refresh()
        if self._model.notice and self._model.notice.picture:
            self._model.celebrated.emit()

    def _judged(self, record: Record, findings: Findings) -> None:
        if record is self._model.record:
            self._cards.findings = findings
            self.refresh()

    def _introduction(self) -> Notice:
        record = self._model.record
        if record.grade:
            text = _("Start at the marked cell. From there, this board never needs a guess.")
        else:
            text = _("The marked cell is a safe place to start.")
        if daily := Daily.of(record):
            return self._cards.daily_introduction(daily, text)
        return Notice(text=text, summary=_("Start at the mark"))

    def _wait(self) -> Notice:
        dealing = self._model.record.board is None
        text = _("Looking for a board that needs no guess…") if dealing else _("Working it out…")
        return Notice(text=text, choices=[Choice(_("Cancel"), self._model.cancel_ruling)])

    def _refusal(self, error: UserError) -> Notice:
        from qtmines.solver.deal.generate import NoBoardFound

        if not isinstance(error, NoBoardFound):
            return Notice(text=str(error), tone=Tone.BAD)
        choices = [self._rules_choice(_("Classic board"), mode=Mode.CLASSIC)]
        if fewer := error.fewer_mines:
            rules = self._model.record.rules
            label = ngettext("Use {count} mine", "Use {count} mines", fewer).format(count=fewer)
            choices.insert(
                0, self._rules_choice(label, width=rules.width, height=rules.height, mines=fewer)
            )
        return Notice(_("No board found"), str(error), Tone.BAD, choices=choices)

    def _rules_choice(self, label: str, **fields: object) -> Choice:
        return Choice(label, partial(self._steps.change_rules, **fields))

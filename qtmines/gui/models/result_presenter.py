"""What is said beside the board about the game itself: where to start, and the result."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from qtmines.core.game import Status
from qtmines.core.i18n import _, ngettext
from qtmines.core.record import Record
from qtmines.gui.models.game_archiver import Filing, GameArchiver
from qtmines.gui.models.game_model import GameModel
from qtmines.gui.models.notice import Choice, Notice, Tone
from qtmines.wording import terms

if TYPE_CHECKING:
    from qtmines.core.metrics import Figures
    from qtmines.solver.coach.review import Judgement


class ResultPresenter(QObject):
    """The result shows at once; its figures and its verdict join it as they are worked out."""

    review_wanted = Signal(object)  # The Judgement to show first, or None.

    def __init__(self, model: GameModel, archiver: GameArchiver) -> None:
        super().__init__()
        self._model = model
        self._filing: Filing | None = None
        self._judgement: Judgement | None = None
        self._introduced = False
        model.began.connect(self._forget)
        model.state_changed.connect(self.refresh)
        archiver.filed.connect(self._filed)
        archiver.judged.connect(self._judged)

    def refresh(self) -> None:
        model = self._model
        if model.status.is_over:
            model.tell(self._result())
        elif model.start is not None:
            model.tell(self._introduction())
        elif self._introduced:
            model.tell(None)
        self._introduced = model.start is not None

    def _forget(self) -> None:
        self._filing = self._judgement = None

    def _filed(self, filing: Filing) -> None:
        if filing.record is self._model.record:
            self._filing = filing
            self.refresh()

    def _judged(self, record: Record, judgement: Judgement) -> None:
        if record is self._model.record:
            self._judgement = judgement
            self.refresh()

    def _introduction(self) -> Notice:
        record = self._model.record
        if record.grade:
            text = _("Start at the marked cell. From there, this board never needs a guess.")
        else:
            text = _("The marked cell is a safe place to start.")
        if record.daily:
            return Notice(_("Daily board"), text, footnote=record.daily)
        return Notice(text=text)

    def _result(self) -> Notice:
        won, filing = self._model.status is Status.WON, self._filing
        notice = Notice(_("You won!") if won else _("You hit a mine"))
        notice = notice._replace(tone=Tone.GOOD if won else Tone.BAD)
        if filing is None:
            return notice
        choices = [Choice(_("Review"), self._review)]
        text = _standing(filing) if won else ""
        if self._judgement:
            from qtmines.wording.review import verdict_line

            text = verdict_line(self._judgement)
            choices = [Choice(_("Show me"), self._review)]
        if not won:
            choices.append(Choice(_("Undo"), self._model.undo))
        if filing.record.daily:
            choices.append(Choice(_("Copy result"), self._copy_result))
        return notice._replace(
            text=text,
            figures=figure_rows(filing.figures),
            footnote=_footnote(filing),
            choices=choices,
        )

    def _review(self) -> None:
        self.review_wanted.emit(self._judgement)

    def _copy_result(self) -> None:
        from qtmines.wording.daily import result_line

        if self._filing:
            line = result_line(self._filing.record, self._filing.streak)
            QGuiApplication.clipboard().setText(line)
            self._model.tell(self._result()._replace(text=_("Copied: {text}").format(text=line)))


def figure_rows(figures: Figures) -> list[tuple[str, str]]:
    rows = [(_("Time"), terms.seconds(figures.time_ms)), (_("3BV"), str(figures.bbbv))]
    if figures.bbbv_per_second is not None:
        rows.append((_("3BV/s"), terms.decimal(figures.bbbv_per_second)))
    if figures.efficiency is not None:
        rows.append((_("Efficiency"), terms.percent(figures.efficiency)))
    if figures.status is not Status.WON:
        rows.append((_("Solved"), terms.chance(figures.share_solved)))
        if figures.estimated_ms:
            rows.append((_("Estimated time"), terms.seconds(figures.estimated_ms)))
    return rows


def _standing(filing: Filing) -> str:
    placing = filing.placing
    if placing is None or placing.best_ms is None:
        return _("A new best time!") if placing and placing.new_best else ""
    if placing.new_best:
        text = _("A new best time! The old one was {time}.")
    else:
        text = _("Your best is {time}.")
    return text.format(time=terms.seconds(placing.best_ms))


def _footnote(filing: Filing) -> str:
    record, notes = filing.record, []
    if filing.streak:
        text = ngettext("Daily streak: {count} day.", "Daily streak: {count} days.", filing.streak)
        notes.append(text.format(count=filing.streak))
    if record.grade:
        notes.append(_("Grade: {grade}.").format(grade=terms.grade_name(record.grade)))
    if record.assisted:
        notes.append(_("Not ranked: you had help."))
    elif filing.placing and not filing.placing.ranked:
        notes.append(_("Not ranked: the board was seen before."))
    if record.paused:
        notes.append(_("The game was paused."))
    return " ".join(notes)

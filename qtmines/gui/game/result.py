"""What is said beside the board about the game itself: where to start, a wait, and the result."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from qtmines.base.errors import UserError
from qtmines.base.i18n import _, ngettext
from qtmines.core.game import Status
from qtmines.core.record import Record
from qtmines.core.rules import Mode
from qtmines.gui.game.archiver import GameArchiver
from qtmines.gui.game.model import GameModel
from qtmines.gui.session.notice import SEPARATOR, Choice, Notice, Tone
from qtmines.gui.session.preferences import Preferences
from qtmines.gui.session.session import Steps

if TYPE_CHECKING:
    from qtmines.play.archive import Filing, Findings


class ResultPresenter(QObject):
    """The only writer of the game's notice.

    A result shows at once; its figures and its verdict join it as they are worked out.
    """

    def __init__(
        self, model: GameModel, archiver: GameArchiver, steps: Steps, preferences: Preferences
    ) -> None:
        super().__init__(model)
        self._preferences = preferences
        self._model, self._steps = model, steps
        self._filing: Filing | None = None
        self._findings: Findings | None = None
        self._copied = False
        steps.result_line = self._line
        model.began.connect(self._forget)
        model.state_changed.connect(self.refresh)
        model.ruling_changed.connect(self.refresh)
        archiver.filed.connect(self._filed)
        archiver.judged.connect(self._judged)

    def refresh(self) -> None:
        model, notice = self._model, None
        if model.status.is_over:
            notice = self._result()
        elif model.refusal:
            notice = self._refusal(model.refusal)
        elif model.ruling_is_late:
            notice = self._wait()
        elif model.start is not None:
            notice = self._introduction()
        model.set_notice(notice)

    def _forget(self) -> None:
        self._filing = self._findings = None
        self._copied = False

    def _filed(self, filing: Filing) -> None:
        if filing.record is self._model.record:
            self._filing = filing
            self.refresh()
            if filing.placing and filing.placing.new_best:
                self._model.celebrated.emit()

    def _judged(self, record: Record, findings: Findings) -> None:
        if record is self._model.record:
            self._findings = findings
            self.refresh()

    def _introduction(self) -> Notice:
        record = self._model.record
        if record.grade:
            text = _("Start at the marked cell. From there, this board never needs a guess.")
        else:
            text = _("The marked cell is a safe place to start.")
        if record.daily:
            return Notice(_("Daily board"), text, footnote=record.daily)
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

    def _result(self) -> Notice:
        from qtmines.wording import course, figures, results

        model, filing, findings = self._model, self._filing, self._findings
        record, won = model.record, model.status is Status.WON
        placing = filing.placing if filing else None
        choices = [Choice(_("New game"), self._steps.new_game, main=True)]
        if won:
            text = results.win_sentence(model.game, placing)
            choices.append(Choice(_("Review"), self._review))
        else:
            text = results.loss_sentence(findings.judgement) if findings else ""
            choices += [Choice(_("Show me why"), self._review), Choice(_("Undo"), model.undo)]
            if lesson := findings and findings.lesson:
                learn = partial(self._steps.take_lesson, lesson)
                choices.append(Choice(course.lesson_link(lesson), learn))
        if record.daily:
            label = _("Copied") if self._copied else _("Copy result")
            choices.append(Choice(label, self._copy_result))
        notes = results.footnote(
            record,
            placing,
            streak=filing.streak if filing else 0,
            first_help=model.current.first_help,
            made_drill=bool(findings and findings.drill),
        )
        summary = results.summary(record, model.status, placing, findings and findings.judgement)
        chosen = self._preferences.settings.line_figures
        brief = figures.brief(filing.figures, chosen, placing) if filing else []
        return Notice(
            results.headline(model.status, placing),
            text,
            Tone.GOOD if won else Tone.BAD,
            awaits_text=not (won or text),
            figures=_details(filing) if filing else (),
            footnote=notes,
            choices=choices,
            highlight=results.time_beside_best(record, placing),
            summary=SEPARATOR.join([summary, *brief]),
            picture="best" if placing and placing.new_best else "",
        )

    def _review(self) -> None:
        self._steps.review(self._findings.judgement if self._findings else None)

    def _line(self) -> str:
        from qtmines.wording.daily import result_line

        return result_line(self._model.record, self._filing.streak if self._filing else 0)

    def _copy_result(self) -> None:
        QGuiApplication.clipboard().setText(self._line())
        self._copied = True
        self.refresh()


def _details(filing: Filing) -> list[tuple[str, str, str]]:
    """Records of speed and efficiency stay in here, where a newcomer does not meet them."""
    from qtmines.wording.figures import detail_rows
    from qtmines.wording.finished_games import new_record

    beaten = filing.placing.beaten if filing.placing else ()
    news = [new_record(measure, filing.figures.used_flags) for measure in beaten]
    return [*((text, "★", text) for text in news), *detail_rows(filing.figures)]

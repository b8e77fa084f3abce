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
from qtmines.core.rules import LEVELS, Mode
from qtmines.gui.game.archiver import GameArchiver
from qtmines.gui.game.guide import Guide
from qtmines.gui.game.model import GameModel
from qtmines.gui.session.notice import SEPARATOR, Award, Choice, Notice, Tone
from qtmines.gui.session.session import Session
from qtmines.play.dailies import Daily
from qtmines.wording import terms

if TYPE_CHECKING:
    from qtmines.core.milestones import Milestone
    from qtmines.play.archive import Filing, Findings

MOST_BADGES = 3  # The hardest. The Today page has them all.


class ResultPresenter(QObject):
    """The only writer of the game's notice.

    A result shows at once; its figures and its verdict join it as they are worked out.
    """

    def __init__(
        self, model: GameModel, archiver: GameArchiver, session: Session, guide: Guide
    ) -> None:
        super().__init__(model)
        self._model, self._steps, self._progress = model, session.steps, session.progress
        self._preferences = session.preferences
        self._guide, self._open_today = guide, partial(session.run, "today")
        self._filing: Filing | None = None
        self._findings: Findings | None = None
        self._copied = self._was_guided = False
        self._steps.result_line = self._line
        model.began.connect(self._forget)
        model.state_changed.connect(self.refresh)
        model.ruling_changed.connect(self.refresh)
        archiver.filed.connect(self._filed)
        archiver.judged.connect(self._judged)
        session.progress.changed.connect(self._follow_progress)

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
        self._was_guided = self._guide.is_on and self._model.record.rules == self._guide.next_rules

    def _filed(self, filing: Filing) -> None:
        if not filing.needs_verdict:
            self._progress.seek_chain()
        if filing.record is self._model.record:
            self._filing = filing
            self.refresh()
            if self._model.notice and self._model.notice.picture:
                self._model.celebrated.emit()

    def _follow_progress(self) -> None:
        """A chain is found only after the game is filed."""
        filing, progress = self._filing, self._progress.latest
        if filing and progress and progress.chain_game == filing.record.key:
            from qtmines.core.milestones import CHAIN

            if CHAIN not in filing.milestones:
                self._filed(filing._replace(milestones=[*filing.milestones, CHAIN]))
        self.refresh()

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
        if daily := Daily.of(record):
            return self._daily_introduction(daily, text)
        return Notice(text=text, summary=_("Start at the mark"))

    def _daily_introduction(self, daily: Daily, text: str) -> Notice:
        from datetime import date

        from qtmines.wording import today

        day, progress = self._model.record.daily, self._progress.latest
        state = progress and progress.calendar.state(date.fromisoformat(day), daily)
        if not (state and state.key):
            return Notice(today.daily_title(day), text, picture="daily")
        return Notice(
            _("Solved already"),
            _("You solved this daily board in {time}. Another try is only for fun.").format(
                time=terms.seconds(state.time_ms)
            ),
            Tone.GOOD,
            picture="done",
            choices=[self._next_daily()],
        )

    def _next_daily(self) -> Choice:
        """Lead on to another board of the same day, or else to the page."""
        from datetime import date

        from qtmines.wording import today

        record, progress = self._model.record, self._progress.latest
        solved = progress.calendar.solved(date.fromisoformat(record.daily)) if progress else []
        for daily in Daily:
            if daily not in solved and daily is not Daily.of(record):
                label = _("Next: {board}").format(board=today.daily_name(daily.kind))
                return Choice(label, partial(self._steps.play_daily, daily, record.daily), True)
        return Choice(_("Today"), self._open_today, main=True)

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
        from qtmines.wording import figures, results

        model, filing, findings = self._model, self._filing, self._findings
        record, placing = model.record, filing.placing if filing else None
        notice = self._win() if model.status is Status.WON else self._loss()
        copy = Choice(_("Copied") if self._copied else _("Copy result"), self._copy_result)
        made_drill = bool(findings and findings.drill)
        summary = results.summary(record, model.status, placing, findings and findings.judgement)
        chosen = self._preferences.settings.line_figures
        brief = figures.brief(filing.figures, chosen, placing) if filing else []
        return notice._replace(
            choices=[*notice.choices, *[copy] * bool(record.daily)],
            figures=_details(filing) if filing else (),
            footnote=results.footnote(record, placing, model.current.first_help, made_drill),
            summary=SEPARATOR.join([summary, *brief]),
        )

    def _win(self) -> Notice:
        from qtmines.wording import results

        model, filing = self._model, self._filing
        record, placing = model.record, filing.placing if filing else None
        title, picture = _feat(filing) if filing else (results.headline(Status.WON, None), "")
        awards = _awards(filing) if filing else []
        return Notice(
            title,
            "" if awards else results.win_sentence(model.game, placing),
            Tone.GOOD,
            choices=[*self._ways_on(), Choice(_("Review"), self._review)],
            highlight=results.time_beside_best(record, placing),
            picture=picture,
            awards=awards,
        )

    def _loss(self) -> Notice:
        from qtmines.wording import course, results

        model, findings = self._model, self._findings
        text = results.loss_sentence(findings.judgement) if findings else ""
        choices = [
            *self._ways_on(),
            Choice(_("Show me why"), self._review),
            Choice(_("Undo"), model.undo),
            *[Choice(_("Show the mines"), model.show_mines)] * model.hides_mines,
        ]
        if lesson := findings and findings.lesson:
            learn = partial(self._steps.take_lesson, lesson)
            choices.append(Choice(course.lesson_link(lesson), learn))
        share = model.game.share_open
        return Notice(
            results.headline(Status.LOST, None),
            text,
            Tone.BAD,
            choices=choices,
            meter=(share, results.how_far(share, model.record.time_ms)),
            awaits_text=not text,
        )

    def _ways_on(self) -> list[Choice]:
        from qtmines.wording import goals

        steps, won = self._steps, self._model.status is Status.WON
        if self._model.record.daily:
            return [self._next_daily() if won else Choice(_("Try again"), steps.restart, True)]
        if self._was_guided:
            return [
                self._rules_choice(_("Another without guessing"), mode=Mode.NO_GUESS)._replace(
                    main=True
                )
            ]
        ways = [Choice(_("New game"), steps.new_game, main=True)]
        if self._filing and (level := self._filing.step_up):
            width, height, mines = LEVELS[level]
            label = goals.step_up(level)
            ways.append(self._rules_choice(label, width=width, height=height, mines=mines))
        return ways

    def _review(self) -> None:
        self._steps.review(self._findings.judgement if self._findings else None)

    def _line(self) -> str:
        from qtmines.wording.daily import result_line

        return result_line(self._model.record, self._filing.streak if self._filing else 0)

    def _copy_result(self) -> None:
        QGuiApplication.clipboard().setText(self._line())
        self._copied = True
        self.refresh()


def _feat(filing: Filing) -> tuple[str, str | Milestone]:
    """Return a win's title and, if it calls for a celebration, its picture."""
    from qtmines.core.milestones import FIRST_WIN, MILESTONES
    from qtmines.wording import goals, results

    placing, milestones = filing.placing, filing.milestones
    is_best = bool(placing and placing.new_best)
    if FIRST_WIN in milestones:
        return _("Your first win!"), FIRST_WIN
    if milestones and not (is_best and placing and placing.best_ms is not None):
        return goals.news(len(milestones)), max(milestones, key=MILESTONES.index)
    if filing.record.daily and not is_best:
        return _("Daily board solved!"), "streak" if filing.streak else ""
    return results.headline(Status.WON, placing), "best" if is_best else ""


def _awards(filing: Filing) -> list[Award]:
    from qtmines.core.milestones import FIRST_WIN, MILESTONES
    from qtmines.wording import goals, today

    reached = sorted(set(filing.milestones) - {FIRST_WIN}, key=MILESTONES.index)
    hardest = list({each.feat: each for each in reached}.values())  # Of each kind.
    awards = [Award(each, goals.title(each)) for each in hardest[-MOST_BADGES:]]
    return [Award("streak", today.streak_name(filing.streak))] * bool(filing.streak) + awards


def _details(filing: Filing) -> list[tuple[str, str, str]]:
    """Records of speed and efficiency stay in here, where a newcomer does not meet them."""
    from qtmines.wording.figures import detail_rows
    from qtmines.wording.finished_games import new_record

    beaten = filing.placing.beaten if filing.placing else ()
    news = [new_record(measure, filing.figures.used_flags) for measure in beaten]
    return [*((text, "★", text) for text in news), *detail_rows(filing.figures)]

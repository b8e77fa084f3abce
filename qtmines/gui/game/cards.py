"""The cards of one game that need the history: a daily board's first, and a win's or a loss's."""

from datetime import date
from functools import partial

from PySide6.QtGui import QGuiApplication

from qtmines.base.i18n import _
from qtmines.core.game import Status
from qtmines.core.milestones import CHAIN, FIRST_WIN, MILESTONES, Milestone
from qtmines.core.rules import LEVELS
from qtmines.gui.game.daily_title import daily_title
from qtmines.gui.game.model import GameModel
from qtmines.gui.session.notice import SEPARATOR, Award, Choice, Notice, Tone
from qtmines.gui.session.session import Session
from qtmines.play import standing
from qtmines.play.archive import Filing, Findings
from qtmines.play.dailies import Daily
from qtmines.play.goals import is_behind
from qtmines.wording import course, figures, goals, results, terms, today
from qtmines.wording.daily import result_line
from qtmines.wording.finished_games import new_record

MOST_ROWS = 4  # Of milestones. The Today page has them all.


class Cards:
    def __init__(self, model: GameModel, session: Session) -> None:
        self._model, self._steps, self._progress = model, session.steps, session.progress
        self._preferences, self._open_today = session.preferences, partial(session.run, "today")
        self._copied = False
        self.filing: Filing | None = None
        self.findings: Findings | None = None

    def daily_introduction(self, daily: Daily, text: str) -> Notice:
        day, progress = self._model.record.daily, self._progress.latest
        state = progress and progress.calendar.state(date.fromisoformat(day), daily)
        if not (state and state.key):
            late = _("A late board does not add to the streak.") if day < standing.today() else ""
            return Notice(daily_title(day), text, picture="daily", footnote=late)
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
        record, progress = self._model.record, self._progress.latest
        solved = progress.calendar.solved(date.fromisoformat(record.daily)) if progress else []
        for daily in Daily:
            if daily not in solved and daily is not Daily.of(record):
                label = _("Next: {board}").format(board=today.daily_name(daily.kind))
                return Choice(label, partial(self._steps.play_daily, daily, record.daily), True)
        return Choice(_("Today"), self._open_today, main=True)

    def result(self) -> Notice:
        model, filing, findings = self._model, self.filing, self.findings
        record, placing = model.record, filing.placing if filing else None
        notice = self._win() if model.status is Status.WON else self._loss()
        copy = Choice(_("Copied") if self._copied else _("Copy result"), self._copy_result)
        made_drill = bool(findings and findings.drill)
        summary = results.summary(record, model.status, placing, findings and findings.judgement)
        chosen = self._preferences.settings.line_figures
        brief = figures.brief(filing.figures, chosen, placing) if filing else []
        caveat = results.caveat(record, placing) if model.status is Status.WON else ""
        return notice._replace(
            choices=[*notice.choices, *[copy] * bool(record.daily)],
            figures=_details(filing) if filing else (),
            footnote=results.footnote(record, placing, model.current.first_help, made_drill),
            summary=SEPARATOR.join(filter(None, [summary, caveat, *brief])),
            summary_tone=Tone.PLAIN if caveat else None,
        )

    def _win(self) -> Notice:
        model, filing = self._model, self.filing
        record, placing = model.record, filing.placing if filing else None
        title, picture = _feat(filing) if filing else (results.headline(Status.WON, None), "")
        awards = _awards(filing) if filing else []
        streak = today.streak_name(filing.streak) if filing and filing.streak else ""
        lines = []
        if filing and record.daily and title != _daily_solved():
            # In words, because the rows are what the title counts.
            lines = [f"{_daily_solved()} {streak}".strip()]
        elif streak:
            awards = [Award("streak", streak)]
        if not (awards or lines) or (not awards and placing and placing.new_best):
            lines.append(results.win_sentence(model.game, placing))
        return Notice(
            title,
            "\n".join(lines),
            Tone.GOOD,
            choices=[*self._ways_on(), Choice(_("Review"), self._review)],
            highlight=results.time_beside_best(record, placing),
            picture=picture,
            awards=awards,
        )

    def _loss(self) -> Notice:
        model, findings = self._model, self.findings
        text = results.loss_sentence(findings.judgement) if findings else _("Working it out…")
        choices = [
            *self._ways_on(),
            Choice(_("Show me why"), self._review),
            Choice(_("Undo"), model.undo),
            *[Choice(_("Show the mines"), model.show_mines)] * model.hides_mines,
        ]
        reached = self._progress.latest.reached if self._progress.latest else {}
        if findings and (lesson := findings.lesson) and not is_behind(lesson, reached):
            learn = partial(self._steps.take_lesson, lesson)
            choices.append(Choice(course.lesson_link(lesson), learn))
        share = model.game.share_open
        return Notice(
            results.headline(Status.LOST, None),
            text,
            Tone.BAD,
            choices=choices,
            meter=(share, results.how_far(share, model.record.time_ms)),
            awaits_text=not findings,
        )

    def _ways_on(self) -> list[Choice]:
        steps, won = self._steps, self._model.status is Status.WON
        if self._model.record.daily:
            return [self._next_daily() if won else Choice(_("Try again"), steps.restart, True)]
        ways = [Choice(_("New game"), steps.new_game, main=True)]
        if self.filing and (level := self.filing.step_up):
            width, height, mines = LEVELS[level]
            step_up = partial(steps.change_rules, width=width, height=height, mines=mines)
            ways.append(Choice(goals.step_up(level), step_up))
        return ways

    def add_chain(self, key: str) -> bool:
        """Take note that this is the game in which a chain was found, and tell if that is news."""
        filing = self.filing
        if not filing or filing.record.key != key or CHAIN in filing.milestones:
            return False
        self.filing = filing._replace(milestones=[*filing.milestones, CHAIN])
        return True

    def _review(self) -> None:
        self._steps.review(self.findings.judgement if self.findings else None)

    def line(self) -> str:
        return result_line(self._model.record, self.filing.streak if self.filing else 0)

    def _copy_result(self) -> None:
        QGuiApplication.clipboard().setText(self.line())
        self._copied = True
        self._model.set_notice(self.result())


def _daily_solved() -> str:
    return _("Daily board solved!")


def _feat(filing: Filing) -> tuple[str, str | Milestone]:
    """Return a win's title and, if it calls for a celebration, its picture."""
    placing, milestones = filing.placing, filing.milestones
    is_best = bool(placing and placing.new_best)
    if FIRST_WIN in milestones:
        return _("Your first win!"), FIRST_WIN
    if milestones and not (is_best and placing and placing.best_ms is not None):
        return goals.news(len(milestones)), max(milestones, key=MILESTONES.index)
    if filing.record.daily and not is_best:
        return _daily_solved(), "streak" if filing.streak else ""
    return results.headline(Status.WON, placing), "best" if is_best else ""


def _awards(filing: Filing) -> list[Award]:
    reached = sorted(set(filing.milestones) - {FIRST_WIN}, key=MILESTONES.index)
    if len(reached) <= MOST_ROWS:
        return [Award(each, goals.title(each)) for each in reached]
    hardest = list({each.feat: each for each in reached}.values())[1 - MOST_ROWS :]  # Of each kind.
    rest = Award("", goals.more(len(reached) - len(hardest)))
    return [*(Award(each, goals.title(each)) for each in hardest), rest]


def _details(filing: Filing) -> list[tuple[str, str, str]]:
    """Records of speed and efficiency stay in here, where a newcomer does not meet them."""
    beaten = filing.placing.beaten if filing.placing else ()
    news = [new_record(measure, filing.figures.used_flags) for measure in beaten]
    return [*((text, "★", text) for text in news), *figures.detail_rows(filing.figures)]

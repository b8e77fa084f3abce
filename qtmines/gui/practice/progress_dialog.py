"""The page of progress: the rating, the hints taken, each idea, and what to practise next."""

from collections.abc import Callable
from functools import partial
from statistics import mean

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from qtmines.base.i18n import _
from qtmines.core.lesson import Lesson, Topic
from qtmines.core.rating import RUNG_POINTS, Rating
from qtmines.gui.panel.buttons import ButtonKind, PanelButton
from qtmines.gui.practice.line_chart import LineChart
from qtmines.gui.session.session import Session
from qtmines.gui.style.widgets import dialog_buttons, plain_label
from qtmines.play.mastery import Report
from qtmines.wording import course
from qtmines.wording import ladder as words
from qtmines.wording.explanation import paragraph

_LEFT_COLUMN = 2  # Topics. They have as many lessons as the other three.
_GAMES_AVERAGED = 10
_LEAST_LINES = 20  # A column's width, in heights of a line. Short words would leave it narrower.


class ProgressDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, report: Report) -> None:
        super().__init__(parent)
        self._session, self._theme, self._report = session, session.preferences.theme, report
        self._spoken: list[str] = []
        self.setWindowTitle(_("Your progress"))
        layout, charts = QVBoxLayout(self), QGridLayout()
        layout.setSpacing(10)
        layout.setContentsMargins(16, 14, 16, 12)
        charts.setHorizontalSpacing(24)
        charts.setVerticalSpacing(4)
        for column, widgets in enumerate((self._rating(), self._hints())):
            charts.setColumnStretch(column, 1)
            charts.setColumnMinimumWidth(column, _LEAST_LINES * self.fontMetrics().height())
            for row, widget in enumerate(widgets):
                charts.addWidget(widget, row, column)
        charts.setRowStretch(2, 1)
        layout.addLayout(charts, 1)
        layout.addLayout(self._lessons())
        layout.addLayout(self._topics())
        layout.addLayout(self._next_steps())
        self.setAccessibleDescription("\n".join(self._spoken))  # Said as the dialog opens.

    def _rating(self) -> list[QWidget]:
        practised = self._report.practised
        ratings, rating = practised.ratings, practised.rating
        heading, text, ends = _("Puzzle rating"), _("Solve a puzzle to get a rating."), ("", "")
        points = [points for _day, points in ratings]
        if ratings:
            heading, points = words.rating(rating.points), [Rating().points, *points]
            best = _("Highest rating: {points}.").format(points=max(points))
            rush = _("Best rush: {count}.").format(count=practised.best_rush)
            text = f"{course.rung_line(rating.rung)}\n"
            text += paragraph(best, rush if practised.best_rush else "")
            ends = ratings[0][0].isoformat(), _("Now")
        chart = LineChart(self._theme, points, min(points, default=0), RUNG_POINTS, ends)
        return [self._label(heading, heading=True), self._label(text), *[chart] * bool(points)]

    def _hints(self) -> list[QWidget]:
        hints, games, wins = self._report.hints, self._report.games, self._report.wins
        with_help = sum(game.assisted for game in wins)
        span = min(_GAMES_AVERAGED, len(hints) // 2)
        text = f"{words.hints_per_game(hints, span)}\n"
        text += words.wins(len(games), len(wins), with_help)
        means = [mean(run) for run in zip(*(hints[at:] for at in range(span or 1)), strict=False)]
        ends = (words.games_ago(len(hints)), _("Now")) if len(hints) > 1 else ("", "")
        chart = LineChart(self._theme, means, 0, 1, ends)
        return [
            self._label(_("Hints per game"), heading=True),
            self._label(text),
            *[chart] * bool(means),
        ]

    def _lessons(self) -> QVBoxLayout:
        column, mastery = QVBoxLayout(), self._report.mastery
        column.setSpacing(4)
        column.addWidget(self._label(course.mastered(len(mastery.mastered)), heading=True))
        weakest = mastery.weakest
        losses = course.what_losses_say(weakest, mastery.losses[weakest]) if weakest else ""
        text = _("Beside each idea: how many of your latest puzzles you solved unaided.")
        column.addWidget(self._label(paragraph(losses, text)))
        return column

    def _next_steps(self) -> QHBoxLayout:
        row, run = QHBoxLayout(), self._session.run
        steps: list[tuple[str, str, Callable[[], None]]] = []
        if due := self._report.practised.summary().mistakes_due:
            steps.append((course.mistakes_due(due), "drill", partial(run, "mistakes")))
        if lesson := self._report.next_lesson:
            label = _("Practise next: {title}").format(title=course.title(lesson))
            steps.append((label, "course", partial(self._session.steps.take_lesson, lesson)))
        steps.append((_("Puzzles"), "puzzle", partial(run, "puzzles")))
        for number, (label, picture, go) in enumerate(steps):
            button = self._button(ButtonKind.PLAIN if number else ButtonKind.MAIN, go)
            button.present(label, picture if number else "")
            row.addWidget(button)
            if not number:
                button.setFocus()
        row.addWidget(dialog_buttons(self), 1)
        return row

    def _topics(self) -> QGridLayout:
        grid, columns = QGridLayout(), (QVBoxLayout(), QVBoxLayout())
        grid.setHorizontalSpacing(24)
        for place, column in enumerate(columns):
            column.setSpacing(0)
            grid.addLayout(column, 0, place, Qt.AlignmentFlag.AlignTop)
            grid.setColumnStretch(place, 1)
        for number, topic in enumerate(Topic):
            self._add_topic(columns[number >= _LEFT_COLUMN], topic)
        return grid

    def _add_topic(self, column: QVBoxLayout, topic: Topic) -> None:
        mastery, tries = self._report.mastery, self._report.practised.tries
        name, losses, row = plain_label(bold=True), plain_label(), QHBoxLayout()
        name.setText(course.topic_name(topic))
        if count := mastery.losses[topic]:
            losses.setText(course.losses(count))
        losses.setWordWrap(False)
        row.setContentsMargins(0, 8, 8, 2)
        row.addWidget(name, 1)
        row.addWidget(losses)
        column.addLayout(row)
        for lesson in topic.lessons:
            column.addWidget(self._lesson_button(lesson, tries.get(lesson, "")))

    def _lesson_button(self, lesson: Lesson, tries: str) -> PanelButton:
        button = self._button(ButtonKind.ROW, partial(self._session.steps.take_lesson, lesson))
        is_mastered = lesson in self._report.mastery.mastered
        solved = _("{count} of {all}").format(count=tries.count("1"), all=len(tries))
        button.present(
            course.title(lesson), "done" if is_mastered else "course", solved * bool(tries)
        )
        if is_mastered:
            button.setAccessibleName(f"{button.accessibleName()}, {_('Mastered')}")
        return button

    def _label(self, text: str, heading: bool = False) -> QWidget:
        label = plain_label(bold=heading, scale=1.3 if heading else 1)
        label.setAlignment(Qt.AlignmentFlag.AlignTop)
        label.setText(text)
        self._spoken.append(text)
        return label

    def _button(self, kind: ButtonKind, go: Callable[[], None]) -> PanelButton:
        button = PanelButton(self, self._theme, kind)
        button.clicked.connect(self.accept)
        button.clicked.connect(lambda: go())
        return button

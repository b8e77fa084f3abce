"""The page of the statistics that shows how fast the player acts on each kind of deduction."""

from __future__ import annotations

import random
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QPalette, QPen, QShowEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QScrollArea, QVBoxLayout, QWidget

from qtmines.base.errors import UserError
from qtmines.base.i18n import _, ngettext
from qtmines.core.rules import Mode
from qtmines.gui.history import jobs
from qtmines.gui.history.widgets import RIGHT, Panel, accent, empty_out, label
from qtmines.gui.workers.worker import Job, Worker
from qtmines.solver.coach.pace.across_games import Kind, Profile
from qtmines.solver.coach.pace.findings import Task
from qtmines.storage.history.entry import Selection, Shape
from qtmines.wording import pace as words
from qtmines.wording import terms

if TYPE_CHECKING:
    from qtmines.solver.coach.pace.drills import TimedDrill

_STUDY, _DRILLS = "pace-history", "pace-drills"
_SLOWEST_MOMENTS = 24  # Drills are drawn from so many, so that each set differs.


class PacePage(QScrollArea):
    """Studies the games only while it is on show."""

    drills_requested = Signal(object)  # list[TimedDrill]

    def __init__(self, worker: Worker) -> None:
        super().__init__(widgetResizable=True)
        self._worker, self._selection = worker, Selection()
        self.headline, self.note = label(scale=1.2, bold=True, wrap=True), label(wrap=True)
        self.drill_buttons: dict[Task, QPushButton] = {}
        self._table, self._rows = Panel(_("Time to act")), QGridLayout()
        self._rows.setHorizontalSpacing(18)
        self._rows.setVerticalSpacing(8)
        self._rows.setColumnStretch(0, 1)
        self._table.body.addLayout(self._rows)
        self._table.hide()
        sheet = QWidget()
        column = QVBoxLayout(sheet)
        for widget in (self.headline, self.note, self._table):
            column.addWidget(widget)
        column.addStretch()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setWidget(sheet)

    def show_games(self, shape: Shape | None, mode: Mode | None) -> None:
        self._selection = Selection(shape, mode)
        if self.isVisible():
            self._study()

    def showEvent(self, event: QShowEvent) -> None:
        self._study()

    def hideEvent(self, event: QHideEvent) -> None:
        self._worker.cancel(_STUDY)
        self._worker.cancel(_DRILLS)

    def _study(self) -> None:
        work = partial(jobs.study_history, self._selection)
        job = Job(work, self._studied, self._failed, self._show_progress, wants_progress=True)
        self._worker.ask(_STUDY, job)
        if self._table.isHidden():
            self._show_progress(0, 0)

    def _show_progress(self, done: int, total: int) -> None:
        self._table.hide()
        self._say(_("Studying your games… {share}").format(share=terms.progress(done, total)), "")

    def _failed(self, error: UserError) -> None:
        self._say(self.headline.text() if self._table.isVisible() else "", str(error))

    def _say(self, headline: str, note: str) -> None:
        self.headline.setText(headline)
        self.note.setText(note)
        self.setAccessibleName(headline)
        self.setAccessibleDescription(note)

    def _studied(self, result: tuple[Profile, list[str]]) -> None:
        profile, faults = result
        basis = ngettext(
            "From your latest {count} game. The time to act leaves out the pointer's travel.",
            "From your latest {count} games. The time to act leaves out the pointer's travel.",
            profile.games,
        )
        rule = _("Harder deductions take everybody longer. A weak spot takes you longer still.")
        notes = [basis.format(count=profile.games), rule] if profile.games else []
        self._say(words.profile_summary(profile), "\n".join([*notes, *faults[:3]]))
        empty_out(self._rows)
        self.drill_buttons = {}
        headings = _("Deduction"), _("Median"), _("Times met"), _("Cost a game"), _("Trend")
        for column, text in enumerate(headings):
            heading = label(text)
            heading.setForegroundRole(QPalette.ColorRole.PlaceholderText)
            self._place(heading, 0, column)
        for row, kind in enumerate(profile.kinds, 1):
            self._add_row(row, kind, kind is profile.weakness)
        self._table.setVisible(bool(profile.kinds))

    def _add_row(self, row: int, kind: Kind, costliest: bool) -> None:
        name = words.task_name(kind.task)
        cost = "–" if kind.task is Task.ONE_NUMBER else words.tenths(kind.cost_ms)
        texts = terms.seconds(kind.median_ms), str(kind.times), cost, words.trend_name(kind.trend)
        about = QWidget()
        lines = QVBoxLayout(about)
        lines.setContentsMargins(0, 0, 0, 0)
        lines.setSpacing(0)
        meaning = label(words.task_meaning(kind.task), scale=0.9, wrap=True)
        meaning.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        lines.addWidget(label(name, bold=costliest))
        lines.addWidget(meaning)
        for column, cell in enumerate([about, *(label(text, bold=costliest) for text in texts)]):
            self._place(cell, row, column)
        if kind.trend:
            self._rows.addWidget(_Sparkline(kind.medians_ms), row, 5)
        if kind.moments:
            button = self.drill_buttons[kind.task] = QPushButton(_("Timed drill"))
            button.setAutoDefault(False)
            button.setAccessibleDescription(", ".join([name, *texts]))
            button.clicked.connect(partial(self._cut_drills, kind))
            self._rows.addWidget(button, row, 6)

    def _place(self, cell: QWidget, row: int, column: int) -> None:
        self._rows.addWidget(cell, row, column, RIGHT if 0 < column < 4 else Qt.AlignmentFlag(0))

    def _cut_drills(self, kind: Kind) -> None:
        moments = list(kind.moments[:_SLOWEST_MOMENTS])
        random.shuffle(moments)
        self.note.setText(_("Cutting drills from your slow moments…"))
        work = partial(jobs.cut_drills, moments)
        self._worker.ask(_DRILLS, Job(work, self._drills_cut, self._failed))

    def _drills_cut(self, drills: list[TimedDrill]) -> None:
        self.note.setText("" if drills else _("None of these moments fits a short drill."))
        if drills:
            self.drills_requested.emit(drills)


class _Sparkline(QWidget):
    """Medians from the earliest games to the latest, on a scale from zero."""

    def __init__(self, values: Sequence[int]) -> None:
        super().__init__()
        self._values = values
        self.setFixedSize(QSize(80, 28))
        self.setToolTip(" → ".join(map(terms.seconds, values)))

    def paintEvent(self, event: QPaintEvent) -> None:
        step, top = (self.width() - 8) / (len(self._values) - 1), max(*self._values, 1)
        points = [
            QPointF(4 + step * at, 4 + (self.height() - 8) * (1 - value / top))
            for at, value in enumerate(self._values)
        ]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(accent(self.palette()), 1.6))
            painter.setBrush(accent(self.palette()))
            painter.drawPolyline(points)
            painter.drawEllipse(points[-1], 2, 2)

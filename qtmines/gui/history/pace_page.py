"""The page of the statistics that splits the player's mean time into parts."""

import random
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QProgressBar,
    QScrollArea,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.gui.history import jobs
from qtmines.gui.history.pace_preview import PacePreview
from qtmines.gui.history.parts_chart import PartsChart
from qtmines.gui.history.widgets import Button, Chooser, Panel, label
from qtmines.gui.workers.worker import Job, Worker
from qtmines.solver.coach.pace.across_games import (
    LATEST_CHOICES,
    LATEST_GAMES,
    MOMENTS_SHOWN,
    Basis,
    PartTime,
    Profile,
)
from qtmines.solver.coach.pace.drills import Drill
from qtmines.solver.coach.pace.findings import Part
from qtmines.solver.coach.pace.timing import part_of
from qtmines.storage.history.entry import Selection
from qtmines.storage.pace_cache import Against
from qtmines.wording import pace_parts as words
from qtmines.wording import terms
from qtmines.wording.pace import task_name

_STUDY, _NEXT = "pace-history", "pace-next"
_DETAILS_WIDTH = 290


class PaceChoices(NamedTuple):
    games: int
    against: Against
    target_s: int
    part: Part | None = None  # If the player picked one.


class PacePage(QScrollArea):
    """Studies the games only while it is on show."""

    choices_changed = Signal()
    drills_requested = Signal(object)  # list[Drill]
    moments_requested = Signal(object)  # list[tuple[Record, Moment]]

    def __init__(self, worker: Worker) -> None:
        super().__init__(widgetResizable=True)
        self._worker, self._selection = worker, Selection()
        self._profile: Profile | None = None
        self._part: PartTime | None = None
        self._picked: Part | None = None
        self.count, self.against = Chooser[int](_("Games")), Chooser[Against](_("Against"))
        self.count.offer([(words.latest(count), count) for count in LATEST_CHOICES])
        self.count.choose(LATEST_GAMES)
        self._offer([])
        self.target = QSpinBox(minimum=1, maximum=9999)
        self.target.setKeyboardTracking(False)
        self.target.hide()
        self.target.setSuffix(_("{seconds} s").format(seconds=""))
        self.target.setAccessibleName(_("A target time"))
        self.headline, self.note = label(scale=1.2, bold=True, wrap=True), label(wrap=True)
        self._progress = QProgressBar(textVisible=False)
        self.chart, self._body = PartsChart(), QWidget(visible=False)
        self.preview = PacePreview()
        self._details, self._meaning = Panel(""), label(wrap=True)
        self.moment_buttons = [Button("") for _moment in range(MOMENTS_SHOWN)]
        self.drill_button = Button(_("Drill this"))
        self._lay_out()
        self.count.currentIndexChanged.connect(self._ask_anew)
        self.against.currentIndexChanged.connect(self._choose_reference)
        self.target.valueChanged.connect(self._ask_anew)
        self.chart.chosen.connect(self._pick)
        self.drill_button.clicked.connect(self._make_drills)
        for number, button in enumerate(self.moment_buttons):
            button.clicked.connect(partial(self._watch, number))

    def choices(self) -> PaceChoices:
        return PaceChoices(
            self.count.value(), self.against.value(), self.target.value(), self._picked
        )

    def restore(self, choices: PaceChoices) -> None:
        """A moment or a drill closes the statistics, and the player comes back for the next."""
        self._offer([choices.against])
        self.count.choose(choices.games if choices.games in LATEST_CHOICES else LATEST_GAMES)
        self.target.setValue(min(max(choices.target_s, 0), self.target.maximum()))
        self.against.choose(choices.against)
        self._picked = choices.part

    def show_games(self, selection: Selection) -> None:
        self._selection = selection
        self._study()

    def showEvent(self, event: QShowEvent) -> None:
        self._study()

    def hideEvent(self, event: QHideEvent) -> None:
        self._worker.cancel(_STUDY)
        self._worker.cancel(_NEXT)

    def _lay_out(self) -> None:
        sheet, choices, parts = QWidget(), QHBoxLayout(), Panel(_("Where a mean game's time goes"))
        self.count.add_to(choices)
        self.against.add_to(choices)
        choices.addWidget(self.target)
        choices.addStretch()
        parts.body.addWidget(self.chart, 1)
        self._details.setFixedWidth(_DETAILS_WIDTH)
        self._details.body.addWidget(self._meaning)
        self._details.body.addSpacing(8)
        self._details.body.addWidget(
            label(_("Watch the costliest recent moments"), bold=True, wrap=True)
        )
        for button in (*self.moment_buttons, self.drill_button):
            self._details.body.addSpacing(8 * (button is self.drill_button))
            self._details.body.addWidget(button)
        self._details.body.addStretch()
        row, column = QHBoxLayout(self._body), QVBoxLayout(sheet)
        row.setContentsMargins(0, 0, 0, 0)
        column.setContentsMargins(0, 8, 0, 0)
        row.addWidget(parts, 1)
        row.addWidget(self._details)
        column.addLayout(choices)
        for widget in (self.headline, self.note, self._progress):
            column.addWidget(widget)
        column.addWidget(self._body, 1)
        column.addWidget(self.preview, 1)
        column.addStretch()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setWidget(sheet)

    def _offer(self, references: list[Against]) -> None:
        offers = dict.fromkeys([Against(), Against(Basis.TARGET), *references])
        self.against.offer([(words.reference_name(one.basis, one.name), one) for one in offers])

    def _choose_reference(self) -> None:
        is_target = self.against.value().basis is Basis.TARGET
        if is_target and self._profile and self.target.value() == self.target.minimum():
            self.target.setValue(round(self._profile.ms * 0.8 / 1000))
        self.target.setVisible(is_target)
        self._ask_anew()

    def _ask_anew(self) -> None:
        """Another question has its own answer, so the part that was picked is let go."""
        self._picked = None
        self.choices_changed.emit()
        self._study()

    def _study(self) -> None:
        if not self.isVisible():
            return
        against = self.against.value()._replace(target_ms=1000 * self.target.value())
        work = partial(jobs.study_history, self._selection, self.count.value(), against)
        job = Job(work, self._studied, self._failed, self._show_progress, wants_progress=True)
        self._worker.ask(_STUDY, job)
        self._show_progress(0, 0)

    def _show_progress(self, done: int, total: int) -> None:
        if total or (self._body.isHidden() and self.preview.isHidden()):
            self._progress.setRange(0, total)
            self._progress.setValue(done)
            self._progress.show()
            self._body.hide()
            self.preview.hide()
            share = terms.progress(done, total)
            self._say(_("Studying your games… {share}").format(share=share), "")

    def _failed(self, error: UserError) -> None:
        self._progress.hide()
        self._say(self.headline.text() if self._body.isVisible() else "", str(error))

    def _say(self, headline: str, note: str) -> None:
        self.headline.setText(headline)
        self.headline.setVisible(self.preview.isHidden())  # Which says it itself.
        self.note.setText(note)
        self.note.setVisible(bool(note))
        self.setAccessibleName(headline)
        self.setAccessibleDescription(note)

    def _studied(self, study: jobs.HistoryStudy) -> None:
        profile, asked = study.profile.as_shown(), self.against.value()
        self.against.hidePopup()  # An open list would not grow with its choices.
        self._offer(study.references)
        if self.against.value() != asked:  # These games have no such reference.
            self._choose_reference()
            return
        self._profile, notes = profile, study.faults[:3]
        if study.shape and not profile.too_few:
            notes.insert(0, f"{terms.size_name(*study.shape)} · {words.totals(profile)}")
        self.preview.setVisible(profile.too_few and not study.filtered_out)
        absence = _("No games match these filters.")
        self._say(absence if study.filtered_out else words.headline(profile), "\n".join(notes))
        self._progress.hide()
        self._body.setVisible(not profile.too_few)
        if profile.too_few:
            self.preview.show_count(profile)
        else:
            parts = profile.by_gap()
            picked = next((one for one in parts if one.part is self._picked), None)
            part = picked or profile.weakness or parts[0]
            self.chart.show_parts(parts, part)
            self._show_part(part)

    def _pick(self, part: PartTime) -> None:
        self._picked = part.part
        self._show_part(part)

    def _show_part(self, part: PartTime) -> None:
        self._part, lines = part, [words.part_meaning(part.part)]
        if part.part is Part.PATTERNS and self._profile:
            lines += ["", _("Your usual time to act:")] + [
                f"{task_name(one.task)}: {terms.seconds(one.median_ms)}"
                for one in self._profile.deductions
                if part_of(one.task) is Part.PATTERNS
            ]
        self._details.set_title(words.part_name(part.part))
        self._meaning.setText("\n".join(lines))
        self._details.read_out(self._meaning.text())
        for number, button in enumerate(self.moment_buttons):
            button.setVisible(number < len(part.moments))
            for moment in part.moments[number : number + 1]:
                button.setText(words.moment_name(moment.ms, moment.played_at))
        self.drill_button.setEnabled(bool(part.moments))

    def _watch(self, number: int) -> None:
        if self._part:
            moments = self._part.moments[:MOMENTS_SHOWN]
            work = partial(jobs.with_records, moments[number:] + moments[:number])
            self._worker.ask(_NEXT, Job(work, self.moments_requested.emit, self._failed))

    def _make_drills(self) -> None:
        if self._part:
            shown, others = self._part.moments[:MOMENTS_SHOWN], self._part.moments[MOMENTS_SHOWN:]
            moments = [*shown, *random.sample(others, len(others))]
            self._meaning.setText(_("Making drills of your slow moments…"))
            work = partial(jobs.make_drills, moments)
            self._worker.ask(_NEXT, Job(work, self._drills_made, self._failed))

    def _drills_made(self, drills: list[Drill]) -> None:
        if drills:
            self.drills_requested.emit(drills)
        else:
            self._meaning.setText(_("None of these moments fits a short drill."))

"""Where a replay's time went: studied when first asked for, and then drawn on the board."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.core.record import Record
from qtmines.gui.replay import jobs
from qtmines.gui.replay.jobs import GameStudy
from qtmines.gui.session.board_model import Sketch
from qtmines.gui.workers.worker import Job, Worker
from qtmines.solver.coach.pace.findings import SlowSpot, Waste
from qtmines.wording import pace as words
from qtmines.wording import terms

_TOPIC = "pace"
_MOST_SPOTS_DRAWN = 12  # The slowest. More would hide the board.


class PaceModel(QObject):
    changed = Signal()

    def __init__(self, record: Record, coach: Worker) -> None:
        super().__init__()
        self._record, self._coach = record, coach
        self.available = record.board is not None
        self.shown = False
        self.path_shown = True
        self.study: GameStudy | None = None
        self._progress = ""

    def show(self, shown: bool) -> None:
        shown &= self.available
        if shown == self.shown:
            return
        self.shown = shown
        if self.shown and not self.study:
            work = partial(jobs.study_game, self._record)
            job = Job(work, self._studied, self._failed, self._show_progress, wants_progress=True)
            self._coach.ask(_TOPIC, job)
            self._show_progress(0, 0)
        else:
            self.stop()
            self.changed.emit()

    def show_path(self, shown: bool) -> None:
        self.path_shown = shown
        self.changed.emit()

    def stop(self) -> None:
        self._coach.cancel(_TOPIC)

    @property
    def slow_spots(self) -> Sequence[SlowSpot]:
        return self.study.pace.slow_spots if self.study and self.shown else ()

    @property
    def waste(self) -> Sequence[Waste]:
        return self.study.pace.waste if self.study and self.shown else ()

    def summary(self) -> str:
        if not self.study:
            return self._progress
        return words.unbroken("\n".join([*words.summary(self.study.pace), *self.study.faults]))

    def sketch(self) -> Sketch | None:
        if not (self.study and self.shown):
            return None
        slowest = sorted(self.slow_spots, key=lambda spot: -spot.lost_ms)[:_MOST_SPOTS_DRAWN]
        return Sketch(
            self._record.path if self.path_shown else (),
            [(spot.cell, words.tenths(spot.lost_ms)) for spot in slowest],
            sorted({waste.cell for waste in self.waste if not waste.kind.is_flag}),
            sorted({waste.cell for waste in self.waste if waste.kind.is_flag}),
        )

    def _show_progress(self, done: int, total: int) -> None:
        self._progress = _("Studying this game… {share}").format(share=terms.progress(done, total))
        self.changed.emit()

    def _studied(self, study: GameStudy) -> None:
        self.study = study
        self.changed.emit()

    def _failed(self, error: UserError) -> None:
        self._progress = str(error)
        self.changed.emit()

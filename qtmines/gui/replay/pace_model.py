"""Where a replay's time went, and the run that it is compared with. Found when first asked for."""

from collections.abc import Sequence
from functools import partial
from heapq import nlargest
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.base.text import printable
from qtmines.core.record import Record
from qtmines.gui.replay import jobs
from qtmines.gui.replay.jobs import GameStudy, Rival
from qtmines.gui.session.board_model import Sketch
from qtmines.gui.workers.worker import Job, Worker
from qtmines.solver.coach.pace.findings import Shortcut, SlowSpot, Waste
from qtmines.solver.coach.pace.runs import Run
from qtmines.wording import pace as words
from qtmines.wording import terms

_STUDY, _OTHER = "pace", "other-run"
_MOST_SPOTS_DRAWN = 5  # The slowest. More would hide the board.
_SIGN_MS = 2500  # For how long a click's mark stays on the board.


def rival_name(rival: Rival | Path) -> str:
    if isinstance(rival, Path):
        return printable(rival.stem)
    return _("Your best game") if rival is Rival.BEST else _("Your win before")


class PaceModel(QObject):
    changed = Signal()
    refused = Signal(str)  # Why a file cannot be the other run.

    def __init__(self, record: Record, coach: Worker) -> None:
        super().__init__()
        self._record, self._coach = record, coach
        self.available = record.board is not None
        self.shown = False
        self.study: GameStudy | None = None
        self.rival: Rival | Path = Rival.BEST
        self.other: Run | None = None
        self._progress = self._fault = ""

    def show(self, shown: bool) -> None:
        self.make_room(shown)
        self.start()

    def make_room(self, shown: bool) -> None:
        """Tell the views, but set no worker going."""
        self.shown = shown and self.available
        self.changed.emit()

    def start(self) -> None:
        if not self.shown:
            self.stop()
        elif not self.study:
            self.compare(self.rival)
            work = partial(jobs.study_game, self._record)
            job = Job(work, self._studied, self._failed, self._show_progress, wants_progress=True)
            self._coach.ask(_STUDY, job)
            self._show_progress(0, 0)

    def compare(self, rival: Rival | Path) -> None:
        work = partial(jobs.other_run, self._record, rival)
        failed = self._refuse if isinstance(rival, Path) else self._failed
        self._coach.ask(_OTHER, Job(work, partial(self._compared, rival), failed))

    def stop(self) -> None:
        self._coach.cancel(_STUDY)
        self._coach.cancel(_OTHER)

    @property
    def slow_spots(self) -> Sequence[SlowSpot]:
        return self.study.pace.slow_spots if self.study and self.shown else ()

    @property
    def waste(self) -> Sequence[Waste]:
        return self.study.pace.waste if self.study and self.shown else ()

    @property
    def shortcuts(self) -> Sequence[Shortcut]:
        return self.study.pace.shortcuts if self.study and self.shown else ()

    def summary(self) -> str:
        if not self.study:
            return self._fault or self._progress
        lines = [*words.summary(self.study.pace, self._record.rules.grid), self._fault]
        return words.unbroken("\n".join(filter(None, lines)))

    def sketch(self, ms: int) -> Sketch | None:
        """Return the marks that have come by then. Those of single clicks soon go again."""
        if not (self.study and self.shown):
            return None
        slowest = nlargest(_MOST_SPOTS_DRAWN, self.slow_spots, key=lambda spot: spot.lost_ms)
        waste = [one for one in self.waste if 0 <= ms - one.ms < _SIGN_MS]
        return Sketch(
            [(spot.cell, words.tenths(spot.lost_ms)) for spot in slowest if spot.ms <= ms],
            [
                (one.cell, words.shortcut_tag(one))
                for one in self.shortcuts
                if 0 <= ms - one.ms < _SIGN_MS
            ],
            [one.cell for one in waste if not one.kind.is_flag],
            [one.cell for one in waste if one.kind.is_flag],
        )

    def _show_progress(self, done: int, total: int) -> None:
        self._progress = _("Studying this game… {share}").format(share=terms.progress(done, total))
        self.changed.emit()

    def _studied(self, study: GameStudy) -> None:
        self.study = study
        self.changed.emit()

    def _compared(self, rival: Rival | Path, other: Run | None) -> None:
        self.rival, self.other, self._fault = rival, other, ""
        self.changed.emit()

    def _refuse(self, error: UserError) -> None:
        self.refused.emit(str(error))

    def _failed(self, error: UserError) -> None:
        self._fault = str(error)
        self.changed.emit()

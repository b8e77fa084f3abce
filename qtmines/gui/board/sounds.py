"""Gives each move its sound, once the player has switched sound on."""

from functools import partial

from PySide6.QtCore import QObject, QTimer

from qtmines.core.game import Look, Status
from qtmines.core.grid import Cell
from qtmines.gui.session.board_model import ActiveBoard
from qtmines.gui.workers.worker import Job, Worker

WARM_UP_AFTER_MS = 300  # By then the window is painted, and no launch has had to wait.


class Sounds(QObject):
    def __init__(self, active: ActiveBoard) -> None:
        super().__init__()
        self._active = active
        self.worker: Worker | None = None  # Only while sound is on.
        active.played.connect(self._play)

    @property
    def enabled(self) -> bool:
        return self.worker is not None

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        if not enabled:
            self.close()
        elif self.worker is None:
            self.worker = Worker()
            QTimer.singleShot(WARM_UP_AFTER_MS, self, self._warm_up)

    def close(self) -> None:
        worker, self.worker = self.worker, None
        if worker:
            worker.close()

    def _warm_up(self) -> None:
        if self.worker:
            from qtmines.gui.workers import speaker

            self.worker.warm_up(speaker.prepare)

    def _play(self, cell: Cell, changed: set[Cell]) -> None:
        if self.worker is None:
            return
        from qtmines.gui.workers import speaker
        from qtmines.gui.workers.tones import Sound

        model = self._active.model
        if model.status.is_over:
            sound = Sound.WIN if model.status is Status.WON else Sound.LOSS
        elif model.look(cell) >= Look.COVERED:
            sound = Sound.FLAG
        else:
            sound = Sound.OPEN if cell in changed else Sound.CHORD
        self.worker.ask("sound", Job(partial(speaker.play, sound), done=id, failed=id))

"""A board that shows a record at any of its moves."""

from qtmines.core.game import Status
from qtmines.core.grid import Cell
from qtmines.core.record import Record
from qtmines.gui.models.board_model import BoardModel
from qtmines.play.playback import Playback


class PlaybackModel(BoardModel):
    def __init__(self, record: Record) -> None:
        super().__init__()
        self.record, self.grid = record, record.rules.grid
        self._playback = Playback(record)

    @property
    def status(self) -> Status:
        return self._playback.game.status

    @property
    def mines_left(self) -> int:
        return self._playback.game.mines_left

    def look(self, cell: Cell) -> int:
        return self._playback.game.look(cell)

    def document(self) -> Record:
        return self.record

    def _show_after(self, moves: int) -> None:
        changed = self._playback.seek(moves)
        if changed is None:
            self.board_reset.emit()
        elif changed:
            self.cells_changed.emit(changed)
        self.state_changed.emit()

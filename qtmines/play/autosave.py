"""Keeps the game in progress on disk, and brings it back."""

from collections.abc import Callable

from qtmines.core.game import Game
from qtmines.core.record import Record
from qtmines.play import standing
from qtmines.play.current_game import CurrentGame
from qtmines.storage.saved_game import SavedGame


class Autosave:
    def __init__(
        self,
        current: CurrentGame,
        report: Callable[[str], None],
        file: Callable[[Record, SavedGame], None],
    ) -> None:
        """`file` is handed each finished game, with the save to clear once it is in the history."""
        self._current, self._report, self._file = current, report, file
        self._saved = SavedGame(report)
        current.began.connect(self._began)
        current.record_changed.connect(self.save)
        current.ended.connect(self._ended)

    def resume(self) -> bool:
        """Bring back the latest game that waits, paused, and say whether there was one."""
        saved = SavedGame(self._report)
        while found := saved.resume(on_missing_moves=standing.note_seen):
            record, clock_ms = found
            game = Game(record)
            if not game.status.is_over:
                self._saved.clear()
                self._saved.close()
                self._saved = saved
                self._current.begin(game, clock_ms, paused=True)
                return True
            self._file(record, saved)  # The program ended between its last move and its filing.
            saved = SavedGame(self._report)
        return False

    def save(self) -> None:
        current = self._current
        if current.record.moves and not current.status.is_over:
            self._saved.save(current.record, current.clock.ms)

    def put_aside(self) -> None:
        """Leave the game on disk, so that beginning another does not give it up."""
        self.save()
        self._saved.close()

    def _began(self) -> None:
        if not self._current.record.moves:
            self._saved.clear()
        self.save()

    def _ended(self) -> None:
        # The game stays saved until the history has it, however soon the next one starts.
        ended, self._saved = self._saved, SavedGame(self._report)
        ended.save(self._current.record, self._current.clock.ms)
        self._file(self._current.record, ended)

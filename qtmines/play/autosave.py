"""Keeps the game in progress on disk, and brings it back."""

from collections.abc import Callable
from functools import partial

from qtmines.core.game import Game, Status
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
        self._resumed: SavedGame | None = None  # Holds the game that is about to begin.
        self._put_aside = ""  # The key of the last game that was left on disk.
        current.leaving.connect(self._leave)
        current.began.connect(self._began)
        current.record_changed.connect(self.save)
        current.ended.connect(self._ended)

    def resume(self, wanted: Callable[[Record], bool] | None = None) -> bool:
        """Bring back the latest game that waits, paused, and say whether there was one.

        A daily board that was left for another game comes back only if it is `wanted`.
        """
        saved = SavedGame(self._report)
        while found := saved.resume(standing.note_seen, wanted):
            record, clock_ms = found
            game = Game(record)
            if not game.status.is_over:
                self._resumed = saved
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
        self._put_aside = "" if self._saved.is_behind else self._current.record.key

    def _leave(self, successor: Record) -> None:
        current, key = self._current, self._current.record.key
        if current.status is Status.PLAYING:
            # A daily board cannot be dealt afresh, so only a restart gives it up.
            # Nor does it cost the game that was left for it.
            is_restart = successor.board == current.record.board
            if (current.record.daily or successor.daily) and not is_restart:
                if current.record.daily:
                    self._saved.park()
                if key != self._put_aside:
                    self.put_aside()
            if current.left and key == self._put_aside:  # Another window may play it meanwhile.
                current.left.bring_back = partial(self.resume, lambda record: record.key == key)
                current.left.is_saved = True
        self._put_aside = ""
        if self._resumed:
            self._saved.clear()
            self._saved.close()
            self._saved, self._resumed = self._resumed, None
            if current.left and current.left.record.key == successor.key:
                current.left = None

    def _began(self) -> None:
        if not self._current.record.moves:
            self._saved.clear()
        self.save()

    def _ended(self) -> None:
        # The game stays saved until the history has it, however soon the next one starts.
        ended, self._saved = self._saved, SavedGame(self._report)
        ended.save(self._current.record, self._current.clock.ms)
        self._file(self._current.record, ended)

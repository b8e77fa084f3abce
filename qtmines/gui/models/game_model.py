"""The game as Qt sees it: intents come in, signals go out."""

import time
from collections import deque
from dataclasses import replace

from PySide6.QtCore import Signal

from qtmines.core.board import Deal
from qtmines.core.clock import Clock
from qtmines.core.errors import UserError
from qtmines.core.game import Game, Intent, Look, Status
from qtmines.core.grid import Cell
from qtmines.core.i18n import _
from qtmines.core.position import Position
from qtmines.core.record import Action, Move, Point, Record
from qtmines.core.rules import Mode, Rules
from qtmines.gui.models.board_model import BoardModel
from qtmines.gui.models.notice import Choice, Notice
from qtmines.gui.workers import jobs
from qtmines.gui.workers.worker import Job, Worker
from qtmines.solver.deal.referee import ruling

PATH_INTERVAL_MS = 25
MAX_PATH_POINTS = 150_000  # About an hour of constant movement; moves are kept without limit.


class GameModel(BoardModel):
    began = Signal()  # Another game, or an earlier point of this one, took over.
    record_changed = Signal()
    finished = Signal()
    refused = Signal(object)  # The UserError that kept a move from being made.

    def __init__(self, referee: Worker) -> None:
        super().__init__()
        self._referee = referee
        self._clock = Clock()
        self._undone: list[Move] = []
        self._deciding = False
        self._waiting: deque[tuple[int, Intent, Cell]] = deque()  # Clicks made meanwhile.
        self.game = Game(Record(Rules()))
        self.grid = self.game.grid

    @property
    def record(self) -> Record:
        return self.game.record

    @property
    def status(self) -> Status:
        return self.game.status

    @property
    def mines_left(self) -> int:
        return self.game.mines_left

    @property
    def clock_ms(self) -> int:
        return self._clock.ms

    @property
    def clock_running(self) -> bool:
        return self._clock.running

    @property
    def start(self) -> Cell | None:
        return self.record.start if self.status is Status.READY else None

    @property
    def can_undo(self) -> bool:
        return bool(self.game.effective) and self.status is not Status.WON and not self.paused

    @property
    def can_redo(self) -> bool:
        return bool(self._undone) and not (self.paused or self._deciding)

    def look(self, cell: Cell) -> int:
        return Look.COVERED if self.paused else self.game.look(cell)

    def position(self) -> Position | None:
        return None if self.paused or self.status.is_over else self.game.position()

    def document(self) -> Record:
        return self.record

    def sunken(self, intent: Intent, cell: Cell) -> set[Cell]:
        if self.status.is_over:
            return set()
        chords = self.game.action_for(intent, cell) is Action.CHORD
        return {cell, *self.grid.around(cell)} if chords else {cell}

    def begin(self, record: Record, clock_ms: int = 0, paused: bool = False) -> None:
        self._undone.clear()
        self._take_over(Game(record), clock_ms, paused)
        if record.rules.mode is Mode.FAIR or (
            record.rules.mode is Mode.NO_GUESS and record.board is None
        ):
            self._referee.warm_up(jobs.load_referee)

    def adopt_click_options(self, rules: Rules) -> None:
        """Apply the click-chord and question-mark settings to the game under way."""
        if not self.status.is_over:
            self.record.rules = replace(
                self.record.rules,
                click_chord=rules.click_chord,
                question_marks=rules.question_marks,
            )

    def act(self, intent: Intent, cell: Cell) -> None:
        if self.paused:
            self.set_paused(False)
        elif not self.status.is_over:
            self._waiting.append((self._clock.ms, intent, cell))
            self._play_waiting()

    def undo(self) -> None:
        if self.can_undo:
            index = self.game.effective[-1]
            self._undone.append(self.record.moves[index])
            self._take_over(self.game.branch(index), self._clock.ms, paused=False)

    def redo(self) -> None:
        if self.can_redo:
            self._submit(self._undone[-1]._replace(ms=self._clock.ms))

    def set_paused(self, paused: bool) -> None:
        if paused != self.paused and (self.status is Status.PLAYING or not paused):
            self.paused = paused
            self.record.paused = True
            self._run_clock()
            self.board_reset.emit()
            self.state_changed.emit()
            self.record_changed.emit()

    def leave(self) -> None:
        self.set_paused(True)

    def track(self, x: int, y: int, exact: bool) -> None:
        path, ms = self.record.path, self._clock.ms
        due = exact or not path or ms - path[-1].ms >= PATH_INTERVAL_MS
        if due and self._clock.running and len(path) < MAX_PATH_POINTS:
            path.append(Point(ms, x, y))

    def note_assistance(self) -> None:
        if not self.record.assisted and not self.status.is_over:
            self.record.assisted = True
            self.record_changed.emit()

    def note_seen(self) -> None:
        """Take note that the layout has left the window, where the player could look at it."""
        if self.record.board is not None and not self.status.is_over:
            self.record.seen = True
            self.record_changed.emit()

    def _take_over(self, game: Game, clock_ms: int, paused: bool) -> None:
        self._stop_deciding()
        self.game, self.grid = game, game.grid
        playing = game.status is Status.PLAYING
        self.paused = paused and playing
        game.record.paused |= self.paused
        self._clock = Clock(clock_ms if playing else 0)
        self._run_clock()
        self.began.emit()
        self.board_reset.emit()
        self.state_changed.emit()

    def _run_clock(self) -> None:
        if self.status.is_over:
            self._clock = Clock(self.record.time_ms)
        elif self.status is Status.PLAYING and not self.paused:
            self._clock.start()
        else:
            self._clock.stop()

    def _play_waiting(self) -> None:
        while self._waiting and not self._deciding and not self.status.is_over:
            ms, intent, cell = self._waiting.popleft()
            self._submit(Move(ms, self.game.action_for(intent, cell), cell))

    def _submit(self, move: Move) -> None:
        needed = ruling(self.game, move.action, move.cell)
        if needed is None:
            self._play(move)
        elif not needed.needs_solver:
            self.game.lay(needed.decide())
            self._play(move)
        else:
            self._deciding = True
            job = Job(
                needed.decide,
                done=lambda deal: self._decided(deal, move),
                failed=self._refuse,
                waiting=lambda done, total: self._say_busy(),
            )
            self._referee.ask("ruling", job)

    def _decided(self, deal: Deal, move: Move) -> None:
        self._deciding = False
        self.game.lay(deal)
        self.tell(None)
        self._play(move)
        self._play_waiting()

    def _say_busy(self) -> None:
        dealing = self.record.board is None
        text = _("Looking for a board that needs no guess…") if dealing else _("Working it out…")
        self.tell(Notice(text=text, choices=[Choice(_("Cancel"), self._stop_deciding)]))

    def _refuse(self, error: UserError) -> None:
        self._stop_deciding()
        self.refused.emit(error)

    def _stop_deciding(self) -> None:
        self._referee.cancel("ruling")
        self._deciding = False
        self._waiting.clear()
        self.tell(None)

    def _play(self, move: Move) -> None:
        was_ready = self.status is Status.READY
        changed = self.game.play(move)
        self._run_clock()
        if changed:
            self._keep_redo_after(move)
            if was_ready and self.status is not Status.READY:
                self.record.started_at = int(time.time())
            self.cells_changed.emit(changed)
            self.state_changed.emit()
            self.played.emit(move.cell, changed)
        self.record_changed.emit()
        if self.status.is_over:
            self.finished.emit()

    def _keep_redo_after(self, move: Move) -> None:
        """Repeating the undone move keeps the ones after it; any other ends them."""
        undone = self._undone[-1] if self._undone else None
        if undone and (undone.action, undone.cell) == (move.action, move.cell):
            self._undone.pop()
        else:
            self._undone.clear()

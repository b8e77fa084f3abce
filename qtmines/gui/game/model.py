"""The game in progress as Qt sees it: `play`'s events as signals, and its rulings in a worker."""

from PySide6.QtCore import Signal

from qtmines.base.errors import UserError
from qtmines.core.board import Deal
from qtmines.core.game import Game, Intent, Look, Status
from qtmines.core.grid import Cell
from qtmines.core.position import Position
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import Mode
from qtmines.gui.game import jobs
from qtmines.gui.game.daily_title import daily_title
from qtmines.gui.session.board_model import BoardModel
from qtmines.gui.workers.worker import Job, Worker
from qtmines.play.current_game import CurrentGame
from qtmines.play.dailies import Daily
from qtmines.solver.deal.referee import Ruling, is_quick
from qtmines.wording import terms, today


class GameModel(BoardModel):
    began = Signal()  # Another game, or an earlier point of this one, took over.
    standing_changed = Signal()  # The game can no longer be ranked.
    ruling_changed = Signal()  # `ruling_is_late` or `refusal`.
    click_wasted = Signal()  # A move changed nothing.

    def __init__(self, current: CurrentGame, referee: Worker) -> None:
        super().__init__()
        self.current, self._referee = current, referee
        self.grid = self.game.grid
        self.ruling_is_late = False
        self.refusal: UserError | None = None  # Why the last move could not be made.
        self._rankable = True
        self._mines_asked_for = False
        self.current.began.connect(self._began)
        self.current.moved.connect(self._moved)
        self.current.pause_changed.connect(self._show_all)
        self.current.record_changed.connect(self._follow_standing)
        self.current.start_missed.connect(self.start_pointed.emit)
        self.current.ruling_needed.connect(self._ask_referee)

    @property
    def game(self) -> Game:
        return self.current.game

    @property
    def record(self) -> Record:
        return self.current.record

    @property
    def status(self) -> Status:
        return self.current.status

    @property
    def mines_left(self) -> int:
        return self.game.mines_left

    @property
    def clock_ms(self) -> int:
        return self.current.clock.ms

    @property
    def clock_running(self) -> bool:
        return self.current.clock.running

    @property
    def start(self) -> Cell | None:
        return self.current.start

    @property
    def can_undo(self) -> bool:
        return self.current.can_undo

    @property
    def can_redo(self) -> bool:
        return self.current.can_redo

    def look(self, cell: Cell) -> int:
        if self.paused:
            return Look.COVERED
        game = self.current.game
        return (
            game.cells[cell] if game.status is Status.LOST and self.hides_mines else game.look(cell)
        )

    @property
    def hides_mines(self) -> bool:
        """A lost no-guess board can still be solved after Undo, unless its mines were shown."""
        is_puzzle = self.record.rules.mode is Mode.NO_GUESS
        return self.status is Status.LOST and is_puzzle and not self._mines_asked_for

    def show_mines(self) -> None:
        self._mines_asked_for = True
        self._show_all()

    def position(self) -> Position | None:
        return self.current.position()

    def document(self) -> Record:
        return self.record

    def pressed_cells(self, intent: Intent, cell: Cell) -> set[Cell]:
        if self.status.is_over:
            return set()
        chords = self.game.action_for(intent, cell) is Action.CHORD
        return {cell, *self.grid.around(cell)} if chords else {cell}

    def act(self, intent: Intent, cell: Cell, age_ms: int = 0) -> None:
        self.current.act(intent, cell, age_ms)

    def undo(self) -> None:
        self.current.undo()

    def redo(self) -> None:
        self.current.redo()

    def set_paused(self, paused: bool) -> None:
        self.current.set_paused(paused)

    def leave(self) -> None:
        self.set_paused(True)

    def track(self, x: int, y: int, exact: bool, age_ms: int = 0) -> None:
        self.current.track(x, y, exact, age_ms)

    def retranslate(self) -> None:
        rules = self.record.rules
        mode = "" if rules.mode is Mode.CLASSIC else terms.mode_name(rules.mode)
        parts = [terms.size_name(*rules.shape), mode]
        if daily := Daily.of(self.record):
            parts = [daily_title(self.record.daily), today.daily_name(daily.kind)]
        self.title = " – ".join(filter(None, parts))

    def cancel_ruling(self, refusal: UserError | None = None) -> None:
        self._referee.cancel("ruling")
        self.current.drop_ruling()
        self._set_ruling_state(refusal=refusal)

    def _began(self) -> None:
        self._referee.cancel("ruling")
        self.grid, self._rankable = self.game.grid, self.record.rankable
        self.ruling_is_late, self.refusal, self._mines_asked_for = False, None, False
        self.paused = self.current.paused
        self.retranslate()
        self.began.emit()
        self._show_all()
        self._keep_referee_ready()

    def _keep_referee_ready(self) -> None:
        """Its process stays only while a click may have to wait for it."""
        rules, dealt = self.record.rules, self.record.board is not None
        mode = rules.mode
        needed = mode is Mode.FAIR or (mode is Mode.NO_GUESS and not (dealt or is_quick(rules)))
        if needed and not self.status.is_over:
            self._referee.warm_up(jobs.load_referee)
        else:
            self._referee.rest()

    def _show_all(self) -> None:
        self.paused = self.current.paused
        self.board_reset.emit()
        self.state_changed.emit()

    def _moved(self, move: Move, changed: set[Cell]) -> None:
        if changed:
            self.cells_changed.emit(changed)
            self.state_changed.emit()
            self.played.emit(move.cell, changed)
            return
        self.click_wasted.emit()
        if move.action is Action.CHORD:
            self.chord_failed.emit(move.cell)

    def _follow_standing(self) -> None:
        if self._rankable != self.record.rankable:
            self._rankable = self.record.rankable
            self.standing_changed.emit()

    def _ask_referee(self, ruling: Ruling) -> None:
        self._set_ruling_state()
        job = Job(
            ruling.decide,
            done=self._take_ruling,
            failed=self.cancel_ruling,
            waiting=lambda done, total: self._set_ruling_state(late=True),
        )
        self._referee.ask("ruling", job)

    def _take_ruling(self, deal: Deal) -> None:
        self._set_ruling_state()
        self.current.take_ruling(deal)
        self._keep_referee_ready()

    def _set_ruling_state(self, late: bool = False, refusal: UserError | None = None) -> None:
        if (late, refusal) != (self.ruling_is_late, self.refusal):
            self.ruling_is_late, self.refusal = late, refusal
            self.ruling_changed.emit()

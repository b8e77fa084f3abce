"""The game in progress: dealing and rulings, the clock, pause and undo."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from qtmines.core.assistance import Help
from qtmines.core.board import Deal
from qtmines.core.clock import Clock
from qtmines.core.game import Game, Intent, Status
from qtmines.core.grid import Cell
from qtmines.core.position import Position
from qtmines.core.record import Action, Move, Point, Record
from qtmines.core.rules import Rules
from qtmines.play import standing
from qtmines.play.event import Event
from qtmines.solver.deal.referee import Ruling, ruling

if TYPE_CHECKING:
    from qtmines.wording.explanation import Explanation

PATH_INTERVAL_MS = 25
MAX_PATH_POINTS = 150_000  # About an hour of constant movement; moves are kept without limit.
MOVES_TO_FORGET = 10  # A hand that hit the face by mistake makes a few more clicks.


@dataclass(slots=True)
class LeftGame:
    """A game under way that another has just replaced."""

    record: Record
    bring_back: Callable[[], object]
    is_saved: bool = False  # It waits on disk, however long the other game lasts.


class CurrentGame:
    """Some moves need slow work first. Whoever hears `ruling_needed` does that work, at once or
    in another process, and then calls `take_ruling` or `drop_ruling`."""

    def __init__(self) -> None:
        self.began: Event[[]] = Event()  # Another game, or an earlier point of this one, took over.
        self.leaving: Event[Record] = Event()  # Just before `began`, with the other game.
        self.moved: Event[Move, set[Cell]] = Event()  # With the cells that changed, if any.
        self.pause_changed: Event[[]] = Event()
        self.record_changed: Event[[]] = Event()
        self.ended: Event[[]] = Event()
        self.hinted: Event[Record] = Event()  # Once, however often it is asked for in one place.
        self.start_missed: Event[[]] = Event()  # A first open was refused: begin at `start`.
        self.ruling_needed: Event[Ruling] = Event()
        self._last_hint = "", 0  # A game's key, and its moves then.
        self.game = Game(Record(Rules()))
        self.clock = Clock()
        self.paused = False
        self.auto_flag = False
        self.first_help: Help | None = None  # Unknown for a resumed game.
        self.left: LeftGame | None = None  # Undo goes on into it, when no move is left here.
        self._undone: list[Move] = []
        self._awaiting: Move | None = None  # The move that a ruling is needed for.
        self._queued: deque[tuple[int, Intent, Cell]] = deque()  # Clicks made meanwhile.

    @property
    def record(self) -> Record:
        return self.game.record

    @property
    def status(self) -> Status:
        return self.game.status

    @property
    def start(self) -> Cell | None:
        """The cell to mark as the place to begin."""
        return self.record.start if self.status is Status.READY else None

    @property
    def can_pause(self) -> bool:
        return self.status is Status.PLAYING or self._awaiting is not None

    @property
    def can_undo(self) -> bool:
        has_past = bool(self.game.effective or self.left)
        return has_past and self.status is not Status.WON and not self.paused

    @property
    def can_redo(self) -> bool:
        return bool(self._undone) and not (self.paused or self._awaiting)

    def position(self) -> Position | None:
        """Return what hints and odds may see, or None when there are none to give."""
        return None if self.paused or self.status.is_over else self.game.position()

    def begin(self, game: Game, clock_ms: int = 0, paused: bool = False) -> None:
        if self.status is Status.PLAYING:
            self.left = LeftGame(self.record, partial(self.begin, self.game, self.clock.ms, True))
        elif self.status.is_over:
            self.left = None
        self.leaving.emit(game.record)
        self._undone.clear()
        self.first_help = None
        self._take_over(game, clock_ms, paused)

    def adopt_click_options(self, rules: Rules) -> None:
        if not self.status.is_over:
            self.record.rules = replace(
                self.record.rules,
                click_chord=rules.click_chord,
                question_marks=rules.question_marks,
            )

    def act(self, intent: Intent, cell: Cell, age_ms: int = 0) -> None:
        """Play a click that was made `age_ms` ago."""
        if self.paused:
            self.set_paused(False)
            return
        being_dealt = self._awaiting and self.record.board is None
        if self.status.is_over or being_dealt:  # The click was aimed at a board not yet seen.
            return
        was_ready = self.status is Status.READY
        self._queued.append((self.clock.ms - age_ms, intent, cell))
        self._play_queued()
        if was_ready and self.clock.running:
            self.clock.advance(age_ms)

    def undo(self) -> None:
        if not self.can_undo:
            return
        if self.game.effective:
            self._undone.append(self.record.moves[self.game.effective[-1]])
            self.first_help = self.first_help or Help.UNDO
            self._take_over(standing.undone(self.game), self.clock.ms, paused=False)
        else:
            self.bring_back()

    def bring_back(self) -> None:
        if left := self.left:
            self.left = None
            left.bring_back()

    def redo(self) -> None:
        if self.can_redo:
            self._submit(self._undone[-1]._replace(ms=self.clock.ms))

    def set_paused(self, paused: bool) -> None:
        if paused != self.paused and (self.can_pause or not paused):
            self.paused = paused
            self.record.paused |= paused and self.clock.running
            self._run_clock()
            self.pause_changed.emit()
            self.record_changed.emit()

    def track(self, x: int, y: int, exact: bool, age_ms: int = 0) -> None:
        """Note where the pointer is. `exact` is set at a press or a release."""
        path = self.record.path
        last_ms = path[-1].ms if path else 0
        ms = max(self.clock.ms - age_ms, last_ms)
        due = exact or not path or ms - last_ms >= PATH_INTERVAL_MS
        if due and self.clock.running and len(path) < MAX_PATH_POINTS:
            path.append(Point(ms, x, y))

    def note_hint(self, hint: Explanation) -> None:
        """A hint that points at no cell, such as "too complex", has given nothing away."""
        if hint.numbers or hint.safe or hint.mined or hint.guess or hint.area:
            self.note_help(Help.HINT)
            if (moment := (self.record.key, len(self.record.moves))) != self._last_hint:
                self._last_hint = moment
                self.hinted.emit(self.record)

    def note_help(self, kind: Help) -> None:
        if not self.record.assisted and not self.status.is_over:
            self.first_help = kind
            standing.note_help(self.record)
            self.record_changed.emit()

    def note_seen(self) -> None:
        """Take note that the layout has left the game, to where the player could look at it."""
        if not self.status.is_over:
            standing.note_seen(self.record)
            self._note_board_shown()
            self.record_changed.emit()

    def take_ruling(self, deal: Deal) -> None:
        if move := self._awaiting:
            self._awaiting = None
            self.game.lay(deal)
            self._play(move)
            self._play_queued()

    def drop_ruling(self) -> None:
        """Forget the move that was waiting, and the clicks behind it."""
        self._awaiting = None
        self._queued.clear()
        if not self.can_pause:
            self.set_paused(False)

    def _take_over(self, game: Game, clock_ms: int, paused: bool) -> None:
        self._awaiting = None
        self._queued.clear()
        self.game = game
        playing = game.status is Status.PLAYING
        self.paused = paused and playing
        game.record.paused |= self.paused
        self.clock = Clock(clock_ms if playing else 0)
        self._run_clock()
        self.began.emit()

    def _note_board_shown(self) -> None:
        """After a restart, what this game shows is also known of the one that was left."""
        if self.left and self.left.record.board == self.record.board:
            standing.note_seen(self.left.record)

    def _run_clock(self) -> None:
        if self.status.is_over:
            self.clock = Clock(self.record.time_ms)
        elif self.status is Status.PLAYING and not self.paused:
            self.clock.start()
        else:
            self.clock.stop()

    def _play_queued(self) -> None:
        while self._queued and not self._awaiting and not self.status.is_over:
            ms, intent, cell = self._queued.popleft()
            ms = max(ms, self.record.time_ms)
            mines = self.game.evident_mines(cell) if self.auto_flag else []
            if mines and intent is not Intent.MARK:
                self.note_help(Help.AUTO_FLAG)
                for mine in mines:
                    self._play(Move(ms, Action.FLAG, mine))
            else:
                self._submit(Move(ms, self.game.action_for(intent, cell), cell))

    def _misses_start(self, move: Move) -> bool:
        """A no-guess board keeps its promise only from its start. Any other must not kill."""
        if self.start in (None, move.cell) or not self.game.targets(move.action, move.cell):
            return False
        return self.record.grade is not None or move.cell in self.game.board.mines

    def _submit(self, move: Move) -> None:
        if self._misses_start(move):
            self.start_missed.emit()
            return
        needed = ruling(self.game, move.action, move.cell)
        if needed and needed.needs_solver:
            self._awaiting = move
            self.ruling_needed.emit(needed)
            return
        if needed:
            self.game.lay(needed.decide())
        self._play(move)

    def _play(self, move: Move) -> None:
        was_ready = self.status is Status.READY
        changed = self.game.play(move)
        self._run_clock()
        if changed:
            self._keep_redo_after(move)
        if was_ready and self.status is not Status.READY:
            self.record.started_at = int(time.time())
            standing.note_first_open(self.game)
            self._note_board_shown()
        if len(self.game.effective) > MOVES_TO_FORGET:
            self.left = None
        if self.paused and self.status.is_over:  # It was paused while a ruling was on its way.
            self.paused = False
            self.pause_changed.emit()
        self.moved.emit(move, changed)
        self.record_changed.emit()
        if self.status.is_over:
            self.ended.emit()

    def _keep_redo_after(self, move: Move) -> None:
        """Repeating the undone move keeps the ones after it; any other ends them."""
        undone = self._undone[-1] if self._undone else None
        if undone and (undone.action, undone.cell) == (move.action, move.cell):
            self._undone.pop()
        else:
            self._undone.clear()

"""A recorded game on the board, with the marks of its review."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QElapsedTimer, QTimer, Signal

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.core.game import Game, Intent, Status
from qtmines.core.grid import Cell
from qtmines.core.position import Position
from qtmines.core.record import PATH_UNIT, Point, Record
from qtmines.gui.replay import jobs
from qtmines.gui.replay import marks as replay_marks
from qtmines.gui.replay.marks import ReplayMark, Stretch
from qtmines.gui.replay.pace_model import PaceModel
from qtmines.gui.session.board_model import BoardModel, Markup
from qtmines.gui.session.notice import Advice, Choice, Extras, Notice
from qtmines.gui.workers.worker import Job, Worker
from qtmines.play.playback import Playback
from qtmines.solver.coach.pace.across_games import Moment
from qtmines.solver.coach.pace.drills import whole_move_ms
from qtmines.solver.coach.pace.findings import Shortcut, SlowSpot
from qtmines.solver.coach.review import Judgement, Mark, Review, judge
from qtmines.wording import review as words
from qtmines.wording import terms

FRAME_MS = 16
TRAIL_MS = 500
PACE_LINES = 8  # What a compact window's panel needs more for the pace's figures.


class PlaybackModel(BoardModel):
    """A board that shows a record at any of its moves."""

    shows_hundredths = True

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


class ReplayModel(PlaybackModel):
    marks_changed = Signal()
    drill_wanted = Signal()  # Of the places for fewer clicks.

    def __init__(
        self, record: Record, coach: Worker, play_on: Callable[[Game, int], None], leave: Choice
    ) -> None:
        super().__init__(record)
        self._coach, self._play_on, self._leave = coach, play_on, leave
        self.ms = 0.0
        self.speed = 1.0
        self.marks: Sequence[ReplayMark] = ()
        self.mark: ReplayMark | None = None  # The one on show.
        self._judgement: Judgement | None = None
        self._review: Review | None = None
        self._progress: tuple[int, int] = 0, 0
        self._fault = ""
        self._moment: Moment | None = None  # To show once the pace is known.
        self._moment_times: tuple[ReplayMark, Moment, int] | None = None  # With the whole move's.
        self._next_moment: Callable[[], object] | None = None
        self.pace = PaceModel(record, coach)
        self.pace.changed.connect(self._follow_pace)
        self._frames = QTimer(self, interval=FRAME_MS)
        self._frames.timeout.connect(self._next_frame)
        self._since_frame = QElapsedTimer()

    @property
    def playing(self) -> bool:
        return self._frames.isActive()

    @property
    def moves_played(self) -> int:
        return self._playback.count

    @property
    def clock_ms(self) -> int:
        return int(self.ms)

    @property
    def shown_ms(self) -> int:
        """The time of the position on show. That of a mark is just before its move."""
        return max(self.clock_ms - bool(self.mark), 0)

    def position(self) -> Position | None:
        return None if self.status.is_over else self._playback.game.position()

    def trail(self) -> Sequence[Point]:
        if self.status.is_over or isinstance(self.mark, Shortcut):
            return ()
        if isinstance(self.mark, Stretch):
            return self._playback.trail(self.mark.ms, self.mark.ms - self.mark.since_ms)
        if self.mark:  # From the cell's far corner, so that the pointer hides nothing of it.
            sought = self.mark.sought if isinstance(self.mark, SlowSpot) else None
            row, column = self.grid.place(self.mark.cell if sought is None else sought)
            x, y = (int((index + 0.9) * PATH_UNIT) for index in (column, row))
            return [Point(self.mark.ms, x, y)]
        return self._playback.trail(self.clock_ms, TRAIL_MS)

    def act(self, intent: Intent, cell: Cell, age_ms: int = 0) -> None:
        """A click on a cell that the pace has marked goes to its marks in turn."""
        if intent is not Intent.OPEN:
            return
        drawn = self.markup.sketch and cell in self.markup.sketch.cells()
        here = [one for one in self.marks if one.cell == cell and (drawn or one is self.mark)]
        if here and self.pace.shown:
            self.show_mark(
                here[(here.index(self.mark) + 1) % len(here) if self.mark in here else 0]
            )
        else:
            self.set_playing(not self.playing)

    def begin(self, mark: Mark | None) -> None:
        """Start the review, and play from the start or stop at a mark."""
        self._ask_for_review()
        if mark:
            self.show_mark(mark)
        else:
            self.set_playing(True)

    def resume(self) -> None:
        """Come back to the board, just as it was left."""
        if not self._review:
            self._ask_for_review()
        self.retranslate()

    def _ask_for_review(self) -> None:
        """A large game's review takes seconds, so its fatal move is judged ahead of the rest."""
        if self._playback.end.status is Status.LOST:
            self._coach.ask("verdict", Job(partial(judge, self.record), self._judged, self._failed))
        work = partial(jobs.review, self.record)
        job = Job(work, self._reviewed, self._failed, self._show_progress, wants_progress=True)
        self._coach.ask("review", job)
        self._show_progress(0, 0)

    def show_moment(self, moment: Moment, show_next: Callable[[], object] | None) -> None:
        """Stop at the mark that explains a moment, once the pace is known."""
        self._frames.stop()
        self._moment, self._next_moment = moment, show_next
        self._go(moment.move, moment.at_ms)

    def next_shortcut(self) -> None:
        shortcuts = self.pace.shortcuts
        later = (one for one in shortcuts if one.move >= self.moves_played and one is not self.mark)
        if shortcuts:
            self.show_mark(next(later, shortcuts[0]))

    def leave(self) -> None:
        self._frames.stop()
        self._coach.cancel("verdict")
        self._coach.cancel("review")
        self.pace.stop()

    def retranslate(self) -> None:
        self._leave = self._leave._replace(label=_("Back to game"))
        self.set_advice(self._advice())
        self._follow_pace()

    def set_paused(self, paused: bool) -> None:
        self.set_playing(not paused)

    def set_playing(self, playing: bool) -> None:
        if playing:
            if self._playback.count == len(self.record.moves):
                self._go(0, 0)
            self._since_frame.start()
            self._frames.start()
        else:
            self._frames.stop()
        self.state_changed.emit()

    def seek(self, ms: int) -> None:
        self._go(self._playback.count_at(ms), ms)

    def step(self, direction: int) -> None:
        self._frames.stop()
        count = self._playback.count_after_step(direction)
        self._go(count, self.record.moves[count - 1].ms if count else 0)

    def neighbouring_mark(self, direction: int) -> ReplayMark | None:
        if self.mark and self.mark in self.marks:
            index = self.marks.index(self.mark) + direction
        else:
            passed = bisect_left(self.marks, self._playback.count, key=lambda mark: mark.move)
            index = passed - (direction < 0)
        return self.marks[index] if 0 <= index < len(self.marks) else None

    def jump(self, direction: int) -> None:
        if mark := self.neighbouring_mark(direction):
            self.show_mark(mark)

    def show_mark(self, mark: ReplayMark) -> None:
        self._frames.stop()
        self._go(mark.move, mark.ms)
        self.mark = mark
        self._draw_sketch()
        self.set_advice(self._advice())
        self.state_changed.emit()
        self._describe()

    def _advice(self) -> Advice | None:
        if not self.mark:
            return None
        advice = replay_marks.advice(self.mark, self.grid, self.pace)
        if self._moment_times and self._moment_times[0] is self.mark:
            return replay_marks.with_times(advice, self.grid, *self._moment_times)
        return advice

    def _next_frame(self) -> None:
        ms = min(self.ms + self._since_frame.restart() * self.speed, self.record.time_ms)
        if ms == self.record.time_ms:
            self._frames.stop()
        self._go(max(self._playback.count_at(int(ms)), self._playback.count), ms)

    def _go(self, count: int, ms: float) -> None:
        self.ms, self.mark = ms, None
        self._show_after(count)
        self._draw_sketch()
        self.set_advice(self._advice())
        self._describe()

    def _show_progress(self, done: int, total: int) -> None:
        self._progress = done, total
        self._describe()

    def _judged(self, judgement: Judgement) -> None:
        self._judgement = judgement
        self._gather_marks()

    def _reviewed(self, review: Review) -> None:
        self._review = review
        self._gather_marks()

    def _failed(self, error: UserError) -> None:
        self._fault = str(error)
        self._describe()

    def _review_summary(self) -> str:
        if self._review:
            return words.summary(self._review)
        state = self._fault or _("Reviewing… {share}").format(share=terms.progress(*self._progress))
        return f"{words.verdict_line(self._judgement)}\n{state}" if self._judgement else state

    def _follow_pace(self) -> None:
        if not (self.pace.shown or self.mark is None or isinstance(self.mark, Mark)):
            self._go(self.mark.move, self.ms)  # Its mark went with the pace.
        self.extras = Extras(tool_lines=PACE_LINES * self.pace.shown)
        self._draw_sketch()
        self._gather_marks()
        if self.pace.study and (moment := self._moment):
            self._moment = None
            mark = replay_marks.at_moment(moment, self.record, self.pace)
            if isinstance(mark, SlowSpot | Stretch):
                self._moment_times = mark, moment, whole_move_ms(self.record, moment.move)
            self.show_mark(mark)

    def _gather_marks(self) -> None:
        fatal = self._judgement.mark if self._judgement else None
        reviewed = self._review.marks if self._review else [fatal] if fatal else []
        self.marks = replay_marks.in_order(reviewed, self.pace)
        self.marks_changed.emit()
        self._describe()

    def _draw_sketch(self) -> None:
        """While a mark is explained, the rest would only be in the way."""
        self.set_markup(Markup(sketch=None if self.mark else self.pace.sketch(self.clock_ms)))

    def _take_over(self) -> None:
        self.set_playing(False)
        self._play_on(self._playback.end, self._playback.count)

    def _describe(self) -> None:
        record, choices = self.record, [self._leave]
        if not self.status.is_over:
            label = _("Retry from here") if self.mark else _("Play on from here")
            choices.insert(0, Choice(label, self._take_over))
        if isinstance(self.mark, Shortcut):
            choices.insert(0, Choice(_("Drill this"), self.drill_wanted.emit))
        if self._next_moment:
            choices.insert(0, Choice(_("Next moment"), self._next_moment, main=True))
        facts = [
            record.player,
            terms.size_name(*record.rules.shape),
            terms.result_name(self._playback.end.status),
            terms.seconds(record.time_ms),
        ]
        notice = Notice(footnote=" · ".join(filter(None, facts)), choices=choices)
        title, text = _("Replay"), self._review_summary()
        if self.pace.shown:
            title, text = _("Where the time went"), self.pace.summary()
        busy = not (self._review or self._fault)
        # A mark's explanation needs the summary's room.
        self.set_notice(notice if self.mark else notice._replace(title=title, text=text, busy=busy))

"""Following a game in another program: the editor shows each new position by itself."""

import sys
from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QMargins, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QImage, QScreen

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.gui.context import Context
from qtmines.gui.editor import jobs, screen
from qtmines.gui.editor.activity import EditorActivity
from qtmines.gui.editor.box_dialog import BoxDialog
from qtmines.gui.editor.cell_palette import CellPalette
from qtmines.gui.editor.model import EditorModel
from qtmines.gui.editor.notice import editor_notice
from qtmines.gui.session.notice import SEPARATOR, Choice, Notice
from qtmines.gui.workers.worker import Job
from qtmines.play.draft import Draft
from qtmines.screenshots import following
from qtmines.screenshots.following import Earlier, Sighting
from qtmines.screenshots.grabs import Frame, picture_of
from qtmines.screenshots.reading import Box, Reading

T = TypeVar("T")

REDRAW_MS = 250  # For a menu or a dialog of ours to leave the screen.
FIRST_SEARCH_MS, LONGEST_SEARCH_MS = 1000, 8000  # Between searches for a board that has gone.
MARGIN_CELLS = 5  # The mine counter may be this far from the board.
EDGE = QMargins(20, 20, 20, 20)  # Enough to see that the board ends.


class State(Enum):
    OFF = auto()
    WATCHING = auto()
    SEARCHING = auto()
    CLIPBOARD = auto()  # The system does not show us the screen.


class Follower(QObject):
    def __init__(self, context: Context, editors: EditorActivity) -> None:
        super().__init__(context.window)
        self._window, self._session = context.window, context.session
        self._dialogs, self._editors = context.dialogs, editors
        self._action = context.actions["follow"]
        self.state = State.OFF
        self.board = QRect()  # On `_screen`, as is `_region`, which has a margin around it.
        self._screen, self._region = QGuiApplication.primaryScreen(), QRect()
        self._editor: EditorModel | None = None
        self._sighting: Sighting | None = None
        self._busy = self._outdated = False
        # What was read in vain, so that a blinking cursor over the board is not read for ever.
        self._no_news = deque[tuple[int, Earlier]](maxlen=4)
        self._searched = 0  # A hash of the screens, which are searched only when they change.
        self._pasted = QImage()
        self._watch = screen.ScreenWatch(self)
        self._watch.settled.connect(self._look)
        self._search_timer = QTimer(self, singleShot=True)
        self._search_timer.timeout.connect(self._search)
        self._session.active.advice_changed.connect(self._stop_if_unsaid)
        self._session.active.advice_changed.connect(self._show_line)
        self._session.preferences.changed.connect(self._show_palette)
        self._session.closed.connect(self.stop)
        QGuiApplication.clipboard().dataChanged.connect(self._take_clipboard)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.focusWindowChanged.connect(self._take_clipboard)
        application.screenRemoved.connect(self.stop)

    @property
    def is_on(self) -> bool:
        return self.state is not State.OFF

    @property
    def _stays_on_top(self) -> bool:
        return self._session.preferences.settings.follow_on_top

    def toggle(self) -> None:
        if self.is_on:
            self.stop()
            return
        self._session.coach.cancel("open")  # A picture that is still being read.
        if screen.is_refused():
            self._follow_clipboard()
        else:
            self._editor = self._sighting = None
            self._set_state(State.SEARCHING)
            self._search_timer.start(REDRAW_MS)

    def stop(self) -> None:
        self._watch.stop()
        self._search_timer.stop()
        self._session.coach.cancel("follow")
        self._busy = self._outdated = False
        self._pasted, was_searching = QImage(), self.state is State.SEARCHING
        self._set_state(State.OFF)
        if was_searching:
            self._session.adviser.dismiss()

    def _stop_if_unsaid(self) -> None:
        """The screen is looked at only while the panel says so."""
        session = self._session
        if self.state is State.CLIPBOARD:
            is_said = isinstance(session.model, EditorModel)
        elif self._editor:
            is_said = session.model is self._editor
        else:
            is_said = session.adviser.is_showing
        if self.is_on and not is_said:
            self.stop()

    def _set_state(self, state: State) -> None:
        if state is State.SEARCHING and not self._editor:
            self._session.adviser.show_message(self._searching_notice())
        self.state, coach = state, self._session.coach
        if state is State.WATCHING:
            coach.warm_up(int)  # A move after a long think must not wait for a new process.
        elif state is State.OFF:
            coach.rest()
        self._editors.notice_for = editor_notice if state is State.OFF else self._notice
        self._editors.takes_any_picture = state is State.CLIPBOARD
        self._show_line()
        if editor := self._editors.last:
            editor.notice_outdated.emit()
        self._action.setChecked(self.is_on)
        self._keep_on_top()
        self._show_palette()

    # Finding the board.

    def _search(self) -> None:
        if self._busy:  # A look at the old place is under way.
            self._search_timer.start(REDRAW_MS)
            return
        screens = QGuiApplication.screens()
        frames = [screen.frame_of(each, screen.whole(each), self._window) for each in screens]
        before, self._searched = self._searched, hash(tuple(frame.screen for frame in frames))
        if self._searched == before and self._editor:
            self._search_timer.start(max(self._search_timer.interval(), FIRST_SEARCH_MS))
            return
        self._ask(partial(following.locate, frames), partial(self._found, screens))

    def _found(self, screens: list[QScreen], found: tuple[int, Reading] | None) -> None:
        if found and self._may_be_the_game(shown_on := screens[found[0]], reading := found[1]):
            self._move_to(shown_on, reading.box, (reading.grid.width, reading.grid.height))
        else:
            self._not_found()

    def _may_be_the_game(self, shown_on: QScreen, reading: Reading) -> bool:
        """Neither a board of another size elsewhere, nor the part that a window leaves of ours."""
        if not self._editor:
            return True
        known = self._editor.draft.position
        if reading.grid.size <= known.grid.size and reading.cut - known.cut:
            return False
        area = _area(reading.box, shown_on.devicePixelRatio())
        return reading.grid == known.grid or (
            shown_on is self._screen and area.intersects(self.board)
        )

    def _not_found(self) -> None:
        if self._editor:
            waited = max(2 * self._search_timer.interval(), FIRST_SEARCH_MS)
            self._search_timer.start(min(waited, LONGEST_SEARCH_MS))
        elif sys.platform == "darwin":  # Without permission it shows us only the wallpaper.
            self.stop()
            self._follow_clipboard()
        else:
            text = _("No board was found on the screen. Is your game in view, with a cell open?")
            self._ask_for_box(text)

    def _ask_for_box(self, failure: str = "") -> None:
        def accept() -> None:
            self._set_state(State.SEARCHING)
            self._search_timer.stop()
            move = partial(self._move_to, shown_on, dialog.box, dialog.cells)
            QTimer.singleShot(REDRAW_MS, self, lambda: self.state is State.OFF or move())

        cancel = self._lose_sight if self._editor else self._offer_another_search
        self.stop()
        shown_on = self._screen if self._editor else self._window.screen()
        pixels = screen.frame_of(shown_on, screen.whole(shown_on), self._window).screen
        dialog = BoxDialog(self._window, jobs.unread(picture_of(Frame(pixels)), failure))
        dialog.accepted.connect(accept)
        self._dialogs.open(dialog)  # First, because a game that it resumes drops any message.
        dialog.finished.connect(lambda is_accepted: is_accepted or cancel())

    def _offer_another_search(self) -> None:
        text = _("Put your game in view, beside this window, and look again.")
        again = Choice(_("Look again"), self.toggle, main=True)
        self._session.adviser.show_message(Notice(_("Not following"), text, choices=[again]))

    def _move_to(self, shown_on: QScreen, box: Box, size: tuple[int, int]) -> None:
        """`box` is in the real pixels of the whole screen."""
        ratio = shown_on.devicePixelRatio()
        board = _area(box, ratio)
        margin = MARGIN_CELLS * board.width() // size[0]
        region = board.marginsAdded(QMargins(margin, margin, margin, margin))
        region &= screen.whole(shown_on)
        x, y = round(region.x() * ratio), round(region.y() * ratio)
        inside = box[0] - x, box[1] - y, box[2] - x, box[3] - y
        frame = screen.frame_of(shown_on, region, self._window)
        look = partial(following.first_look, frame, inside, size, self._earlier())
        self._ask(look, partial(self._arrived, shown_on, region))

    def _arrived(self, shown_on: QScreen, region: QRect, sighting: Sighting | None) -> None:
        if not sighting:  # The old place is still the one to watch.
            self._not_found()
            return
        self._screen, self._region = shown_on, region
        is_new = not self._editor or self._editor.grid != sighting.reading.grid
        self._show(sighting)
        box = _area(sighting.reading.box, self._screen.devicePixelRatio())
        self.board = box.translated(self._region.topLeft())
        # Our window has just grown to hold this board, perhaps over the game.
        needed = self.board.marginsAdded(EDGE)
        if is_new and screen.is_covered_by(self._window, self._screen, needed):
            screen.step_aside(self._window, self._screen, sighting.reading.grid, region, needed)
            QTimer.singleShot(REDRAW_MS, self, self._lead_to_hint)
        watched = _area(following.watched(sighting.reading), self._screen.devicePixelRatio())
        self._watch.watch(self._screen, watched.translated(region.topLeft()) & region, REDRAW_MS)

    def _lead_to_hint(self) -> None:
        """In a window that has shrunk, the hint may have scrolled out of sight."""
        if self._editor and self.state is State.WATCHING:
            self._editor.begin()

    def _lose_sight(self) -> None:
        """The old place is still watched: the board may only be covered."""
        self._set_state(State.SEARCHING)
        if self._editor:
            self._editor.withhold_advice()
        self._searched = 0
        self._search_timer.start(0)

    # Watching it.

    def _look(self) -> None:
        earlier, was_busy = self._earlier(), self._busy
        self._outdated = was_busy
        if not earlier or (was_busy and self.state is State.WATCHING):
            return
        frame = screen.frame_of(self._screen, self._region, self._window)
        question = following.fingerprint(frame.screen, earlier.sighting), earlier
        if question in self._no_news and self.state is State.WATCHING:
            return
        # A board that is back in its place need not wait for a search of the whole screen.
        if not was_busy or following.is_in_place(frame.screen, earlier.sighting):
            self._outdated, self._searched = False, 0
            self._ask(partial(following.next_look, frame, earlier), partial(self._saw, *question))

    def _saw(self, pixels: int, earlier: Earlier, sighting: Sighting | None) -> None:
        if earlier != self._earlier():  # The player has corrected something meanwhile.
            self._outdated = True
        elif not sighting:
            if self.state is State.WATCHING:
                self._lose_sight()
            elif not self._search_timer.isActive():
                self._not_found()
        elif sighting != earlier.sighting or self.state is State.SEARCHING:
            self._show(sighting)
        else:
            self._no_news.append((pixels, earlier))

    def _show(self, sighting: Sighting) -> None:
        self._sighting, reading = sighting, sighting.reading
        self._search_timer.stop()
        draft = Draft(reading.position, reading.groups)
        if not self._editor:
            self.state = State.OFF  # While one card gives way to the other.
            self._editors.edit(draft)
            self._editor = self._editors.last
        assert self._editor
        self._editor.take(draft, reading)
        if self.state is not State.WATCHING:
            self._set_state(State.WATCHING)

    def _earlier(self) -> Earlier | None:
        editor, sighting = self._editor, self._sighting
        return Earlier(sighting, editor.draft.position) if editor and sighting else None

    def _ask(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """One job at a time, because each builds on the one before."""

        def done(answer: T) -> None:
            self._busy = False
            then(answer)
            if self._outdated:
                self._look()

        def failed(error: UserError) -> None:
            self.stop()
            self._session.report(str(error))

        self._busy = True
        self._session.coach.ask("follow", Job(work, done, failed))

    # Where the screen cannot be seen.

    def _follow_clipboard(self) -> None:
        self._editor = None
        if not isinstance(self._session.model, EditorModel):
            self._editors.edit(Draft.blank(self._session.game.grid))
        self._pasted = QGuiApplication.clipboard().image()  # It was copied for something else.
        self._set_state(State.CLIPBOARD)

    def _take_clipboard(self) -> None:
        if self.state is State.CLIPBOARD and self._window.isActiveWindow():
            before, self._pasted = self._pasted, QGuiApplication.clipboard().image()
            if self._pasted != before and not self._pasted.isNull():
                self._session.run("paste")

    # What the panel says.

    def _notice(self, editor: EditorModel) -> Notice:
        if self.state is State.SEARCHING:
            return self._searching_notice() if editor is self._editor else editor_notice(editor)
        notice, choices = editor_notice(editor, followed=True), []
        if self.state is State.CLIPBOARD:
            title = _("Following the clipboard")
            how = _(
                "This system does not let qtmines see the screen. Copy a screenshot of your game "
                "and come back here: each new one is read at once."
            )
        else:
            title, how = _("Following your game"), _("Just play there. The next hint shows here.")
            if editor.is_won:
                how = _("You won. Start another game there, and it is followed too.")
            choices = [self._on_top_choice(), Choice(_("Wrong area?"), self._ask_for_box)]
        return notice._replace(
            title=title,
            text=notice.text or how,
            footnote=SEPARATOR.join(filter(None, [notice.title, notice.footnote])),
            choices=[*notice.choices, *choices, Choice(_("Stop following"), self.stop)],
        )

    def _searching_notice(self) -> Notice:
        choices = [Choice(_("Mark the board…"), self._ask_for_box)]
        choices += [self._on_top_choice()] * self._stays_on_top  # We may be what hides the game.
        choices.append(Choice(_("Stop following"), self.stop))
        text = _("qtmines looks at the whole screen until your game is in view.")
        return Notice(_("Looking for the board…"), text, choices=choices)

    def _on_top_choice(self) -> Choice:
        label = _("Do not stay on top") if self._stays_on_top else _("Stay on top")
        return Choice(label, self._switch_on_top)

    def _show_line(self) -> None:
        if editor := self._editor:
            parts = [_("Looking for the board…")] if self.state is State.SEARCHING else []
            if self.state is State.WATCHING:
                said = editor.advice.notice if editor.advice else Notice()
                parts = [_("Following"), said.title, said.text]
            line = SEPARATOR.join(filter(None, parts))
            editor.set_extras(editor.extras._replace(line=line, needs_panel=not line))

    def _show_palette(self) -> None:
        """A compact window does without it. Keys and the wheel still correct a cell."""
        session, editor = self._session, self._editor
        is_wanted = not (self.is_on and session.preferences.settings.compact)
        if editor and editor is session.model and is_wanted != bool(session.bar):
            palette = CellPalette(editor, session.preferences.theme) if is_wanted else None
            session.show(editor, palette)
            editor.board_reset.emit()
            if self.state is not State.SEARCHING:
                editor.begin()

    def _switch_on_top(self) -> None:
        preferences = self._session.preferences
        preferences.change(follow_on_top=not preferences.settings.follow_on_top)
        self._set_state(self.state)

    def _keep_on_top(self) -> None:
        """The widget's own flag would hide the window and make it anew."""
        wanted = self._stays_on_top and self.is_on
        handle, flag = self._window.windowHandle(), Qt.WindowType.WindowStaysOnTopHint
        if bool(handle.flags() & flag) != wanted:
            handle.setFlag(flag, wanted)


def _area(box: Box, ratio: float) -> QRect:
    left, top, right, bottom = (round(at / ratio) for at in box)
    return QRect(QPoint(left, top), QPoint(right - 1, bottom - 1))

"""Putting the position editor on the board, and opening its dialogs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from qtmines.base.i18n import _
from qtmines.core.assistance import Help
from qtmines.core.position import Position
from qtmines.gui.context import Context
from qtmines.gui.editor import jobs, screen
from qtmines.gui.editor.box_dialog import BoxDialog
from qtmines.gui.editor.cell_palette import CellPalette
from qtmines.gui.editor.jobs import Screenshot
from qtmines.gui.editor.model import EditorModel
from qtmines.gui.editor.notice import editor_notice
from qtmines.gui.editor.picture_view import PictureView
from qtmines.gui.editor.shape_dialog import ShapeDialog
from qtmines.gui.session.board_model import shown_position
from qtmines.gui.session.commands import Option
from qtmines.gui.session.notice import Notice
from qtmines.play.draft import Draft
from qtmines.screenshots.reading import Box
from qtmines.storage import last_analysis
from qtmines.storage.files import once_each

_MOST_KEPT = 10  # Analyses that Undo can go back to. Each may hold a large picture.


class EditorActivity(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self._window, self._session = context.window, context.session
        self._cursor, self._dialogs = context.cursor, context.dialogs
        self._report_once = once_each(context.session.report)
        self.last: EditorModel | None = None  # Kept, so that leaving it loses no work.
        self.notice_for: Callable[[EditorModel], Notice] = editor_notice  # Following has its own.
        self.takes_any_picture = False  # The clipboard is followed.
        self._cursor.arrived.connect(self._follow_cursor)
        self._cursor.stayed.connect(self._follow_cursor)

    def ways_in(self) -> list[Option]:
        session = self._session
        options = [
            Option(_("From the &clipboard"), partial(session.run, "paste")),
            Option(_("From a &screenshot…"), session.steps.choose_picture),
            Option(_("From this &game"), None if self.last is session.model else self._from_board),
            Option(_("From a &blank board"), lambda: self.edit(Draft.blank(session.game.grid))),
        ]
        if go_back := self._way_to_last():
            options += [Option(), Option(_("Back to the &last one"), go_back)]
        return options

    def from_picture(self, picture: Path | bytes) -> None:
        name = picture.name if isinstance(picture, Path) else ""
        editor = self.last
        last = (editor.reading, editor.draft.position) if editor and editor.reading else None
        ours = screen.drawn_by(self._window), shown_position(self._session.model)
        read = partial(jobs.read_picture, picture, *ours, last)
        self._session.read(read, partial(self._from_screenshot, name=name))

    def _from_board(self) -> None:
        self.from_position(shown_position(self._session.model))

    def from_position(self, position: Position, name: str = "") -> None:
        self.edit(Draft(position), name)

    def _from_screenshot(
        self, shot: Screenshot, name: str, tried: tuple[Box, tuple[int, int]] | None = None
    ) -> None:
        if reading := shot.reading:
            self.edit(Draft(reading.position, reading.groups), name, shot)
        elif self.takes_any_picture and self.last and not tried:
            self.last.begin()  # It was copied for something else: give the hint again.
        else:
            self._ask_for_box(shot, name, tried)

    def _way_to_last(self) -> Callable[[], None] | None:
        """Return what reopens the latest analysis, of this run or an earlier one."""
        if self.last:
            return None if self.last is self._session.model else self._resume
        stored = last_analysis.load(self._session.report)
        return partial(self.from_position, stored) if stored else None

    def edit(self, draft: Draft, name: str = "", shot: Screenshot | None = None) -> None:
        session = self._session
        editor = EditorModel(draft, shot, session.coach, session.adviser, session.way_back)
        editor.notice_outdated.connect(self._word_notice)
        editor.examined.connect(self._keep)
        if self.last:
            editor.earlier, self.last.later = self.last, editor
        oldest = editor
        for _step in range(_MOST_KEPT):
            oldest = oldest.earlier or oldest
        oldest.earlier = None
        editor.other_wanted.connect(self._switch_to)
        editor.title = name
        editor.selection_changed.connect(self._move_cursor)
        editor.shape_wanted.connect(self._ask_for_shape)
        editor.picture_wanted.connect(partial(session.run, "copy-picture"))
        if shot:
            editor.box_wanted.connect(partial(self._ask_for_box, shot, name))
        self._switch_to(editor)

    def _resume(self) -> None:
        if editor := self.last:
            shot, theme = editor.screenshot, self._session.preferences.theme
            picture = PictureView(editor, shot, theme) if shot else None
            self._session.show(editor, CellPalette(editor, theme), picture)
            self._cursor.go_to(editor.selected)
            editor.begin()

    def _word_notice(self) -> None:
        if self.last:
            self.last.set_notice(self.notice_for(self.last))

    def _keep(self, position: Position) -> None:
        current = self._session.current
        if current.game.position().numbers == position.numbers:
            current.note_help(Help.HINT)  # However it got here, this is the game under way.
        self._session.disk.run(partial(last_analysis.save, position, self._report_once))

    def _switch_to(self, editor: EditorModel) -> None:
        self.last = editor
        self._resume()

    def _move_cursor(self) -> None:
        editor = self.last
        if editor is self._session.model and self._cursor.cell != editor.selected:
            self._cursor.go_to(editor.selected)

    def _follow_cursor(self, cell: int) -> None:
        if self.last is self._session.model:
            self.last.select(cell)

    def _ask_for_shape(self) -> None:
        if editor := self.last:
            dialog = ShapeDialog(self._window, editor.draft.position)
            dialog.accepted.connect(lambda: editor.reshape(*dialog.shape))
            self._dialogs.open(dialog)

    def _ask_for_box(
        self, shot: Screenshot, name: str, tried: tuple[Box, tuple[int, int]] | None = None
    ) -> None:
        dialog = BoxDialog(self._window, shot, tried)
        dialog.accepted.connect(lambda: self._read_box(shot, name, dialog.box, dialog.cells))
        self._dialogs.open(dialog)

    def _read_box(self, shot: Screenshot, name: str, box: Box, size: tuple[int, int]) -> None:
        read = partial(jobs.read_box, shot.data, shot.tilt, box, size)
        self._session.read(read, partial(self._from_screenshot, name=name, tried=(box, size)))

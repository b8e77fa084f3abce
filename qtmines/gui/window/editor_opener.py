"""Putting the position editor on the board, and opening its dialogs."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from qtmines.core.draft import Draft
from qtmines.core.position import Position
from qtmines.gui.board.board_cursor import BoardCursor
from qtmines.gui.models.session import Session
from qtmines.gui.window.dialog_opener import DialogOpener
from qtmines.gui.window.exporter import Exporter, shown_position
from qtmines.gui.window.reading import read_then
from qtmines.gui.workers import editor_jobs
from qtmines.gui.workers.editor_jobs import Screenshot
from qtmines.screenshots.reading import Box
from qtmines.storage import last_analysis

if TYPE_CHECKING:
    from qtmines.gui.models.editor_model import EditorModel

_MOST_KEPT = 10  # Analyses that Undo can go back to. Each may hold a large picture.


class EditorOpener:
    def __init__(self, window: QWidget, session: Session, exporter: Exporter) -> None:
        self._window, self._session, self._exporter = window, session, exporter
        cursor, dialogs = window.findChild(BoardCursor), window.findChild(DialogOpener)
        assert cursor
        assert dialogs
        self._cursor, self._dialogs = cursor, dialogs
        self.last: EditorModel | None = None  # Kept, so that leaving it loses no work.
        cursor.arrived.connect(self._follow_cursor)
        cursor.stayed.connect(self._follow_cursor)

    def from_blank(self) -> None:
        self.edit(Draft.blank(self._session.game.grid))

    def from_board(self) -> None:
        self.from_position(shown_position(self._session.active.model))

    def from_position(self, position: Position, name: str = "") -> None:
        self.edit(Draft(position), name)

    def from_screenshot(
        self, shot: Screenshot, name: str, tried: tuple[Box, tuple[int, int]] | None = None
    ) -> None:
        if reading := shot.reading:
            draft = Draft(reading.position, reading.unsure, reading.groups)
            self.edit(draft, name, shot)
        else:
            self._ask_for_box(shot, name, tried)

    def way_to_last(self) -> Callable[[], None] | None:
        """Return what reopens the latest analysis, of this run or an earlier one."""
        if self.last:
            return None if self.last is self._session.active.model else self._resume
        stored = last_analysis.load(self._session.report)
        return partial(self.from_position, stored) if stored else None

    def edit(self, draft: Draft, name: str = "", shot: Screenshot | None = None) -> None:
        from qtmines.gui.models.editor_model import EditorModel

        editor = EditorModel(self._session, draft, shot)
        if self.last:
            editor.earlier, self.last.later = self.last, editor
        oldest = editor
        for _step in range(_MOST_KEPT):
            oldest = oldest.earlier or oldest
        oldest.earlier = None
        editor.other_wanted.connect(self._switch_to)
        editor.file_name = name
        editor.selection_changed.connect(self._move_cursor)
        editor.shape_wanted.connect(self._ask_for_shape)
        editor.picture_wanted.connect(self._exporter.copy_picture)
        if shot:
            editor.box_wanted.connect(partial(self._ask_for_box, shot, name))
        self._switch_to(editor)

    def _resume(self) -> None:
        if self.last:
            self._session.show(self.last)
            self._cursor.go_to(self.last.selected)
            self.last.begin()

    def _switch_to(self, editor: EditorModel) -> None:
        self.last = editor
        self._resume()

    def _move_cursor(self) -> None:
        editor = self.last
        if editor is self._session.active.model and self._cursor.cell != editor.selected:
            self._cursor.go_to(editor.selected)

    def _follow_cursor(self, cell: int) -> None:
        if self.last is self._session.active.model:
            self.last.select(cell)

    def _ask_for_shape(self) -> None:
        from qtmines.gui.dialogs.shape_dialog import ShapeDialog

        if editor := self.last:
            dialog = ShapeDialog(self._window, editor.draft.position)
            dialog.accepted.connect(lambda: editor.reshape(*dialog.shape))
            self._dialogs.open(dialog)

    def _ask_for_box(
        self, shot: Screenshot, name: str, tried: tuple[Box, tuple[int, int]] | None = None
    ) -> None:
        from qtmines.gui.dialogs.box_dialog import BoxDialog

        dialog = BoxDialog(self._window, shot, tried)
        dialog.accepted.connect(lambda: self._read_box(shot, name, dialog.box, dialog.cells))
        self._dialogs.open(dialog)

    def _read_box(self, shot: Screenshot, name: str, box: Box, size: tuple[int, int]) -> None:
        read = partial(editor_jobs.read_picture, shot.data, box, size)
        read_then(self._session, read, partial(self.from_screenshot, name=name, tried=(box, size)))

"""Boards, positions and replays on their way in and out: files and the clipboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from qtmines.core.board import Deal
from qtmines.core.errors import UserError
from qtmines.core.i18n import _
from qtmines.core.position import Position
from qtmines.core.record import Record
from qtmines.formats import code, files
from qtmines.gui.models.notice import Choice, Notice
from qtmines.gui.models.session import Session
from qtmines.gui.models.study_model import StudyModel
from qtmines.gui.workers.worker import Job
from qtmines.play import standing
from qtmines.storage.files import write_atomically

QUICK_BYTES = 256 * 1024  # Anything larger could take seconds to read, so the worker does it.


class ImportExport:
    def __init__(self, parent: QWidget, session: Session) -> None:
        self._parent, self._session = parent, session

    def open_path(self, path: Path) -> None:
        try:
            size = path.stat().st_size
        except (OSError, ValueError):
            size = 0  # The reader will name the cause.
        self._open(partial(files.read, path), size, path.name)

    def open_text(self, text: str) -> None:
        self._open(partial(files.parse_text, text), len(text))

    def open_data(self, data: QMimeData) -> None:
        """Open what was dropped."""
        if paths := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]:
            self.open_path(Path(paths[0]))
        else:
            self.open_text(data.text())

    def paste(self) -> None:
        self.open_text(QGuiApplication.clipboard().text())

    def copy_code(self) -> None:
        try:
            text = code.encode(files.as_deal(self._session.active.model.document()))
        except UserError as error:
            self._session.report(str(error))
            return
        QGuiApplication.clipboard().setText(text)
        self._note_export()
        self._session.adviser.say(
            Notice(text=_("The board's code is copied. Paste it to play this board."))
        )

    def save(self, path: Path) -> None:
        try:
            write_atomically(
                path, files.serialise(self._session.active.model.document(), path.suffix)
            )
        except UserError as error:
            self._session.report(str(error))
            return
        self._note_export()
        self._session.adviser.say(Notice(text=_("Saved as {name}.").format(name=path.name)))

    def choose_file(self) -> None:
        patterns = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in files.READABLE)
        kinds = [f"{_('Boards, positions and replays')} ({patterns})", f"{_('All files')} (*)"]
        dialog = self._dialog(_("Open"), kinds)
        dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.open_path(Path(name)))
        dialog.open()

    def choose_target(self) -> None:
        document = self._session.active.model.document()
        names = {"mine": _("Position")}
        if isinstance(document, Record) and document.board is not None:
            replays = {"qtmines": _("qtmines replay"), "evf": _("EVF replay")}
            names = replays | {"mbf": _("Board")} | names
        suffixes = {f"{name} (*.{suffix})": suffix for suffix, name in names.items()}
        dialog = self._dialog(_("Save as"), list(suffixes))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(next(iter(names)))
        dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(suffixes.get(kind, "")))
        dialog.fileSelected.connect(lambda name: self.save(Path(name)))
        dialog.open()

    def _dialog(self, title: str, kinds: list[str]) -> QFileDialog:
        dialog = QFileDialog(self._parent, title)
        dialog.setNameFilters(kinds)
        dialog.finished.connect(dialog.deleteLater)
        return dialog

    def _note_export(self) -> None:
        if self._session.at_game:
            self._session.game.current.note_seen()

    def _open(self, read: Callable[[], files.Document], size: int, name: str = "") -> None:
        def show(document: files.Document) -> None:
            self._session.adviser.dismiss()
            self._show(document, name)

        def fail(error: UserError) -> None:
            self._session.adviser.dismiss()
            self._session.report(str(error))

        if size > QUICK_BYTES:
            self._session.adviser.say(Notice(text=_("Reading…")))
            self._session.coach.ask("open", Job(read, show, fail))
            return
        try:
            document = read()
        except UserError as error:
            fail(error)
        else:
            show(document)

    def _show(self, document: files.Document, name: str) -> None:
        if isinstance(document, Deal):
            self._session.play_deal(document)
        elif isinstance(document, Position) or document.board is None:
            self._study(files.as_position(document), name)
        elif not document.moves:
            self._session.play_deal(files.as_deal(document))
        else:
            self._session.watch(standing.watched(document), name=name)

    def _study(self, position: Position, name: str) -> None:
        session, adviser = self._session, self._session.adviser
        help_on_offer = [Choice(_("Hint"), adviser.hint), Choice(_("Odds"), adviser.toggle_odds)]
        study = StudyModel(position, [*help_on_offer, session.way_back()])
        study.file_name = name
        session.show(study)

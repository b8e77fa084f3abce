"""Opening what the player hands over: a file, a drop or the clipboard."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog, QWidget

from qtmines import documents
from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.core.board import Deal
from qtmines.core.position import Position
from qtmines.formats import files
from qtmines.gui.dialogs.file_dialog import file_dialog, offer_kinds
from qtmines.gui.models.session import Session
from qtmines.gui.window.editor_opener import EditorOpener
from qtmines.gui.window.exporter import Exporter, png_of, shown_position
from qtmines.gui.window.reading import read_then
from qtmines.gui.workers import editor_jobs
from qtmines.gui.workers.editor_jobs import Screenshot
from qtmines.play import standing
from qtmines.screenshots.reading import MAX_PIXELS, is_picture

QUICK_BYTES = 256 * 1024  # Anything larger could take seconds to read, so the worker does it.
QUICK_TEXT = 20_000  # Characters. Loose text is slower to read than a replay.

_Reader = Callable[[], files.Document | Screenshot]


class ImportExport:
    def __init__(self, parent: QWidget, session: Session) -> None:
        self._parent, self._session = parent, session
        self.exporter = Exporter(parent, session)
        self.editors = EditorOpener(parent, session, self.exporter)

    def open_path(self, path: Path) -> None:
        on_show = shown_position(self._session.active.model)
        self._open(partial(editor_jobs.read_file, path, on_show), _is_quick(path), path.name)

    def open_text(self, text: str) -> None:
        self._open(partial(files.parse_text, text, prefer_position=True), len(text) <= QUICK_TEXT)

    def open_data(self, data: QMimeData) -> None:
        """Open what was dropped or pasted. A spreadsheet offers its cells as a picture too."""
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if _are_replays_to_import(paths):
            from qtmines.gui.dialogs.import_dialog import open_import

            open_import(self._parent, self._session, paths)
        elif paths:
            self.open_path(paths[0])
        elif _has_picture(data) and not _is_document(data.text()):
            self._open_picture(data)
        else:
            self.open_text(data.text())

    def paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        if data and (data.hasUrls() or data.hasText() or _has_picture(data)):
            self.open_data(data)
        else:
            text = _(
                "The clipboard is empty. Copy a screenshot or a board first, or drop its file here."
            )
            self._session.report(text)

    def choose_file(self, only_pictures: bool = False) -> None:
        def open_chosen(accepted: int) -> None:
            if accepted:
                self.open_path(Path(dialog.selectedFiles()[0]))

        kinds: dict[str, tuple[str, ...]] = {_("Screenshots"): documents.PICTURES}
        if not only_pictures:
            everything = _("Boards, positions, screenshots and replays")
            kinds = {everything: files.READABLE + documents.PICTURES, **kinds}
        dialog = file_dialog(self._parent, self._session.preferences, _("Open"))
        offer_kinds(dialog, kinds)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        self._session.pause_until(dialog.finished)
        dialog.finished.connect(open_chosen)  # Only now does the board show again.
        dialog.open()

    def _open_picture(self, data: QMimeData) -> None:
        """Take the bytes as they are if they are offered: encoding anew stalls the window."""
        encoded = (bytes(data.data(kind).data()) for kind in _ENCODED if data.hasFormat(kind))
        picture = next(filter(is_picture, encoded), None)
        if picture is None:
            image = QImage(data.imageData()) if data.hasImage() else QImage()
            if image.width() * image.height() > MAX_PIXELS:
                self._session.report(_("The picture is too large: crop it to the board."))
                return
            picture = png_of(image, fast=True)
        on_show = shown_position(self._session.active.model)
        self._open(partial(editor_jobs.read_picture, picture, on_show=on_show), is_quick=False)

    def _open(self, read: _Reader, is_quick: bool, name: str = "") -> None:
        read_then(self._session, read, partial(self._show, name=name), is_quick)

    def _show(self, opened: files.Document | Screenshot, name: str) -> None:
        if isinstance(opened, Screenshot):
            self.editors.from_screenshot(opened, name)
        elif isinstance(opened, Deal):
            self._session.play_deal(opened)
        elif isinstance(opened, Position) or opened.board is None:
            self.editors.from_position(files.as_position(opened), name)
        elif not opened.moves:
            self._session.play_deal(files.as_deal(opened))
        else:
            self._session.watch(standing.watched(opened), name=name)


_ENCODED = ("image/png", "image/jpeg")


def _are_replays_to_import(paths: list[Path]) -> bool:
    """A folder or several replays go to the history. One replay is watched."""
    from qtmines.formats.archive import SUFFIXES

    several = len(paths) > 1 and all(path.suffix.lower() in SUFFIXES for path in paths)
    return several or any(map(os.path.isdir, paths))


def _has_picture(data: QMimeData) -> bool:
    return data.hasImage() or any(map(data.hasFormat, _ENCODED))


def _is_document(text: str) -> bool:
    try:
        files.parse_text(text[:QUICK_TEXT])
    except UserError:
        return False
    return True


def _is_quick(path: Path) -> bool:
    try:
        if not path.is_file():
            return True  # The reader will name the cause.
        with path.open("rb") as file:
            return path.stat().st_size <= QUICK_BYTES and not is_picture(file.read(16))
    except (OSError, ValueError):
        return True

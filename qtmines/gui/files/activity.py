"""Opening what the player hands over: a file, a drop or the clipboard."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog

from qtmines import documents
from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.core.board import Deal
from qtmines.core.position import Position
from qtmines.formats import files
from qtmines.formats.table import REPLAYS
from qtmines.gui.context import Context
from qtmines.gui.files import jobs
from qtmines.gui.files.exporter import Exporter, png_of
from qtmines.gui.session.dialogs import file_dialog, offer_kinds
from qtmines.gui.session.notice import Choice, Notice
from qtmines.play import standing
from qtmines.screenshots.reading import MAX_PIXELS, is_picture

QUICK_BYTES = 256 * 1024  # Anything larger could take seconds to read, so the worker does it.
QUICK_TEXT = 20_000  # Characters. Loose text is slower to read than a replay.
_PICTURE_TYPES = tuple(f"image/{kind}" for kind in ("png", "jpeg", "webp", "gif", "bmp", "x-bmp"))


class FilesActivity:
    def __init__(self, context: Context) -> None:
        self._parent, self._session = context.window, context.session
        self._steps = context.session.steps
        self.exporter = Exporter(context.window, context.session)

    def open_path(self, path: Path) -> None:
        start, size = _start_and_size(path)
        if is_picture(start):
            self._steps.analyse_picture(path)
        else:
            read = partial(jobs.read_file, path)
            show = partial(self._show, name=path.name)
            self._session.read(read, show, size <= QUICK_BYTES)

    def open_text(self, text: str) -> None:
        read = partial(files.parse_text, text, prefer_position=True)
        self._session.read(read, self._show, len(text) <= QUICK_TEXT)

    def open_data(self, data: QMimeData) -> None:
        """Open what was dropped or pasted. A spreadsheet offers its cells as a picture too."""
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if _are_replays_to_import(paths):
            self._steps.import_replays(paths)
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
            follow = Choice(_("Follow a game on the screen"), partial(self._session.run, "follow"))
            notice = Notice(text=text, choices=[follow])
            self._session.adviser.show_message(notice)  # It goes with the next paste.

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
        offered = [kind for kind in data.formats() if kind.startswith("image/")]
        encoded = (bytes(data.data(kind).data()) for kind in _PICTURE_TYPES if kind in offered)
        picture = next(filter(is_picture, encoded), None)
        if picture is None:
            image = QImage(data.imageData() or QImage())
            if image.width() * image.height() > MAX_PIXELS:
                self._session.refuse(_("The picture is too large: crop it to the board."))
                return
            if image.isNull() and offered:  # The reader names its kind.
                picture = bytes(data.data(offered[0]).data())
            else:
                picture = png_of(image, fast=True)
        self._steps.analyse_picture(picture)

    def _show(self, opened: files.Document, name: str = "") -> None:
        if isinstance(opened, Deal):
            self._steps.play_deal(opened)
        elif isinstance(opened, Position) or opened.board is None:
            self._steps.analyse(files.as_position(opened), name)
        elif not opened.moves:
            self._steps.play_deal(files.as_deal(opened))
        else:
            self._steps.watch(standing.watched(opened), name)


def _are_replays_to_import(paths: list[Path]) -> bool:
    """A folder or several replays go to the history. One replay is watched."""
    several = len(paths) > 1 and all(path.suffix.lower() in REPLAYS for path in paths)
    return several or any(map(os.path.isdir, paths))


def _has_picture(data: QMimeData) -> bool:
    return data.hasImage() or any(kind.startswith("image/") for kind in data.formats())


def _is_document(text: str) -> bool:
    try:
        files.parse_text(text[:QUICK_TEXT])
    except UserError:
        return False
    return True


def _start_and_size(path: Path) -> tuple[bytes, int]:
    with suppress(OSError, ValueError):  # The reader will name the cause.
        if path.is_file():
            with path.open("rb") as file:
                return file.read(32), path.stat().st_size
    return b"", 0

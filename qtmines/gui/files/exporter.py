"""Saving and copying what is on the board: as a file, a code, text, a picture or a result."""

import time
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog, QWidget

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.core.position import Position
from qtmines.core.record import Record
from qtmines.formats import code, files, mine
from qtmines.formats.limits import plain_name
from qtmines.formats.table import FORMATS, WRITERS
from qtmines.gui.files.picture import board_picture
from qtmines.gui.session.board_model import BoardModel, shown_position
from qtmines.gui.session.dialogs import file_dialog
from qtmines.gui.session.notice import Notice
from qtmines.gui.session.session import Session
from qtmines.storage.files import write_atomically
from qtmines.wording.daily import result_line

_PICTURE = ".png"
_LIGHT_COMPRESSION = 85  # As a quality, which Qt turns into zlib's level 1.


class Exporter:
    def __init__(self, parent: QWidget, session: Session) -> None:
        self._parent, self._session = parent, session

    @property
    def _model(self) -> BoardModel:
        return self._session.model

    def copy_code(self) -> None:
        document = self._model.document()
        if isinstance(document, Position):  # It has no code.
            self.copy_text()
            return
        try:
            text = code.encode(files.as_deal(document))
        except UserError as error:
            self._session.refuse(str(error))
            return
        QGuiApplication.clipboard().setText(text)
        self._note_layout_left()
        self._confirm(_("The board's code is copied. Paste it to play this board."))

    def copy_text(self) -> None:
        QGuiApplication.clipboard().setText(mine.text(shown_position(self._model)))
        self._confirm(_("The position is copied as text."))

    def copy_picture(self) -> None:
        QGuiApplication.clipboard().setImage(self._picture())
        self._confirm(_("The picture is copied, ready to post."))

    def copy_result(self) -> None:
        session, record = self._session, self._model.document()
        if isinstance(record, Record):
            line = session.steps.result_line() if session.at_game else result_line(record)
            QGuiApplication.clipboard().setText(line)
            self._confirm(_("The result is copied."))

    def save(self, path: Path) -> None:
        suffix, model = path.suffix.lower(), self._model
        shows_mines = suffix in WRITERS and WRITERS[suffix].shows_mines
        try:
            if suffix == _PICTURE:
                data = png_of(self._picture())
            elif suffix not in WRITERS:
                message = _("The name of the file to write must end in one of {suffixes}.")
                raise UserError(message.format(suffixes=", ".join([*files.WRITABLE, _PICTURE])))
            else:
                document = self._signed(model.document()) if shows_mines else shown_position(model)
                data = files.serialise(document, suffix)
            write_atomically(path, data)
        except UserError as error:
            self._session.refuse(str(error))
            return
        if shows_mines:
            self._note_layout_left()
        self._confirm(_("Saved as {name}.").format(name=path.name))

    def choose_target(self, as_picture: bool = False) -> None:
        def save_chosen(accepted: int) -> None:
            if accepted:
                self.save(_with_one_suffix(Path(dialog.selectedFiles()[0])))

        document = self._model.document()
        has_mines = isinstance(document, Record) and document.board is not None
        titles = {
            each.suffixes[0]: each.writer.title()
            for each in sorted(FORMATS, key=lambda each: not each.holds_games)
            if each.writer and not as_picture and (has_mines or not each.writer.shows_mines)
        } | {_PICTURE: _("Picture")}
        suffixes = {f"{title} (*{suffix})": suffix[1:] for suffix, title in titles.items()}
        dialog = file_dialog(self._parent, self._session.preferences, _("Save as"))
        dialog.setNameFilters(list(suffixes))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(next(iter(suffixes.values())))
        dialog.selectFile(f"{_proposed_name(document)}.{dialog.defaultSuffix()}")
        dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(suffixes.get(kind, "")))
        self._session.pause_until(dialog.finished)
        dialog.finished.connect(save_chosen)  # Only now does the board show again.
        dialog.open()

    def _signed(self, document: Record | Position) -> Record | Position:
        """Put the player's name on a game that was played here."""
        if isinstance(document, Position) or document.imported:
            return document
        return replace(document, player=plain_name(self._session.preferences.settings.player_name))

    def _picture(self) -> QImage:
        model, theme = self._model, self._session.preferences.theme
        # Somebody who reads the picture cannot step through a hint, so it shows the whole.
        hint = self._session.adviser.whole_explanation
        return board_picture(theme, shown_position(model), hint, model.odds, model.look)

    def _confirm(self, text: str) -> None:
        """Say what was done, without taking a hint off the board."""
        model = self._model
        self._session.drop_refusal()
        if model.advice and model.advice.explanation:
            self._session.adviser.add_footnote(text)
        else:
            self._session.adviser.show_message(Notice(text=text))

    def _note_layout_left(self) -> None:
        if self._session.at_game:
            self._session.current.note_seen()


def png_of(image: QImage, fast: bool = False) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG", _LIGHT_COMPRESSION if fast else -1)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _proposed_name(document: Record | Position) -> str:
    kind, when = "position", time.time()
    if isinstance(document, Record):
        rules, when = document.rules, document.started_at or when
        kind = rules.level or "x".join(map(str, rules.shape))
    return f"{kind}-{time.strftime('%Y-%m-%d-%H%M%S', time.localtime(when))}"


def _with_one_suffix(path: Path) -> Path:
    """Some native dialogs add their own suffix to the one that was typed."""
    typed = path.with_suffix("")
    is_ours = typed.suffix.lower() in (*WRITERS, _PICTURE)
    return typed if is_ours and not typed.exists() else path  # Nobody agreed to replace that one.

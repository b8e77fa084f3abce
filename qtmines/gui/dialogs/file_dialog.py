"""The dialog for choosing files. It opens where the player last chose one."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from qtmines.base.i18n import _
from qtmines.gui.models.preferences import Preferences


def file_dialog(parent: QWidget, preferences: Preferences, title: str) -> QFileDialog:
    def remember(names: list[str]) -> None:
        if names:
            preferences.change(last_folder=str(Path(names[0]).parent))

    dialog = QFileDialog(parent, title, _first_folder(preferences.settings.last_folder))
    dialog.filesSelected.connect(remember)
    dialog.finished.connect(dialog.deleteLater)
    return dialog


def offer_kinds(dialog: QFileDialog, kinds: Mapping[str, Sequence[str]]) -> None:
    """Filter by each kind's suffixes, in either case, or by none."""
    filters = [
        f"{name} ({' '.join(f'*{suffix} *{suffix.upper()}' for suffix in suffixes)})"
        for name, suffixes in kinds.items()
    ]
    dialog.setNameFilters([*filters, f"{_('All files')} (*)"])
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails)


def _first_folder(last: str) -> str:
    """Never the working folder: from Windows' Start menu that is the program's own."""
    places = QStandardPaths.StandardLocation
    usual = map(QStandardPaths.writableLocation, (places.DocumentsLocation, places.HomeLocation))
    return next(filter(os.path.isdir, (last, *usual)), "")

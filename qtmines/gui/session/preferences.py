"""The settings in force, and the theme and language that follow from them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QLocale, QObject, Qt, QTranslator, Signal
from PySide6.QtWidgets import QApplication

from qtmines.base import i18n
from qtmines.gui.style.theme import DARK, LIGHT, Theme, ThemeError, load_theme
from qtmines.gui.style.widgets import set_text_size
from qtmines.storage.settings import SYSTEM, Settings, SettingsFile


def _style(settings: Settings) -> tuple[object, ...]:
    return settings.language, settings.theme, settings.text_size


class Preferences(QObject):
    changed = Signal()
    restyled = Signal()  # The theme, the language or the size of text changed.
    language_changed = Signal()

    theme: Theme

    def __init__(self, report: Callable[[str], None]) -> None:
        super().__init__()
        self._report = report
        self._qt_words = QTranslator(self)
        self._file = SettingsFile(report)
        self.settings = self._file.load()
        self._apply_language()
        self._apply_theme()
        self._apply_text_size()
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_desktop)

    def change(self, **fields: Any) -> None:
        self._edit(lambda settings: replace(settings, **fields))

    def change_rules(self, **fields: Any) -> None:
        self._edit(lambda settings: replace(settings, rules=replace(settings.rules, **fields)))

    def override(self, **fields: Any) -> None:
        """Change settings for this run only."""
        self.settings = replace(self.settings, **fields)
        self.changed.emit()

    def override_rules(self, **fields: Any) -> None:
        self.override(rules=replace(self.settings.rules, **fields))

    def _edit(self, edit: Callable[[Settings], Settings]) -> None:
        before, self.settings = self.settings, edit(self.settings)
        self._file.change(edit)
        if self.settings.language != before.language:
            self._apply_language()
            self.language_changed.emit()
        if self.settings.theme != before.theme:
            self._apply_theme()
        if self.settings.text_size != before.text_size:
            self._apply_text_size()
        if _style(self.settings) != _style(before):
            self.restyled.emit()
        self.changed.emit()

    def _follow_desktop(self) -> None:
        if self.settings.theme == SYSTEM:
            self._apply_theme()
            self.restyled.emit()

    def _apply_theme(self) -> None:
        dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        default = DARK if dark else LIGHT
        try:
            self.theme = load_theme(
                default if self.settings.theme == SYSTEM else self.settings.theme
            )
        except ThemeError as error:
            self._report(str(error))
            self.theme = load_theme(default)
        QApplication.setPalette(self.theme.palette())

    def _apply_text_size(self) -> None:
        set_text_size(self.settings.text_size / 100)

    def _apply_language(self) -> None:
        # Qt knows the language of a macOS app started from the Finder, which has no LANG.
        desktop = i18n.system_languages() or QLocale.system().uiLanguages()
        i18n.set_language(self.settings.language, *desktop)
        QLocale.setDefault(QLocale(i18n.language()))
        if not self._qt_words.isEmpty():
            QApplication.removeTranslator(self._qt_words)
        if i18n.language() != "en":
            from PySide6.QtCore import QLibraryInfo

            folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
            if self._qt_words.load(f"qtbase_{i18n.language()}", folder):
                QApplication.installTranslator(self._qt_words)

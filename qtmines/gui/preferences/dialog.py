"""The one dialog of settings. Each change applies at once."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QPushButton,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from qtmines.base.i18n import LANGUAGES, _, language
from qtmines.core.rules import FirstClick
from qtmines.formats.limits import MAX_NAME
from qtmines.gui.preferences.keys_page import KeysPage
from qtmines.gui.session.commands import KeyBindings
from qtmines.gui.session.preferences import Preferences
from qtmines.gui.style.theme import players_folder, theme_names
from qtmines.gui.style.widgets import dialog_buttons, tick_box
from qtmines.storage.paths import make_folder
from qtmines.storage.settings import SYSTEM, USUAL_TEXT_SIZES
from qtmines.wording import terms
from qtmines.wording.figures import line_figures

_CELL_SIZES = (12, 14, 16, 18, 20, 24, 28, 32, 40, 48, 64)


class PreferencesDialog(QDialog):
    def __init__(self, parent: QWidget, preferences: Preferences, bindings: KeyBindings) -> None:
        super().__init__(parent)
        self._preferences, self._bindings = preferences, bindings
        self._language = ""
        self.tabs = QTabWidget(documentMode=True)  # Fusion's own pane is grey in a dark theme.
        self.controls: dict[str, QWidget] = {}
        buttons = dialog_buttons(self)
        layout = QVBoxLayout(self)
        layout.addWidget(self.tabs)
        layout.addWidget(buttons)
        self._fill()
        # Later, because the list that chose the language is among the things replaced.
        preferences.restyled.connect(self._fill, Qt.ConnectionType.QueuedConnection)

    def _fill(self) -> None:
        if language() == self._language:
            return
        self._language = language()
        self.setWindowTitle(_("Preferences"))
        shown = self.tabs.currentIndex()
        while page := self.tabs.widget(0):
            self.tabs.removeTab(0)
            page.deleteLater()
        self.tabs.addTab(self._play_page(), _("Play"))
        self.tabs.addTab(self._look_page(), _("Appearance"))
        self.tabs.addTab(KeysPage(self._preferences, self._bindings), _("Keys"))
        if shown >= 0:
            self.tabs.setCurrentIndex(shown)
            self.controls["language"].setFocus()

    def _play_page(self) -> QWidget:
        preferences, settings = self._preferences, self._preferences.settings
        page, form = _page()
        first_clicks = {
            FirstClick.OPENING.value: _("Opens an area"),
            FirstClick.SAFE.value: _("Is only safe, as in the classic game"),
        }
        box = self._list(
            "first_click",
            first_clicks,
            settings.rules.first_click,
            lambda first_click: preferences.change_rules(first_click=FirstClick(first_click)),
        )
        form.addRow(_("The &first click:"), box)
        for name, text in (
            ("click_chord", _("A left click on a number &opens the cells around it")),
            ("question_marks", _("A second right click leaves a &question mark")),
        ):
            form.addRow(self._switch(name, text, settings.rules, preferences.change_rules))
        for name, text in (
            ("auto_flag", _("A click on a number flags cells that &must be mines (not ranked)")),
            ("pointer_keys", _("&Keys act on the cell under the pointer, if the mouse moved last")),
            ("long_press", _("A &long press flags with a mouse, as it does on a touch screen")),
            ("live_counter", _("Show clicks and speed &during play")),
        ):
            form.addRow(self._switch(name, text, settings, preferences.change))
        player = self.controls["player_name"] = QLineEdit(settings.player_name, maxLength=MAX_NAME)
        player.textEdited.connect(lambda name: preferences.change(player_name=name))
        form.addRow(_("Your &name, in saved replays:"), player)
        return page

    def _look_page(self) -> QWidget:
        change, settings = self._preferences.change, self._preferences.settings
        page, form = _page()
        system = {SYSTEM: _("Follow the system")}
        themes = system | theme_names()
        form.addRow(_("&Theme:"), self._list("theme", themes, settings.theme, change))
        folder = QPushButton(_("Open the folder for &your own themes"), autoDefault=False)
        folder.clicked.connect(self._open_themes_folder)
        form.addRow("", folder)
        machine = _("{language} (machine-translated)")
        languages = system | {
            code: name if code == "en" else machine.format(language=name)
            for code, name in LANGUAGES.items()
        }
        form.addRow(_("&Language:"), self._list("language", languages, settings.language, change))
        form.addRow(_("Cell &size:"), self._cell_sizes())
        form.addRow(_("Te&xt size:"), self._text_sizes())
        for name, text in (
            ("dim_finished", _("&Dim finished numbers")),
            ("outline_neighbours", _("Outline the &neighbours of the number under the pointer")),
            ("hide_timer", _("&Hide the timer")),
            ("compact", _("A &compact window: only the board and its counters")),
            ("animations", _("&Animate openings, wins and losses")),
            ("sound", _("Play s&ounds")),
        ):
            form.addRow(self._switch(name, text, settings, change))
        form.addRow(_("Under a compact board:"), self._line_figures())
        return page

    def _line_figures(self) -> QGridLayout:
        def store() -> None:
            ticked = [name for name, box in boxes.items() if box.isChecked()]
            self._preferences.change(line_figures=ticked)

        grid = QGridLayout()
        grid.setVerticalSpacing(6)
        boxes = {name: tick_box(title) for name, title in line_figures().items()}
        for place, (name, box) in enumerate(boxes.items()):
            self.controls[f"line-{name}"] = box
            box.setAccessibleDescription(_("Under a compact board:"))
            box.setChecked(name in self._preferences.settings.line_figures)
            box.toggled.connect(store)
            grid.addWidget(box, *divmod(place, 3))
        return grid

    def _cell_sizes(self) -> QWidget:
        chosen = self._preferences.settings.cell_size
        titles = {
            str(side): _("{count} pixels").format(count=side) if side else _("Fit the window")
            for side in sorted({0, *_CELL_SIZES, chosen})
        }
        return self._list(
            "cell_size",
            titles,
            str(chosen),
            lambda cell_size: self._preferences.change(cell_size=int(cell_size)),
        )

    def _text_sizes(self) -> QWidget:
        chosen = self._preferences.settings.text_size
        return self._list(
            "text_size",
            {str(size): terms.percent(size / 100) for size in sorted({*USUAL_TEXT_SIZES, chosen})},
            str(chosen),
            lambda text_size: self._preferences.change(text_size=int(text_size)),
        )

    def _switch(self, name: str, text: str, holder: object, change: Callable[..., None]) -> QWidget:
        box = self.controls[name] = tick_box(text)
        box.setChecked(getattr(holder, name))
        box.toggled.connect(lambda on: change(**{name: on}))
        return box

    def _list(
        self, name: str, titles: Mapping[str, str], chosen: str, change: Callable[..., None]
    ) -> QWidget:
        box = self.controls[name] = QComboBox()
        values = list(titles)
        box.addItems(list(titles.values()))
        box.setCurrentIndex(values.index(chosen) if chosen in values else 0)
        box.currentIndexChanged.connect(lambda index: change(**{name: values[index]}))
        return box

    def _open_themes_folder(self) -> None:
        with suppress(OSError):  # The desktop then says that there is no such folder.
            make_folder(players_folder())
        QDesktopServices.openUrl(QUrl.fromLocalFile(players_folder()))


def _page() -> tuple[QWidget, QFormLayout]:
    page = QWidget()
    form = QFormLayout(page)
    form.setContentsMargins(16, 16, 16, 16)
    form.setVerticalSpacing(8)
    return page, form

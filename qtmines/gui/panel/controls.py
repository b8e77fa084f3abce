"""The buttons that are always at hand: level, mode, new game, hint, odds, pause and sound."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtGui import QAction, QInputDevice
from PySide6.QtWidgets import QMenu

from qtmines.base.i18n import _
from qtmines.core.rules import Grade, Mode, Rules
from qtmines.gui.panel.buttons import ButtonKind, ButtonRows, PanelButton
from qtmines.gui.session.commands import describe_keys
from qtmines.gui.session.notice import SEPARATOR, Boxes
from qtmines.gui.style.theme import Theme
from qtmines.wording import terms, today

# Each switch's command, with its picture when off and when on.
_SWITCHES = {
    "odds": ("odds", "odds"),
    "pause": ("pause", "play"),
    "sound": ("sound-off", "sound-on"),
    "flag-mode": ("counter", "counter"),
}
_ROOMY_LINES = 16


class Controls(ButtonRows):
    def __init__(
        self, actions: Mapping[str, QAction], menus: Mapping[str, QMenu], theme: Theme
    ) -> None:
        super().__init__()
        self._actions = actions
        self.boxes: Boxes | None = None
        self._room, self._below_board = 0, False
        self.buttons: dict[str, PanelButton] = {}
        for name in ("level", "mode"):
            button = self.buttons[name] = PanelButton(self, theme)
            button.drops_down = True
            button.clicked.connect(partial(_drop_down, button, menus[name]))
        for name in ("new", "hint", *_SWITCHES):
            kind = ButtonKind.ICON if name in _SWITCHES else ButtonKind.PLAIN
            button = self.buttons[name] = PanelButton(self, theme, kind)
            button.setCheckable(name in _SWITCHES)
            button.clicked.connect(actions[name].trigger)
            actions[name].changed.connect(partial(self._follow, name))
        touch_screen = QInputDevice.DeviceType.TouchScreen
        self._offers_flag_mode = any(each.type() == touch_screen for each in QInputDevice.devices())
        self.restyle(theme)

    def restyle(self, theme: Theme) -> None:
        for button in self.buttons.values():
            button.theme = theme
        for name in ("new", "hint", *_SWITCHES):
            self._follow(name)
        self.show_boxes(self.boxes)

    def show_boxes(self, boxes: Boxes | None) -> None:
        self.boxes = boxes
        if boxes:
            rules, daily = boxes.on_board, boxes.daily
            level, mode = self.buttons["level"], self.buttons["mode"]
            size = _("Daily board") if daily else today.shape_name(*rules.shape)
            level.present(terms.level_name(rules.level) if rules.level else _("Custom"), note=size)
            level.setToolTip(_("The size of the board"))
            grade = Grade.FIENDISH if daily and daily.kind is Grade.FIENDISH else rules.grade
            mode.present(terms.mode_name(rules.mode), note=terms.mode_promise(rules.mode, grade))
            mode.setToolTip(terms.mode_in_full(rules.mode))
        self._follow("new")
        self._arrange()

    def _next_game(self) -> list[str]:
        """Name what New game deals, as far as the boxes do not: in full, and then ever shorter."""
        if not self.boxes:
            return [""]
        rules, coming = self.boxes.on_board, self.boxes.next_game
        shown = *_names(rules), terms.mode_name(rules.mode)
        size, mode = (name * (name not in shown) for name in _names(coming))
        sides = size and f"{coming.width}×{coming.height}"
        grade = coming.grade if coming.mode is Mode.NO_GUESS else None
        brief = terms.grade_name(grade) if mode and grade else mode
        ways = (size, mode), (size, brief), (sides, brief), (size or brief,), (sides or brief,)
        return [SEPARATOR.join(filter(None, way)) for way in ways]

    def fit(self, width: int, below_board: bool) -> None:
        for name in ("level", "mode"):
            self.buttons[name].widen_for_note(width >= _ROOMY_LINES * self.fontMetrics().height())
        self._room, self._below_board = width, below_board
        self._arrange()

    def _follow(self, name: str) -> None:
        action, button = self._actions[name], self.buttons[name]
        if name in _SWITCHES:
            button.present(action.iconText(), _SWITCHES[name][action.isChecked()])
            button.setChecked(action.isChecked())
        elif name == "new":
            note, *button.shorter_notes = self._next_game()
            button.present(_("New game"), note=note)
        else:
            button.present(action.iconText())
        button.setEnabled(action.isEnabled())
        keys = describe_keys(action.shortcuts()[:1])
        name_and_keys = f"{button.label} ({keys})" if keys else button.label
        button.setToolTip(f"{name_and_keys}\n{button.note}".strip())
        if action.isChecked() and name == "flag-mode" and not self._offers_flag_mode:
            self._offers_flag_mode = True  # From now on it is at hand, for switching back.
            self._arrange()

    def _arrange(self) -> None:
        """Two buttons give way, if that saves a row.

        Sound does for flag mode, and is in the View menu. Below the board New game does, which
        the face and the result have.
        """
        shown = {"new", "hint", *_SWITCHES, *(("level", "mode") if self.boxes else ())}
        if not self._offers_flag_mode:
            shown.remove("flag-mode")
        for name, may_go in (("new", self._below_board), ("sound", self._offers_flag_mode)):
            if may_go and self._rows_for(shown - {name}) < self._rows_for(shown):
                shown.remove(name)
        for name, button in self.buttons.items():
            button.setHidden(name not in shown)
        self.set_groups(*self._grouped(shown))

    def _grouped(self, shown: set[str]) -> list[list[PanelButton]]:
        groups = ("level", "mode"), ("new", "hint"), _SWITCHES
        return [[self.buttons[name] for name in group if name in shown] for group in groups]

    def _rows_for(self, shown: set[str]) -> int:
        return len(self.rows(self._grouped(shown), self._room))


def _names(rules: Rules) -> tuple[str, str]:
    has_grade = rules.mode is Mode.NO_GUESS and rules.grade
    mode = terms.mode_promise(rules.mode, rules.grade) if has_grade else terms.mode_name(rules.mode)
    return terms.size_name(*rules.shape), mode


def _drop_down(button: PanelButton, menu: QMenu) -> None:
    menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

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
        self._short = False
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
        has_touch = any(device.type() == touch_screen for device in QInputDevice.devices())
        self.buttons["flag-mode"].setHidden(not has_touch)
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

    def _next_game(self) -> str:
        """Name what New game deals, as far as that is not what the boxes say."""
        if not self.boxes:
            return ""
        rules, coming = self.boxes.on_board, _names(self.boxes.next_game)
        shown = *_names(rules), terms.mode_name(rules.mode)
        return SEPARATOR.join(name for name in coming if name not in shown)

    def fit(self, width: int, below_board: bool) -> None:
        """Below the board, New game gives way to save a row: the face and the result have it."""
        for name in ("level", "mode"):
            self.buttons[name].widen_for_note(width >= _ROOMY_LINES * self.fontMetrics().height())
        self._short = False
        self._arrange()
        if below_board:
            height, self._short = self.heightForWidth(width), True
            self._arrange()
            self._short = self.heightForWidth(width) < height
            self._arrange()

    def _follow(self, name: str) -> None:
        action, button = self._actions[name], self.buttons[name]
        if name in _SWITCHES:
            button.present(action.iconText(), _SWITCHES[name][action.isChecked()])
            button.setChecked(action.isChecked())
        else:
            label = _("New game") if name == "new" else action.iconText()
            button.present(label, note=self._next_game() if name == "new" else "")
        button.setEnabled(action.isEnabled())
        keys = describe_keys(action.shortcuts()[:1])
        name_and_keys = f"{button.label} ({keys})" if keys else button.label
        button.setToolTip(f"{name_and_keys}\n{button.note}".strip())
        if action.isChecked() and name == "flag-mode" and button.isHidden():
            button.show()  # From now on it is at hand, for switching back.
            self._arrange()

    def _arrange(self) -> None:
        level, mode, new, hint, *switches, flag_mode = self.buttons.values()
        if not flag_mode.isHidden():
            switches.append(flag_mode)
        new.setHidden(self._short)
        for box in (level, mode):
            box.setHidden(not self.boxes)
        self.set_groups(
            [level, mode] if self.boxes else [], [hint] if self._short else [new, hint], switches
        )


def _names(rules: Rules) -> tuple[str, str]:
    has_grade = rules.mode is Mode.NO_GUESS and rules.grade
    mode = terms.mode_promise(rules.mode, rules.grade) if has_grade else terms.mode_name(rules.mode)
    return terms.size_name(*rules.shape), mode


def _drop_down(button: PanelButton, menu: QMenu) -> None:
    menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

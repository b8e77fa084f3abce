"""The buttons that are always at hand: level, mode, new game, hint, odds, pause and sound."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtGui import QAction, QInputDevice
from PySide6.QtWidgets import QMenu

from qtmines.base.i18n import _
from qtmines.core.rules import Mode, Rules
from qtmines.gui.panel.buttons import ButtonKind, ButtonRows, PanelButton
from qtmines.gui.session.commands import describe_keys
from qtmines.gui.style.theme import Theme
from qtmines.wording import terms

# Each switch's command, with its picture when off and when on.
_SWITCHES = {
    "odds": ("odds", "odds"),
    "pause": ("pause", "play"),
    "sound": ("sound-off", "sound-on"),
    "flag-mode": ("counter", "counter"),
}


class Controls(ButtonRows):
    def __init__(
        self, actions: Mapping[str, QAction], menus: Mapping[str, QMenu], theme: Theme
    ) -> None:
        super().__init__()
        self._actions, self.rules = actions, Rules()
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
        self.show_rules(self.rules)

    def show_rules(self, rules: Rules) -> None:
        self.rules = rules
        mode = terms.mode_name(rules.mode)
        if rules.mode is Mode.NO_GUESS and rules.grade:
            mode = f"{mode}: {terms.grade_name(rules.grade)}"
        level = terms.level_name(rules.level) if rules.level else f"{rules.width}×{rules.height}"
        for name, label, tip in (
            ("level", level, _("The size of the board")),
            ("mode", mode, _("How the mines are laid: at random, or so that you never guess")),
        ):
            self.buttons[name].present(label)
            self.buttons[name].setToolTip(tip)
        self._arrange()

    def fit(self, width: int, below_board: bool) -> None:
        """Below the board, New game gives way to save a row: the face and the result have it."""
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
            button.present(_("New game") if name == "new" else action.iconText())
        button.setEnabled(action.isEnabled())
        keys = describe_keys(action.shortcuts()[:1])
        button.setToolTip(f"{button.label} ({keys})" if keys else button.label)
        if action.isChecked() and name == "flag-mode" and button.isHidden():
            button.show()  # From now on it is at hand, for switching back.
            self._arrange()

    def _arrange(self) -> None:
        level, mode, new, hint, *switches, flag_mode = self.buttons.values()
        if not flag_mode.isHidden():
            switches.append(flag_mode)
        new.setHidden(self._short)
        self.set_groups([level, mode], [hint] if self._short else [new, hint], switches)


def _drop_down(button: PanelButton, menu: QMenu) -> None:
    menu.popup(button.mapToGlobal(button.rect().bottomLeft()))
    menu.setFocus()  # Or the board would take the menu's letters for its own keys.

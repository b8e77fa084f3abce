"""The player's choices, kept in `settings.json`."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from qtmines.core.rules import FirstClick, Grade, Mode, Rules, check_size
from qtmines.storage.files import DAMAGE, JsonFile, read_json
from qtmines.storage.paths import settings_folder

VERSION = 1
CELL_SIZES = range(12, 161)
TEXT_SIZES = range(80, 201)
USUAL_TEXT_SIZES = (85, 100, 115, 130, 150, 200)
_MOST_PIXELS = 100_000
SYSTEM = "system"
"""The theme or language that follows the desktop's."""
Table = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Settings:
    rules: Rules = field(default_factory=Rules)
    custom: tuple[int, int, int] = (24, 20, 90)  # The last custom width, height and mines.
    theme: str = SYSTEM
    language: str = SYSTEM
    animations: bool = True
    long_press: bool = False  # With a mouse; on a touch screen a long press always flags.
    keys: dict[str, str] = field(default_factory=dict)  # Only the commands that were remapped.
    auto_flag: bool = False  # A click on a number flags its neighbours if all must be mines.
    pointer_keys: bool = True  # Keys act under the pointer, when the mouse moved last.
    sound: bool = False
    compact: bool = False
    text_size: int = 100  # In percent of the desktop's.
    dim_finished: bool = False
    outline_neighbours: bool = False
    hide_timer: bool = False
    guide_done: bool = False  # The first game's guide was finished or skipped.
    cell_size: int = 0  # In pixels, on every level. 0 fits the window.
    window_sizes: dict[str, list[int]] = field(default_factory=dict)  # As dragged, by board.
    details_open: bool = False  # On the result card.
    line_figures: list[str] = field(default_factory=lambda: ["speed", "bbbv", "efficiency"])
    player_name: str = ""  # For the replays that the player saves.
    live_counter: bool = False
    pace_open: bool = False
    pace_games: int = 0  # How many the statistics study. 0 leaves it to them.
    pace_target_s: int = 0
    pace_against_target: bool = False
    install_offered: str = ""  # The version that last offered to install itself.
    follow_on_top: bool = False  # The window stays above the game that it follows.
    last_folder: str = ""  # Where the player last opened or saved a file.
    window_place: list[int] = field(default_factory=list)  # Its top left corner, if known.
    maximised: bool = False
    dailies_begun: dict[str, str] = field(default_factory=dict)  # By level: ISO dates and spaces.


def _checked(stored: dict[str, Any], defaults: Settings | Rules) -> dict[str, Any]:
    """Return the stored fields that we know, having checked the types of the plain ones."""
    known = {each.name: stored[each.name] for each in fields(defaults) if each.name in stored}
    for name, value in known.items():
        kind = type(getattr(defaults, name))
        if kind in (bool, int, str, dict, list) and type(value) is not kind:
            raise TypeError(name)
    return known


def _migrate_cell_sizes(stored: dict[str, Any]) -> None:
    """1.0.0 stored a dragged window as its cells' side. The next save drops that field."""
    for board, side in {**stored.pop("cell_sizes", {})}.items():
        width, height = map(int, board.split("x"))
        # The frame and the header grow with the cells. The panel needs 480 pixels of height.
        size = [(10 * width + 4) * side // 10 + 355, max((10 * height + 13) * side // 10 + 57, 480)]
        stored["window_sizes"] = {board: size} | stored.get("window_sizes", {})


def _parse(stored: dict[str, Any]) -> Settings:
    _migrate_cell_sizes(stored)
    chosen = _checked(stored, Settings())
    if not isinstance(chosen.setdefault("rules", {}), dict):
        raise TypeError("rules")
    rules = Rules(**_checked(chosen.pop("rules"), Rules()))
    rules = replace(
        rules,
        mode=Mode(rules.mode),
        first_click=FirstClick(rules.first_click),
        grade=None if rules.grade is None else Grade(rules.grade),
    )
    settings = Settings(rules, **chosen)
    for kind, values in (
        (int, settings.custom),
        (str, [*settings.keys.values(), *settings.dailies_begun.values()]),
    ):
        if any(type(value) is not kind for value in values):
            raise TypeError(values)
    for width, height in settings.window_sizes.values():
        if not all(type(side) is int and 0 < side <= _MOST_PIXELS for side in (width, height)):
            raise ValueError("window_sizes")
    place = settings.window_place
    if len(place) not in (0, 2) or any(
        type(at) is not int or abs(at) > _MOST_PIXELS for at in place
    ):
        raise ValueError("window_place")
    if settings.cell_size and settings.cell_size not in CELL_SIZES:
        raise ValueError("cell_size")
    if settings.text_size not in TEXT_SIZES:
        raise ValueError("text_size")
    width, height, mines = settings.custom
    check_size(width, height, mines)
    return replace(settings, custom=(width, height, mines))


def _path() -> Path:
    return settings_folder() / "settings.json"


def stored_language() -> str:
    """Look at the language alone. A damaged file is left for the window to set aside and report."""
    try:
        stored = read_json(_path())
        return _parse(stored).language if stored["version"] <= VERSION else SYSTEM
    except (OSError, *DAMAGE):
        return SYSTEM


class SettingsFile:
    """One window's view of the file."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._file = JsonFile(_path(), VERSION, _parse, report)
        self._known = Settings()  # As this window has them.

    def load(self) -> Settings:
        self._known = self._file.load()
        return self._known

    def change(self, edit: Callable[[Settings], Settings]) -> None:
        """Edit what is on disk now, so that another window's changes are kept.

        Of a table such as `keys`, only the entries that this window changed are written.
        """
        before, self._known = self._known, edit(self._known)
        with self._file.locked():
            on_disk = self._file.load()
            new = asdict(edit(on_disk))
            for name in ("keys", "window_sizes", "dailies_begun"):
                new[name] = _merged(*(getattr(s, name) for s in (on_disk, before, self._known)))
            new["rules"] = self._file.stored.get("rules", {}) | new["rules"]
            self._file.save(new)

    def has_begun(self, daily: str, day: str) -> bool:
        return day in self._file.load().dailies_begun.get(daily, "").split()

    def begin_daily(self, daily: str, day: str) -> bool:
        """Note that a daily board was begun, and tell whether no window had begun it before."""
        with self._file.locked():
            begun = self._file.load().dailies_begun
            days = begun.get(daily, "").split()
            if day not in days:
                self._file.save({"dailies_begun": begun | {daily: " ".join([*days, day])}})
        return day not in days


def _merged(on_disk: Table, before: Table, after: Table) -> Table:
    kept = {key: value for key, value in on_disk.items() if key in after or key not in before}
    return kept | {key: value for key, value in after.items() if value != before.get(key)}

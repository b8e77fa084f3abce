"""The menu bar. A menu is filled as it opens, so it is never out of date."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QMenuBar

from qtmines.core.i18n import _
from qtmines.core.rules import Grade, Level, Mode
from qtmines.gui.models.session import Session
from qtmines.gui.style.theme import theme_names
from qtmines.storage.settings import SYSTEM
from qtmines.wording import terms

Option = tuple[str, bool, Callable[[], object]]  # Its title, whether it is in force, what it does.


class Menus:
    def __init__(self, bar: QMenuBar, actions: Mapping[str, QAction], session: Session) -> None:
        self._actions, self._session = actions, session
        self._titled: list[tuple[QMenu, Callable[[], str]]] = []
        game = self._menu(bar, lambda: _("&Game"), "new restart")
        self._changing(game, lambda: _("&Daily board"), self._fill_daily)
        self._add(game, "- open save - pause statistics - quit")
        self._menu(bar, lambda: _("&Edit"), "undo redo - copy paste - preferences")
        self._menu(bar, lambda: _("&Difficulty"), "beginner intermediate expert - custom")
        self._changing(bar, lambda: _("&Mode"), self._fill_modes)
        learn = self._menu(bar, lambda: _("&Learn"), "hint odds review -")
        self._changing(learn, lambda: _("&Course"), self._fill_course)
        self._add(learn, "drills")
        view = self._menu(bar, lambda: _("&View"), "zoom-in zoom-out zoom-fit - flag-mode")
        self._changing(view, lambda: _("&Theme"), self._fill_themes)
        self._add(view, "full-screen")
        self._menu(bar, lambda: _("&Help"), "help about")

    def retranslate(self) -> None:
        for menu, title in self._titled:
            menu.setTitle(title())

    def _menu(self, parent: QMenuBar | QMenu, title: Callable[[], str], names: str = "") -> QMenu:
        menu = QMenu(title(), parent)
        parent.addMenu(menu)
        self._titled.append((menu, title))
        self._add(menu, names)
        return menu

    def _add(self, menu: QMenu, names: str) -> None:
        for name in names.split():
            if name == "-":
                menu.addSeparator()
            else:
                menu.addAction(self._actions[name])

    def _changing(
        self, parent: QMenuBar | QMenu, title: Callable[[], str], fill: Callable[[QMenu], None]
    ) -> None:
        menu = self._menu(parent, title)
        menu.addAction("…")  # macOS does not show an empty menu.
        menu.aboutToShow.connect(partial(_refill, menu, fill))

    def _fill_daily(self, menu: QMenu) -> None:
        for level in Level:
            menu.addAction(terms.level_name(level), partial(self._session.play_daily, level))

    def _fill_modes(self, menu: QMenu) -> None:
        rules, change = self._session.preferences.settings.rules, self._session.change_rules
        titles = {
            Mode.CLASSIC: _("&Classic: mines at random"),
            Mode.FAIR: _("&Fair: luck plays no part"),
            Mode.NO_GUESS: _("&No guessing: logic is enough"),
        }
        _offer(
            menu,
            [
                (text, mode is rules.mode, partial(change, mode=mode))
                for mode, text in titles.items()
            ],
        )
        menu.addSeparator()
        menu.addAction(_("Grade of no-guess boards")).setEnabled(False)
        grades = {
            None: _("&Any"),
            Grade.EASY: _("&Easy: one number at a time"),
            Grade.MEDIUM: _("&Medium: two numbers together"),
            Grade.HARD: _("&Hard: chains or the mine count"),
        }
        _offer(
            menu,
            [
                (text, grade is rules.grade, partial(change, mode=Mode.NO_GUESS, grade=grade))
                for grade, text in grades.items()
            ],
        )

    def _fill_course(self, menu: QMenu) -> None:
        from qtmines.solver.coach.lessons import Lesson
        from qtmines.wording.practice import title

        passed = self._session.practice.lessons_passed()
        for number, lesson in enumerate(Lesson, 1):
            text = f"&{number}  {title(lesson)}" + ("  ✓" if lesson in passed else "")
            menu.addAction(text, partial(self._session.take_lesson, lesson))

    def _fill_themes(self, menu: QMenu) -> None:
        preferences = self._session.preferences
        chosen = preferences.settings.theme
        titles = {SYSTEM: _("Follow the system")} | theme_names()
        _offer(
            menu,
            [
                (text.replace("&", "&&"), name == chosen, partial(preferences.change, theme=name))
                for name, text in titles.items()
            ],
        )


def _refill(menu: QMenu, fill: Callable[[QMenu], None]) -> None:
    menu.clear()
    for group in menu.findChildren(QActionGroup):
        group.deleteLater()
    fill(menu)


def _offer(menu: QMenu, options: list[Option]) -> None:
    group = QActionGroup(menu)
    for text, in_force, choose in options:
        action = menu.addAction(text)
        action.triggered.connect(lambda checked=False, choose=choose: choose())
        action.setCheckable(True)
        action.setChecked(in_force)
        group.addAction(action)

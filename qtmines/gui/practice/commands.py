"""The course, the other puzzles and the page of progress."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from qtmines.base.i18n import _
from qtmines.gui.context import Context
from qtmines.gui.session.commands import Command, Entry, Submenu

if TYPE_CHECKING:
    from qtmines.gui.practice.activity import PracticeActivity


def entries(context: Context) -> list[Entry]:
    @cache
    def practice() -> PracticeActivity:
        from qtmines.gui.practice.activity import PracticeActivity

        return PracticeActivity(context)

    def learn(name: str, title: Callable[[], str], run: Callable[[], None]) -> Command:
        return Command(name, title, run, menu="practice")

    context.session.steps.drill = lambda drills: practice().take_timed_drills(drills)
    context.session.steps.take_lesson = lambda lesson: practice().take_lesson(lesson)
    return [
        Command(
            "next-lesson", lambda: _("Go on with the course"), lambda: practice().take_lesson()
        ),
        Submenu("course", lambda: _("&Course"), lambda: practice().lessons(), "practice"),
        learn("puzzles", lambda: _("Pu&zzles"), lambda: practice().ladder.go_on()),
        learn("rush", lambda: _("R&ush"), lambda: practice().rush.start()),
        learn("mistakes", lambda: _("Your &mistakes"), lambda: practice().mistakes.go_on()),
        learn("progress", lambda: _("&Your progress"), lambda: practice().open_progress()),
    ]

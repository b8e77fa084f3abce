"""The course, the drills and the page of progress."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from qtmines.base.i18n import _
from qtmines.core.lesson import Lesson, Topic
from qtmines.gui.models.key_bindings import Command
from qtmines.gui.models.notice import Notice
from qtmines.gui.models.session import Session
from qtmines.gui.window.commands.context import Context, Entry, Option, Submenu

if TYPE_CHECKING:
    from qtmines.play.mastery import Mastery


def entries(context: Context) -> list[Entry]:
    session, menu = context.session, "learn/2"
    return [
        Command("next-lesson", lambda: _("Go on with the course"), partial(_next_lesson, session)),
        Submenu("course", lambda: _("&Course"), partial(_lessons, session), menu),
        Command("drills", lambda: _("&Drills from my losses"), partial(_drill, session), menu=menu),
        Command("progress", lambda: _("&Your progress"), partial(_progress, context), menu=menu),
    ]


def _lessons(session: Session) -> list[Option]:
    from qtmines.wording.course import title

    passed, options = session.practice.lessons_passed(), []
    for topic in Topic:
        options.append(Option())
        for lesson in topic.lessons:
            number = list(Lesson).index(lesson) + 1
            label = f"{'&' * (number < 10)}{number}  {title(lesson)}" + "  ✓" * (lesson in passed)
            options.append(Option(label, partial(_take_lesson, session, lesson)))
    return options[1:]


def _next_lesson(session: Session) -> None:
    _take_lesson(session, session.practice.next_lesson() or next(iter(Lesson)))


def _take_lesson(session: Session, lesson: Lesson) -> None:
    from qtmines.gui.models.course import LessonRun

    LessonRun(session, lesson).start()


def _drill(session: Session) -> None:
    from qtmines.gui.models.practice_model import DrillModel

    if puzzle := session.practice.next_drill():
        session.show(DrillModel(session.practice, puzzle, session.way_back(), session.keys))
    else:
        text = _("A game that you lose by a mistake or a needless guess becomes a drill.")
        session.adviser.say(Notice(_("No drills yet"), text))


def _progress(context: Context) -> None:
    from qtmines.gui.dialogs.progress_dialog import ProgressDialog
    from qtmines.play.mastery import read_mastery

    session = context.session

    def show(mastery: Mastery) -> None:
        actions = partial(_take_lesson, session), partial(_drill, session)
        theme = session.preferences.theme
        context.dialogs.open(ProgressDialog(context.window, theme, mastery, *actions))

    session.disk.run(partial(read_mastery, session.archiver.history, session.report), show)

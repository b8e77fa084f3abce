"""The course and the drills."""

from functools import partial

from qtmines.core.i18n import _
from qtmines.core.lesson import Lesson
from qtmines.gui.models.key_bindings import Command
from qtmines.gui.models.notice import Notice
from qtmines.gui.models.session import Session
from qtmines.gui.window.commands.context import Context, Entry, Option, Submenu


def entries(context: Context) -> list[Entry]:
    session = context.session
    return [
        Command("next-lesson", lambda: _("Go on with the course"), partial(_next_lesson, session)),
        Submenu("course", lambda: _("&Course"), partial(_lessons, session), "learn/2"),
        Command(
            "drills", lambda: _("&Drills from my losses"), partial(_drill, session), menu="learn/2"
        ),
    ]


def _lessons(session: Session) -> list[Option]:
    from qtmines.wording.course import title

    passed = session.practice.lessons_passed()
    return [
        Option(
            f"&{number}  {title(lesson)}" + ("  ✓" if lesson in passed else ""),
            partial(_take_lesson, session, lesson),
        )
        for number, lesson in enumerate(Lesson, 1)
    ]


def _next_lesson(session: Session) -> None:
    _take_lesson(session, session.practice.next_lesson() or next(iter(Lesson)))


def _take_lesson(session: Session, lesson: Lesson) -> None:
    from qtmines.gui.models.practice_model import CourseModel

    session.show(CourseModel(session.practice, lesson, session.way_back()))


def _drill(session: Session) -> None:
    from qtmines.gui.models.practice_model import DrillModel

    if puzzle := session.practice.next_drill():
        session.show(DrillModel(session.practice, puzzle, session.way_back()))
    else:
        text = _("A game that you lose by a mistake or a needless guess becomes a drill.")
        session.adviser.say(Notice(_("No drills yet"), text))

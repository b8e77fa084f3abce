"""Starting each kind of puzzle, and the page of progress."""

from collections.abc import Sequence
from functools import partial

from qtmines.core.lesson import PUZZLES_TO_MASTER, Lesson, Topic
from qtmines.gui.context import Context
from qtmines.gui.practice.ladder import Ladder
from qtmines.gui.practice.lessons import LessonRun
from qtmines.gui.practice.mistakes import Mistakes
from qtmines.gui.practice.progress_dialog import ProgressDialog
from qtmines.gui.practice.rush import RushRun
from qtmines.gui.practice.timed_drills import TimedDrills
from qtmines.gui.session.commands import Option
from qtmines.gui.session.notice import Choice
from qtmines.play.mastery import Report, read_report
from qtmines.solver.coach.pace.drills import Drill
from qtmines.storage.practice import Practice
from qtmines.wording.course import title


class PracticeActivity:
    def __init__(self, context: Context) -> None:
        self._window, self._session, self._dialogs = (
            context.window,
            context.session,
            context.dialogs,
        )
        self._practice = Practice(context.session.report)
        self.ladder = Ladder(self._session, self._practice, self.take_lesson)
        self.mistakes = Mistakes(self._session, self._practice, self.take_lesson)
        self.rush = RushRun(self._session, self._practice)

    def lessons(self) -> list[Option]:
        practised, options = self._practice.read(), []
        for topic in Topic:
            options.append(Option())
            for lesson in topic.lessons:
                number, solved = list(Lesson).index(lesson) + 1, practised.solved_in(lesson)
                done = "✓" if solved >= PUZZLES_TO_MASTER else f"{solved}/{PUZZLES_TO_MASTER}"
                label = f"{'&' * (number < 10)}{number}  {title(lesson)}\t{done * bool(solved)}"
                options.append(Option(label, partial(self.take_lesson, lesson)))
        return options[1:]

    def take_lesson(self, lesson: Lesson | None = None, back: Choice | None = None) -> None:
        lesson = lesson or self._practice.summary().next_lesson or next(iter(Lesson))
        LessonRun(self._session, self._practice, lesson, back).start()

    def take_timed_drills(self, drills: Sequence[Drill]) -> None:
        TimedDrills(self._session, drills).start()

    def open_progress(self) -> None:
        def show(report: Report) -> None:
            self._dialogs.open(ProgressDialog(self._window, session, report))

        session = self._session
        session.disk.run(partial(read_report, session.history, session.report), show)

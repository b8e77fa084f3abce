"""The lessons that the player has mastered, and what to practise next."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from qtmines.base.i18n import _
from qtmines.core.lesson import Lesson, Topic
from qtmines.gui.panel.buttons import ButtonKind, PanelButton
from qtmines.gui.style.theme import Theme
from qtmines.gui.style.widgets import dialog_buttons, plain_label
from qtmines.play.mastery import Mastery
from qtmines.wording import course

_LEFT_COLUMN = 2  # Topics. They have as many lessons as the other three.


class ProgressDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        theme: Theme,
        mastery: Mastery,
        take_lesson: Callable[[Lesson], None],
        take_drills: Callable[[], None],
    ) -> None:
        super().__init__(parent)
        self._theme, self._mastery, self._take_lesson = theme, mastery, take_lesson
        self.setWindowTitle(_("Your progress"))
        heading, advice = plain_label(bold=True, scale=1.3), plain_label()
        heading.setText(course.mastered(len(mastery.mastered)))
        weakest, losses = mastery.weakest, mastery.losses
        count = losses[weakest] if weakest else 0
        advice.setText(course.what_losses_say(weakest, count))
        # A screen reader says this as the dialog opens.
        self.setAccessibleDescription(f"{heading.text()}. {advice.text()}")
        layout = QVBoxLayout(self)
        layout.setSpacing(12)
        layout.addWidget(heading)
        layout.addWidget(advice)
        layout.addLayout(self._next_steps(take_drills))
        layout.addLayout(self._topics())
        layout.addWidget(dialog_buttons(self))

    def _next_steps(self, take_drills: Callable[[], None]) -> QHBoxLayout:
        row, mastery = QHBoxLayout(), self._mastery
        if lesson := mastery.next_lesson:
            button = self._button(ButtonKind.MAIN, partial(self._take_lesson, lesson))
            button.present(_("Practise next: {title}").format(title=course.title(lesson)))
            row.addWidget(button)
        if mastery.drills:
            button = self._button(ButtonKind.PLAIN, take_drills)
            button.present(course.drills_waiting(mastery.drills), "drill")
            row.addWidget(button)
        return row

    def _topics(self) -> QGridLayout:
        grid, columns = QGridLayout(), (QVBoxLayout(), QVBoxLayout())
        grid.setHorizontalSpacing(24)
        for place, column in enumerate(columns):
            column.setSpacing(0)
            grid.addLayout(column, 0, place, Qt.AlignmentFlag.AlignTop)
            grid.setColumnStretch(place, 1)
        for number, topic in enumerate(Topic):
            self._add_topic(columns[number >= _LEFT_COLUMN], topic)
        return grid

    def _add_topic(self, column: QVBoxLayout, topic: Topic) -> None:
        name, losses, row = plain_label(bold=True), plain_label(), QHBoxLayout()
        name.setText(course.topic_name(topic))
        if count := self._mastery.losses[topic]:
            losses.setText(course.losses(count))
        losses.setWordWrap(False)
        row.setContentsMargins(0, 8, 8, 2)
        row.addWidget(name, 1)
        row.addWidget(losses)
        column.addLayout(row)
        for lesson in topic.lessons:
            button = self._button(ButtonKind.ROW, partial(self._take_lesson, lesson))
            if lesson in self._mastery.mastered:
                button.present(course.title(lesson), "done", _("Mastered"))
            else:
                button.present(course.title(lesson), "course")
            column.addWidget(button)

    def _button(self, kind: ButtonKind, go: Callable[[], None]) -> PanelButton:
        button = PanelButton(self, self._theme, kind)
        button.clicked.connect(self.accept)
        button.clicked.connect(lambda: go())
        return button

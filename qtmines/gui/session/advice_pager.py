"""Next and Back for any advice that has steps: a hint, a mark of a review, a puzzle's answer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from qtmines.base.i18n import _, ngettext
from qtmines.gui.session.board_model import ActiveBoard
from qtmines.gui.session.notice import Advice, Choice

if TYPE_CHECKING:
    from qtmines.wording.explanation import Explanation


class AdvicePager(QObject):
    """Replaces the model's advice with one page of it at a time.

    Advice opens at its answer, and its steps lead back there. Gradual advice opens at the smallest
    help, and the answer comes last. Make the pager before the views, so that it hears of new
    advice first and they see only its pages.
    """

    answered = Signal(object)  # The Explanation whose answer has come on show.

    def __init__(self, active: ActiveBoard) -> None:
        super().__init__()
        self._active = active
        self.advice: Advice | None = None  # The whole of it, as it was given.
        self.page = 0
        self.gradual = False
        self._pages: list[Advice] = []
        active.advice_changed.connect(self._follow)

    @property
    def can_go_on(self) -> bool:
        return self.page + 1 < len(self._pages) or (self.page > 0 and not self.gradual)

    @property
    def can_go_back(self) -> bool:
        return self.page > 0

    @property
    def has_answered(self) -> bool:
        return not (self.gradual and self.can_go_on)

    def show(self, advice: Advice, gradual: bool = False, page: int = 0) -> None:
        self.advice, told = advice, advice.explanation
        self.gradual = bool(gradual and told and told.small_hints)
        steps = self._step_pages(advice, told) if told and len(told.steps) > 1 else []
        if told and self.gradual:
            self._pages = [*self._small_hint_pages(advice, told), *steps, advice]
        elif steps:
            text = ngettext("Show why ({count} step)", "Show why ({count} steps)", len(steps))
            why = Choice(text.format(count=len(steps)), self.go_on)
            answer = advice.notice._replace(choices=[why, *advice.notice.choices])
            self._pages = [Advice(answer, told), *steps]
        else:
            self._pages = [advice]
        self._turn_to(page)

    def go_on(self) -> None:
        if self.can_go_on:
            self._turn_to(self.page + 1)

    def go_back(self) -> None:
        if self.can_go_back:
            self._turn_to(self.page - 1)

    def show_answer(self) -> None:
        self._turn_to(-1 if self.gradual else 0)

    def add_footnote(self, text: str) -> None:
        if self._pages:
            notice, told = self._pages[self.page]
            self._pages[self.page] = Advice(notice._replace(footnote=text), told)
            self._turn_to(self.page)

    def _turn_to(self, page: int) -> None:
        self.page = page % len(self._pages)
        self._active.model.set_advice(self._pages[self.page])
        if self.has_answered and self.advice and self.advice.explanation:
            self.answered.emit(self.advice.explanation)

    def _follow(self) -> None:
        advice = self._active.model.advice
        if advice is None:
            self.advice, self._pages, self.page, self.gradual = None, [], 0, False
        elif not self._pages or advice != self._pages[self.page]:
            self.show(advice)

    def _step_pages(self, advice: Advice, told: Explanation) -> list[Advice]:
        pages, count = [], len(told.steps)
        for number, step in enumerate(told.steps, 1):
            onward = Choice(_("Next") if number < count else _("Done"), self.go_on)
            notice = advice.notice._replace(
                title=_("Step {number} of {count}").format(number=number, count=count),
                text=step.text,
                choices=[Choice(_("Back"), self.go_back), onward, *advice.notice.choices],
                paged=True,
            )
            pages.append(Advice(notice, step))
        return pages

    def _small_hint_pages(self, advice: Advice, told: Explanation) -> list[Advice]:
        labels = [_("Where to look")] * (len(told.small_hints) - 1) + [_("Show me")]
        return [
            Advice(
                advice.notice._replace(text=small.text, choices=[Choice(label, self.go_on)]), small
            )
            for small, label in zip(told.small_hints, labels, strict=True)
        ]

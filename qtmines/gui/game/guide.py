"""The light guide to a player's first game."""

from functools import partial

from PySide6.QtCore import QObject

from qtmines.base.i18n import _, ngettext
from qtmines.core.assistance import Help
from qtmines.core.rules import Level, Mode, Rules
from qtmines.gui.game.model import GameModel
from qtmines.gui.session.board_model import Markup
from qtmines.gui.session.notice import Choice, Notice
from qtmines.gui.session.session import Session
from qtmines.play.guide import Step, guided_rules, next_step
from qtmines.storage.paths import history_file
from qtmines.wording import terms


class Guide(QObject):
    """It lasts until a game is finished, or the player skips it or chooses other rules."""

    def __init__(self, model: GameModel, session: Session) -> None:
        super().__init__(model)
        self._model, self._session, self._preferences = model, session, session.preferences
        self.is_on = False
        self._choices = partial(session.run, "next-lesson"), self._skip
        self._said = ""

    def start_if_new(self) -> None:
        settings = self._preferences.settings
        is_plain = settings.rules.level is Level.BEGINNER and settings.rules.mode is Mode.CLASSIC
        is_new = not (settings.guide_done or settings.compact or history_file().exists())
        self.is_on = is_new and is_plain

    def finish(self) -> None:
        """Whoever was guided to the end of a game goes on without guessing, as the box says."""
        if self.is_on:
            self._preferences.change_rules(mode=Mode.NO_GUESS)
            self.end()

    def end(self) -> None:
        if self.is_on:
            self.is_on = False
            self._preferences.change(guide_done=True)

    @property
    def next_rules(self) -> Rules:
        """What New game deals."""
        rules = self._preferences.settings.rules
        return guided_rules(rules) if self.is_on else rules

    def follow(self) -> Notice | None:
        """Outline the number that the present step speaks of, and return the step's card."""
        model = self._model
        is_its_game = model.record.rules == self.next_rules and not model.record.daily
        if not (self.is_on and is_its_game) or model.status.is_over:
            model.set_markup(Markup())
            return None
        step, cell = next_step(model.game)
        if cell is not None:  # Its words settle the neighbours of that number.
            model.current.note_help(Help.GUIDE)
        model.set_markup(Markup(outlined=cell, outlines=True))
        title, text = _words(step, 0 if cell is None else model.game.cells[cell])
        if step is not Step.OPEN and text != self._said:
            where = "" if cell is None else terms.cell_name(model.grid, cell, str(model.look(cell)))
            self._session.announced.emit("\n".join(filter(None, [title, text, where])))
        self._said = text
        take_course, skip = self._choices
        choices = [Choice(_("Take the course"), take_course)]
        if step is not Step.FINISH:
            choices.append(Choice(_("Skip the guide"), skip))
        return Notice(title, text, choices=choices, meter=(step / len(Step), ""))

    def _skip(self) -> None:
        self.end()
        if not self._model.record.moves:
            self._session.steps.new_game()


def _words(step: Step, number: int) -> tuple[str, str]:
    if step is Step.OPEN:
        return _("Click any cell"), _(
            "The aim is to open every cell that hides no mine. "
            "Your first click is safe, and this board never needs a guess."
        )
    if step is Step.FLAG:
        text = ngettext(
            "The ringed {number} touches one mine, and only one of its neighbours is covered. "
            "Right-click that cell to flag it.",
            "The ringed {number} touches {number} mines, and only {number} of its neighbours are "
            "covered. Right-click those cells to flag them.",
            number,
        )
        return _("A number counts the mines around it"), text.format(number=number)
    if step is Step.CLEAR:
        text = _(
            "The ringed {number} has all its mines, so its other neighbours are safe. Open one."
        )
        return _("Now open a safe cell"), text.format(number=number)
    return _("That is all there is to it"), _(
        "Go on in the same way until every safe cell is open. "
        "Point at a number to see its neighbours, and press Hint if you are stuck."
    )

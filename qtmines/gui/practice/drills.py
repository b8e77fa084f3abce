"""The drills cut from the player's losses."""

from qtmines.base.i18n import _, ngettext
from qtmines.gui.practice.model import PuzzleSource
from qtmines.gui.session.notice import Choice, Notice, Tone
from qtmines.gui.session.session import Session
from qtmines.play.attempt import ProofAttempt
from qtmines.storage.practice import Practice


class Drills(PuzzleSource):
    attempt: ProofAttempt

    def __init__(self, session: Session, practice: Practice) -> None:
        super().__init__(session)
        self._practice = practice

    def start(self) -> None:
        if puzzle := self._practice.next_drill():
            self.pose(ProofAttempt(puzzle))
        else:
            text = _("A game that you lose by a mistake or a needless guess becomes a drill.")
            self.session.adviser.show_message(Notice(_("No drills yet"), text))

    def note_first_slip(self) -> None:
        self._practice.fail_drill(self.attempt.puzzle)

    def note_solved(self) -> None:
        if self.attempt.flawless:
            self._practice.pass_drill(self.attempt.puzzle)

    def notice(self) -> Notice:
        attempt, leave = self.attempt, self.session.way_back()
        waiting = self._practice.drills_waiting()
        footnote = ngettext("{count} drill is waiting.", "{count} drills are waiting.", waiting)
        notice = Notice(_("Drill"), footnote=footnote.format(count=waiting), choices=[leave])
        if not attempt.solved:
            origin = _("This is from a game that you lost.") + "\n\n"
            return notice._replace(text=origin * (not self.session.model.advice) + self.task())
        text = (
            _("Solved.") if attempt.flawless else _("This one will come back, turned or mirrored.")
        )
        steps = [Choice(_("Next puzzle"), self.start, main=True)] if waiting else []
        return notice._replace(text=text, tone=Tone.GOOD, choices=[*steps, leave])

"""The efficient line of a replay's board, to watch in the replay's place."""

from collections.abc import Callable

from qtmines.base.i18n import _
from qtmines.core.metrics import Figures
from qtmines.core.record import Record
from qtmines.gui.replay.model import ReplayModel
from qtmines.gui.session.notice import Advice, Choice, Extras, Notice
from qtmines.gui.workers.worker import Worker
from qtmines.solver.coach.pace.efficient_line import as_game
from qtmines.solver.coach.pace.findings import Click
from qtmines.wording import pace as words
from qtmines.wording.explanation import paragraph


class EfficientLineReplay(ReplayModel):
    """Nobody played it, so it has no review and no pace. It marks each click before making it."""

    def __init__(
        self,
        line: list[Click],
        played: Record,
        own: Figures,
        coach: Worker,
        back: Callable[[], object],
    ) -> None:
        super().__init__(as_game(line, played), coach, lambda _game, _count: None, Choice("", back))
        self._line, self.pace.available, self.title = line, False, _("Efficient line")
        self._own, self.go_back = own, back
        self._describe()

    def _advice(self) -> Advice | None:
        count = self.moves_played
        click = self._line[count] if count < len(self._line) else None
        told = words.explain_click(click, count, len(self._line))
        return Advice(Notice(text=told.text, busy=self.playing), told)

    def _describe(self) -> None:
        text = paragraph(
            words.line_sentence(self._line),
            _("It flags only where a chord pays, and leaves a cell that an opening may take."),
            words.own_clicks(self._own),
        )
        self.extras = Extras(advice_runs=True)
        back = self._leave._replace(label=_("Back to the replay"))
        self.set_notice(Notice(_("Efficient line"), text, choices=[back]))

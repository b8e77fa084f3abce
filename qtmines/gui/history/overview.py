"""The statistics' first page: figures, best times, the chart and why games were lost."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from qtmines.base.i18n import _, ngettext
from qtmines.core.metrics import Measure
from qtmines.core.rules import Mode
from qtmines.core.verdict import Reasoning, Verdict
from qtmines.gui.history.chart import WinsChart
from qtmines.gui.history.contents import Contents
from qtmines.gui.history.widgets import (
    CENTRE,
    BarsPanel,
    Chooser,
    CoveredTile,
    FigurePanel,
    Panel,
    TileButton,
    aside,
    empty_out,
    label,
)
from qtmines.storage.history.breakdown import PlaySession
from qtmines.storage.history.entry import Entry, Shape
from qtmines.storage.history.totals import Summary
from qtmines.wording import terms
from qtmines.wording.finished_games import NOTHING, kind_name, measure_name
from qtmines.wording.review import reasoning_name, verdict_name

LOSSES = [verdict for verdict in Verdict if verdict not in (Verdict.WON, Verdict.UNFINISHED)]
_ALWAYS_LISTED = (Verdict.MISTAKE, Verdict.NEEDLESS_GUESS, Verdict.FORCED_GUESS)
_SPACING = 8


class BestTimes(Panel):
    """A table of boards by modes. Each time is a button that asks for its game."""

    chosen = Signal(str)  # A game's key.

    def __init__(self) -> None:
        super().__init__(_("Best times"))
        self._grid = QGridLayout()
        self._hint = aside(_("Choose a time to watch its game."))
        self._grid.setSpacing(0)
        self.body.addLayout(self._grid, 1)
        self.body.addWidget(self._hint)
        self.buttons: list[TileButton] = []
        self._shown: object = None

    def show_times(self, shapes: list[Shape], best: dict[tuple[Shape, Mode], Entry]) -> None:
        if (shapes, best) == self._shown:
            return  # A button keeps the focus.
        self._shown = shapes, best
        empty_out(self._grid)
        self.buttons.clear()
        for row in range(self._grid.rowCount()):
            self._grid.setRowStretch(row, 0)
        line = self.fontMetrics().height()
        for column, mode in enumerate(Mode, 1):
            self._grid.addWidget(aside(terms.mode_name(mode), wrap=False), 0, column, CENTRE)
            self._grid.setColumnMinimumWidth(column, 6 * line)
        for row, shape in enumerate(shapes, 1):
            name = label(terms.size_name(*shape))
            name.setMinimumHeight(round(2.7 * line))
            name.setContentsMargins(0, 0, line // 2, 0)
            self._grid.addWidget(name, row, 0)
            self._grid.setRowStretch(row, 1)
            for column, mode in enumerate(Mode, 1):
                if entry := best.get((shape, mode)):
                    self._grid.addWidget(self._button(entry), row, column)
                else:
                    self._grid.addWidget(CoveredTile(), row, column)
        self._hint.setVisible(bool(best))

    def _button(self, entry: Entry) -> TileButton:
        time = terms.seconds(entry.time_ms)
        name = _("{board}, {mode}: {time}. Watch the replay.")
        kind = kind_name(entry.mode, entry.first_click, entry.grade)
        name = name.format(board=terms.size_name(*entry.shape), mode=kind, time=time)
        grade = f"\n{terms.grade_name(entry.grade)}" if entry.grade else ""
        button = TileButton(time + grade, list(Mode).index(entry.mode) + 1)
        button.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Minimum)
        button.setAccessibleName(name)
        button.setToolTip(name)
        button.clicked.connect(partial(self.chosen.emit, entry.key))
        self.buttons.append(button)
        return button


class Overview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        titles = _("Games played"), _("Win rate"), _("Wins in a row"), _("Most wins in a row")
        self._figures = [FigurePanel(title, number) for number, title in enumerate(titles, 1)]
        self._today = FigurePanel(_("Games begun today"), 5)
        self._counting = aside(
            _(
                "Wins in a row go by when games ended. "
                "They and the win rate leave out imported games and boards seen before."
            )
        )
        self._counting.hide()
        for panel in self._figures[1:]:
            panel.setToolTip(self._counting.text())
        for panel in self._figures[2:]:  # Or a screen reader would say the tooltip three times.
            panel.setAccessibleDescription(" ")
        self.chart = WinsChart()
        self.measure = Chooser[Measure](_("Figure"))
        self._chart_panel = self._make_chart_panel()
        self.best_times = BestTimes()
        self._verdicts = BarsPanel(_("Why games were lost"), _("No losses so far."), 3)
        self._missed = BarsPanel(_("Reasoning that was missed"), _("None so far."), 4)

        page = QVBoxLayout(self)
        page.setContentsMargins(0, _SPACING, 0, 0)
        page.setSpacing(_SPACING)
        for stretch, panels in (
            (0, [*((panel, 2) for panel in self._figures), (self._today, 5)]),
            (1, [(self._chart_panel, 1), (self.best_times, 0)]),
            (0, [(self._verdicts, 1), (self._missed, 1)]),
        ):
            row = QHBoxLayout()
            page.addLayout(row, stretch)
            for each, width in panels:
                row.addWidget(each, width)
        page.insertWidget(1, self._counting)

    def show_contents(self, contents: Contents) -> None:
        self._show_summary(contents.summary)
        self._counting.setVisible(bool(contents.games))
        title = _("Wins: {board}").format(board=terms.size_name(*contents.charted))
        self._chart_panel.set_title(title)
        self.chart.show_wins(contents.wins, contents.measure, bool(contents.games))
        self._today.show_figure(str(contents.today.games), *_session_lines(contents.today))
        self.best_times.show_times(contents.tabled, contents.best)
        stops = [*self._figures, self._today, self.measure, self.chart, *self.best_times.buttons]
        for one, following in pairwise([*stops, self._verdicts, self._missed]):
            self.setTabOrder(one, following)  # New buttons would come last of all.

    def focus_figures(self) -> None:
        """So that a screen reader begins with them, and not with the filters."""
        self._figures[0].setFocus()

    def _make_chart_panel(self) -> Panel:
        self.measure.offer([(measure_name(measure), measure) for measure in Measure])
        panel, readout = Panel(""), label(wrap=True)
        panel.heading.addWidget(self.measure)
        self.chart.described.connect(readout.setText)
        panel.body.addWidget(self.chart, 1)
        panel.body.addWidget(readout)
        return panel

    def _show_summary(self, summary: Summary) -> None:
        rate = terms.percent(summary.won / summary.played, 1) if summary.played else NOTHING
        figures = str(summary.own), rate, str(summary.streak), str(summary.longest_streak)
        for panel, figure in zip(self._figures, figures, strict=True):
            panel.show_figure(figure)
        listed = (why for why in LOSSES if why in _ALWAYS_LISTED or summary.verdicts[why])
        losses = [(verdict_name(why), summary.verdicts[why]) for why in listed]
        if unjudged := summary.verdicts[None]:
            losses.append((_("Not judged"), unjudged))
        self._verdicts.show_counts(losses)
        self._missed.show_counts([(reasoning_name(r), summary.missed[r]) for r in Reasoning])


def _session_lines(today: PlaySession) -> list[str]:
    if not today.games:
        return []
    text = ngettext(
        "{count} win, in {minutes} min of play", "{count} wins, in {minutes} min of play", today.won
    )
    lines = [text.format(count=today.won, minutes=-(-today.played_ms // 60_000))]
    if today.board:
        best, mean = map(terms.seconds, (today.best_ms, today.mean_ms))
        text = _("{board}: best {best}, average {average}")
        lines.append(text.format(board=terms.size_name(*today.board), best=best, average=mean))
    return lines

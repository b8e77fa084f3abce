"""The statistics' first page: figures, best times, the chart and why games were lost."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from qtmines.base.i18n import _
from qtmines.core.metrics import Measure
from qtmines.core.rules import Mode
from qtmines.core.verdict import Reasoning, Verdict
from qtmines.gui.history.chart import WinsChart
from qtmines.gui.history.contents import Contents
from qtmines.gui.history.widgets import BarsPanel, Chooser, FigurePanel, Panel, empty_out, label
from qtmines.storage.history.entry import Entry, Shape
from qtmines.storage.history.tallies import Summary
from qtmines.storage.history.trend import Span
from qtmines.wording import terms
from qtmines.wording.finished_games import NOTHING, kind_name, measure_name
from qtmines.wording.review import reasoning_name, verdict_name

LOSSES = (Verdict.MISTAKE, Verdict.NEEDLESS_GUESS, Verdict.FORCED_GUESS)
_SPACING = 10
_WINS_FOR_CHOICES = 5  # With fewer, the chart has nothing to tell apart.
_CENTRE = Qt.AlignmentFlag.AlignCenter


class BestTimes(Panel):
    """A table of boards by modes. Each time is a button that asks for its game."""

    chosen = Signal(str)  # A game's key.

    def __init__(self) -> None:
        super().__init__(_("Best times"))
        self._grid = QGridLayout()
        self._footnote = label(_("* The game was paused."))
        self._hint = label(_("Choose a time to watch its game."), wrap=True)
        self.body.addLayout(self._grid)
        self.body.addStretch()
        self.body.addWidget(self._footnote)
        self.body.addWidget(self._hint)
        self.buttons: list[QPushButton] = []
        self._shown: object = None

    def show_times(self, shapes: list[Shape], best: dict[tuple[Shape, Mode], Entry]) -> None:
        if (shapes, best) == self._shown:
            return  # A button keeps the focus.
        self._shown = shapes, best
        empty_out(self._grid)
        self.buttons.clear()
        line = self.fontMetrics().height()
        for column, mode in enumerate(Mode, 1):
            self._grid.addWidget(label(terms.mode_name(mode)), 0, column, _CENTRE)
            self._grid.setColumnMinimumWidth(column, 6 * line)
        for row, shape in enumerate(shapes, 1):
            name = label(terms.size_name(*shape))
            name.setMinimumHeight(3 * line)
            self._grid.addWidget(name, row, 0)
            for column, mode in enumerate(Mode, 1):
                if entry := best.get((shape, mode)):
                    self._grid.addWidget(self._button(entry), row, column)
                else:
                    self._grid.addWidget(label(NOTHING), row, column, _CENTRE)
        self._hint.setVisible(bool(best))
        self._footnote.setVisible(any(entry.paused for entry in best.values()))

    def _button(self, entry: Entry) -> QPushButton:
        time = terms.seconds(entry.time_ms)
        if entry.paused:
            name = _("{board}, {mode}: {time}, paused. Watch the replay.")
        else:
            name = _("{board}, {mode}: {time}. Watch the replay.")
        kind = kind_name(entry.mode, entry.first_click, entry.grade)
        name = name.format(board=terms.size_name(*entry.shape), mode=kind, time=time)
        grade = f"\n{terms.grade_name(entry.grade)}" if entry.grade else ""
        button = QPushButton(time + " *" * entry.paused + grade, autoDefault=False)
        button.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Minimum)
        font = button.font()
        font.setBold(True)
        button.setFont(font)
        button.setAccessibleName(name)
        button.setToolTip(name)
        button.clicked.connect(partial(self.chosen.emit, entry.key))
        self.buttons.append(button)
        return button


class Overview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        titles = _("Games played"), _("Win rate"), _("Current streak"), _("Longest streak")
        self._figures = [FigurePanel(title) for title in titles]
        self._left_out = label(
            _("These four leave out games given up, imported games and boards seen before.")
        )
        self._left_out.hide()
        for panel in self._figures:
            panel.setToolTip(self._left_out.text())
        for panel in self._figures[1:]:  # Or a screen reader would say the tooltip four times.
            panel.setAccessibleDescription(" ")
        self.chart = WinsChart()
        self.measure, self.span = Chooser[Measure](_("Figure")), Chooser[Span](_("Period"))
        self._chart_panel = self._make_chart_panel()
        self.best_times = BestTimes()
        self._verdicts = BarsPanel(_("Why games were lost"), _("No losses so far."))
        self._missed = BarsPanel(_("Reasoning that was missed"), _("None so far."))

        page = QVBoxLayout(self)
        page.setSpacing(_SPACING)
        for stretch, panels in (
            (0, [(panel, 1) for panel in self._figures]),
            (1, [(self._chart_panel, 1), (self.best_times, 0)]),
            (0, [(self._verdicts, 1), (self._missed, 1)]),
        ):
            row = QHBoxLayout()
            page.addLayout(row, stretch)
            for each, width in panels:
                row.addWidget(each, width)
        page.insertWidget(1, self._left_out)

    def show_contents(self, contents: Contents) -> None:
        self._show_summary(contents.summary)
        self._left_out.setVisible(contents.games > contents.summary.played)
        title = _("Wins: {board}").format(board=terms.size_name(*contents.charted))
        self._chart_panel.set_title(title)
        self.chart.show_wins(contents.wins, contents.measure)
        if len(contents.wins) >= _WINS_FOR_CHOICES:
            self.measure.show()
            self.span.show()
        self.best_times.show_times(contents.tabled, contents.best)
        stops = [*self._figures, self.measure, self.span, self.chart, *self.best_times.buttons]
        for one, following in pairwise([*stops, self._verdicts, self._missed]):
            self.setTabOrder(one, following)  # New buttons would come last of all.

    def focus_figures(self) -> None:
        """So that a screen reader begins with them, and not with the filters."""
        self._figures[0].setFocus()

    def _make_chart_panel(self) -> Panel:
        self.measure.offer([(measure_name(measure), measure) for measure in Measure])
        spans = _("All time"), _("Latest month"), _("Latest day")
        self.span.offer(list(zip(spans, (Span.ALL, Span.MONTH, Span.DAY), strict=True)))
        panel, readout = Panel(""), label(wrap=True)
        for chooser in (self.measure, self.span):
            panel.heading.addWidget(chooser)
            chooser.hide()
        self.chart.described.connect(readout.setText)
        panel.body.addWidget(self.chart, 1)
        panel.body.addWidget(readout)
        return panel

    def _show_summary(self, summary: Summary) -> None:
        rate = terms.percent(summary.won / summary.played, 1) if summary.played else NOTHING
        figures = str(summary.played), rate, str(summary.streak), str(summary.longest_streak)
        for panel, figure in zip(self._figures, figures, strict=True):
            panel.show_figure(figure)
        losses = [(verdict_name(verdict), summary.verdicts[verdict]) for verdict in LOSSES]
        if unjudged := summary.verdicts[None]:
            losses.append((_("Not judged"), unjudged))
        self._verdicts.show_counts(losses)
        self._missed.show_counts([(reasoning_name(r), summary.missed[r]) for r in Reasoning])

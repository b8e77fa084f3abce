"""The statistics' first page: figures, best times, the chart and why games were lost."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from qtmines.core.i18n import _
from qtmines.core.rules import LEVELS, Level, Mode
from qtmines.core.verdict import Reasoning, Verdict
from qtmines.gui.statistics.chart import WEEKS_SHOWN, WeeksChart
from qtmines.gui.statistics.widgets import BarsPanel, FigurePanel, Panel, empty_out, label
from qtmines.storage.history.entry import Entry, Shape
from qtmines.storage.history.store import History
from qtmines.storage.history.tallies import Summary
from qtmines.wording import terms
from qtmines.wording.finished_games import NOTHING
from qtmines.wording.review import reasoning_name, verdict_name

LOSSES = (Verdict.MISTAKE, Verdict.NEEDLESS_GUESS, Verdict.FORCED_GUESS)
_SPACING = 10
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

    def show_times(self, shapes: list[Shape], best: dict[tuple[Shape, Mode], Entry]) -> None:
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
        name = name.format(
            board=terms.size_name(*entry.shape), mode=terms.mode_name(entry.mode), time=time
        )
        button = QPushButton(time + " *" * entry.paused, autoDefault=False)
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
    def __init__(self, history: History) -> None:
        super().__init__()
        self._history = history
        titles = _("Games played"), _("Win rate"), _("Current streak"), _("Longest streak")
        self._figures = [FigurePanel(title) for title in titles]
        for panel in self._figures:
            panel.setToolTip(_("Imported games and boards seen before do not count."))
        self._chart_panel, self._chart, readout = Panel(""), WeeksChart(), label(wrap=True)
        self._chart.described.connect(readout.setText)
        self._chart_panel.body.addWidget(self._chart, 1)
        self._chart_panel.body.addWidget(readout)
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

    def show_games(self, shape: Shape | None, mode: Mode | None, boards: list[Shape]) -> None:
        """Sum up a board and a mode, or all. `boards` are those played, the favourite first."""
        self._show_summary(self._history.summary(shape, mode))
        # Times on different boards do not compare, so the chart is always of one.
        charted = shape or next(iter(boards), LEVELS[Level.BEGINNER])
        title = _("Winning times by week: {board}").format(board=terms.size_name(*charted))
        self._chart_panel.set_title(title)
        self._chart.show_weeks(self._history.weeks(charted, mode, WEEKS_SHOWN))
        custom = [board for board in (charted, *boards) if board not in LEVELS.values()]
        shapes = [*LEVELS.values(), *custom[:1]]
        self.best_times.show_times(shapes, self._history.best_games(shapes))
        before: QWidget = self._chart
        for button in self.best_times.buttons:  # New widgets would come last, after "Close".
            self.setTabOrder(before, button)
            before = button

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

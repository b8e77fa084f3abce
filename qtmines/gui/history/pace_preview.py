"""What the page of the pace shows until there are games enough."""

from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from qtmines.base.i18n import _
from qtmines.gui.history.widgets import Button, Panel, Picture, aside, empty_out, label
from qtmines.solver.coach.pace.across_games import FEWEST_AGAINST, FEWEST_GAMES, Profile
from qtmines.solver.coach.pace.findings import Part
from qtmines.wording import pace_parts as words


class PacePreview(QWidget):
    """A flag for each game so far, and the parts that the page will measure."""

    def __init__(self) -> None:
        super().__init__(visible=False)
        self._count, self.meter = Panel(""), QHBoxLayout()
        self.bring = Button(_("&Import replays…"))
        self.meter.setSpacing(0)
        row, column = QHBoxLayout(), QVBoxLayout(self)
        row.addLayout(self.meter)
        row.addStretch()
        row.addWidget(self.bring)
        self._count.body.addLayout(row)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._count)
        column.addWidget(_parts(), 1)

    def show_count(self, profile: Profile) -> None:
        count, needed = profile.games, FEWEST_GAMES
        if count >= needed:
            count, needed = profile.against_games, FEWEST_AGAINST
        self._count.set_title(words.headline(profile))
        empty_out(self.meter)
        for at in range(needed):
            self.meter.addWidget(Picture("flag" if at < count else "covered", 3.2))


def _parts() -> Panel:
    panel, grid = Panel(_("Where a mean game's time goes")), QGridLayout()
    promise = _("This page will split your time into these parts, and show where you lose most.")
    panel.body.addWidget(label(promise, wrap=True))
    panel.body.addLayout(grid, 1)
    panel.read_out(f"{promise} {', '.join(map(words.part_name, Part))}")
    grid.setHorizontalSpacing(24)
    for number, part in enumerate(Part):
        row, text = QHBoxLayout(), QVBoxLayout()
        text.setSpacing(2)
        text.addStretch()
        text.addWidget(label(words.part_name(part), bold=True, wrap=True))
        text.addWidget(aside(words.part_meaning(part)))
        text.addStretch()
        row.setSpacing(10)
        row.addWidget(Picture("covered", 2.4))
        row.addLayout(text, 1)
        across, down = divmod(number, len(Part) // 2)
        grid.addLayout(row, down, across)
        grid.setColumnStretch(across, 1)
    return panel

"""What a screen reader is told, beyond the name of the cell that has the focus."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from qtmines.base.i18n import _, ngettext, pgettext
from qtmines.core.game import Look, Status
from qtmines.core.grid import Cell
from qtmines.gui.session.board_model import ActiveBoard
from qtmines.gui.session.notice import Notice
from qtmines.gui.style.marks import whole_percent
from qtmines.gui.window.speech import BY_DESCRIPTION, Speech
from qtmines.wording import terms

if TYPE_CHECKING:
    from qtmines.gui.session.commands import Command


class Narrator(QObject):
    spoke = Signal(str)

    def __init__(self, source: QWidget, active: ActiveBoard) -> None:
        super().__init__(source)
        self._speech, self._active = Speech(source), active
        self._notice_lines: list[str] = []
        self._announced: object = active.model
        self._advice: object = None
        self._paused: object = active.model if active.model.paused else None
        active.chord_failed.connect(lambda cell: self.say(_("Nothing opened")))
        active.start_pointed.connect(self._announce_start)
        active.played.connect(self._announce_move)
        active.board_reset.connect(self._announce_board)
        active.notice_changed.connect(self._announce_notice)
        active.advice_changed.connect(self._announce_advice)

    def say(self, text: str) -> None:
        self.spoke.emit(text)
        self._speech.say(text)

    def introduce(self, notices: Iterable[Notice]) -> None:
        """Have what the panel says at the start read as the window opens."""
        paused = [_("Paused")] if self._active.model.paused else []
        lines = [line for notice in notices for line in _lines(notice)]
        self._speech.say_first("\n".join(paused + lines))

    def read_switch(self, command: Command) -> None:
        if command.checked and command.name != "pause":  # A pause speaks for itself.
            text = _("{switch}: on") if command.checked() else _("{switch}: off")
            self.say(text.format(switch=command.plain_title))

    def read_cell(self, cell: Cell) -> None:
        self.say(terms.cell_name(self._active.model.grid, cell, self._state(cell)))

    def read_odds(self, cell: Cell) -> None:
        if cell in self._active.model.odds:
            self.say(self._state(cell))

    def read_neighbours(self, cell: Cell) -> None:
        grid = self._active.model.grid
        row, column = grid.place(cell)
        sides = {  # Clockwise from the top.
            (-1, 0): _("above: {state}"),
            (-1, 1): _("above right: {state}"),
            (0, 1): _("right: {state}"),
            (1, 1): _("below right: {state}"),
            (1, 0): _("below: {state}"),
            (1, -1): _("below left: {state}"),
            (0, -1): _("left: {state}"),
            (-1, -1): _("above left: {state}"),
        }
        parts = [
            text.format(state=self._state(near))
            for (down, across), text in sides.items()
            if (near := grid.at(row + down, column + across)) is not None
        ]
        self.say(pgettext("between cells", "; ").join(parts))

    def read_status(self) -> None:
        model = self._active.model
        parts = self._mines_left()
        if model.clock_ms is not None:
            parts.append(terms.seconds(model.clock_ms))
        if model.status.is_over:
            parts.insert(0, terms.result_name(model.status))
        self.say(". ".join(parts))

    def _mines_left(self) -> list[str]:
        count = self._active.model.mines_left
        return [] if count is None else [terms.mines_left(count)]

    def _state(self, cell: Cell) -> str:
        model = self._active.model
        state = terms.look_name(model.look(cell))
        if cell in model.markup.ticked:
            return _("{state}, ticked as safe").format(state=state)
        if (chance := model.odds.get(cell)) is None:
            return state
        odds = terms.percent(whole_percent(chance) / 100)
        return _("{state}, {chance} chance of a mine").format(state=state, chance=odds)

    def _announce_move(self, cell: Cell, changed: set[Cell]) -> None:
        model = self._active.model
        if model.status.is_over:
            return  # The result speaks for itself.
        state = terms.look_name(model.look(cell))
        if cell in model.markup.ticked:
            return  # So does an answer to a puzzle.
        if changed == {cell}:
            count = self._mines_left() if model.look(cell) >= Look.COVERED else []
            text = ". ".join([state, *count])
            self.spoke.emit(text)
            # Orca reads out the focused cell's new name by itself.
            self._speech.say("".join(count) if BY_DESCRIPTION else text)
        else:
            text = ngettext("{count} cell opened", "{count} cells opened", len(changed))
            self.say(text.format(count=len(changed)))

    def _announce_board(self) -> None:
        model = self._active.model
        was_paused, self._paused = self._paused, model if model.paused else None
        if model.paused:
            self.say(_("Paused"))
        elif was_paused is model and model.status is Status.PLAYING:
            self.say(_("The game goes on"))

    def _announce_start(self) -> None:
        model = self._active.model
        if model.start is not None:
            row, column = model.grid.label(model.start)
            self.say(_("Start at row {row}, column {column}.").format(row=row, column=column))

    def _announce_notice(self) -> None:
        """A notice fills in as its parts arrive: say only what is new."""
        model = self._active.model
        lines = _lines(model.notice or Notice())
        if model is not self._announced:
            self._announced, self._notice_lines = model, []
        fresh = [line for line in lines if line not in self._notice_lines]
        self._notice_lines = lines
        if fresh:
            self.say("\n".join(fresh))

    def _announce_advice(self) -> None:
        model = self._active.model
        advice, before, self._advice = model.advice, self._advice, model.advice
        if advice and advice is not before:
            places = [advice.explanation.where(model.grid)] if advice.explanation else []
            self.say("\n".join(_lines(advice.notice) + places))


def _lines(notice: Notice) -> list[str]:
    if notice.awaits_text:
        return [notice.title]
    lines = [notice.title, notice.task, "" if notice.busy else notice.text, *notice.highlight]
    lines += [notice.meter[1] if notice.meter else "", *(award.text for award in notice.awards)]
    lines.append(notice.footnote)
    return [line for line in lines if line]

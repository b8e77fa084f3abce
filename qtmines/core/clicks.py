"""Counting a game's clicks by button. The counts say nothing about where the mines are."""

from bisect import bisect_left
from typing import NamedTuple

from qtmines.core.game import Game
from qtmines.core.position import COVERED
from qtmines.core.record import Action, Move


class Clicks(NamedTuple):
    left: int = 0
    right: int = 0
    chords: int = 0
    wasted: int = 0  # Those that changed nothing.

    @property
    def total(self) -> int:
        return self.left + self.right + self.chords


class ClickCounter:
    def __init__(self) -> None:
        self.clicks = Clicks()
        self._after_idle_flag = False

    def add(self, action: Action, changed: bool) -> None:
        left, right, chords, wasted = self.clicks
        if action is Action.OPEN:
            left += 1
        elif action is not Action.CHORD:
            right += 1
        else:
            chords += 1
            if self._after_idle_flag:  # That was the right button of this two-button chord.
                right, wasted = right - 1, wasted - 1
        self._after_idle_flag = action is Action.FLAG and not changed
        self.clicks = Clicks(left, right, chords, wasted + (not changed))


def end_right_click(game: Game) -> None:
    """Note that the right button came up without a chord.

    A flag on an open cell changes nothing, and before a chord it stands for that chord's right
    button. This one was a click by itself, so it is recorded as another move that changes nothing.
    """
    moves = game.record.moves
    if moves and game.cells[moves[-1].cell] < COVERED and moves[-1].action is Action.FLAG:
        moves[-1] = moves[-1]._replace(action=Action.UNMARK)


class LiveClicks:
    """The clicks of the game under way. Each call counts only the moves that are new."""

    def __init__(self) -> None:
        self._counter, self._counted = ClickCounter(), 0
        self._last: Move | None = None

    def of(self, game: Game) -> Clicks:
        moves = game.record.moves
        if self._counted and (
            self._counted > len(moves) or moves[self._counted - 1] is not self._last
        ):
            self._counter, self._counted = ClickCounter(), 0  # Another game, or an undo.
        effective = set(game.effective[bisect_left(game.effective, self._counted) :])
        for index in range(self._counted, len(moves)):
            self._counter.add(moves[index].action, index in effective)
        self._counted, self._last = len(moves), moves[-1] if moves else None
        return self._counter.clicks

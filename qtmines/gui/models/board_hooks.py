"""What a model may draw on the board, or take from the wheel and keys, beyond a plain game."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from qtmines.core.grid import Cell
from qtmines.core.record import Point


class Sketch(NamedTuple):
    """How a game was played, drawn over its cells."""

    path: Sequence[Point] = ()  # The pointer's, as a thin line.
    spots: Sequence[tuple[Cell, str]] = ()  # Slow spots: a ring and a label. Earlier labels win.
    crosses: Sequence[Cell] = ()  # Wasted clicks: a small cross in a corner.
    rings: Sequence[Cell] = ()  # Needless flags: a small ring in another corner.


class BoardHooks:
    """The board reads the attributes again whenever the model emits `advice_changed`."""

    unsure: Collection[Cell] = frozenset()  # Drawn with a dashed frame.
    conflicts: Collection[Cell] = frozenset()  # Drawn with a warning sign.
    cut: Collection[str] = frozenset()  # Dashed edges: "top", "right", "bottom" or "left".
    sketch: Sketch | None = None
    keeps_cursor = False  # If set, the cursor is a selection: always drawn, and where keys act.

    def wheel(self, cell: Cell, steps: int) -> bool:
        """Take whole notches over a cell, upward positive. False lets the board scroll.

        `steps` is 0 while a touchpad has not yet travelled a whole notch.
        """
        return False

    def typed(self, cell: Cell, text: str) -> bool:
        """Take a key, ahead of any shortcut. Delete and Backspace both come as "\\b"."""
        return False

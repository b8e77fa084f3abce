"""What a picture of a finished game shows, beyond its position."""

from typing import NamedTuple

from qtmines.core.grid import Cell


class Loss(NamedTuple):
    mines: frozenset[Cell]  # On show. The player could not see them, so they prove nothing.
    hit: Cell | None = None  # The one that was opened, if it is drawn unlike the rest.

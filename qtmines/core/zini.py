"""ZiNi: how few clicks clear a board when flags and chords may be used, found greedily.

This is the method of Elmar Zimmermann and Christoph Nikolaus, which knows where the mines are.
A number's *gain* is the clicks saved by chording on it: the 3BV still unsolved in its 3x3 block,
less one for each mine there that has no flag, one for the chord, and one if the number must be
opened first. Each step chords on the number with the highest gain. If every gain is negative, it
opens the first cell that solves some 3BV. Greedy steps need not add up to the true minimum.

Ties go to the first cell, column by column, as in the community's programs.
"""

from qtmines.core.board import Board

# Gains are kept in bytes, where `find` picks the first of a value without a loop in Python.
_NO_GAIN = 100
_MOST_GAIN = 8
_NEVER = 30  # Mines and the margin start so low that they cannot reach _NO_GAIN.


def zini(board: Board) -> int:
    return _Search(board).clicks()


class _Search:
    """Cells are renumbered as *places*: column by column, with a margin all around."""

    def __init__(self, board: Board) -> None:
        width, height = board.grid.width, board.grid.height
        columns, rows = range(width), range(0, width * height, width)
        stride = height + 1
        cells = [-1] * (stride + 1)
        for column in columns:
            cells += [column + row for row in rows] + [-1]
        cells += [-1] * (stride + 1)
        self._block = [line + step for line in (-stride, 0, stride) for step in (-1, 0, 1)]
        self._unflagged = {at for at, cell in enumerate(cells) if cell in board.mines}
        safe = {
            at: board.numbers[cell]
            for at, cell in enumerate(cells)
            if cell >= 0 and at not in self._unflagged
        }
        self._covered = set(safe)
        self._gains = bytearray([_NEVER]) * len(cells)
        for at, number in safe.items():
            self._gains[at] = _NO_GAIN - number - 2
        # Each unit of 3BV is listed under the places that solve it, with the places that gain.
        self._openings = self._find_openings({at for at, number in safe.items() if not number})
        in_openings: set[int] = set()
        for zero, opening in self._openings.items():
            if zero not in in_openings:
                in_openings |= opening
                for at in opening:
                    self._gains[at] += 1
        self._lone_numbers = self._covered - in_openings
        for at in self._lone_numbers:
            self._change_block(at, 1)
        self._clicks = 0

    def clicks(self) -> int:
        units = iter(sorted({*self._openings, *self._lone_numbers}))
        while self._covered:
            if (best := self._best()) is None:
                self._click(next(at for at in units if at in self._covered))
            else:
                self._chord(best)
        return self._clicks

    def _find_openings(self, zeros: set[int]) -> dict[int, set[int]]:
        """Return, for each zero, all the places that a click on it opens."""
        openings = {}
        while zeros:
            group = [zeros.pop()]
            opened: set[int] = set()
            for at in group:
                openings[at] = opened
                block = {at + step for step in self._block}
                opened |= block
                group += (joined := block & zeros)
                zeros -= joined
            opened &= self._covered
        return openings

    def _best(self) -> int | None:
        for gain in range(_NO_GAIN + _MOST_GAIN, _NO_GAIN - 1, -1):
            if (at := self._gains.find(gain)) >= 0:
                return at
        return None

    def _chord(self, at: int) -> None:
        if at in self._covered:
            self._click(at)
        for step in self._block:
            if at + step in self._unflagged:
                self._unflagged.remove(at + step)
                self._clicks += 1
                self._change_block(at + step, 1)
        self._clicks += 1
        for step in self._block:
            if at + step in self._covered:
                self._open(at + step)

    def _click(self, at: int) -> None:
        self._clicks += 1
        self._open(at)

    def _open(self, at: int) -> None:
        if opening := self._openings.get(at):
            for place in opening - self._covered:  # A newly opened place gains 1 and loses 1.
                self._gains[place] -= 1
            self._covered -= opening
            return
        self._covered.remove(at)
        self._gains[at] += 1
        if at in self._lone_numbers:
            self._change_block(at, -1)

    def _change_block(self, at: int, change: int) -> None:
        gains = self._gains
        for step in self._block:
            gains[at + step] += change

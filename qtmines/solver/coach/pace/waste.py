"""The clicks that a game could have done without, judged by what the player could see."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from qtmines.core.game import Game
from qtmines.core.grid import Cell
from qtmines.core.position import COVERED
from qtmines.core.record import Action, Move
from qtmines.solver.coach.pace.findings import WasteKind

Finding = tuple[WasteKind, tuple[Cell, ...]]
"""What was wrong with a click, and the cells to click instead."""


class _Chord(NamedTuple):
    flags: set[int]  # The moves that placed the flags it needed.
    opened: list[Cell]


class WasteFinder:
    """Show it each click before the game plays it, and then ask for `findings`."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._found: dict[int, Finding] = {}
        self._flag_moves: dict[Cell, int] = {}  # Of the flags that stand.
        self._flags_placed: list[int] = []
        self._chords: list[_Chord] = []
        self._ready: dict[Cell, set[int]] = {}  # Chords that would make the whole run of opens.
        self._kept: set[int] = set()  # Flags that a suggested chord needs.

    def before(self, index: int, move: Move, changes: bool) -> None:
        game, cell = self._game, move.cell
        targets = game.targets(move.action, cell)
        if move.action is Action.OPEN and targets:
            self._open(index, cell)
        elif move.action is Action.CHORD and targets:
            self._ready = {}
            self._chords.append(_Chord(self._flags_around(cell), targets))
        elif move.action is Action.CHORD and 0 < game.cells[cell] < COVERED:
            left = any(game.cells[near] == COVERED for near in game.grid.around(cell))
            self._found[index] = WasteKind.EARLY_CHORD if left else WasteKind.EMPTY_CHORD, ()
        elif not changes:
            self._found[index] = WasteKind.NO_EFFECT, ()
        elif move.action is Action.FLAG:
            self._flag_moves[cell] = index
            self._flags_placed.append(index)
        else:
            self._flag_moves.pop(cell, None)
            self._found[index] = WasteKind.TAKEN_BACK, ()

    def findings(self, won: bool) -> dict[int, Finding]:
        return dict(sorted([*self._found.items(), *self._needless_flags(won)]))

    def _flags_around(self, number: Cell) -> set[int]:
        around = self._game.grid.around(number)
        return {self._flag_moves[near] for near in around if near in self._flag_moves}

    def _open(self, index: int, cell: Cell) -> None:
        """Note an open that a chord, in place of the open before it, would have made too."""
        game = self._game
        ready = {
            number: self._flags_around(number)
            for number in game.grid.around(cell)
            if game.cells[number] < COVERED
            and game.flags.intersection(game.grid.around(number)) <= game.board.mines
            and game.targets(Action.CHORD, number)
        }
        shared = {number: flags for number, flags in self._ready.items() if number in ready}
        if shared:
            number = min(shared)
            self._found[index] = WasteKind.MISSED_CHORD, (number,)
            self._kept |= shared[number]
        self._ready = shared or ready

    def _needless_flags(self, won: bool) -> Iterator[tuple[int, Finding]]:
        """Yield each flag that, with the chords that need it, takes more clicks than it saves.

        Without the flag, each cell of those chords takes a click of its own. Every chord is
        given up at most once, so that all the advice can be followed together.
        """
        needing: dict[int, list[int]] = {flag: [] for flag in self._flags_placed}
        for at, chord in enumerate(self._chords):
            for flag in chord.flags:
                needing[flag].append(at)
        standing = {move: cell for cell, move in self._flag_moves.items()}
        given_up: set[int] = set()
        for flag, chords in needing.items():
            if flag in self._kept or (
                not won and flag in standing and self._may_yet_serve(standing[flag])
            ):
                continue
            if not chords:
                yield (
                    flag,
                    (WasteKind.UNUSED_FLAG if flag in standing else WasteKind.TAKEN_BACK, ()),
                )
                continue
            left = [at for at in chords if at not in given_up]
            if all(len(self._chords[at].opened) == 1 for at in left):
                given_up.update(left)
                yield flag, (WasteKind.COSTLY_FLAG, _opened([self._chords[at] for at in chords]))

    def _may_yet_serve(self, flag: Cell) -> bool:
        """Whether a chord could still have used this flag, had the game gone on."""
        cells, around = self._game.cells, self._game.grid.around
        return any(cells[far] == COVERED for near in around(flag) for far in around(near))


def _opened(chords: Sequence[_Chord]) -> tuple[Cell, ...]:
    return tuple(sorted(cell for chord in chords for cell in chord.opened))

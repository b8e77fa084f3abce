"""The guide to a first game: which of its steps the player has come to."""

from dataclasses import replace
from enum import IntEnum, auto

from qtmines.core.game import Game, Look, Status
from qtmines.core.grid import Cell
from qtmines.core.record import Action
from qtmines.core.rules import Grade, Mode, Rules

_MOVES_GUIDED = 8  # Whoever gets this far without its steps has no need of them.


class Step(IntEnum):
    OPEN = auto()
    FLAG = auto()  # Around a number that has no cell to spare.
    CLEAR = auto()  # Around a number that has its flags.
    FINISH = auto()


def guided_rules(rules: Rules) -> Rules:
    """The guide's two rules are all that an easy no-guess board needs."""
    return replace(rules, mode=Mode.NO_GUESS, grade=Grade.EASY)


def next_step(game: Game) -> tuple[Step, Cell | None]:
    """Return the step, and a number that is an example of it. It never looks at the mines."""
    if game.status is Status.READY:
        return Step.OPEN, None
    actions = [game.record.moves[index].action for index in game.effective]
    since_flag = actions[actions.index(Action.FLAG) :] if Action.FLAG in actions else []
    if len(actions) > _MOVES_GUIDED or {Action.OPEN, Action.CHORD} & set(since_flag):
        return Step.FINISH, None
    cells, around = game.cells, game.grid.around
    numbers = sorted(
        (cell for cell in range(game.grid.size) if 0 < cells[cell] < Look.COVERED),
        key=lambda cell: (cells[cell], -len(around(cell))),
    )
    covered = {each: {near for near in around(each) if cells[near] > 8} for each in numbers}
    mines = set[Cell]().union(*(near for each, near in covered.items() if len(near) == cells[each]))
    for number, near in covered.items():
        flags = near & game.flags
        if len(flags) == cells[number] < len(near) and flags <= mines:
            return Step.CLEAR, number
    to_flag = [each for each in numbers if game.evident_mines(each)]
    # Best is a flag that then frees a cell, so that the next step follows at once.
    freeing = [
        near for each, near in covered.items() if len(near & mines) == cells[each] < len(near)
    ]
    to_flag.sort(key=lambda each: not any(covered[each] & near - game.flags for near in freeing))
    return (Step.FLAG, to_flag[0]) if to_flag else (Step.FINISH, None)

"""The names of things, and figures as text."""

import time

from qtmines.base.i18n import _, language, ngettext, pgettext
from qtmines.core.game import Look, Status
from qtmines.core.grid import Cell, Grid
from qtmines.core.rules import LEVELS, Grade, Level, Mode

_DECIMAL_COMMA = ("de", "es", "fr")


def level_name(level: Level) -> str:
    return {
        Level.BEGINNER: _("Beginner"),
        Level.INTERMEDIATE: _("Intermediate"),
        Level.EXPERT: _("Expert"),
    }[level]


def size_name(width: int, height: int, mines: int) -> str:
    """Name a board by its level, or else by its size."""
    for level, shape in LEVELS.items():
        if shape == (width, height, mines):
            return level_name(level)
    name = ngettext("{width}×{height}, {mines} mine", "{width}×{height}, {mines} mines", mines)
    return name.format(width=width, height=height, mines=mines)


def mode_name(mode: Mode) -> str:
    return {
        Mode.CLASSIC: pgettext("mode", "Classic"),
        Mode.NO_GUESS: pgettext("mode", "No guessing"),
        Mode.FAIR: pgettext("mode", "Fair"),
    }[mode]


def mode_promise(mode: Mode, grade: Grade | None) -> str:
    if mode is Mode.NO_GUESS and grade:
        return _("Pure logic ({grade})").format(grade=grade_name(grade))
    return {
        Mode.CLASSIC: _("Mines at random"),
        Mode.NO_GUESS: _("Logic is enough"),
        Mode.FAIR: _("No bad luck"),
    }[mode]


def mode_in_full(mode: Mode) -> str:
    return {
        Mode.CLASSIC: _("The mines lie at random, so you may have to guess."),
        Mode.NO_GUESS: _("Logic clears the whole board from your first click."),
        Mode.FAIR: _("A guess is safe when no cell can be proved safe, and loses when one can."),
    }[mode]


def grade_name(grade: Grade) -> str:
    return {
        Grade.EASY: _("Easy"),
        Grade.MEDIUM: _("Medium"),
        Grade.HARD: _("Hard"),
        Grade.FIENDISH: _("Fiendish"),
    }[grade]


def result_name(status: Status) -> str:
    return {Status.WON: _("Won"), Status.LOST: _("Lost")}.get(status, _("Unfinished"))


def look_name(look: int) -> str:
    """Say what a cell shows."""
    match look:
        case 0:
            return _("empty")
        case Look.COVERED:
            return _("covered")
        case Look.FLAG:
            return _("flag")
        case Look.QUESTION:
            return _("question mark")
        case Look.MINE:
            return _("mine")
        case Look.EXPLODED:
            return _("exploded mine")
        case Look.WRONG_FLAG:
            return _("wrong flag")
    return str(look)


def pencil_name(is_mine: bool) -> str:
    return _("pencilled as a mine") if is_mine else _("pencilled as safe")


def cell_name(grid: Grid, cell: Cell, state: str) -> str:
    row, column = grid.label(cell)
    return _("Row {row}, column {column}: {state}").format(row=row, column=column, state=state)


def mines_left(count: int) -> str:
    return ngettext("{count} mine left", "{count} mines left", abs(count)).format(count=count)


def decimal(value: float, places: int = 2) -> str:
    text = f"{value:.{places}f}"
    return text.replace(".", ",") if language() in _DECIMAL_COMMA else text


def hundredths(ms: int) -> str:
    """Give a time in seconds, cut (as a stopwatch does, not rounded) to 0.01."""
    return decimal(ms // 10 / 100)


def seconds(ms: int) -> str:
    return _("{seconds} s").format(seconds=hundredths(ms))


def date_and_time(timestamp: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(timestamp))


def progress(done: int, total: int) -> str:
    """It is empty while the total is not known."""
    return percent(done / total) if total else ""


def percent(share: float, places: int = 0) -> str:
    return _("{number}%").format(number=decimal(share * 100, places))


def chance(share: float) -> str:
    """Give a chance as a percentage that reads 0 or 100 only when it is certain."""
    if 0 < share < 0.01:
        return "<" + percent(0.01)
    if 0.99 < share < 1:
        return ">" + percent(0.99)
    return percent(share)

"""Reviewing and studying a game, for a worker process. It reads the history there."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.core.record import Record

if TYPE_CHECKING:
    from qtmines.core.metrics import Figures, RunningFigures
    from qtmines.solver.coach.pace.findings import Click, Pace
    from qtmines.solver.coach.pace.runs import Run
    from qtmines.solver.coach.review import Review

Progress = Callable[[int, int], None]


class Rival(Enum):
    """The player's own games that a replay can be compared with. So can any file."""

    BEST = auto()
    WIN_BEFORE = auto()


class GameStudy(NamedTuple):
    pace: Pace
    figures: RunningFigures
    run: Run


def study_game(record: Record, progress: Progress) -> GameStudy:
    from qtmines.core.metrics import RunningFigures
    from qtmines.solver.coach.pace.runs import Run
    from qtmines.solver.coach.pace.study import study

    return GameStudy(study(record, progress), RunningFigures(record), Run.of(record))


def other_run(record: Record, rival: Rival | Path) -> Run | None:
    from qtmines.formats.files import read
    from qtmines.play import rivals
    from qtmines.solver.coach.pace.runs import Run
    from qtmines.storage.history.store import History
    from qtmines.wording.terms import size_name

    if isinstance(rival, Path):
        other = read(rival)
        if not (isinstance(other, Record) and other.board):
            message = _(
                "{path} holds no moves to review: it is a board or a position, not a replay."
            )
            raise UserError(message.format(path=rival.name))
        if other.rules.shape != record.rules.shape:
            message = _("{path} is a game on another board: {other}, and not {board}.")
            board, its = (size_name(*one.rules.shape) for one in (record, other))
            raise UserError(message.format(path=rival.name, other=its, board=board))
        return Run.of(other)
    find = rivals.best_game if rival is Rival.BEST else rivals.win_before
    found = find(History(lambda _message: None), record)  # A fault raises too.
    return Run.of(found) if found else None


def line_and_own(record: Record) -> tuple[list[Click] | None, Figures]:
    from qtmines.core.metrics import figures
    from qtmines.solver.coach.pace.efficient_line import efficient_line

    return efficient_line(record), figures(record)


def review(record: Record, progress: Progress) -> Review:
    from qtmines.solver.coach.review import review

    return review(record, progress)

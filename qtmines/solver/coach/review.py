"""Judging a game's moves by what the player could see when making them."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from math import prod
from statistics import median

from qtmines.core.clicks import LiveClicks
from qtmines.core.game import Game, Status
from qtmines.core.position import Position
from qtmines.core.record import Action, Record
from qtmines.core.verdict import Reasoning, Verdict
from qtmines.solver.coach.review_marks import Examiner, Mark, MarkKind

__all__ = ["Judgement", "Mark", "MarkKind", "Review", "judge", "review"]

MOST_HESITATIONS = 3
_PAUSES_KEPT = 6  # Some will turn out to have had no deduction waiting.
_SHORTEST_PAUSE_MS = 1000
_SHORTEST_PAUSE_IN_GAPS = 3  # Times the player's usual gap between moves.


@dataclass(frozen=True, slots=True)
class Judgement:
    verdict: Verdict
    reasoning: Reasoning | None  # The kind that was missed.
    move: int  # The fatal move; in a game that was not lost, the number of moves.
    mark: Mark | None = None  # Of the fatal move.


@dataclass(frozen=True, slots=True)
class Review:
    judgement: Judgement
    marks: tuple[Mark, ...]  # In the order of play.
    wasted: int  # Clicks that changed nothing.

    @property
    def verdict(self) -> Verdict:
        return self.judgement.verdict

    @property
    def guesses(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind.is_guess]

    @property
    def survival(self) -> float:
        """The chance of living through all the guesses whose odds are known."""
        return prod((1 - mark.risk for mark in self.guesses if mark.risk is not None), start=1.0)


def judge(record: Record) -> Judgement:
    """Say how a game ended, looking only at its last move."""
    game = Game(record.until(0))
    for index, move in enumerate(record.moves):
        targets = game.targets(move.action, move.cell)
        if targets and not game.board.mines.isdisjoint(targets):
            return _loss(Examiner(record, game).opening(index, targets))
        game.play(move)
    return _no_loss(game)


def review(record: Record, progress: Callable[[int, int], None] | None = None) -> Review:
    """Mark a whole game. `progress` is told the moves done and their total."""
    if record.board is None:
        return Review(judge(record), (), 0)
    game = Game(record.until(0))
    examiner, pauses = Examiner(record, game), _Pauses()
    marks: list[Mark] = []
    for index, move in enumerate(record.moves):
        if game.status.is_over:
            break
        mark, targets = None, game.targets(move.action, move.cell)
        if targets:
            mark = examiner.opening(index, targets)
        elif move.action is Action.FLAG:
            mark = examiner.flag(index)
        if mark:
            marks.append(mark)
        pauses.before(index, move.ms, game)
        if game.play(move):
            pauses.keep()
        if progress:
            progress(index + 1, len(record.moves))
    judgement = _loss(marks[-1]) if game.status is Status.LOST else _no_loss(game)
    found = (examiner.hesitation(*pause) for pause in pauses.longest())
    hesitations = islice(filter(None, found), MOST_HESITATIONS)
    ordered = sorted([*hesitations, *marks], key=lambda mark: mark.move)
    return Review(judgement, tuple(ordered), LiveClicks().of(game).wasted)


def _loss(mark: Mark | None) -> Judgement:
    assert mark, "a move that hits a mine is never provably safe"
    return Judgement(Verdict(mark.kind.value), mark.reasoning, mark.move, mark)


def _no_loss(game: Game) -> Judgement:
    verdict = Verdict.WON if game.status is Status.WON else Verdict.UNFINISHED
    return Judgement(verdict, None, len(game.record.moves))


class _Pauses:
    """The longest gaps between moves that changed something, each with its position."""

    def __init__(self) -> None:
        self._gaps: list[int] = []
        self._longest: list[tuple[int, int, Position]] = []  # A heap of gap, move and position.
        self._last_ms = self._ms = 0
        self._candidate: tuple[int, int, Position] | None = None

    def before(self, index: int, ms: int, game: Game) -> None:
        gap, self._ms = ms - self._last_ms, ms
        self._candidate = (gap, index, game.position()) if gap >= _SHORTEST_PAUSE_MS else None

    def keep(self) -> None:
        """Count the move that `before` announced."""
        self._gaps.append(self._ms - self._last_ms)
        self._last_ms = self._ms
        if self._candidate:
            full = len(self._longest) == _PAUSES_KEPT
            (heapq.heappushpop if full else heapq.heappush)(self._longest, self._candidate)

    def longest(self) -> list[tuple[int, int, Position]]:
        shortest = _SHORTEST_PAUSE_IN_GAPS * median(self._gaps or [0])
        return sorted((pause for pause in self._longest if pause[0] >= shortest), reverse=True)

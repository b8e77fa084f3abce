"""Slow work that the history's games still need: new figures, and verdicts on losses."""

import time
from collections.abc import Callable

from qtmines.base import processes
from qtmines.base.errors import UserError
from qtmines.play.archive import Findings, examine, keep
from qtmines.storage.history.store import History

MOST_DRILLS = 3  # From one backlog: more would crowd out the drills of games just played.
_JUDGED_IN_A_TURN = 500


class LossJudge:
    """Judges stored losses. Give it the newest first: the player's first few become drills."""

    def __init__(
        self, history: History, report: Callable[[str], None], drills: int = MOST_DRILLS
    ) -> None:
        self._history, self._report, self._drills = history, report, drills

    def judge(self, key: str, own: bool = True) -> Findings:
        findings = examine(self._history.record(key), with_drill=own and self._drills > 0)
        self._drills -= findings.drill is not None
        keep(findings, key, self._history, self._report)
        return findings


def is_waiting(history: History) -> bool:
    return bool(history.unmeasured() or _unjudged(history, 1))


def take_turn(seconds: float, drills: int) -> tuple[int, list[str]]:
    """Work for about so long, in a process of its own. Return the games done, and any messages."""
    processes.yield_to_the_player()
    messages: list[str] = []
    history, done, until = History(messages.append), 0, time.monotonic() + seconds
    losses = LossJudge(history, messages.append, drills)
    for key in _unjudged(history, _JUDGED_IN_A_TURN):
        if time.monotonic() >= until or messages:
            break
        try:
            losses.judge(key)
        except UserError:
            continue  # It stays among the losses that are not judged.
        done += not messages
    while time.monotonic() < until and (measured := history.measure_some()):
        done += measured
    return done, messages


def _unjudged(history: History, limit: int) -> list[str]:
    return history.unjudged(limit, imported=True) + history.unjudged(limit)

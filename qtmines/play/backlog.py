"""Slow work that the history's games still need: new figures, and verdicts on imported losses."""

import time

from qtmines.base import processes
from qtmines.base.errors import UserError
from qtmines.storage.history.store import History

_JUDGED_IN_A_TURN = 500


def is_waiting(history: History) -> bool:
    return bool(history.unmeasured() or history.unjudged(1, imported=True))


def take_turn(seconds: float, drills: int) -> tuple[int, list[str]]:
    """Work for about so long, in a process of its own. Return the games done, and any messages.

    Up to `drills` of the newest losses become drills: more would push out the player's others.
    """
    from qtmines.solver.coach.puzzles import drill
    from qtmines.solver.coach.review import judge
    from qtmines.storage.practice import Practice

    processes.yield_to_the_player()
    messages: list[str] = []
    history, done, until = History(messages.append), 0, time.monotonic() + seconds
    while time.monotonic() < until and (measured := history.measure_some()):
        done += measured
    for key in history.unjudged(_JUDGED_IN_A_TURN, imported=True):
        if time.monotonic() >= until or messages:
            break
        try:
            judgement = judge(record := history.record(key))
        except UserError:
            continue  # It stays among the losses that are not judged.
        if drills and (puzzle := drill(record, judgement)):
            Practice(messages.append).add_drill(puzzle)
            drills -= 1
        history.set_verdict(key, judgement.verdict, judgement.reasoning)
        done += not messages
    return done, messages

"""Tells how long ago an input event happened, so that a busy moment does not lengthen a game.

An event's timestamp is on the window system's clock, whose offset from ours is unknown. No event
is handled before it happens, so the smallest difference seen between the two clocks is the best
estimate of that offset, and whatever an event has beyond it is time that it spent waiting.
"""

import sys
import time

LONGEST_WAIT_MS = 2000  # More is taken for a clock that jumped or wrapped around.
DRIFT = 0.001  # The estimate may rise this fast, so that it follows a clock that runs slow.
STEP_MS = 15.625 if sys.platform == "win32" else 0  # Windows' timestamps move in such steps.


class EventAge:
    def __init__(self, step_ms: float = STEP_MS) -> None:
        self._step_ms = step_ms
        self._offset: float | None = None
        self._measured_at = 0.0

    def measure(self, timestamp: int, now_ms: float | None = None) -> int:
        """Return the age of an event in ms. Give it every event: each improves the estimate."""
        if not timestamp:  # An event that a program made up.
            return 0
        now = time.perf_counter() * 1000 if now_ms is None else now_ms
        difference = now - timestamp
        if self._offset is None or difference - self._offset > LONGEST_WAIT_MS:
            self._offset = difference
        self._offset = min(self._offset + DRIFT * (now - self._measured_at), difference)
        self._measured_at = now
        age = difference - self._offset
        # A timestamp is early by up to one step, and by half of one on average.
        return int(age - self._step_ms / 2) if age > self._step_ms + 1 else 0

"""The game's stopwatch."""

import time


class Clock:
    def __init__(self, ms: int = 0) -> None:
        """Make a stopped clock that reads `ms`."""
        self._banked_ns = ms * 1_000_000
        self._since_ns: int | None = None

    @property
    def running(self) -> bool:
        return self._since_ns is not None

    @property
    def ms(self) -> int:
        return self._ns() // 1_000_000

    def start(self) -> None:
        if self._since_ns is None:
            self._since_ns = time.perf_counter_ns()

    def stop(self) -> None:
        self._banked_ns, self._since_ns = self._ns(), None

    def advance(self, ms: int) -> None:
        self._banked_ns += ms * 1_000_000

    def _ns(self) -> int:
        # Monotonic everywhere, and finer than `time.monotonic`'s 16 ms on Windows.
        lap = 0 if self._since_ns is None else time.perf_counter_ns() - self._since_ns
        return self._banked_ns + lap

"""Rounding the parts of a time so that they still add up."""

from collections.abc import Sequence

TENTH_MS = 100


def to_tenths(parts_ms: Sequence[int]) -> list[int]:
    """Round each to 0.1 s: up for those nearest to it, as many as the rounded sum needs."""
    rounded = [ms - ms % TENTH_MS for ms in parts_ms]
    missing = (sum(parts_ms) - sum(rounded) + TENTH_MS // 2) // TENTH_MS
    nearest = sorted(range(len(rounded)), key=lambda at: rounded[at] - parts_ms[at])
    for at in nearest[:missing]:
        rounded[at] += TENTH_MS
    return rounded

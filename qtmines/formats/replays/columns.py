"""Reading one number from each of many events of equal size, without a loop in Python."""

from collections.abc import Sequence
from struct import calcsize, unpack


def column(events: bytes, size: int, places: Sequence[int], kind: str) -> tuple[int, ...]:
    """`places` has the number's bytes in an event, highest first. `kind` is a code of `struct`."""
    count, width = len(events) // size, calcsize(f">{kind}")
    joined = bytearray(count * width)
    for offset, place in enumerate(places, width - len(places)):
        joined[offset::width] = events[place : count * size : size]
    return unpack(f">{count}{kind}", joined)

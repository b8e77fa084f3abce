from dataclasses import replace
from random import Random

import pytest

from qtmines.core.position import Edge, Position
from qtmines.screenshots.stamp import stamp_in, stamped

PIXELS = Random(0).randbytes(6000)
POSITION = Position.from_rows(["01H", "01F"], 1, [Edge.TOP])
BOX = (2, 3, 32, 23)


def test_a_stamp_is_invisible_and_holds_the_position():
    pixels = stamped(PIXELS, POSITION, BOX)
    assert max(abs(new - old) for new, old in zip(pixels, PIXELS, strict=True)) == 1
    reading = stamp_in(pixels)
    assert (reading.position, reading.box, reading.alike(1)) == (POSITION, BOX, {1, 4})


def test_a_stamp_keeps_the_doubts():
    doubted = replace(POSITION, unsure=frozenset({1}), unsure_edges=POSITION.cut)
    reading = stamp_in(stamped(PIXELS, doubted, BOX))
    assert (reading.position, reading.alike(4)) == (doubted, {4})


@pytest.mark.parametrize("place", [0, 3000, -1, -40, -100, -200, -400])
def test_any_change_voids_the_stamp(place):
    pixels = bytearray(stamped(PIXELS, POSITION, BOX))
    pixels[place] ^= 1
    assert stamp_in(bytes(pixels)) is None


@pytest.mark.parametrize(
    ("rows", "mines", "box"),
    [(["H" * 201], 1, BOX), (["H"], -1, BOX), (["H"], "1", BOX), (["H"], 1, (5, 5, 5, 5))],
)
def test_a_stamp_past_the_limits_is_ignored(rows, mines, box):
    assert stamp_in(stamped(PIXELS, Position.from_rows(rows, mines), box)) is None

import random
import time

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from qtmines.gui.board.event_age import EventAge
from tests.gui.player import LEFT, NO_KEY


@pytest.mark.parametrize("offset", [0, -900_000, 1.7e12])
def test_the_wait_of_an_event_is_found_whatever_the_offset_of_the_clocks(offset):
    clock = EventAge(step_ms=0)
    events = [(1_000_000, 30), (1_000_100, 0), (1_000_200, 180), (1_000_500, 0)]
    ages = [clock.measure(stamp, stamp + offset + waited) for stamp, waited in events]
    assert ages == pytest.approx([0, 0, 180, 0], abs=1)


@pytest.mark.parametrize("jump", [-(2**32) + 5000, -60_000, 60_000])
def test_a_clock_that_jumps_or_wraps_gives_no_age(jump):
    clock, stamp = EventAge(step_ms=0), 2**32 - 1000
    clock.measure(stamp, 0)
    assert clock.measure(stamp + 100 + jump, 100) == 0
    assert clock.measure(stamp + 200 + jump, 250) == pytest.approx(50, abs=1)


def test_a_slow_clock_builds_up_no_age():
    clock = EventAge(step_ms=0)
    assert {clock.measure(1 + 9999 * step, 10_000 * step) for step in range(1000)} == {0}


def test_timestamps_that_move_in_steps_give_no_age_to_events_that_did_not_wait():
    step, chance, now = 15.625, random.Random(1), 1000.0
    clock = EventAge(step)

    def age(waited):
        return clock.measure(int(now // step * step), now + waited)

    for _event in range(2000):
        now += chance.uniform(1, 200)
        assert age(0) == 0
    assert age(100) == pytest.approx(100, abs=step)


def test_an_event_without_a_timestamp_has_no_age():
    clock = EventAge(step_ms=0)
    clock.measure(10, 10)
    assert clock.measure(0, 500) == 0


def test_a_click_that_waited_is_recorded_at_the_time_of_its_event(player):
    def click(cell, timestamp):
        spot = QPointF(player.view.rect_of(cell).center())
        for kind, held in (
            (QEvent.Type.MouseButtonPress, LEFT),
            (QEvent.Type.MouseButtonRelease, Qt.MouseButton.NoButton),
        ):
            event = QMouseEvent(kind, spot, spot, LEFT, held, NO_KEY)
            event.setTimestamp(timestamp)
            QApplication.sendEvent(player.view.viewport(), event)

    player.start("*..*", "....", "*..*")
    click(1, 5000)
    time.sleep(0.5)  # The window is busy.
    click(2, 5020)
    assert player.game.record.moves[-1].cell == 2
    assert player.game.record.moves[-1].ms <= player.game.clock_ms - 400

import shutil
import subprocess
import sys
import time

import pytest

from qtmines.core.clock import Clock
from tests.shared import ROOT


def wait_for(clock, ms):
    """No fixed time is asserted, so a busy machine cannot fail these."""
    for _ in range(5000):
        if clock.ms >= ms:
            return
        time.sleep(0.001)
    raise AssertionError("the clock does not run")


def test_a_new_clock_waits_at_zero():
    clock = Clock()
    time.sleep(0.003)
    assert (clock.ms, clock.running) == (0, False)


def test_a_stopped_clock_keeps_its_reading_and_goes_on_from_it():
    clock = Clock()
    clock.start()
    wait_for(clock, 3)
    clock.start()  # Must not begin the lap again.
    clock.stop()
    reading = clock.ms
    time.sleep(0.02)
    clock.stop()
    assert clock.ms == reading >= 3
    resumed = time.perf_counter()
    clock.start()
    assert reading <= clock.ms <= reading + (time.perf_counter() - resumed) * 1000 + 1


def test_it_runs_past_999_seconds():
    clock = Clock(999_999)
    clock.start()
    wait_for(clock, 1_000_002)
    assert clock.running


@pytest.mark.skipif(not shutil.which("faketime"), reason="needs faketime")
def test_the_date_does_not_move_it():
    """The wall clock runs a million times as fast, and the monotonic one as usual."""
    program = """
import time
from qtmines.core.clock import Clock
clock, began = Clock(), time.time()
clock.start()
while time.time() < began + 10_000:
    pass
print(clock.ms)
"""
    command = [
        "faketime",
        "--exclude-monotonic",
        "-f",
        "+0 x1000000",
        sys.executable,
        "-c",
        program,
    ]
    assert int(subprocess.check_output(command, cwd=ROOT)) < 1_000_000

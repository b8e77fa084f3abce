"""Plays sounds, in a worker process of its own.

miniaudio calls into Python for every 10 ms of sound. In the window's process those calls and the
painting would wait for each other, and a fault in a sound driver would end the game.
"""

from __future__ import annotations

import os
import queue
import threading
from array import array
from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any

from qtmines.gui.workers.tones import RATE, Sound, samples

PERIOD_MS = 10
LINGER_S = 3  # The device stays open this long after a sound, ready for the next.
LOUDEST = 32_767
# Not JACK, which may start a server, nor the null device, which would play to nobody.
BACKENDS = ("WASAPI", "DSOUND", "WINMM", "COREAUDIO", "PULSEAUDIO", "ALSA")


def prepare() -> None:
    """Do ahead of the first sound all that does not need the device."""
    _requests()
    for sound in Sound:
        samples(sound)


def play(sound: Sound) -> None:
    _requests().put(sound)


def can_play() -> bool:
    """Tell whether the library works, by playing to its null device. For the self-test."""
    asked = threading.Event()

    def silence() -> Generator[bytes, int, None]:
        yield b""
        asked.set()
        while True:
            yield b""

    with _device(("NULL",)) as device:
        next(source := silence())
        device.start(source)
        return asked.wait(LINGER_S)


@cache
def _requests() -> queue.SimpleQueue[Sound]:
    import miniaudio

    # With no device, ALSA writes a page of complaints straight to the terminal.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    requests = queue.SimpleQueue[Sound]()

    def serve() -> None:
        while True:
            first = requests.get()
            with suppress(miniaudio.MiniaudioError):  # No device: silence, until there is one.
                _play_until_idle(first, requests)

    threading.Thread(target=serve, daemon=True).start()
    return requests


def _device(backends: tuple[str, ...]) -> Any:
    import miniaudio

    return miniaudio.PlaybackDevice(
        nchannels=1,
        sample_rate=RATE,
        buffersize_msec=PERIOD_MS,
        backends=[miniaudio.Backend[name] for name in backends],
        app_name="qtmines",
    )


def _play_until_idle(first: Sound, requests: queue.SimpleQueue[Sound]) -> None:
    """Open the device, and close it again after a pause: an open one keeps the processor busy."""
    voices = [iter(samples(first))]
    with _device(BACKENDS) as device, suppress(queue.Empty):
        next(source := _mixer(voices))
        device.start(source)
        while True:
            voices.append(iter(samples(requests.get(timeout=LINGER_S))))


def _mixer(voices: list[Iterator[float]]) -> Generator[bytes, int, None]:
    """Answer each number of samples that is sent with that many of the sum of the voices."""
    count = yield b""
    while True:
        sounding = voices.copy()  # Another thread adds to the list.
        mixed = [0.0] * (count if sounding else 0)  # The device fills the rest with silence.
        for voice in sounding:
            part = list(islice(voice, count))
            for index, value in enumerate(part):
                mixed[index] += value
            if len(part) < count:
                voices.remove(voice)
        count = yield array("h", (round(max(-1, min(v, 1)) * LOUDEST) for v in mixed)).tobytes()

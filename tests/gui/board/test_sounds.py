"""Sound is played to ALSA's file plugin, which writes down what a device would be given."""

import sys
from array import array
from ctypes.util import find_library

import pytest

from qtmines.core.game import Status
from qtmines.gui.board.sounds import Sounds
from qtmines.gui.workers import speaker
from qtmines.gui.workers.tones import RATE, Sound, samples
from tests.gui.player import MIDDLE, RIGHT

ROWS = ("*..*", "....", "*..*")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="sets up ALSA")


@pytest.fixture
def alsa(tmp_path, monkeypatch):
    """An ALSA with no devices, and no PulseAudio."""
    config = tmp_path / "alsa.conf"
    config.write_text("")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(config))
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/absent")
    return config


@pytest.fixture
def sounds(player, alsa):
    sounds = Sounds(player.session.active)
    yield sounds
    sounds.close()


def as_played(sound):
    return array("h", (round(value * speaker.LOUDEST) for value in samples(sound))).tobytes()


@on_linux
@pytest.mark.skipif(not find_library("asound"), reason="needs libasound")
def test_each_kind_of_move_reaches_the_device_as_its_own_sound(player, sounds, alsa, tmp_path):
    heard = tmp_path / "heard.raw"
    alsa.write_text(f'pcm.default {{ type file; file "{heard}"; slave.pcm {{ type null }} }}')
    sounds.enabled = True

    def hear(sound):
        wanted = as_played(sound)
        player.wait(lambda: heard.exists() and wanted in heard.read_bytes())

    player.start(*ROWS)
    player.click((0, 1))
    hear(Sound.OPEN)
    player.click((0, 0), RIGHT)
    hear(Sound.FLAG)
    player.click((0, 1), MIDDLE)
    hear(Sound.CHORD)
    player.click((2, 0))
    hear(Sound.LOSS)
    player.start("*..", "...", "...")  # One click wins, so no earlier sound is mixed in.
    player.click((2, 2))
    hear(Sound.WIN)


@on_linux
def test_with_no_device_the_game_goes_on_in_silence(player, sounds, capfd):
    sounds.enabled = True
    player.start(*ROWS)
    player.click((0, 1))
    player.wait(lambda: sounds.worker.idle)
    process = sounds.worker.process
    player.win()
    player.wait(lambda: sounds.worker.idle)
    assert player.game.status is Status.WON
    assert sounds.worker.process is process
    assert process.poll() is None
    assert capfd.readouterr().err == ""


def test_nothing_runs_while_sound_is_off(player, sounds):
    sounds.enabled = True
    worker = sounds.worker
    player.wait(lambda: worker.process)
    sounds.enabled = False
    player.click((4, 4))
    assert (sounds.worker, worker.process) == (None, None)


@pytest.mark.parametrize("sound", Sound)
def test_a_sound_is_brief_and_neither_clips_nor_cracks(sound):
    wave = samples(sound)
    assert 0.1 < max(map(abs, wave)) < 0.8
    assert max(abs(wave[0]), abs(wave[-1])) < 0.001
    assert len(wave) < RATE


def test_the_library_plays_to_its_null_device():
    assert speaker.can_play()

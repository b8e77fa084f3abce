"""A power cut keeps only what was forced to the disk: a file's bytes, and a folder's names."""

import os
import sys
import threading
import time
from pathlib import Path

import pytest

from qtmines.core.record import Action, Move
from qtmines.storage import journal, saved_game
from qtmines.storage.saved_game import SavedGame
from qtmines.storage.settings import SettingsFile
from tests.storage.games import under_way

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks at files through /proc")


class Disk:
    """Watches every fsync, and so knows what a cut would leave."""

    def __init__(self, monkeypatch):
        self._inodes, self._fsync, self.window_waited_for = {}, os.fsync, []
        monkeypatch.setattr(os, "fsync", self._watch)

    def _watch(self, handle):
        path = Path(f"/proc/self/fd/{handle}")
        if threading.current_thread() is threading.main_thread():
            self.window_waited_for.append(path.resolve())
        kept = {e.name: e.inode() for e in os.scandir(path)} if path.is_dir() else path.read_bytes()
        self._inodes[os.fstat(handle).st_ino] = kept
        self._fsync(handle)

    def after_a_cut(self, root, path):
        found = self._inodes.get(root.stat().st_ino)
        for name in path.relative_to(root).parts:
            found = self._inodes.get(found.get(name)) if found else None
        return found


def soon(condition):
    deadline = time.monotonic() + 20
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


def test_moves_reach_the_disk_while_the_player_thinks(home, monkeypatch):
    monkeypatch.setattr(saved_game, "FORCE_S", 0.05)
    disk, saved, record = Disk(monkeypatch), SavedGame(pytest.fail), under_way()

    def surviving():
        return journal.read(disk.after_a_cut(home.parent, path) or b"").record

    saved.save(record, 700)
    (path,) = soon(lambda: list(home.glob("saved/*.journal")))
    assert soon(lambda: surviving() == record)
    record.moves.append(Move(800, Action.FLAG, 8))
    saved.save(record, 800)
    assert soon(lambda: surviving() == record)
    saved.clear()
    saved.close()
    assert (surviving(), disk.window_waited_for) == (None, [])


def test_a_replaced_file_reaches_the_disk_and_the_window_waits_for_no_folder(home, monkeypatch):
    disk, path = Disk(monkeypatch), home / "settings.json"
    for day in ("2027-01-01", "2027-01-02"):
        SettingsFile(pytest.fail).begin_daily("expert", day)
        assert soon(lambda: disk.after_a_cut(home.parent, path) == path.read_bytes())
    assert not any(map(Path.is_dir, disk.window_waited_for))

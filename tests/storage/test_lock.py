import errno

import pytest

from qtmines.storage import lock
from qtmines.storage.lock import Lock


def test_a_lock_has_one_holder_at_a_time(tmp_path):
    first, second = Lock(tmp_path / "lock"), Lock(tmp_path / "lock")
    assert [first.acquire(), second.acquire()] == [True, False]
    first.release()
    assert second.acquire()
    second.release()


@pytest.mark.parametrize(
    ("number", "taken"),
    [(errno.ENOLCK, True), (errno.EOPNOTSUPP, True), (0, False), (errno.EIO, False)],
)
def test_only_a_drive_with_no_locks_is_used_unlocked(tmp_path, monkeypatch, number, taken):
    def fail(handle):  # No local drive gives these errors.
        raise OSError(number, "")

    monkeypatch.setattr(lock, "_lock", fail)
    claim = Lock(tmp_path / "lock")
    assert claim.acquire() is taken
    claim.release()

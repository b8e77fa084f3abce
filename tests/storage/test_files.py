import stat

import pytest

from qtmines.storage.files import StorageError, write_atomically
from tests.storage.games import posix_only


def test_folders_are_made_and_no_draft_is_left(tmp_path):
    path = tmp_path / "a b" / "é" / ("n" * 99)
    write_atomically(path, b"first")
    write_atomically(path, b"second")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (b"second", [path])


@pytest.mark.parametrize("name", ["folder", "file/a", "file/a/b"])
def test_a_path_that_cannot_be_a_file_is_named_and_nothing_changes(tmp_path, name):
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").write_bytes(b"kept")
    with pytest.raises(StorageError) as refusal:
        write_atomically(tmp_path / name, b"new")
    assert str(refusal.value).startswith(f"{tmp_path / name} could not be written: ")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["file", "folder"]
    assert (tmp_path / "file").read_bytes() == b"kept"


@posix_only
def test_a_linked_file_stays_linked_and_a_private_one_private(tmp_path):
    real, link = tmp_path / "dotfile", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert (link.is_symlink(), real.read_bytes()) == (True, b"new")
    assert stat.S_IMODE(real.stat().st_mode) == 0o600

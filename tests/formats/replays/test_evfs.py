from io import BytesIO

import pytest

from qtmines.formats.errors import FormatError, NewerVersion
from qtmines.formats.replays import evfs
from tests.formats import builders as build
from tests.formats.replays.sets import evfs_of

GAMES = [build.evf(4, name=b"first"), build.evf(3, name=b"last")]


@pytest.mark.parametrize("checksum", [b"", b"c" * 32])
def test_a_set_gives_each_replay_and_opens_as_its_last(checksum):
    data = evfs_of(GAMES, checksum)
    assert evfs.recognises(data) and list(evfs.replays(BytesIO(data))) == GAMES
    assert evfs.read(data).player == "last"


def test_no_other_replay_is_taken_for_a_set():
    assert not any(map(evfs.recognises, build.REPLAYS.values()))


def test_a_cut_set_is_refused_unless_it_ends_between_games():
    data = evfs_of(GAMES)
    for length in set(range(len(data))) - {len(evfs_of(GAMES[:1]))}:
        with pytest.raises(FormatError, match="truncated"):
            evfs.read(data[:length])


@pytest.mark.parametrize("games", [[], GAMES])
def test_a_run_of_zeros_is_one_failure(games):
    replays = evfs.replays(BytesIO(evfs_of(games) + bytes(2**20)))
    assert [next(replays) for _game in games] == games
    with pytest.raises(FormatError, match="damaged"):
        next(replays)


def test_a_newer_set_is_named():
    with pytest.raises(NewerVersion, match="evfs"):
        evfs.read(b"\1" + evfs_of(GAMES)[1:])

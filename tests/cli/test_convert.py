import pytest

from qtmines.formats import files
from tests.cli.program import run
from tests.formats.builders import BOARD, MOVES, REPLAYS


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "game.evf"
    path.write_bytes(REPLAYS["3.evf"])
    return path


def test_a_replay_through_each_format_in_turn(source):
    for name in ("a.qtmines", "b.EVF", "c.txt", "d.mbf"):
        assert run("convert", source, source.with_name(name)).returncode == 0
        source = source.with_name(name)
    assert files.read(source.with_name("b.EVF")).moves == MOVES
    assert files.read(source).board == BOARD


def test_a_refusal_leaves_the_target_as_it_was(source, tmp_path):
    (tmp_path / "a.mine").write_text("2x1x1\n1H")
    done = run("convert", tmp_path / "a.mine", source)
    assert done.returncode == 1
    assert "a.mine was not converted" in done.stderr
    assert source.read_bytes() == REPLAYS["3.evf"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("game.evf", "another name"), ("a.pdf", "must end in"), ("game.evf/a.mbf", "not be written")],
)
def test_a_target_that_will_not_do(source, name, cause):
    done = run("convert", source, source.parent / name)
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    assert source.read_bytes() == REPLAYS["3.evf"]

import shutil
from dataclasses import replace

import pytest

from qtmines.core.position import Edge, Position
from qtmines.storage import last_analysis
from tests.storage.games import SAMPLES

WHOLE = Position.from_rows(["01H", "01F", "01H"], 1)
CUT = replace(WHOLE, mines=None, cut=frozenset([Edge.RIGHT]))


@pytest.mark.parametrize("position", [WHOLE, CUT, Position.from_rows(["08H"], 1)])
def test_a_position_comes_back_as_it_was_even_if_it_is_impossible(position):
    assert last_analysis.load(pytest.fail) is None
    last_analysis.save(position, pytest.fail)
    assert last_analysis.load(pytest.fail) == position


def test_version_1_opens(home):
    home.mkdir()
    shutil.copy(SAMPLES / "analysis-1.json", home / "analysis.json")
    assert last_analysis.load(pytest.fail) == CUT


@pytest.mark.parametrize("stored", ['"no board"', '""', "7", "null"])
def test_a_damaged_file_is_set_aside(home, stored):
    home.mkdir()
    (home / "analysis.json").write_text(f'{{"version": 1, "position": {stored}}}')
    told = []
    assert last_analysis.load(told.append) is None
    assert "analysis.json.damaged-1 (position)" in told[0]


def test_a_newer_file_is_not_written_over(home):
    home.mkdir()
    (path := home / "analysis.json").write_text('{"version": 2}')
    told = []
    last_analysis.save(WHOLE, told.append)
    assert path.read_text() == '{"version": 2}' and "newer" in told[0]

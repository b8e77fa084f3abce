import os
import re

import pytest

from qtmines.core.board import Deal
from qtmines.core.game import Game, Status
from qtmines.core.position import Position
from qtmines.core.record import Record
from qtmines.core.rules import Grade, Rules
from qtmines.formats import files, limits
from qtmines.formats.errors import FormatError, NewerVersion
from tests.formats.builders import BOARD, MOVES, REPLAYS, scripted_record
from tests.shared import ROOT

DEAL = Deal(BOARD, 28, Grade.EASY)
POSITION = Position.from_rows(["1H"], 1)
PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))


def converted(document, suffix):
    return files.parse(files.serialise(document, suffix), suffix)


def refusal(path):
    with pytest.raises(FormatError) as caught:
        files.read(path)
    assert str(caught.value).startswith(f"{path}: ".replace("\0", r"\x00"))
    return str(caught.value)


def test_what_is_not_a_readable_file_is_named(tmp_path):
    path = tmp_path / "{game}.evf"
    assert "no such file" in refusal(path)
    assert "no such file" in refusal(tmp_path / "a\0b")
    assert "folder" in refusal(tmp_path)
    path.touch()
    assert "empty" in refusal(path)
    os.truncate(path, limits.MAX_BYTES + 1)
    assert "16 MiB" in refusal(path)


@pytest.mark.skipif(os.name != "posix", reason="needs pipes and links")
def test_a_pipe_is_not_waited_for_and_a_system_error_is_passed_on(tmp_path):
    os.mkfifo(tmp_path / "pipe.evf")
    assert "pipe or a device" in refusal(tmp_path / "pipe.evf")
    (tmp_path / "loop.evf").symlink_to("loop.evf")
    assert "cannot be read" in refusal(tmp_path / "loop.evf")


@pytest.mark.parametrize("suffix", [*files.READABLE, ".png"])
@pytest.mark.parametrize("data", [PICTURE, bytes(5000), b"<html>Not found</html>"], ids=len)
def test_a_file_of_the_wrong_kind(tmp_path, suffix, data):
    (tmp_path / f"a{suffix}").write_bytes(data)
    assert "This is not a" in refusal(tmp_path / f"a{suffix}")


def test_a_newer_file_keeps_its_kind_of_error(tmp_path):
    (tmp_path / "a.qtmines").write_text('{"format": "qtmines", "version": 9}')
    with pytest.raises(NewerVersion, match=r"a\.qtmines"):
        files.read(tmp_path / "a.qtmines")


def test_content_outweighs_the_name(tmp_path):
    (tmp_path / "GAME.MBF").write_bytes(REPLAYS["0.96.mvf"])
    assert files.read(tmp_path / "GAME.MBF").moves == MOVES


def test_a_game_converts_to_its_board_and_its_last_position():
    game = scripted_record(MOVES[:2])
    assert converted(game, ".txt") == Deal(BOARD, 28)
    assert converted(game, ".mbf") == Deal(BOARD)
    assert converted(game, ".mine").rows()[:2] == ["HF100000", "11100000"]


def test_a_board_converts_to_the_position_after_its_start_and_to_a_record():
    assert converted(DEAL, ".mine").rows()[:2] == ["HH100000", "11100000"]
    unplayed = converted(DEAL, ".qtmines")
    assert converted(unplayed, ".mine") == converted(DEAL, ".mine")
    assert (unplayed.moves, converted(unplayed, ".txt")) == ([], DEAL)


@pytest.mark.parametrize(
    ("document", "suffix", "cause"),
    [
        *[(POSITION, s, "where the mines are") for s in files.WRITABLE if s != ".mine"],
        (Deal(BOARD), ".mine", "no start cell"),
        (DEAL, ".evf", "no game to replay"),
        (Record(Rules()), ".mbf", "no board yet"),
        (DEAL, ".avf", "must end in one of .qtmines, .*evf"),
    ],
)
def test_a_conversion_without_meaning_is_refused(document, suffix, cause):
    with pytest.raises(FormatError, match=cause):
        files.serialise(document, suffix)


def test_the_examples_in_the_manual_read():
    manual = (ROOT / "docs" / "format-specs.md").read_text(encoding="utf-8")
    game, board = re.findall(r"```(?:json|text)\n(.*?)```", manual, re.DOTALL)
    assert Game(files.parse_text(game)).status is Status.WON
    assert files.parse_text(board) == DEAL

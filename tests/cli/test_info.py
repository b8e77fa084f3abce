import json

import pytest

from qtmines.cli import info, parser
from qtmines.core.board import Deal
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import Grade, Rules
from qtmines.formats import code, record
from tests.formats.builders import BOARD, MOVES, REPLAYS, rmv, scripted_record


@pytest.fixture
def describe(tmp_path, capsys):
    def run(data, *options):
        (tmp_path / "file").write_bytes(data)
        assert info.run(parser.parse(["info", str(tmp_path / "file"), *options])) == 0
        printed = capsys.readouterr().out
        return json.loads(printed) if options else [line.strip() for line in printed.split("\n")]

    return run


def test_a_replay_as_json(describe, tmp_path):
    expected = {
        "file": str(tmp_path / "file"),
        "kind": "replay",
        "width": 8,
        "height": 8,
        "mines": 10,
        "layout": BOARD.rows(),
        "bbbv": 3,
        "time_ms": 2340,
        "result": "won",
        "start": [4, 5],
        "player": "Ann",
        "clicks": 4,
        "efficiency": 0.75,
    }
    assert describe(REPLAYS["level.avf"], "--json").items() >= expected.items()


def test_a_lost_game_in_words(describe):
    lost = scripted_record([MOVES[0], Move(2000, Action.OPEN, 1)])
    assert set(describe(record.dumps(lost))) >= {
        "3BV: 3",
        "Result: Lost",
        "Time: 2.00 s",
        "Solved 3BV: 1 (33%)",
        "Estimated time: 6.00 s",
        "3BV/s: 0.50",
        "Efficiency: 50%",
        "Clicks: 2 (open 2, mark 0, chord 0)",
        "Style: no flags",
    }


def test_a_board_code_and_a_game_id(describe):
    text = code.encode(Deal(BOARD, 28, Grade.HARD))
    fields = describe(text.encode(), "--json")
    assert (fields["kind"], fields["grade"], fields["code"]) == ("board", "hard", text)
    assert "time_ms" not in fields
    assert "Start: row 5, column 3" in describe(b"5x5:2,4,u8081800")


def test_a_position(describe):
    fields = describe(b"3x1x1\n1FH", "--json")
    assert (fields["rows"], fields["layout"], fields["covered"]) == (["1FH"], None, 2)
    assert "Flags: 1" in describe(b"3x1x1\n1FH")


def test_games_that_have_not_begun(describe):
    assert "Covered cells: 81" in describe(record.dumps(Record(Rules())))
    assert "Result: Unfinished" in describe(record.dumps(scripted_record([])))


def test_a_name_cannot_steer_the_terminal(describe):
    name = "A\x1b[2J\x9b\rB\x07"
    for data in (rmv(2, name=name.encode()), record.dumps(scripted_record(player=name))):
        assert "Player: A [2J B" in describe(data)


def test_a_bad_file_does_not_stop_the_rest(tmp_path, capsys):
    bad, good = tmp_path / "bad.rmv", tmp_path / "good.rmv"
    bad.write_bytes(REPLAYS["1.rmv"][:-20])
    good.write_bytes(REPLAYS["1.rmv"])
    assert info.run(parser.parse(["info", str(bad), str(good), "--json"])) == 1
    printed = capsys.readouterr()
    assert json.loads(printed.out)["file"] == str(good)
    assert f"{bad}: The data ends too early" in printed.err


@pytest.mark.parametrize(
    ("field", "line"),
    [("seen", "The board was known beforehand."), ("assisted", "The player had help.")],
)
@pytest.mark.parametrize("is_so", [False, True])
def test_a_known_board_and_help_are_told(describe, field, line, is_so):
    game = scripted_record(MOVES)
    setattr(game, field, is_so)
    assert (line in describe(record.dumps(game))) is is_so
    assert describe(record.dumps(game), "--json")[field] is is_so

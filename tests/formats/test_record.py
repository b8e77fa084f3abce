import json
import pickle
from dataclasses import fields, replace
from pathlib import Path

import pytest

from qtmines.core.record import Action, Move, Point, Record
from qtmines.core.rules import FirstClick, Grade, Mode, Rules
from qtmines.formats import files, limits, record
from qtmines.formats.errors import FormatError, NewerVersion
from tests.formats.builders import BOARD, MOVES, random_game, scripted_record

SAMPLE = Path(__file__).parent / "samples" / "version-1.qtmines"
FULL = Record(
    Rules(8, 8, 10, Mode.NO_GUESS, FirstClick.SAFE, Grade.MEDIUM, True, False),
    BOARD,
    [*(Move(0, mark, 48) for mark in (Action.FLAG, Action.QUESTION, Action.UNMARK)), *MOVES],
    [Point(0, 290, 200), Point(500, -10, 20)],
    start=28,
    grade=Grade.EASY,
    seed=2**70,
    daily="2026-03-14",
    started_at=1_700_000_000,
    player="Zoë",
    assisted=True,
    paused=True,
    seen=True,
    imported=True,
    key="0123456789abcdef",
)


def test_version_1_opens_whole():
    assert files.read(SAMPLE) == FULL


def test_every_field_is_stored():
    blank, full = Record(Rules()), replace(FULL, evf_mode=10)
    for field in fields(Record):
        assert getattr(full, field.name) != getattr(blank, field.name), field.name
    assert record.loads(record.dumps(full)) == full
    assert record.to_dict(full) == json.loads(record.dumps(full))


@pytest.mark.parametrize("switch", ["assisted", "paused", "seen", "imported"])
def test_switches_are_stored_apart(switch):
    game = scripted_record(**{switch: True})
    assert record.loads(record.dumps(game)) == game


def test_a_game_with_marks_and_no_board_yet():
    game = Record(Rules(), moves=[Move(0, Action.FLAG, 3), Move(0, Action.OPEN, 3)])
    assert record.loads(record.dumps(game)) == game


@pytest.mark.parametrize("seed", range(10))
def test_moves_and_points_can_be_stored_in_pieces(seed):
    game = random_game(seed)
    for whole, encode, decode in (
        (game.moves, record.encode_moves, record.decode_moves),
        (game.path, record.encode_path, record.decode_path),
    ):
        assert decode(encode(whole[:seed])) + decode(encode(whole[seed:])) == whole


def test_a_path_past_the_limit_is_thinned_and_the_game_kept(monkeypatch):
    monkeypatch.setattr(limits, "MAX_POINTS", 4)
    game = scripted_record(path=[Point(ms, ms, 0) for ms in range(10)])
    assert record.loads(record.dumps(game)) == replace(game, path=game.path[::3])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("version", 0),
        ("version", True),
        ("board", None),
        ("board", "ff"),
        ("board", "zz" * 8),
        ("board", "01" * 8),
        ("moves", [0, 0]),
        ("moves", [0, 5, 0]),
        ("moves", [0, -1, 0]),
        ("moves", [0, 0, 64]),
        ("moves", [0, 0, -1]),
        ("moves", [0.5, 0, 0]),
        ("moves", [9, 0, 28, -1, 0, 0]),
        ("moves", [limits.MAX_MS, 0, 28, 1, 0, 0]),
        ("path", [-1, 0, 0]),
        ("path", [0, 2**30, 0]),
        ("start", 64),
        ("grade", "devilish"),
        ("evf_mode", 65536),
        ("seed", "7"),
        ("daily", "2026-02-30"),
        ("started_at", 10**18),
        ("player", 7),
        ("seen", 1),
        ("key", ""),
        ("key", "\ud800"),
        ("rules", []),
    ],
)
def test_an_impossible_field_is_named(name, value):
    with pytest.raises(FormatError, match=f'"{name}"'):
        record.from_dict(record.to_dict(FULL) | {name: value})


@pytest.mark.parametrize("data", [b"", b"[]", b"{}", b"\xff", b"[" * 100_000, b"9" * 5000])
def test_other_data_is_refused(data):
    with pytest.raises(FormatError):
        record.loads(data)


def test_a_newer_version_is_told_from_damage():
    with pytest.raises(NewerVersion, match="version 3") as caught:
        record.loads(b'{"format": "qtmines", "version": 3}')
    assert type(pickle.loads(pickle.dumps(caught.value))) is NewerVersion


def test_version_2_opens_whole():
    fiendish = scripted_record(grade=Grade.FIENDISH, key="k")
    assert record.loads(SAMPLE.with_stem("version-2").read_bytes()) == fiendish

import json
from datetime import datetime

import pytest

from qtmines.core import metrics
from qtmines.core.record import Action
from qtmines.formats.errors import FormatError
from qtmines.formats.replays import avf, rawvf
from tests.formats import builders as build
from tests.formats.builders import BOARD, MOVES, SCRIPT
from tests.shared import DATA, needs_data

KINDS = {"ld": "lc", "lu": "lr", "rd": "rc", "ru": "rr", "md": "mc", "mu": "mr"}


def text(script=SCRIPT, header="", cells=True, side=16, start_ms=0):
    lines = ["RawVF_Version: Rev6", "Player: Ann", "Width: 8", "Height: 8", "Mines: 10"]
    lines += [*header.splitlines(), "Board:", *(row.replace(".", "0") for row in BOARD.rows())]
    lines += ["Events:", "0.000 start"]
    for ms, kind, x, y in build.pixels(script, side):
        cell = f"{x // side + 1} {y // side + 1} " if cells else ""
        lines += [
            f"{(ms + start_ms) / 1000:.3f} {KINDS.get(kind, kind)} {cell}({x} {y})",
            "flag 2 5",
        ]
    return "\n".join(lines).encode()


@pytest.mark.parametrize(
    "data",
    [
        text(),
        text(cells=False, start_ms=-376),
        text(SCRIPT[1:]),
        text(header="RAW_3BV: 3   ").replace(b"Board:\n", b""),
        text().replace(b"\n", b"\r\n"),
        b"\xef\xbb\xbf" + text().replace(b"\n", b"\r").replace(b"Events:", b""),
    ],
    ids=[
        "cells",
        "pixels and negative times",
        "no first press",
        "no Board line",
        "CRLF",
        "CR and a mark",
    ],
)
def test_every_dialect_gives_the_game(data):
    replay = rawvf.read(data)
    assert rawvf.recognises(data) and not rawvf.recognises(build.avf())
    assert (replay.board, replay.moves, replay.player) == (BOARD, MOVES, "Ann")
    assert replay.imported and replay.path == avf.read(build.avf()).path


def test_the_header_gives_the_cell_size_the_mode_and_the_date():
    replay = rawvf.read(text(header="SquareSize: 30\nMode: UPK", side=30))
    assert replay.moves == MOVES and replay.seen
    on_the_wall = datetime(2021, 6, 5, 11, 10, 39).timestamp()
    for stamp in ("5.6.2021.11:10:39:6659", "2021-06-05T11:10:39", f"{on_the_wall:.0f}"):
        assert rawvf.read(text(header=f"Timestamp: {stamp}")).started_at == on_the_wall


def test_shift_chords_and_question_marks_can_be_switched():
    right = [(30, kind, 0, 1) for kind in ("rd", "ru") * 2]
    script = [*SCRIPT[:2], (10, "sc", 1, 1), (20, "lu", 1, 1), (25, "mt", 0, 0), *right]
    for header, last in (("Marks: Off", Action.QUESTION), ("Marks: On", Action.UNMARK)):
        actions = [move.action for move in rawvf.read(text(script, header)).moves]
        assert actions == [Action.OPEN, Action.CHORD, Action.FLAG, last]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"Mines: 10", b"Mines: 9"),
        (b"Width: 8", b"Width: 999"),
        (b"Height: 8", b""),
        (b"0*000000", b"0*0"),
        (b"(21 9)", b"(21"),
        (b"Player: Ann", b"SquareSize: 0"),
        (b"2.340", b"9999999.0"),
    ],
)
def test_a_broken_file_is_refused(old, new):
    with pytest.raises(FormatError):
        rawvf.read(text().replace(old, new))


def test_a_cut_file_is_refused_or_gives_the_games_beginning():
    data = text()
    for length in range(len(data)):
        try:
            moves = rawvf.read(data[:length]).moves
        except FormatError:
            continue
        assert moves == MOVES[: len(moves)]


@needs_data
def test_real_files_give_their_figures():
    folder = DATA / "rawvf"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        replay = rawvf.read((folder / name).read_bytes())
        found = metrics.figures(replay)
        assert replay.rules.shape == (expected["width"], expected["height"], expected["mines"])
        assert (found.bbbv, found.time_ms) == (expected["bbbv"], expected["time_ms"]), name
        assert found.status.is_over and found.status == expected.get("result", found.status)

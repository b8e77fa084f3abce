import json
from datetime import datetime

import pytest

from qtmines.core import metrics
from qtmines.core.game import Game, Status
from qtmines.core.record import Action, Move, Point
from qtmines.formats import files, limits, record
from qtmines.formats.errors import FormatError, NewerVersion
from tests.formats import builders as build
from tests.formats.builders import BOARD, MOVES, REPLAYS, SCRIPT, STARTED_AT
from tests.shared import DATA, needs_data

OPENING = SCRIPT[:2]
CHINESE_NAMES = ("王喆", "張三", "李", "刘䶮", "Li李", "王ann", "周丹", "王嘉宁 G01825")
WESTERN_NAMES = (
    "Müller",
    "Éric Öztürk",
    "Conceição",
    "Jääskeläinen",
    "Åsa",
    "O’Neil",
    "JÜRGEN",
    "Öz",
)


@pytest.mark.parametrize("name", REPLAYS)
def test_every_format_gives_the_same_game_by_content_alone(name):
    replay = files.parse(REPLAYS[name])
    assert (replay.board, replay.moves) == (BOARD, MOVES)
    assert Game(replay).status is Status.WON
    assert replay.imported
    assert not replay.rules.click_chord
    assert replay.player == ("" if name == "0.75.mvf" else "Ann")
    cells = [(point.ms, point.y // 64, point.x // 64) for point in replay.path]
    assert cells == [(0, 3, 4), (300, 1, 3), (700, 0, 1), (1200, 1, 1), (2000, 7, 6), (2340, 7, 7)]
    assert record.loads(record.dumps(replay)) == replay == files.parse(REPLAYS[name], ".mine")


@pytest.mark.parametrize("name", REPLAYS)
def test_the_date_is_read_where_there_is_one(name):
    on_the_wall = datetime(2021, 6, 3, 23, 14, 31).timestamp()
    if name.endswith((".evf", ".rmv")):
        expected = STARTED_AT
    else:
        expected = 0 if name.endswith(".mvf") and name.startswith("0.") else on_the_wall
    assert files.parse(REPLAYS[name]).started_at == expected


@pytest.mark.parametrize("name", REPLAYS)
def test_a_cut_replay_is_refused_or_still_holds_the_whole_game(name):
    data, suffix = REPLAYS[name], name[name.rindex(".") :]
    for length in range(1, len(data)):
        if name.startswith("0.") and data[:length] == build.mine_list():
            continue  # Exactly a board file.
        try:
            assert files.parse(data[:length], suffix).moves == MOVES
            assert suffix == ".avf"  # It ends with text that we do not need.
        except FormatError as error:
            assert "truncated" in str(error), length


@pytest.mark.parametrize("write", [build.avf, lambda script: build.evf(4, script)])
def test_clicks_off_the_board_do_nothing_and_none_counts_after_a_loss(write):
    script = [*OPENING, (100, "ld", 8, 8), (200, "lu", 8, 8), (300, "ld", 0, 1), (400, "lu", 0, 1)]
    replay = files.parse(write([*script, (500, "ld", 7, 7), (600, "lu", 7, 7)]))
    assert replay.moves == [MOVES[0], Move(400, Action.OPEN, 1)]
    assert Game(replay).status is Status.LOST
    assert replay.path[-1].ms <= 400


@pytest.mark.parametrize("version", [3, 4])
def test_the_indirect_events_of_evf(version):
    script = [
        (0, "pf", 0, 1),
        (500, "l", 3, 4),
        (600, "l", 3, 4),
        (700, "ld", 1, 1),
        (710, "cc", 1, 1),
        (720, "ru", 1, 1),
        (730, "lu", 1, 1),
        (800, "r", 6, 0),
        (810, "cc", 5, 0),
        (820, "l", 5, 0),
        (830, "r", 5, 0),
        (900, "m", 5, 1),
        (910, "m", 5, 1),
    ]
    assert files.parse(build.evf(version, script)).moves == [
        (0, "flag", 1),
        (0, "open", 28),
        (120, "chord", 9),
        (200, "flag", 48),
        (220, "chord", 40),
        (310, "chord", 41),
    ]


def test_the_other_events_of_evf_4_only_take_time():
    others = b"\x51\1" + b"\x64\1ab" + b"\xc8\1" + bytes(10) + b"\xc9\1\x27\x10text\0"
    assert [move.ms for move in files.parse(build.evf(4, extra=others)).moves] == [
        0,
        700 + 2 * 4,
        1300 + 6 * 4,
        2340 + 9 * 4,
    ]


def test_rmv_flags_before_the_start_and_small_steps():
    replay = files.parse(build.rmv(2, OPENING, flags=[(0, 1)], extra=b"\x1c\x0a\x3d"))
    assert replay.moves == [Move(0, Action.FLAG, 1), MOVES[0]]
    assert replay.path[-1] == Point(10, (101 + 3) * 64 // 24, (81 - 3) * 64 // 24)


@pytest.mark.parametrize(
    "write", [build.avf, lambda script, marks: build.rmv(1, script, marks=marks)]
)
@pytest.mark.parametrize(("marks", "second"), [(True, Action.QUESTION), (False, Action.UNMARK)])
def test_question_marks_follow_the_file(write, marks, second):
    script = [*OPENING, *[(100, kind, 0, 1) for kind in ("rd", "ru", "rd", "ru")]]
    assert files.parse(write(script, marks=marks)).moves[-1].action is second


def test_arbiter_chords_with_shift_and_the_middle_button():
    script = [*OPENING, (10, "shift", 1, 1), (20, "lu", 1, 1), (30, "md", 1, 2), (40, "mu", 1, 2)]
    replay = files.parse(build.avf([*script, (50, "ld", 7, 7), (60, "lu", 7, 7)]))
    assert replay.moves[1:] == [(20, "chord", 9), (40, "chord", 10), (60, "open", 63)]


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("Zoë 雷".encode(), "Zoë 雷"),
        ("扫雷".encode("gbk"), "扫雷"),
        *((name.encode("gb18030"), name) for name in CHINESE_NAMES),
        *((name.encode("cp1252"), name) for name in WESTERN_NAMES),
        ("Иван Петров".encode("cp1251"), "Иван Петров"),
        ("陳大文".encode("big5"), "陳大文"),
        ("山田太郎".encode("cp932"), "山田太郎"),
        ("Paweł".encode("cp1250"), "Paweł"),
        ("\x1b[2J\n<b>\u202eA\x9b".encode(), "[2J <b> A"),
        (b"x" * 250, "x" * limits.MAX_NAME),
    ],
)
def test_any_name_reads_as_plain_text(stored, shown):
    assert files.parse(build.rmv(1, name=stored)).player == shown


def test_modes():
    assert files.parse(build.evf(4, mode=1)).seen
    assert files.parse(build.evf(4, mode=2)).assisted
    assert files.parse(build.evf(4, mode=10)).assisted  # No guess can lose in it.
    with pytest.raises(FormatError, match="recursive"):
        files.parse(build.evf(4, mode=11))


@pytest.mark.parametrize("year", [2005, 2006, 2007, 2008])
@pytest.mark.parametrize("mode", [1, 2, 3, 4])
def test_the_modes_of_mvf(year, mode):
    replay = files.parse(build.mvf(year, mode=mode))
    assert replay.moves == MOVES and replay.assisted == (mode == 4)
    assert replay.seen == (mode == 3 or (year == 2008 and mode < 4))


def test_a_win_that_its_program_does_not_vouch_for():
    for paused in (False, True):
        data = files.serialise(build.scripted_record(paused=paused), ".evf")
        assert data[1] & 0x60 == (0 if paused else 0x20)  # Official, and fair.
        assert (files.parse(data).paused, files.parse(data).assisted) == (paused, False)
    helped = build.evf(4).replace(b"Meta", "元3.2.1".encode())
    assert files.parse(helped).assisted and not files.parse(b"\4\xe0" + helped[2:]).assisted


@pytest.mark.parametrize("pressed_ms", [10, 990, 2500])
def test_the_clock_starts_at_the_first_open_whenever_its_press_was(pressed_ms):
    replay = files.parse(build.avf([(pressed_ms, "ld", 3, 4), *SCRIPT[1:]]))
    assert replay.moves == MOVES


@pytest.mark.parametrize(
    ("buttons", "marks"), [("rd ld lu ru", 0), ("rd ru ld rd lu ru", 1), ("rd ru rd ld ru lu", 1)]
)
def test_a_right_click_on_a_number_counts_unless_it_begins_a_chord(buttons, marks):
    replay = files.parse(build.avf([*OPENING, *((50, kind, 1, 1) for kind in buttons.split())]))
    for game in (replay, files.parse(files.serialise(replay, ".evf"))):
        figures = metrics.figures(game)
        assert (figures.opens, figures.marks, figures.chords) == (1, marks, 1)


@needs_data
def test_real_files_that_were_misread():
    assert files.read(DATA / "misread" / "known-board.mvf").seen
    late = metrics.figures(files.read(DATA / "misread" / "first-press-late.avf"))
    assert (late.status, late.time_ms, late.clicks) == (Status.WON, 2000, 2)
    assert metrics.figures(files.read(DATA / "replays" / "replay-003.avf")).marks == 46


@pytest.mark.parametrize(
    ("data", "suffix"),
    [(b"\5" + REPLAYS["4.evf"][1:], ""), (b"\5what comes next", ".evf"), (b"*rmv\0\3", "")],
)
def test_a_newer_version_is_named(data, suffix):
    with pytest.raises(NewerVersion, match="newer qtmines"):
        files.parse(data, suffix)


@pytest.mark.parametrize(("limit", "words"), [("MAX_EVENTS", "events"), ("MAX_MOVES", "moves")])
@pytest.mark.parametrize("name", REPLAYS)
def test_a_replay_past_a_limit_is_refused(monkeypatch, name, limit, words):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(FormatError, match=f"more than 3 {words}"):
        files.parse(REPLAYS[name], name[name.rindex(".") :])


def test_time_neither_runs_back_nor_overflows():
    script = [*OPENING, (900, "mv", 0, 0), (100, "rd", 0, 1)]
    assert files.parse(build.evf(3, script)).time_ms == 900
    with pytest.raises(FormatError, match="damaged"):
        files.parse(build.evf(4, extra=b"\xff\xff\xff" * 4000))


@needs_data
def test_real_replays_give_their_figures():
    folder = DATA / "replays"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        replay = files.read(folder / name)
        figures = metrics.figures(replay)
        found = *replay.rules.shape, figures.bbbv, figures.time_ms, figures.status.result
        keys = "width", "height", "mines", "bbbv", "time_ms", "result"
        assert found == tuple(expected[key] for key in keys), name
        assert files.parse((folder / name).read_bytes()) == replay

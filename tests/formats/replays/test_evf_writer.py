import json
import subprocess
import sys
from importlib.util import find_spec

import pytest

from qtmines.core import metrics
from qtmines.core.game import Game
from qtmines.core.record import Action, Move, Point, Record
from qtmines.core.rules import FirstClick, Mode, Rules
from qtmines.formats import files
from qtmines.formats.errors import FormatError
from qtmines.play import standing
from tests.formats.builders import MOVES, evf, random_deal, random_game, scripted_record
from tests.shared import DATA, needs_data

# In a process of its own, because it aborts on what it does not like.
PEER = """
import json, sys, ms_toollib
for name in sys.argv[1:]:
    video = ms_toollib.EvfVideo(name)
    video.parse()
    video.analyse()
    video.current_time = 1e9
    time_ms = round(video.rtime * 1000)
    print(json.dumps([video.bbbv, time_ms, video.is_completed, video.bbbv_solved]))
"""
needs_peer = pytest.mark.skipif(not find_spec("ms_toollib"), reason="ms_toollib is absent")


def through_evf(record):
    return files.parse(files.serialise(record, ".evf"))


def assert_peer_agrees(records, folder):
    paths = [folder / f"{number}.evf" for number in range(len(records))]
    for path, record in zip(paths, records, strict=True):
        path.write_bytes(files.serialise(record, ".evf"))
    peer = subprocess.run([sys.executable, "-c", PEER, *paths], capture_output=True, timeout=120)
    assert peer.returncode == 0, peer.stderr
    for line, record in zip(peer.stdout.splitlines(), records, strict=True):
        bbbv, time_ms, completed, solved = json.loads(line)
        ours = metrics.figures(record)
        assert (bbbv, time_ms, completed) == (ours.bbbv, ours.time_ms, ours.status == "won")
        assert solved == ours.solved_bbbv or not record.imported


def largest_game():
    board, start, _grade = random_deal(200, 200, 8000)
    game = Game(Record(Rules(200, 200, 8000), board))
    game.play(Move(0, Action.OPEN, start))
    return game


@pytest.mark.parametrize("seed", range(60))
def test_any_game_reads_back_with_its_time_and_last_position(seed):
    record = random_game(seed)
    back = through_evf(record)
    assert (back.board, back.time_ms) == (record.board, record.time_ms)
    assert Game(back).status == Game(record).status
    assert Game(back).position() == Game(record).position()


def test_moves_path_name_and_date_survive():
    path = [Point(0, 290, 200), Point(500, 10, 20), Point(700, 70, 2)]
    idle_flag = Move(1250, Action.FLAG, 9)
    moves = [Move(0, Action.FLAG, 48), *MOVES[:2], idle_flag, *MOVES[2:3]]
    back = through_evf(scripted_record(moves, path=path, player="Zoë", started_at=1234567890))
    assert (back.moves, back.player, back.started_at) == (moves, "Zoë", 1234567890)
    assert back.path == [*path, Point(1250, 96, 96)]
    assert through_evf(back).player == "Zoë"


@pytest.mark.parametrize(
    ("fields", "fair", "mode"),
    [
        ({}, True, 4),
        ({"paused": True}, False, 4),
        ({"seen": True}, False, 1),
        ({"assisted": True}, False, 2),
    ],
)
def test_only_an_unaided_win_claims_to_be_fair(fields, fair, mode):
    data = files.serialise(scripted_record(**fields), ".evf")
    assert (data[1], data[9]) == (0xA0 if fair else 0x80, mode)


@pytest.mark.parametrize(
    ("mode", "first_click", "number"),
    [
        (Mode.CLASSIC, FirstClick.SAFE, 0),
        (Mode.CLASSIC, FirstClick.OPENING, 4),
        (Mode.NO_GUESS, FirstClick.SAFE, 5),
        (Mode.FAIR, FirstClick.SAFE, 7),
    ],
)
def test_our_rules_have_the_standards_number_and_read_back(mode, first_click, number):
    record = scripted_record()
    record.rules = Rules(8, 8, 10, mode, first_click)
    assert files.serialise(record, ".evf")[9] == number
    back = through_evf(record).rules
    assert (back.mode, back.first_click) == (mode, first_click)


@pytest.mark.parametrize("number", [*range(11), 99, 65535])
def test_a_replay_keeps_its_mode_even_through_our_own_format(number):
    ours = files.parse(files.serialise(files.parse(evf(4, mode=number)), ".qtmines"))
    assert int.from_bytes(files.serialise(ours, ".evf")[8:10]) == number
    played_on = standing.played_on(Game(ours), 2).record
    assert files.serialise(played_on, ".evf")[9] == 2


def test_a_game_that_has_not_begun_is_refused():
    for record in (Record(Rules()), scripted_record([Move(0, Action.FLAG, 1)])):
        with pytest.raises(FormatError, match="No cell has been opened"):
            files.serialise(record, ".evf")


def test_a_day_long_game_on_the_largest_board_fits():
    game = largest_game()
    for cell in range(game.grid.size):
        action = Action.FLAG if cell in game.board.mines else Action.OPEN
        game.play(Move(cell * 2500, action, cell))
    assert game.record.time_ms > 24 * 3600 * 1000
    assert through_evf(game.record).moves == game.record.moves
    assert files.parse(files.serialise(game.record, ".qtmines")) == game.record


@needs_peer
def test_ms_toollib_reads_our_games(tmp_path):
    large = largest_game()
    large.play(Move(20_000_000, Action.FLAG, max(large.board.mines)))
    assert_peer_agrees([*map(random_game, range(60)), large.record], tmp_path)


@needs_peer
@needs_data
def test_ms_toollib_reads_converted_replays(tmp_path):
    replays = sorted((DATA / "replays").glob("replay-*"))
    assert_peer_agrees([files.read(path) for path in replays], tmp_path)

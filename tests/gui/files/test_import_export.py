"""Files and board codes, by menu, by drag and drop and by the clipboard."""

import json
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from qtmines.core.game import Status
from qtmines.formats import files
from qtmines.gui.board.header import Header
from qtmines.gui.style.tiles import Accent
from tests.formats.builders import REPLAYS
from tests.gui.player import LEFT, NO_KEY
from tests.shared import DATA, needs_data

BOARD = ("*...", "....", "...*", "**.*")
MBF = bytes([3, 2, 0, 1, 2, 1])


def drop(player, path):
    data, actions = QMimeData(), Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    data.setUrls([QUrl.fromLocalFile(path)])
    handle, spot = player.window.windowHandle(), player.point((0, 0))
    QApplication.sendEvent(handle, QDragEnterEvent(spot, actions, data, LEFT, NO_KEY))
    event = QDropEvent(spot, actions, data, LEFT, NO_KEY)
    QApplication.sendEvent(handle, event)
    QApplication.processEvents()
    return event


def name_file(player, keys, path):
    player.keys(keys)
    player.wait(player.dialog.isActiveWindow)
    player.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    player.keys("Return")
    player.activate()


def test_a_board_opens_by_the_menu_and_is_played_as_it_is(player, tmp_path):
    (path := tmp_path / "a board.mbf").write_bytes(MBF)
    name_file(player, "Ctrl+O", path)
    player.click((1, 2))
    assert player.sees() == ["###", "##X"]


def test_a_dropped_file_is_opened_and_never_moved(player, tmp_path):
    (path := tmp_path / "board.mbf").write_bytes(MBF)
    assert drop(player, path).dropAction() == Qt.DropAction.CopyAction
    assert player.game.record.board.rows() == ["...", "..*"]


@pytest.mark.parametrize("contents", [b"", MBF[:5], b"\x89PNG" + bytes(99), None])
def test_a_bad_file_gets_a_message_and_the_game_goes_on(player, tmp_path, contents):
    path = tmp_path / "bad.mbf"
    if contents is not None:
        path.write_bytes(contents)
    player.start(*BOARD)
    player.click((1, 1))
    drop(player, path)
    player.wait_for("bad.mbf")
    player.win()


@pytest.mark.parametrize("suffix", [".qtmines", ".evf"])
def test_a_saved_replay_is_watched_and_not_filed(launch, tmp_path, suffix):
    player = launch()
    player.start(*BOARD)
    player.win()
    final = player.sees()
    name_file(player, "Ctrl+S", tmp_path / f"game{suffix}")
    player.settle()
    history = player.session.history
    history.delete([player.game.record.key])
    player.quit()

    player = launch(file=tmp_path / f"game{suffix}")
    player.wait(lambda: player.sees() == final)
    player.settle()
    assert history.entries() == []
    assert player.window.windowTitle() == f"game{suffix} – qtmines"


def test_a_player_s_name_stays_text(launch, tmp_path):
    player = launch()
    player.start(*BOARD)
    player.win()
    player.game.record.player = "<h1>A&B</h1>"
    (path := tmp_path / "game.evf").write_bytes(files.serialise(player.game.record, ".evf"))
    drop(player, path)
    player.wait_for("<h1>A&B</h1>")
    cards = player.window.panel.cards.values()
    assert {card.footnote.textFormat() for card in cards} == {Qt.TextFormat.PlainText}


def test_a_copied_code_gives_the_same_board_with_its_start_cell(player):
    player.click((2, 6))
    board = player.game.record.board
    player.keys("Ctrl+C")
    assert player.game.record.seen
    player.keys("F2", "Ctrl+V")
    assert (player.game.record.board, player.game.status) == (board, Status.READY)
    assert player.marked(Accent.START) == {(2, 6)}


def test_a_saved_game_has_the_players_name_unless_it_is_somebody_elses(player, qtbot, tmp_path):
    player.session.run("preferences")
    qtbot.keyClicks(player.dialog.controls["player_name"], " Kim  Lee")
    player.dialog.reject()
    player.activate()
    player.start(*BOARD)
    player.win()
    name_file(player, "Ctrl+S", tmp_path / "own.evf")
    (tmp_path / "other.avf").write_bytes(REPLAYS["level.avf"])
    drop(player, tmp_path / "other.avf")
    player.activate()
    name_file(player, "Ctrl+S", tmp_path / "other.evf")
    assert [files.read(tmp_path / f"{n}.evf").player for n in ("own", "other")] == [
        "Kim Lee",
        "Ann",
    ]


def test_the_classic_clock_has_hundredths_in_a_replay_only(launch, tmp_path):
    (tmp_path / "game.avf").write_bytes(REPLAYS["level.avf"])
    player = launch(file=tmp_path / "game.avf", settings={"theme": "classic"})
    clock = player.window.findChild(Header).clock
    player.wait(lambda: (clock.digits, clock.small_digits) == ("002", "34"))
    player.choose("Back to game")
    assert (clock.digits, clock.small_digits) == ("000", "")


def test_save_as_proposes_a_name_and_drops_a_doubled_suffix(player, tmp_path):
    player.start(*BOARD)
    player.win()
    player.keys("Ctrl+S")
    assert player.dialog.findChild(QLineEdit, "fileNameEdit").text().startswith("4x4x5-20")
    player.dialog.reject()
    player.activate()
    name_file(player, "Ctrl+S", tmp_path / "game.evf.qtmines")
    assert files.read(tmp_path / "game.evf").board == player.game.record.board


def test_a_saved_picture_keeps_the_game_ranked_and_opens_as_its_position(player, tmp_path):
    player.start(*BOARD)
    player.click((1, 1))
    before = player.sees()
    name_file(player, "Ctrl+S", tmp_path / "game.png")
    assert player.game.record.rankable
    drop(player, tmp_path / "game.png")
    player.settle()
    assert (player.sees(), player.session.at_game) == (before, False)


def test_the_result_of_any_game_can_be_copied(player):
    player.start(*BOARD)
    player.win()
    player.pick("Game", "Copy and paste", "Copy result")
    assert QApplication.clipboard().text().startswith("qtmines · 4×4, 5 mines · won in ")


def test_a_dropped_folder_of_replays_joins_the_history(player, tmp_path):
    (folder := tmp_path / "replays").mkdir()
    (folder / "game.evf").write_bytes(REPLAYS["4.evf"])
    drop(player, folder)
    player.wait(lambda: list(player.session.history.entries()))


def test_pasted_nonsense_gets_a_message(player):
    QApplication.clipboard().setText("hello")
    player.keys("Ctrl+V")
    player.wait(player.reads)
    assert player.game.record.board is None


@needs_data
def test_every_real_replay_shows_its_recorded_end_and_a_review(player):
    expected = json.loads((DATA / "replays" / "expected.json").read_text())
    for name, facts in expected.items():
        drop(player, DATA / "replays" / name)
        player.window.bar.timeline.setValue(player.model.record.time_ms)
        player.wait_for("Clicks that changed nothing")
        assert player.model.status.result == facts["result"], name


def folder_offered(player, keys):
    player.keys(keys)
    folder = Path(player.dialog.directory().path())
    player.dialog.reject()
    player.activate()
    return folder


def test_file_dialogs_open_in_the_last_folder_and_never_the_working_one(
    launch, tmp_path, monkeypatch
):
    program, games = tmp_path / "program", tmp_path / "my games"
    program.mkdir()
    games.mkdir()
    player = launch()
    with monkeypatch.context() as patch:
        patch.chdir(program)
        usual = folder_offered(player, "Ctrl+S")
    assert usual.is_dir() and not usual.is_relative_to(tmp_path)
    name_file(player, "Ctrl+S", games / "blank.mine")
    player.quit()
    player = launch()
    assert [folder_offered(player, keys) for keys in ("Ctrl+O", "Ctrl+S")] == [games, games]
    shutil.rmtree(games)
    assert folder_offered(player, "Ctrl+O") == usual


def test_the_refusal_of_one_paste_goes_with_the_next(player):
    for text, is_refused in (("hello there", True), ("1 ? ?\n? ? ?\n", False)):
        QApplication.clipboard().setText(text)
        player.keys("Ctrl+V")
        player.settle()
        assert ("This is not a board" in player.reads()) is is_refused


@pytest.mark.parametrize("then", ["save", "new game"])
def test_a_refused_save_goes_with_the_next_save_or_game(player, tmp_path, then):
    player.session.preferences.change(compact=True)
    player.start("*.", "..", "..")
    player.click((2, 0))
    player.click((0, 0))
    name_file(player, "Ctrl+S", tmp_path / "win.rawvf")
    player.wait_for(", .png.")
    if then == "save":
        name_file(player, "Ctrl+S", tmp_path / "win.qtmines")
    else:
        player.keys("F2")
    player.settle()
    assert "must end in" not in player.reads()
    assert player.window.panel.isVisible() is (then == "save")

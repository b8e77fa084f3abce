"""Every way in, with every kind of file, on a fresh home and on one with a game under way."""

import sys

import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from qtmines.core.game import Game, Status
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import Mode, Rules
from qtmines.formats import files
from qtmines.gui.crashes import CrashLog
from qtmines.solver.deal.generate import deal
from tests.gui.player import LEFT, NO_KEY

UNDER_WAY = ("*...", "....", "...*", "**.*")
SAME_SIZE = deal(Rules(), 40, seed=1)  # As the level in force, with a start cell.
OTHER_SIZE = deal(Rules(16, 16, 40, Mode.NO_GUESS), 100, seed=1)
REPLAY = Record(Rules(), SAME_SIZE.board, [Move(0, Action.OPEN, 40)])
KINDS = {  # A file's name, with its content and what it must put on the board.
    "code.txt": (SAME_SIZE, "board"),
    "no-guess.txt": (OTHER_SIZE, "board"),
    "layout.mbf": (SAME_SIZE, "board"),
    "position.mine": (Game(REPLAY).position(), "position"),
    "game.qtmines": (REPLAY, "replay"),
    "game.evf": (REPLAY, "replay"),
    "empty.txt": (b"", "refusal"),
    "large.mbf": (b"\x07bad" * 100_000, "refusal"),
}


def by_menu(player, path):
    player.keys("Ctrl+O")
    player.wait(player.dialog.isActiveWindow)
    player.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    player.keys("Return")


def by_drop(player, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(player.point((0, 0)), Qt.DropAction.CopyAction, data, LEFT, NO_KEY)
        QApplication.sendEvent(player.window.windowHandle(), event)


def by_paste(player, path):
    """Text is pasted as text, and any other file as a file manager copies it."""
    data = QMimeData()
    if path.suffix in (".txt", ".mine", ".qtmines"):
        data.setText(path.read_text())
    else:
        data.setUrls([QUrl.fromLocalFile(path)])
    QApplication.clipboard().setMimeData(data)
    player.keys("Ctrl+V")
    QApplication.clipboard().clear()


WAYS = {"argument": None, "menu": by_menu, "drop": by_drop, "paste": by_paste}


@pytest.mark.parametrize("under_way", [False, True], ids=["fresh", "under way"])
@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize("way", WAYS)
def test_a_file_opens_and_no_game_is_lost(launch, monkeypatch, tmp_path, way, name, under_way):
    content, outcome = KINDS[name]
    path = tmp_path / name
    path.write_bytes(content if outcome == "refusal" else files.serialise(content, path.suffix))
    crashes = CrashLog(print)
    monkeypatch.setattr(sys, "excepthook", crashes._caught)
    if under_way:
        earlier = launch()
        earlier.start(*UNDER_WAY)
        earlier.click((1, 1))
        earlier.quit()
    player = launch(file=path if way == "argument" else None)
    if WAYS[way]:
        WAYS[way](player, path)
        player.settle()
        player.activate()

    if outcome == "board":
        assert (player.model, player.game.record.board) == (player.game, content.board)
    elif outcome == "position":
        assert "".join(player.sees()) == "".join(content.rows()).replace("H", "#")
    elif outcome == "replay":
        assert player.model.record.board == content.board
    else:
        player.wait(player.reads)
        assert "Reading" not in player.reads()
        assert player.model is player.game
    if under_way:
        if outcome == "board":
            player.wait(lambda: "Go on with your saved game" in player.offers())
            player.choose("Go on with your saved game")
        player.keys("Esc", "Esc")
        assert (player.model, player.game.status) == (player.game, Status.PLAYING)
        assert player.game.record.board.rows() == list(UNDER_WAY)
    assert not crashes.path.exists()

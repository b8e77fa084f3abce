import shutil

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFileDialog, QFrame, QLabel, QListWidget, QPlainTextEdit

from qtmines.core.rules import Rules
from qtmines.gui.history import commands as records
from qtmines.storage.history.importer import Importer
from qtmines.storage.history.store import History
from qtmines.storage.practice import Practice
from tests.gui.player import WAIT_MS
from tests.storage.games import SAMPLES
from tests.storage.replay_folders import fill_folder, slow_folder


@pytest.fixture
def history():
    return History(pytest.fail)


def shown(dialog, kind):
    return [each for each in dialog.findChildren(kind) if each.isVisible()]


def wait_for(player, dialog, text):
    player.wait(lambda: any(text in label.text() for label in shown(dialog, QLabel)))
    player.wait(lambda: dialog.idle)


def test_a_folder_comes_in_is_claimed_by_name_and_is_taken_back(player, history, tmp_path):
    folder = fill_folder(tmp_path / "old", [1, 2], player="<b>Ann</b>")
    fill_folder(folder, range(3, 9), player="<b>Ann</b>", won=False)
    fill_folder(folder / "others", [9], player="Bob")
    (folder / "bad.avf").write_bytes(b"\0")
    player.pick("Game", "Files", "Import replays")
    dialog = player.dialog
    player.choose("Choose a folder…")
    chooser = dialog.findChild(QFileDialog)
    chooser.setDirectory(str(folder))
    chooser.accept()
    wait_for(player, dialog, "Imported 9 games.")
    assert "bad.avf: " in shown(dialog, QPlainTextEdit)[0].toPlainText()
    (names,) = shown(dialog, QListWidget)
    assert [names.item(row).text() for row in (0, 1)] == ["<b>Ann</b> (8 games)", "Bob (1 game)"]
    assert history.best_ms(Rules()) is None

    names.setCurrentRow(0)
    player.qtbot.keyClick(names, Qt.Key.Key_Space)
    player.choose("Count as mine")
    wait_for(player, dialog, "8 games now count as yours.")
    assert history.best_ms(Rules()) == 19_980 and names.count() == 1
    player.wait(lambda: not history.unjudged(1, imported=True))  # The coach follows by itself.
    assert Practice(pytest.fail).summary().mistakes_due == 3

    player.choose("Take back this import…")
    player.choose("Take back")
    wait_for(player, dialog, "9 games were removed")
    assert history.count() == 0 and not shown(dialog, QListWidget)


def test_closing_the_dialog_stops_the_import_and_lists_it_next_time(player, history, tmp_path):
    folder = slow_folder(tmp_path / "old")
    player.session.steps.import_replays([folder])
    player.wait(history.count)
    player.keys("Escape")
    player.wait(lambda: player.dialog is None)
    (past,) = history.imports()
    assert not past.finished and past.added == history.count() < 31
    player.session.steps.import_replays([])
    wait_for(player, player.dialog, "Earlier imports")
    assert shown(player.dialog, QListWidget)[0].item(0).text().endswith(str(folder))


def test_an_old_history_is_measured_after_the_launch(launch, history, home, monkeypatch):
    monkeypatch.setattr(records, "BACKLOG_AFTER_MS", 0)
    home.mkdir()
    shutil.copyfile(SAMPLES / "version-1.sqlite", home / "history.sqlite")
    player = launch()
    player.wait(lambda: not history.unmeasured())
    assert all(entry.zini for entry in history.entries())


def test_the_dialog_is_wider_than_it_is_tall(player):
    player.session.steps.import_replays([])
    player.wait(lambda: player.dialog.idle)
    assert player.dialog.height() < player.dialog.width()


@pytest.mark.parametrize("x", [8, 60], ids=["on the box", "on the name"])
def test_a_name_that_was_clicked_counts_after_close(player, history, tmp_path, x):
    player.session.steps.import_replays([fill_folder(tmp_path / "old", [1], player="Ann")])
    dialog = player.dialog
    wait_for(player, dialog, "Imported 1 game.")
    (names,) = shown(dialog, QListWidget)
    spot = QPoint(x, names.visualItemRect(names.item(0)).center().y())
    player.qtbot.mouseClick(names.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    with player.qtbot.waitSignal(dialog.finished, timeout=WAIT_MS):
        player.choose("Close")
    assert history.best_ms(Rules()) is not None


@pytest.mark.parametrize("untick", [False, True])
def test_a_name_that_is_mine_comes_ticked_in_the_next_import(player, history, tmp_path, untick):
    Importer(history, [fill_folder(tmp_path / "old", [1], player="Ann")], mine=True).run()
    folder = fill_folder(tmp_path / "new", [2, 3], player="Ann")
    fill_folder(folder / "others", [4], player="Bob")
    player.session.steps.import_replays([folder])
    dialog = player.dialog
    wait_for(player, dialog, "Imported 3 games.")
    (names,) = shown(dialog, QListWidget)
    assert [names.item(row).checkState().name for row in (0, 1)] == ["Checked", "Unchecked"]
    for row in (0, 1) * untick:
        names.setCurrentRow(row)
        player.qtbot.keyClick(names, Qt.Key.Key_Space)
    with player.qtbot.waitSignal(dialog.finished, timeout=WAIT_MS):
        player.choose("Close")
    own = sorted(entry.player for entry in history.entries(own_only=True))
    assert own == (["Ann", "Bob"] if untick else ["Ann"] * 3)
    player.activate()
    player.keys("Ctrl+T")
    played = f"Games played: {len(own)}"
    player.wait(lambda: any(w.accessibleName() == played for w in shown(player.dialog, QFrame)))

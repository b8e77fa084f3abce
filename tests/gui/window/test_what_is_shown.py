"""The title, Copy result and Redo follow whatever is on the board."""

from PySide6.QtWidgets import QApplication

from tests.gui.player import LEFT, RIGHT
from tests.gui.practice.test_course import lose_by_mistake


def test_the_title_names_a_review_and_a_drill(player):
    lose_by_mistake(player)
    player.choose("Show me why")
    assert player.window.windowTitle() == "Replay – qtmines"
    player.session.run("mistakes")
    assert player.window.windowTitle() == "Your mistakes – qtmines"


def test_a_solved_drill_has_no_result_to_copy(player):
    lose_by_mistake(player)
    copy = player.window.commands.named["copy-result"]
    assert copy.isEnabled()
    player.session.run("mistakes")
    puzzle = player.model.attempt.puzzle
    for cell in puzzle.to_find:
        player.click(player.view.grid.place(cell), RIGHT if cell in puzzle.mined else LEFT)
    assert (player.model.status.is_over, copy.isEnabled()) == (True, False)


def test_the_menu_and_the_card_copy_the_same_result(player):
    player.play_daily("Beginner")
    player.wait(lambda: player.game.record.daily)
    player.click(player.view.grid.place(player.game.start))
    player.win()
    player.settle()
    player.choose("Copy result")
    from_the_card = QApplication.clipboard().text()
    QApplication.clipboard().clear()
    player.session.run("copy-result")
    assert QApplication.clipboard().text() == from_the_card
    assert from_the_card.endswith("1 day in a row")


def test_ctrl_shift_z_redoes(player):
    player.start("*..", "...", "..*")
    player.click((0, 1))
    player.keys("Ctrl+Z", "Ctrl+Shift+Z")
    assert player.sees()[0] == "#1#"

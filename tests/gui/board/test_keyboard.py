import pytest
from PySide6.QtWidgets import QApplication

from qtmines.core.board import Board, Deal
from qtmines.core.game import Status
from qtmines.formats.code import encode

BOARD = ("*...", "....", "...*", "**.*")


def cursor(player):
    return [at for at, tile in player.tiles().items() if tile.cursor]


def test_a_whole_game_by_keyboard(player):
    player.start(*BOARD)
    assert cursor(player) == []
    player.keys("F", "Right", "Down", "Space")
    assert cursor(player) == [(1, 1)]
    player.keys("C", "Down", "Down", "Down", "Right", "Return")
    assert player.game.status is Status.WON
    player.wait(lambda: any("You won!" in said for said in player.heard))


def test_the_focus_is_on_the_cursors_cell_and_names_it(player):
    player.start(*BOARD)
    player.keys("Down", "End")
    assert QApplication.focusWidget().accessibleName() == "Row 2, column 4: covered"
    player.keys("Space")
    assert QApplication.focusWidget().accessibleName() == "Row 2, column 4: 1"


def test_the_mouse_hides_the_cursor_and_the_keys_go_on_from_there(player):
    player.start(*BOARD)
    player.keys("Right")
    player.click((2, 1))
    assert cursor(player) == []
    player.keys("Left")
    assert cursor(player) == [(2, 0)]


def test_openings_flags_neighbours_and_status_are_spoken(player):
    player.start(*BOARD)
    player.heard.clear()
    player.keys("F", "End", "Space", "Home", "N", "S")
    assert player.heard[:3] == [
        "flag. 4 mines left",
        "6 cells opened",
        "right: 1; below right: 1; below: covered",
    ]
    assert player.heard[3].startswith("4 mines left. ")


def test_a_hint_is_spoken_with_its_cells_and_g_goes_there(player):
    player.start("*...", "....", "....", "...*", "**.*")
    player.keys("End", "Space", "H")
    player.wait_for("Hint")
    assert "row" in player.heard[-1]
    player.keys("G")
    shown = player.game.advice.explanation
    assert player.window.cursor_keys.cell in shown.safe | shown.mined


def test_a_covered_cell_gives_nothing_away(player):
    def impressions(*rows):
        player.start(*rows)
        player.click((0, 0))
        player.heard.clear()
        player.keys("N", "Right", "N", "Left")
        buttons = player.view.cells.buttons
        told = [(b.accessibleDescription(), b.text(), b.toolTip()) for b in buttons]
        return player.names(), told, player.tiles(), list(player.heard)

    assert impressions(".*..", "...*") == impressions("..*.", "*...")


def test_a_key_can_be_remapped_and_is_taken_from_its_old_command(launch):
    player = launch()
    player.keys("Ctrl+,")
    player.dialog.tabs.setCurrentIndex(2)
    page = player.dialog.tabs.currentWidget()
    player.click_on(page.table.viewport(), page.table.visualItemRect(page.items["down"]).center())
    player.keys("H")
    assert (page.items["down"].text(1), page.items["hint"].text(1)) == ("H", "")
    player.choose("Close")
    player.quit()

    player = launch()
    player.keys("H", "H", "Down")
    assert cursor(player) == [(2, 0)]


def test_no_two_commands_share_a_key_and_each_has_an_action(player):
    stock = player.session.keys.commands
    keys = [key for command in stock.values() for key in command.keys.split("; ") if key]
    assert len(keys) == len(set(keys)) == sum(map(len, player.session.keys.keys().values()))
    assert player.window.commands.named.keys() == stock.keys()


def test_keys_act_under_the_pointer_or_the_cursor_whichever_moved_last(player):
    player.start("*...", "....", "...*")
    player.move((0, 0))
    player.move((2, 3))
    player.keys("F")
    assert player.sees() == ["####", "####", "###F"]
    assert not any(tile.cursor for tile in player.tiles().values())
    player.keys("Left", "Space")
    assert player.sees() == ["####", "####", "##1F"]
    player.move((0, 1))
    player.keys("Space")
    assert player.sees()[0] == "#1##"
    player.move(None)
    player.keys("Left", "F")
    assert player.sees()[0] == "F1##"


@pytest.mark.parametrize(("code", "cell"), [("*...\n....\n....\n...*\n", 0), (None, 40)])
def test_the_cursor_of_a_board_that_came_before_the_window(launch, tmp_path, code, cell):
    path = tmp_path / "board.txt"
    board = Board.from_rows(["*" + "." * 8, *["." * 9] * 8])
    path.write_text(code or encode(Deal(board, start=cell)))
    assert launch(file=path).window.cursor_keys.cell == cell

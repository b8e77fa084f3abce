from qtmines.core.game import Status
from qtmines.gui.style.tiles import Accent
from tests.gui.player import RIGHT

BOARD = "*...", "....", "....", ".*.*"


def dimmed(player):
    return {at for at, tile in player.tiles().items() if tile.dim}


def test_a_number_dims_while_it_has_exactly_its_flags_and_nothing_left_to_open(player):
    player.start(*BOARD)
    player.click((0, 3))
    player.settle()
    player.choose("Dim finished numbers")
    player.click((0, 0), RIGHT)
    player.click((1, 0), RIGHT)
    player.click((1, 0), RIGHT)
    player.click((1, 0))
    player.wait(lambda: dimmed(player) == {(0, 1)})
    player.click((2, 0))
    player.wait(lambda: dimmed(player) == {(0, 1), (1, 0), (1, 1)})
    player.click((0, 0), RIGHT)
    player.wait(lambda: not dimmed(player))
    assert player.game.record.rankable


def test_the_outline_follows_the_pointer_and_the_cursor_over_numbers(launch):
    player = launch(settings={"outline_neighbours": True})
    player.start(*BOARD)
    player.click((0, 3))
    outline, view = player.window.outline, player.view
    player.move((0, 1))
    player.wait(outline.isVisible)
    assert outline.geometry() == view.rect_of(0) | view.rect_of(6)
    player.move((0, 0))
    player.wait(outline.isHidden)
    player.keys("Down", "Down")
    player.wait(lambda: outline.number == 11)
    player.keys("Ctrl+P")
    assert outline.isHidden()


def test_a_hidden_timer_shows_once_the_game_is_over(launch):
    player = launch(settings={"hide_timer": True})
    player.start(*BOARD)
    player.click((0, 3))
    assert player.window.header.clock.text() == "" and player.game.clock_running
    player.win()
    assert float(player.window.header.clock.text()) == player.game.record.time_ms // 10 / 100


def test_pencil_marks_leave_the_game_alone_and_go_with_one_key(player):
    player.start(*BOARD)
    player.click((0, 3))
    moves = list(player.game.record.moves)
    player.keys("E")
    player.click((0, 0))
    player.click((3, 0), RIGHT)
    player.keys("Right", "F", "F", "Right", "Space")
    assert player.marked(Accent.PENCIL_SAFE) == {(0, 0), (3, 2)}
    assert player.names()[12] == "Row 4, column 1: pencilled as a mine"
    assert player.game.record.moves == moves and player.game.record.rankable
    player.keys("E", "Ctrl+P", "Ctrl+P")
    player.click((3, 2))
    assert player.marked(Accent.PENCIL_SAFE) == {(0, 0)} and player.game.status is Status.PLAYING
    player.keys("X")
    assert not player.marked(Accent.PENCIL_SAFE) | player.marked(Accent.PENCIL_MINE)


def test_a_new_game_takes_the_pencil_away(player):
    player.keys("E")
    player.click((0, 0))
    player.keys("F2")
    assert not player.marked(Accent.PENCIL_SAFE)
    player.click((0, 0))
    assert player.game.status is not Status.READY


def test_text_grows_with_the_window_and_with_the_preference(player):
    def size():
        return player.window.panel.controls.buttons["hint"].font().pointSizeF()

    usual, window = size(), player.window.size()
    player.window.resize(window * 1.6)
    player.wait(lambda: size() >= 1.5 * usual)
    player.window.resize(window)
    player.wait(lambda: size() == usual)
    player.pick("View", "Text size", "150%")
    assert size() >= 1.5 * usual and player.window.width() > window.width()
    player.pick("View", "Text size", "100%")
    assert size() == usual


def test_text_too_tall_for_the_screen_does_not_shrink_the_board(player):
    side = player.view.side
    player.window.area.text_height = 38  # As tall on the test's screen as 200% is on a laptop's.
    player.session.preferences.changed.emit()
    assert player.view.side >= side

from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest

from qtmines.core.game import Look, Status
from qtmines.gui.board.effects import Confetti, Pulse, Win
from qtmines.gui.session.board_model import Markup, Sketch
from qtmines.gui.style.tiles import Tile

ROWS = ("*......*", "........", "*......*")


def shown(player, at):
    view = player.view
    return view.viewport().grab(view.rect_of(view.grid.at(*at))).toImage()


def shows(player, at, look):
    image = shown(player, at)
    return image == player.view.cells.tiles[Tile(look)].toImage().convertToFormat(image.format())


def effects(player):
    return [type(effect) for effect in player.window.overlay.effects]


def test_the_mines_of_a_loss_appear_outward_from_the_fatal_one(player):
    player.start(*ROWS)
    player.click((1, 0))
    player.click((0, 0))
    assert player.sees()[2] == "*######*"  # A screen reader waits for nothing.
    (spread,) = player.window.overlay.effects
    spread.progress = 0.6
    assert shows(player, (2, 0), Look.MINE)
    assert shows(player, (2, 7), Look.COVERED)
    player.wait(lambda: not player.window.overlay.animating)
    assert shows(player, (2, 7), Look.MINE)


def test_a_new_game_ends_the_celebration_at_once(player):
    player.start(*ROWS)
    player.win()
    player.model.celebrated.emit()
    assert {Win, Confetti} <= set(effects(player))
    player.window.overlay.effects[-1].progress = 0.3
    assert not shows(player, (1, 4), 0)
    player.keys("F2")
    assert player.game.status is Status.READY
    assert not player.window.overlay.isVisible()


def test_without_animations_an_ending_is_shown_at_once(player):
    player.session.preferences.change(animations=False)
    player.start(*ROWS)
    player.win()
    player.model.celebrated.emit()
    assert effects(player) == []
    player.start(*ROWS)
    player.click((1, 0))
    player.click((0, 0))
    assert shows(player, (2, 7), Look.MINE)


def test_the_start_is_pointed_out_for_a_moment(player):
    player.start(*ROWS)
    player.game.record.start = 11
    player.game.start_pointed.emit()
    assert effects(player) == [Pulse]
    assert player.window.overlay.geometry().contains(player.view.rect_of(11))
    player.wait(lambda: not player.window.overlay.isVisible())


def test_a_model_s_sketch_and_cut_edges_come_and_go(player):
    player.start(*ROWS)
    model, sketch = player.model, Sketch([(12, "1.2 s")], crosses=[0], rings=[16])
    model.set_markup(Markup(sketch=sketch, cut={"right"}))
    marked = [(1, 4), (0, 0), (2, 0), (1, 7)]
    assert not any(shows(player, at, Look.COVERED) for at in marked)
    assert shows(player, (2, 2), Look.COVERED)
    model.set_markup(Markup())
    assert all(shows(player, at, Look.COVERED) for at in marked)


def test_doubts_are_drawn_and_spoken(player):
    player.start(*ROWS)
    player.click((0, 1))
    player.model.set_markup(Markup(unsure={0}, conflicts={1}))
    assert [name.split(": ")[1] for name in player.names()[:2]] == [
        "covered, unsure",
        "1, in conflict",
    ]
    assert not shows(player, (0, 1), 1)


class Entry:
    def __init__(self):
        self.taken = []

    def typed(self, *given):
        self.taken.append(given)
        return True

    wheel = typed


def test_a_cursor_that_a_model_keeps_stays_where_it_was_clicked(player):
    player.start(*ROWS)
    player.model.entry = Entry()
    player.click((0, 1))
    player.move((2, 2))
    assert [at for at, tile in player.tiles().items() if tile.cursor] == [(0, 1)]
    assert player.window.cursor_keys.current == 1


def test_a_model_can_take_the_wheel_and_keys_over_a_cell(player):
    player.start(*ROWS)
    player.model.entry = entry = Entry()
    player.window.cursor_keys.go_to(10)
    for _half in range(2):
        QTest.wheelEvent(player.window.windowHandle(), QPointF(player.point((1, 2))), QPoint(0, 60))
    player.keys("F", "Del")
    assert entry.taken == [(10, 0), (10, 1), (10, "f"), (10, "\b")]
    assert player.sees()[1] == "########"

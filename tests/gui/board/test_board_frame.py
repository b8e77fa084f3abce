import pytest
from PySide6.QtCore import QPointF, QSize
from PySide6.QtWidgets import QApplication

from qtmines.core.game import Look
from qtmines.core.grid import Grid
from qtmines.gui.board.board_frame import BoardFrame
from qtmines.gui.session.board_model import ActiveBoard, BoardModel
from qtmines.gui.style.theme import load_theme

BEGINNER, EXPERT, HUGE = Grid(9, 9), Grid(30, 16), Grid(200, 200)


class Patterned(BoardModel):
    """No two cells near each other look alike, so a cell in the wrong place shows."""

    mines_left = None

    def __init__(self, grid):
        super().__init__()
        self.grid = grid

    def look(self, cell):
        row, column = self.grid.place(cell)
        return (row * 4 + column) % Look.EXPLODED


@pytest.fixture
def framed(qtbot):
    def show(grid, width, height, theme="light"):
        active = ActiveBoard(Patterned(grid))
        frame = BoardFrame(active, load_theme(theme))
        qtbot.addWidget(frame)
        frame.resize(width, height)
        frame.show()
        qtbot.waitExposed(frame)
        QApplication.processEvents()
        return frame, active

    return show


@pytest.mark.parametrize("grid", [BEGINNER, EXPERT], ids=str)
@pytest.mark.parametrize("room", [(376, 260), (450, 700), (958, 420), (1900, 1000)])
def test_the_header_sits_on_the_whole_board_in_the_middle_of_the_room(framed, grid, room):
    frame, _active = framed(grid, *room)
    view, header = frame.view, frame.header.geometry()
    board = view.board_rect().translated(view.pos())
    assert not view.scrolls
    assert view.side == frame.side_for(grid, QSize(*room)) >= 12
    assert (header.left(), header.right()) == (board.left(), board.right())
    assert 0 < board.top() - header.bottom() < 30
    assert (frame.drawn_rect.center() - frame.rect().center()).manhattanLength() <= 2
    larger = frame.size_for(grid, view.side + 1)
    assert larger.width() > room[0] or larger.height() > room[1]


def test_a_board_that_cannot_fit_scrolls_at_a_comfortable_size(framed):
    frame, _active = framed(HUGE, 500, 400)
    assert frame.side_for(HUGE, frame.size()) == 0
    assert (frame.view.side, frame.view.scrolls) == (24, True)
    assert frame.drawn_rect == frame.rect()


def test_a_cell_size_outlasts_the_board_and_the_frame_can_hug_it(framed):
    frame, active = framed(BEGINNER, 800, 600)
    frame.view.set_cell_size(16)
    assert frame.header.size() == QSize(144, 32)
    active.show(Patterned(EXPERT))
    frame.resize(frame.size_for(EXPERT, 16))
    assert (frame.view.side, frame.view.scrolls, frame.drawn_rect) == (16, False, frame.rect())


def test_zoom_stops_at_the_usual_sizes_and_tells_each(framed):
    frame, _active = framed(BEGINNER, 800, 600)
    chosen = []
    frame.view.cell_size_chosen.connect(chosen.append)
    frame.view.set_cell_size(15)
    for steps in (1, 1, 1, 1, 1, -20, -1):
        frame.view.zoom(steps, QPointF())
    frame.view.zoom_to_fit()
    assert chosen == [16, 20, 24, 28, 32, 12, 12, None]


@pytest.mark.parametrize("grid", [EXPERT, HUGE], ids=str)
def test_the_screen_shows_the_right_cells_after_any_scroll_and_zoom(framed, grid):
    frame, _active = framed(grid, 400, 300)
    view = frame.view
    view.set_cell_size(32)
    for across, down, zoom in ((0, 32, 0), (7, 3, 0), (61, 90, 0), (-33, -5, -1), (40, -64, 2)):
        for act, arguments in ((view.zoom, (zoom, QPointF())), (view.scroll_by, (across, down))):
            act(*arguments)
            QApplication.processEvents()
        screen = frame.screen().grabWindow(frame.winId()).toImage()  # Not painted afresh.
        rows, columns = view.in_view()
        for cell in (grid.at(row, column) for row in rows for column in columns):
            tile = view.cells.tiles[view.looks.tile(cell)].toImage()
            shown = screen.copy(view.rect_of(cell).translated(view.pos()))
            assert shown.convertToFormat(tile.format()) == tile
            button = view.cells.button_for(cell)
            assert button.isVisible()
            assert button.accessibleName().startswith("Row {}, column {}".format(*grid.label(cell)))


def test_an_unknown_count_is_a_dash(framed):
    frame, _active = framed(BEGINNER, 300, 400)
    assert frame.header.counter.text() == "–"
    assert frame.header.counter.accessibleName() == "The number of mines is not known"


def test_classic_has_lit_digits_and_a_rim_on_every_side(framed):
    frame, active = framed(BEGINNER, 300, 400, "classic")
    theme, view = frame.view.theme, frame.view

    def lit(count):
        active.model.mines_left = count
        active.model.state_changed.emit()
        image = frame.header.counter.grab().toImage()
        spots = ((x, y) for x in range(image.width()) for y in range(image.height()))
        return sum(image.pixelColor(*spot) == theme.colour("digits") for spot in spots)

    assert lit(888) > lit(0) > lit(111) > lit(None) > 0
    image, board = frame.grab().toImage(), view.board_rect().translated(view.pos())
    x, y = board.center().toTuple()
    rims = (
        (board.left() - 1, y),
        (x, board.top() - 1),
        (board.right() + 1, y),
        (x, board.bottom() + 1),
    )
    wanted = [theme.colour("covered-edge")] * 2 + [theme.colour("covered-light")] * 2
    assert [image.pixelColor(*spot) for spot in rims] == wanted


def test_a_resize_may_come_before_the_signal_of_another_board(framed):
    frame, active = framed(EXPERT, 900, 500)
    active.model = Patterned(BEGINNER)
    frame.resize(700, 450)
    assert (frame.view.grid, len(frame.view.cells.buttons)) == (BEGINNER, 81)

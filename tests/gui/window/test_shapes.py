"""The window in any shape: the board shows whole, nothing is cut, and nothing moves the board."""

import json
import subprocess
import sys
from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import QApplication, QLabel, QTabWidget

from qtmines.core.position import Position
from qtmines.core.rules import LEVELS, Level
from qtmines.formats import files
from qtmines.gui.panel.buttons import PanelButton
from qtmines.gui.panel.result_line import fitted
from qtmines.gui.window.arrangement import Shape
from qtmines.wording import terms
from qtmines.wording.figures import line_figures
from tests.gui.player import puzzle_model
from tests.shared import ROOT

SIZES = [
    (Level.EXPERT, (958, 1050), Shape.NARROW, 30),
    (Level.EXPERT, (700, 420), Shape.WIDE, 14),
    (Level.EXPERT, (400, 290), Shape.COMPACT, 12),
    (Level.INTERMEDIATE, (380, 640), Shape.NARROW, 20),
    (Level.BEGINNER, (450, 700), Shape.NARROW, 32),
    (Level.EXPERT, (3840, 2100), Shape.WIDE, 96),
]
SPEED_PLAYER = {"theme": "classic", "compact": True, "cell_size": 16}


def on_screen(widget):
    return QRect(widget.mapToGlobal(QPoint()), widget.size())


def board_on_screen(player):
    return player.view.board_rect().translated(player.view.viewport().mapToGlobal(QPoint()))


def at_level(launch, level, **request):
    return launch(
        game=dict(zip(("width", "height", "mines"), LEVELS[level], strict=True)), **request
    )


def lose(player):
    player.click((4, 4))
    player.click(player.view.grid.place(min(player.game.record.board.mines)))
    player.settle()


def rows_kept(line):
    return line.height() // line.fontMetrics().height()


def assert_nothing_is_cut(player):
    window = player.window
    for _pass in range(4):  # A change of height climbs one layout at a time.
        QApplication.processEvents()
    parts = [part for part in (window.frame, window.panel, window.bar) if part and part.isVisible()]
    assert all(window.area.rect().contains(part.geometry()) for part in parts)
    assert not any(a.geometry().intersects(b.geometry()) for a, b in combinations(parts, 2))
    panel = on_screen(window.panel)
    for label in filter(QLabel.isVisible, window.panel.findChildren(QLabel)):
        assert label.height() >= label.heightForWidth(label.width()), label.text()
        assert on_screen(label).right() <= panel.right(), label.text()
    for button in filter(PanelButton.isVisible, window.panel.findChildren(PanelButton)):
        assert button.height() >= button.height_for(button.width()), button.label
        assert button.parentWidget().rect().contains(button.geometry()), button.label


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(("level", "size", "shape", "least_side"), SIZES, ids=str)
def test_the_whole_board_shows_and_stays_put(launch, level, size, shape, least_side, language):
    player = at_level(launch, level, seed=1)
    player.session.preferences.change(language=language, details_open=True)
    player.window.resize(*size)
    player.settle()
    place = board_on_screen(player)
    assert (player.window.area.shape, player.view.scrolls) == (shape, False)
    assert player.view.side >= least_side
    assert on_screen(player.window.header).bottom() < place.top()
    assert_nothing_is_cut(player)
    lose(player)
    assert player.game.status.is_over
    assert board_on_screen(player) == place
    assert_nothing_is_cut(player)


@pytest.mark.parametrize("settings", [{}, SPEED_PLAYER], ids=["wide", "compact"])
@pytest.mark.parametrize("at_edge", [False, True])
def test_hints_reviews_and_lessons_leave_the_window_as_it_was(launch, settings, at_edge):
    player = launch(settings=settings, seed=1)
    window = player.window
    spare = window.screen().size() - window.frameSize()
    window.move(*(spare.toTuple() if at_edge else (50, 50)))
    player.settle()
    geometry, place = window.geometry(), board_on_screen(player)
    player.click((4, 4))
    player.keys("H")
    player.wait_for("Hint")
    assert board_on_screen(player) == place
    assert window.screen().geometry().contains(on_screen(window.panel))
    assert_nothing_is_cut(player)
    lose(player)
    assert window.geometry() == geometry
    player.keys("R", "K")
    player.settle()
    assert board_on_screen(player) == place
    assert window.screen().geometry().contains(window.geometry())
    assert_nothing_is_cut(player)
    window.commands.named["next-lesson"].trigger()
    player.settle()
    assert_nothing_is_cut(player)
    player.choose("Back to game")
    assert (window.geometry(), board_on_screen(player)) == (geometry, place)


@pytest.mark.parametrize("cell_size", [0, 32])
@pytest.mark.parametrize("level", LEVELS)
def test_the_editors_bar_shows_whole_in_a_window_that_cannot_grow(launch, level, cell_size):
    player = at_level(launch, level, settings={"cell_size": cell_size})
    player.keys("F11")
    player.session.steps.analyse(player.game.game.position(), "")
    player.settle()
    bar = player.window.bar
    assert all(bar.rect().contains(button.geometry()) for button in bar.buttons.values())
    assert cell_size or bar.y() > player.window.frame.geometry().bottom()
    assert_nothing_is_cut(player)


def test_a_speed_player_chooses_once(launch):
    player = launch()
    player.pick("View", "Theme", "Classic")
    player.keys("Ctrl+,")
    sizes = player.dialog.controls["cell_size"]
    sizes.setCurrentIndex(sizes.findText("16 pixels"))
    player.choose("Close")
    player.pick("View", "Compact")
    player.quit()
    player = launch()
    for number, (width, height, _mines) in enumerate(LEVELS.values(), 1):
        player.keys(f"Ctrl+{number}")
        assert (player.view.side, player.view.scrolls) == (16, False)
        assert not player.window.panel.isVisible()
        assert player.window.width() <= 16 * width + 24
        further_rows = (rows_kept(line := player.window.line) - 1) * line.fontMetrics().height()
        assert player.window.height() - further_rows <= 16 * height + 110
        lose(player)
        assert rows_kept(line) <= len(line.shown()[0]) + (width < 30)


def test_the_line_of_a_compact_window_gives_the_result_and_opens_its_card(launch):
    player = launch(settings=SPEED_PLAYER)
    size = player.window.size()
    player.click((4, 4))
    player.win()
    player.settle()
    assert player.window.line.accessibleName().startswith("New best:")
    assert player.window.size() == size
    player.click_on(player.window.line)
    player.choose("New game")
    assert (player.game.record.moves, player.window.size()) == ([], size)


def test_the_line_of_a_compact_window_has_the_figures_that_fit(launch):
    player = launch(settings=SPEED_PLAYER)
    player.start("*...", "....", "...*", "**.*")
    player.click((0, 3))
    player.click((0, 0))
    player.settle()
    line, metrics = player.window.line.toolTip().splitlines()[0], player.window.fontMetrics()
    parts = line.split(" · ")
    assert parts[:2] == ["Needless guess", terms.seconds(player.game.record.time_ms)]
    assert "3BV 1/6" in parts and not any(part.startswith("ZiNi") for part in parts)
    two = " · ".join(parts[:2])
    room = metrics.horizontalAdvance(two)
    assert (fitted(line, metrics, room), fitted(line, metrics, room - 1)) == (two, parts[0])


@pytest.mark.parametrize("level", LEVELS)
def test_a_compact_window_shows_every_chosen_figure_without_moving(launch, level):
    player = at_level(launch, level, settings=SPEED_PLAYER, seed=1)
    line = player.window.line
    for chosen in (["speed", "bbbv", "efficiency"], list(line_figures())):
        player.session.preferences.change(line_figures=chosen)
        player.session.steps.new_game()
        player.settle()
        before = player.window.size(), board_on_screen(player)
        lose(player)
        drawn = " · ".join(line.shown()[0])
        assert drawn == line.toolTip().splitlines()[0]
        assert "Est. " in drawn and "Efficiency" in drawn
        assert (player.window.size(), board_on_screen(player)) == before
        assert not player.view.scrolls


def test_a_paused_win_does_not_look_like_a_ranked_one(launch):
    player = launch(settings=SPEED_PLAYER)
    player.click((4, 4))
    player.model.set_paused(True)
    player.model.set_paused(False)
    player.win()
    player.settle()
    rows, font = player.window.line.shown()
    assert "Paused, so no record" in " ".join(rows) and not font.bold()


def test_the_figures_of_the_line_are_chosen_in_the_preferences(launch):
    player = launch(settings=SPEED_PLAYER)
    player.click((4, 4))
    player.win()
    player.settle()
    player.session.run("preferences")
    player.dialog.findChild(QTabWidget).setCurrentIndex(1)
    player.settle()
    upper, lower = (player.dialog.controls[f"line-{name}"] for name in ("speed", "clicks"))
    assert lower.y() - upper.geometry().bottom() > 4
    for name in ("speed", "bbbv", "efficiency", "rank"):
        player.dialog.controls[f"line-{name}"].click()
    assert player.window.line.toolTip().splitlines()[0].split(" · ")[1:] == ["Rank 1 of 1"]


@pytest.mark.parametrize("size", [(780, 560), (1900, 1000)])
def test_the_panel_stands_still_from_one_puzzle_to_the_next(player, size):
    player.window.resize(*size)
    places = set()
    for rows in (["1H", "HH"], ["1HHHHH", *["HHHHHH"] * 5], ["1HHH", *["HHHH"] * 8]):
        puzzle = puzzle_model(player, Position.from_rows(rows, None))
        player.session.show(puzzle)
        player.settle()
        places.add(player.window.panel.geometry().getRect())
    assert len(places) == 1


def test_zoom_is_remembered_on_every_level(launch):
    player = launch()
    player.keys("Ctrl+-", "Ctrl+-")
    side = player.view.side
    player.quit()
    player = launch()
    player.keys("Ctrl+3")
    assert (player.view.side, player.view.scrolls) == (side, False)
    assert side < 48


def test_a_size_dragged_in_version_1_0_is_kept(launch, home):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"version": 1, "cell_sizes": {"9x9": 68}}))
    assert launch().view.side == 68


@pytest.mark.parametrize("level", LEVELS)
def test_a_larger_window_never_has_smaller_cells(launch, level):
    player = at_level(launch, level)
    area, grid = player.window.area, player.view.grid
    widths, heights = range(700, 2700, 50), range(500, 1500, 50)
    sides = [[area.side_in(grid, QSize(x, y)) for x in widths] for y in heights]
    for line in (*sides, *zip(*sides, strict=True)):
        assert list(line) == sorted(line)
    usual = player.window.panel.font().pointSizeF()
    player.window.resize(1920, 1020)
    player.wait(lambda: player.window.panel.font().pointSizeF() > 1.3 * usual)


def test_a_narrow_window_comes_back_narrow(launch):
    player = launch()
    player.window.resize(450, 700)
    player.keys("Ctrl+2", "Ctrl+1")
    player.window.commands.named["next-lesson"].trigger()
    player.settle()
    assert player.window.size().toTuple() == (450, 700)
    player.quit()
    assert launch().window.size().toTuple() == (450, 700)


def test_nothing_is_cut_at_150_percent(monkeypatch):
    monkeypatch.setenv("QT_SCALE_FACTOR", "1.5")
    tests = "stays_put and -de] and not 3840 and not 400"
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        __file__,
        "-k",
        tests,
    ]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert "4 passed" in done.stdout, done.stdout


def test_the_window_opens_where_it_was(launch):
    player = launch()
    player.window.move(210, 120)
    player.quit()
    assert launch().window.pos() == QPoint(210, 120)


def test_a_window_that_opened_on_a_replay_stays_where_it_is_afterwards(launch, tmp_path):
    player = launch()
    lose(player)
    (path := tmp_path / "game.qtmines").write_bytes(files.serialise(player.game.record, ".qtmines"))
    player = launch(file=path)
    player.window.move(210, 120)
    player.choose("Back to game")
    assert player.window.pos() == QPoint(210, 120)


def test_late_word_of_our_own_resize_is_no_drag(launch):
    player = launch(settings=SPEED_PLAYER, seed=1)
    window = player.window
    lose(player)
    geometry, place = window.geometry(), board_on_screen(player)
    player.keys("R")
    first = window.geometry()
    player.keys("T")
    second = window.geometry()
    assert second.height() > first.height()
    window.windowHandle().setGeometry(first)  # As a slow window manager reports it.
    player.settle()
    player.session.preferences.change(sound=False, outline_neighbours=True)
    window.windowHandle().setGeometry(second)
    player.settle()
    assert (board_on_screen(player), player.view.scrolls) == (place, False)
    player.choose("Back to game")
    assert window.geometry() == geometry


def test_late_word_of_the_replays_size_is_not_stored_as_the_games(launch):
    player = launch(settings={"compact": True}, seed=1)
    window = player.window
    lose(player)
    size = window.size()
    player.keys("R")
    larger = window.size()
    player.choose("Back to game")
    window.windowHandle().resize(larger)
    player.settle()
    player.quit()
    assert launch(settings={"compact": True}).window.size() == size


def test_a_window_that_was_moved_during_a_replay_stays_where_it_was_put(launch):
    player = launch(settings=SPEED_PLAYER, seed=1)
    player.window.move(20, 20)
    lose(player)
    player.keys("R")
    player.window.move(400, 200)
    player.choose("Back to game")
    assert player.window.pos().toTuple() == (400, 200)

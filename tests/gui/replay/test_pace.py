"""Where the time went, in a replay's window, and the drills that follow from it."""

import random
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QTabWidget

from bench.simulated_players import script, timed, weak_at
from qtmines.core.game import Status
from qtmines.core.record import Point
from qtmines.gui.history.pace_page import PacePage
from qtmines.gui.style.tiles import Accent
from qtmines.gui.window.arrangement import Shape
from qtmines.solver.coach.pace.findings import Task
from tests.gui.player import LEFT, RIGHT
from tests.solver.coaching import played

ROWS = ["*.*.*.", "......", "......"]
MOVES = "open 2 0", "flag 0 0 300", "chord 1 0 600", "open 2 2 900", "open 0 3 1200"


def game(last_ms=4000):
    record = played(ROWS, *MOVES, f"open 0 5 {last_ms}")
    record.path = [Point(0, 32, 160), Point(200, 32, 32), Point(1100, 224, 32)]
    return record


def watch(player, record):
    player.session.steps.watch(record, "")
    player.model.set_playing(False)
    player.model.seek(0)
    player.settle()
    return player.model


def open_pace(player, record):
    replay = watch(player, record)
    player.click_on(player.window.bar.pace)
    player.settle()
    return replay


def test_the_pace_is_one_click_away_and_is_remembered(player):
    replay, bar = watch(player, game()), player.window.bar
    assert not (bar.graph.isVisible() or player.window.tools.isVisible() or replay.markup.sketch)
    board = player.point((0, 0)), player.point((2, 5))
    player.click_on(bar.pace)
    player.wait_for("2 wasted clicks and needless flags took")
    assert bar.graph.isVisible() and player.window.tools.isVisible()
    assert (player.point((0, 0)), player.point((2, 5))) == board
    path, spots, crosses, rings = replay.markup.sketch
    assert (path, [cell for cell, _label in spots]) == (replay.record.path, [5])
    assert (crosses, rings) == ([14], [0])
    player.click_on(player.window.tools.path)
    assert not replay.markup.sketch.path
    assert watch(player, game()).markup.sketch
    player.keys("T")
    assert not (player.model.markup.sketch or player.window.bar.graph.isVisible())


def test_a_finished_game_leads_straight_to_its_pace(player):
    player.start(*ROWS)
    player.keys("T")
    assert player.session.at_game
    player.click((2, 0))
    player.win()
    player.keys("T")
    player.wait(lambda: player.model.markup.sketch)
    assert "Where the time went" in player.reads()
    assert player.model.status is Status.WON


def test_a_click_on_the_graph_goes_to_that_moment_beside_the_best_game(player):
    player.session.history.add(game(last_ms=1500))
    replay, graph = open_pace(player, game()), player.window.bar.graph
    player.click_on(graph, QPoint(graph.width() // 2, 10))
    assert replay.clock_ms == pytest.approx(2000, abs=30)
    assert player.sees()[0] == "F2#2##"
    assert graph.legend() == ["3BV solved: 3", "In your best game (1.50 s): 4"]
    assert player.window.tools.figures.rows[0].value == "3 of 4"


def test_a_marked_cell_and_the_timeline_tell_what_is_quicker(player):
    replay, timeline = open_pace(player, game()), player.window.bar.timeline
    player.click((0, 0))
    assert "Clicking the ticked cell is quicker" in player.reads()
    assert player.marked(Accent.SAFE) == {(0, 1)}
    player.click_on(timeline, QPoint(round(timeline.x_of(900)), 17))
    assert "This click changed nothing" in player.reads()
    player.keys("T")
    assert (replay.mark, replay.advice) == (None, None)


def test_the_fewest_click_line_keeps_step_and_closes_with_the_replay(player):
    replay = open_pace(player, game())
    player.click_on(player.window.tools.fewest)
    player.wait(lambda: player.dialog and player.dialog.model)
    line = player.dialog.model
    replay.seek(300)
    assert "This line: click 2 of 4" in player.dialog.scores.text()
    replay.seek(3000)
    assert (line.status, line.clock_ms, replay.status) == (Status.WON, 900, Status.PLAYING)
    player.choose("Watch it alone")
    player.settle()
    assert player.dialog is None
    assert "clears the board in 4 clicks" in player.reads()
    assert not (player.model.marks or player.model.markup.sketch)
    player.choose("Back to the replay")
    assert player.model.record is replay.record


@pytest.mark.parametrize("shape", Shape)
def test_the_pace_fits_each_shape_of_window(player, shape):
    player.session.preferences.change(compact=shape is Shape.COMPACT)
    if shape is Shape.NARROW:
        player.window.resize(340, 700)
        player.settle()
    open_pace(player, timed(script(1, shape=(9, 9, 10)), random.Random(1))[0])
    window = player.window
    assert window.area.shape is shape
    parts = [window.frame, window.bar, window.panel]
    areas = [QRect(part.mapTo(window, QPoint()), part.size()) for part in parts]
    assert all(window.rect().contains(area) for area in areas)
    assert not any(areas[at - 1].intersects(areas[at]) for at in range(3))
    assert window.bar.rect().contains(window.bar.graph.geometry())
    assert window.tools.width() <= window.panel.width()


def test_a_compact_window_grows_to_show_the_paces_figures(player):
    player.session.preferences.change(compact=True, cell_size=16)
    open_pace(player, timed(script(1, shape=(9, 9, 10)), random.Random(1))[0])
    figures = player.window.tools.figures
    assert figures.visibleRegion().boundingRect() == figures.rect()


def test_a_lost_games_verdict_comes_before_its_review(player):
    player.session.steps.watch(played(ROWS, "open 2 0", "open 0 0 500"), "")
    replay, texts = player.model, []
    replay.notice_changed.connect(lambda: replay.marks and texts.append(replay.notice.text))
    player.settle()
    verdict, state = texts[0].splitlines()
    assert state.startswith("Reviewing")
    assert texts[-1].startswith(verdict) and "Reviewing" not in texts[-1]


def solve(player):
    puzzle = player.model.attempt.puzzle
    for cell in puzzle.to_find:
        player.click(puzzle.position.grid.place(cell), RIGHT if cell in puzzle.mined else LEFT)


def test_the_statistics_name_a_weakness_and_drill_it_against_the_clock(player, home):
    session, dice = player.session, random.Random(1)
    for seed in range(10):
        record = timed(script(seed, flags=False), dice, weak_at(Task.MULTI_STEP))[0]
        session.history.add(replace(record, started_at=1_700_000_000 + seed))
    player.keys("Ctrl+T")
    page, tabs = player.dialog.findChild(PacePage), player.dialog.findChild(QTabWidget)
    player.wait(tabs.isVisible)
    assert not (home / "pace.json").exists()
    player.click_on(tabs.tabBar(), tabs.tabBar().tabRect(tabs.indexOf(page)).center())
    player.wait(
        lambda: page.headline.text().startswith("Your costliest weak spot: Numbers in turn")
    )
    player.click_on(page.drill_buttons[Task.MULTI_STEP])
    player.wait(lambda: not session.at_game)
    player.activate()
    player.settle()
    assert set("".join(player.sees())) == {"#"}
    assert not player.model.clock_running
    player.click((0, 0))
    assert player.model.clock_running
    solve(player)
    assert not player.model.clock_running
    assert "You acted in" in player.reads()
    player.click((0, 0))
    player.keys("H")
    solve(player)
    assert "untimed" in player.reads()
    while "Timed: " not in player.reads():
        player.click((0, 0))
        solve(player)
    assert "Timed: 7 of 8." in player.reads()

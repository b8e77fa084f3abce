"""Where the time went, in a replay's window."""

import random
import re

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QMenu

from qtmines.core.game import Status
from qtmines.core.record import PATH_UNIT, Point
from qtmines.formats.files import serialise
from qtmines.gui.panel.model import Place
from qtmines.gui.replay.timeline import CLICK_Y, HEIGHT
from qtmines.gui.session.board_model import Sketch
from qtmines.gui.style.tiles import Accent
from qtmines.gui.window.arrangement import Shape
from qtmines.solver.coach.pace.across_games import GameTimes, Moment
from qtmines.solver.coach.pace.findings import Part
from tests.solver.coaching import played
from tests.solver.simulated_players import script, timed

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
    assert not replay.markup.sketch.cells()  # Marks show only as they come.
    replay.seek(1000)
    assert replay.markup.sketch == Sketch(spots=[], tips=[], crosses=[14], rings=[0])
    replay.seek(4000)
    assert replay.markup.sketch.cells() == {5}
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
    player.click_on(graph, QPoint(round(player.window.bar.timeline.x_of(2000)), 40))
    assert replay.clock_ms == pytest.approx(2000, abs=30)
    assert player.sees()[0] == "F2#2##"
    assert graph.legend() == ["75% solved", "0.5 s behind · Your best game, 1.50 s"]
    for ms, lead in ((1400, "0.0 s ahead"), (3900, "2.4 s behind"), (4000, "2.5 s behind")):
        replay.seek(ms)  # The stall counts as it passes.
        assert graph.legend()[1].startswith(lead)
    replay.seek(2000)
    assert player.window.tools.figures.rows[0].value == "3 of 4"


def test_a_marked_cell_and_the_timeline_tell_what_is_quicker(player):
    replay, timeline = open_pace(player, game()), player.window.bar.timeline
    replay.seek(500)
    player.click((0, 0))
    assert "Clicking the ticked cell is quicker" in player.reads()
    assert player.marked(Accent.SAFE) == {(0, 1)}
    player.click_on(timeline, QPoint(round(timeline.x_of(900)), 17))
    assert "This click changed nothing" in player.reads()
    player.keys("T")
    assert (replay.mark, replay.advice) == (None, None)


def test_another_run_is_compared_by_progress_and_stands_beside_the_replay(player, tmp_path):
    moves = "open 2 0", "open 0 0 100", "open 0 2 500", "open 0 4 700"
    other = played([".*.*.*", "......", "......"], *moves)
    path = tmp_path / "rival.qtmines"
    path.write_bytes(serialise(other, ".qtmines"))
    replay, tools = open_pace(player, game()), player.window.tools
    assert not tools.beside.isEnabled()
    replay.pace.compare(path)
    player.settle()
    replay.seek(4000)
    player.click_on(tools.beside)
    page = player.session.page
    replay.seek(1300)
    assert page.isVisible() and not player.window.bar.isVisible()
    assert page.bar.graph.legend() == ["75% solved", "0.7 s behind · rival, 0.70 s"]
    assert [board.model.clock_ms for board in page.boards] == [1300, 500]
    assert [board.name.text() for board in page.boards] == ["Replay · 4.00 s", "rival · 0.70 s"]
    player.choose("Back to the replay")
    assert player.model is replay and player.window.bar.isVisible() and player.view.isVisible()


@pytest.fixture(params=[0, 32], ids=["fitted cells", "fixed cells"])
def expert_on_a_laptop(player, request):
    """Its window has as much room below it as on a screen of 1366x768."""
    player.session.preferences.change(cell_size=request.param)
    player.session.steps.change_rules(width=30, height=16, mines=99)
    player.settle()
    player.window.move(0, player.window.screen().availableGeometry().bottom() - 680)
    for seed in (2, 1):
        record = timed(script(seed, shape=(30, 16, 99)), random.Random(1))[0]
        player.session.history.add(record)
    replay = open_pace(player, record)
    assert player.window.height() <= 680
    return replay


def area_of(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def test_a_zoom_is_obeyed_although_the_pace_then_scrolls(player, expert_on_a_laptop):
    before = player.view.side
    player.keys("Ctrl+=", "Ctrl+=")
    assert before < player.view.side == player.session.preferences.settings.cell_size


def test_the_pace_of_an_expert_game_needs_no_scrolling_on_a_laptop(player, expert_on_a_laptop):
    window, button = player.window, area_of(player.window.tools.fewer)
    for mark in (None, *expert_on_a_laptop.marks):
        if mark:
            expert_on_a_laptop.show_mark(mark)
        player.settle()
        assert not window.panel.scroller.verticalScrollBar().maximum()
        assert area_of(window.tools.fewer) == button
    assert area_of(window.bar).top() > area_of(window.frame).bottom()
    assert not player.view.scrolls and player.view.side >= 20


def test_two_expert_runs_fit_side_by_side_on_a_laptop(player, expert_on_a_laptop):
    player.click_on(player.window.tools.beside)
    player.window.resize(1350, 690)
    player.settle()
    page = player.session.page
    areas = [area_of(part) for part in (*page.boards, page.bar)]
    assert all(player.window.rect().contains(area) for area in areas)
    assert not any(areas[at - 1].intersects(areas[at]) for at in range(3))
    assert all(board.frame.view.side >= 20 for board in page.boards)
    player.keys(".", ".")
    assert page.boards[0].model.clock_ms == expert_on_a_laptop.clock_ms > 0
    player.keys("Escape")
    assert player.session.page is None and player.model is expert_on_a_laptop


def test_the_efficient_line_plays_in_the_replays_place_and_names_each_click(player):
    replay = open_pace(player, game())
    player.click_on(player.window.tools.line)
    player.wait_for("clears this board in 4 clicks")
    player.model.set_playing(False)
    player.model.seek(0)
    assert "Click 2 of 4: open the ticked cell." in player.reads()
    assert not (player.model.marks or player.model.markup.sketch)
    assert "The game took 6 clicks." in player.reads()
    player.choose("Back to the replay")
    assert player.model is replay


def test_the_lines_button_stands_still_and_leads_back_to_the_replay_as_it_was(player, tmp_path):
    record = timed(script(2), random.Random(1))[0]
    (path := tmp_path / "rival.qtmines").write_bytes(serialise(record, ".qtmines"))
    moments = GameTimes.of(record, "").moments
    player.session.steps.watch_moments([(record, moment) for moment in moments])
    replay = player.model
    player.wait(lambda: replay.mark)
    replay.pace.compare(path)
    player.settle()
    before = player.sees(), player.reads(), replay.clock_ms, player.window.bar.graph.legend()
    player.click_on(player.window.tools.line)
    player.wait_for("clears this board")
    places = set()
    for _click in range(12):
        player.keys(".")
        player.settle()
        places.add(area_of(player.window.panel.cards[Place.NOTICE].buttons[0]).top())
    assert len(places) == 1
    player.choose("Back to the replay")
    player.settle()
    bar = player.window.bar
    assert (player.sees(), player.reads(), replay.clock_ms, bar.graph.legend()) == before
    assert bar.graph.isVisible() and not replay.playing
    player.choose("Next moment")


def test_a_run_on_another_board_is_refused(player, tmp_path):
    other = played(["*...", "....", "...."], "open 2 3")
    (path := tmp_path / "small.qtmines").write_bytes(serialise(other, ".qtmines"))
    replay = open_pace(player, game())
    replay.jump(1)
    replay.pace.compare(path)
    player.wait_for("small.qtmines is a game on another board: 4×3, 1 mine, and not 6×3, 3 mines.")
    assert replay.pace.other is None


def test_a_button_goes_through_the_places_for_fewer_clicks(player):
    replay, seen = open_pace(player, timed(script(2, flags=False), random.Random(1))[0]), []
    for _shortcut in replay.pace.shortcuts:
        player.click_on(player.window.tools.fewer)
        seen.append(replay.mark)
        assert f" clicks, not {replay.mark.clicks}." in player.reads()
        assert "A" in {tile.letter for tile in player.tiles().values()}
    assert tuple(seen) == replay.pace.shortcuts != ()
    player.choose("Drill this")
    assert f"Par is {len(seen[0].line)}." in player.reads()


def test_the_pointer_does_not_cover_the_fatal_cell(player):
    record = played(ROWS, "open 2 0", "open 0 0 500")
    record.path = [Point(0, 32, 160), Point(500, 32, 32)]
    replay = watch(player, record)
    replay.seek(500)
    assert not replay.trail()
    replay.show_mark(replay.marks[-1])
    assert min(replay.trail()[0][1:]) > 0.85 * PATH_UNIT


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


@pytest.mark.parametrize("top", range(50, 700, 40))
def test_a_compact_expert_window_keeps_its_pace_within_a_laptops_height(player, top):
    player.session.preferences.change(compact=True, cell_size=16, pace_open=True)
    player.session.steps.change_rules(width=30, height=16, mines=99)
    player.window.move(50, top)
    player.settle()
    watch(player, timed(script(1, shape=(30, 16, 99)), random.Random(1))[0])
    window = player.window
    assert window.height() < 700 and not window.panel.scroller.verticalScrollBar().maximum()
    assert not area_of(window.bar).intersects(area_of(window.panel))


def test_the_bar_and_the_page_of_two_runs_grow_with_the_text(player, tmp_path):
    def sizes(bar):
        icon, line = bar.buttons["play"].iconSize().height(), bar.fontMetrics().height()
        return line, icon, bar.timeline.height(), bar.timeline.x_of(0)

    replay = open_pace(player, game())
    usual = sizes(player.window.bar)
    player.window.resize(3840, 2100)
    player.settle()
    bar = player.window.bar
    player.wait(lambda: all(new > 2 * old for new, old in zip(sizes(bar), usual, strict=True)))
    spot = QPoint(round(bar.timeline.x_of(900)), bar.timeline.height() * CLICK_Y // HEIGHT)
    player.click_on(bar.timeline, spot)
    assert replay.mark.ms == 900
    (path := tmp_path / "other.qtmines").write_bytes(serialise(game(2000), ".qtmines"))
    replay.pace.compare(path)
    player.settle()
    player.session.run("side-by-side")
    player.window.resize(3840, 2100)
    player.settle()
    page = player.session.page
    assert all(new > 2 * old for new, old in zip(sizes(page.bar), usual, strict=True))
    assert page.boards[0].name.fontMetrics().height() > 2 * usual[0]


def test_the_speed_is_picked_from_a_list_and_moves_no_button(player):
    replay, bar = watch(player, game()), player.window.bar
    play = area_of(bar.buttons["play"])
    player.click_on(bar.speed)
    menu = bar.speed.findChild(QMenu)
    player.click_on(menu, menu.actionGeometry(menu.actions()[0]).center())
    player.settle()
    assert (replay.speed, bar.speed.accessibleName()) == (0.25, "Speed: 0.25×")
    assert area_of(bar.buttons["play"]) == play


def test_the_graph_stays_under_an_expert_board_that_fills_the_screen(player):
    player.session.steps.change_rules(width=30, height=16, mines=99)
    player.keys("F11")
    open_pace(player, timed(script(1, shape=(30, 16, 99)), random.Random(1))[0])
    assert area_of(player.window.bar).top() > area_of(player.window.frame).bottom()


def test_a_search_that_ends_in_an_idle_flag_shows_the_safe_cell_and_two_times(player):
    rows = ["*.*.........*", ".............", "............."]
    moves = "open 2 0", "flag 0 0 200", "flag 0 2 400", "flag 0 12 9400", "open 0 1 9600"
    record = played(rows, *moves)
    record.path = [Point(0, 0, 0), Point(1, 0, 0)]
    moment = Moment("", 0, Part.SEARCHING, 3, 9400, 8800)
    player.session.steps.watch_moments([(record, moment)])
    player.wait_for("Counted as")
    assert player.marked(Accent.SAFE) == {(0, 1)}
    notice = player.model.advice.notice
    times = re.findall(r"\d+\.\d+", f"{notice.title} {notice.text} {notice.footnote}")
    assert set(times) == {"8.8", "9.00"}


def test_a_mark_is_back_after_side_by_side_unless_the_replay_has_moved(player):
    player.session.history.add(game(last_ms=1500))
    replay = open_pace(player, game())
    replay.jump(1)
    before = replay.mark, replay.advice, player.reads()
    player.click_on(player.window.tools.beside)
    player.keys("Escape")
    assert replay.mark and (replay.mark, replay.advice, player.reads()) == before
    player.click_on(player.window.tools.beside)
    player.keys(".", ".", "Escape")
    assert replay.mark is None and player.model is replay


def test_escape_leads_from_the_efficient_line_to_the_replay_and_then_to_the_game(player):
    replay = open_pace(player, game())
    player.click_on(player.window.tools.line)
    player.wait_for("clears this board")
    player.keys("Escape")
    assert player.model is replay
    player.keys("Escape")
    assert player.session.at_game

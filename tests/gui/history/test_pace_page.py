"""From the parts of a mean game to its moments and its drills."""

import random
import re
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QComboBox, QTabWidget

from qtmines.gui.history.pace_page import PacePage
from qtmines.gui.session.board_model import Sketch
from qtmines.gui.session.notice import Tone
from qtmines.solver.coach.pace.findings import Part, Task
from tests.gui.player import MIDDLE, RIGHT
from tests.solver.simulated_players import NORMAL, script, timed, weak_at


@pytest.fixture
def page(player, home):
    dice = random.Random(1)
    for seed in range(13):
        own = seed < 10
        ratios = weak_at(Task.MULTI_STEP, 1.6) if own else NORMAL
        record = timed(script(seed, flags=False, shape=(12, 12, 25)), dice, ratios)[0]
        whose = {} if own else {"imported": True, "player": "Ana"}
        player.session.history.add(replace(record, started_at=1_700_000_000 + seed, **whose))
    player.keys("Ctrl+T")
    page, tabs = player.dialog.findChild(PacePage), player.dialog.findChild(QTabWidget)
    player.wait(tabs.isVisible)
    assert not (home / "pace.json").exists()
    player.click_on(tabs.tabBar(), tabs.tabBar().tabRect(tabs.indexOf(page)).center())
    player.wait(lambda: page.headline.text().startswith("Widest gap"))
    return page


def leave_by(player, page, part, button):
    player.click_on(next(row for row in page.chart.rows if row.part.part is part))
    player.click_on(button)
    player.wait(lambda: not player.session.at_game)
    player.activate()
    player.settle()


def test_the_widest_gap_to_another_player_leads_to_three_moments(player, page):
    page.against.setCurrentText("Ana")
    player.wait(lambda: "Ana: " in page.note.text())
    assert page.headline.text().startswith("Widest gap: Reading past unflagged mines")
    assert page.chart.rows[0].accessibleName().startswith("Reading past unflagged mines: ")
    leave_by(player, page, Part.UNFLAGGED_MINES, page.moment_buttons[0])
    games = []
    for _moment in range(4):
        player.wait(lambda: player.model.mark)
        games.append(player.model.record.key)
        player.choose("Next moment")
    assert len(set(games)) == 3 and games[0] == games[3]
    player.keys("Ctrl+T")
    assert player.dialog.pace.against.currentText() == "Ana"


def test_a_target_time_is_a_reference(player, page):
    page.against.setCurrentText("A target time")
    page.target.setValue(9)
    player.wait(lambda: "A target time: 9.0 s" in page.note.text())


def test_a_drill_is_played_at_the_players_cell_size_until_the_safe_cell_is_open(player, page):
    player.session.preferences.change(cell_size=22)
    leave_by(player, page, Part.UNFLAGGED_MINES, page.drill_button)
    assert not any(sign.isdigit() for sign in "".join(player.sees()))
    assert (player.view.side, player.model.clock_running) == (22, False)
    for number in range(8):
        player.click((0, 0))
        model = player.model
        assert model.clock_running and "F" not in "".join(player.sees())
        if number == 1:
            player.keys("H")
        target = min(model.attempt.drill.targets)
        player.click(model.grid.place(target))
        assert not model.clock_running and model.look(target) < 9
        assert ("untimed" if number == 1 else "You acted in") in player.reads()
        player.click((0, 0))
    assert "Timed: 7 of 8." in player.reads()


def test_an_efficiency_drill_counts_flags_and_chords_against_par(player, page):
    leave_by(player, page, Part.CLICKS, page.drill_button)
    line, place = player.model.attempt.drill.line, player.model.grid.place
    assert f"Par is {len(line)}." in player.reads()
    player.click((0, 0))
    for action, cell, _guess in line:
        player.click(place(cell), *{"flag": [RIGHT], "chord": [MIDDLE], "open": []}[action])
    assert f"{len(line)} clicks. Par is {len(line)}" in player.reads()
    assert player.model.notice.tone is Tone.GOOD


def test_the_parts_on_the_page_add_up_to_its_totals(page):
    def tenths(text):
        return [round(10 * float(each)) for each in re.findall(r"(\d+\.\d) s", text)[:2]]

    rows = [tenths(row.accessibleName()) for row in page.chart.rows]
    assert [sum(column) for column in zip(*rows, strict=True)] == tenths(page.note.text())


def test_a_dialog_leaves_only_a_running_drill_untimed(player, page):
    def read_the_help():
        player.keys("F1")
        player.dialog.reject()
        player.activate()

    def solve():
        player.click(player.model.grid.place(min(player.model.attempt.drill.targets)))

    leave_by(player, page, Part.UNFLAGGED_MINES, page.drill_button)
    read_the_help()
    player.click((0, 0))
    solve()
    assert "You acted in" in player.reads()
    player.click((0, 0))
    player.click((0, 0))
    read_the_help()
    solve()
    assert "untimed" in player.reads()


def test_a_drill_over_par_shows_the_par_with_nothing_in_its_way(player, page):
    leave_by(player, page, Part.CLICKS, page.drill_button)
    player.click((0, 0))
    attempt, posed = player.model.attempt, player.sees()
    for _wasted in attempt.drill.line:
        player.click(player.model.grid.place(min(attempt.left)), MIDDLE)
    while not attempt.solved:
        player.window.overlay.settle()
        player.click(player.model.grid.place(min(attempt.left)))
    assert "Par: " in player.reads() and not player.window.overlay.effects
    assert [row.replace("F", "#") for row in posed] == [
        "".join(str(look) if look < 9 else "#" for look in looks) for looks in rows_shown(player)
    ]
    assert Tone.GOOD not in (player.model.notice.tone, player.model.advice.notice.tone)
    player.choose("Try again")
    player.click((0, 0))
    assert player.model.attempt.drill is attempt.drill and player.sees() == posed


def rows_shown(player):
    tiles, grid = player.tiles(), player.model.grid
    return [[tiles[row, column].look for column in range(grid.width)] for row in range(grid.height)]


def test_a_moment_of_the_pointer_stops_at_its_click_and_says_what_it_is(player, page):
    moment = next(r.part for r in page.chart.rows if r.part.part is Part.LONG_TRAVEL).moments[0]
    leave_by(player, page, Part.LONG_TRAVEL, page.moment_buttons[0])
    player.wait_for(f"Pointer jumps · {moment.ms / 1000:.1f} s")
    replay = player.model
    assert not replay.playing and replay.moves_played == moment.move
    assert replay.record.moves[moment.move].cell in replay.advice.explanation.numbers


def test_too_few_games_show_how_many_and_lead_to_the_import(player):
    def add(seeds):
        for seed in seeds:
            record = timed(script(seed, shape=(12, 12, 25)), random.Random(seed))[0]
            player.session.history.add(replace(record, started_at=1_700_000_000 + seed))
        player.session.history_changed.emit()

    add(range(3))
    player.keys("Ctrl+T")
    page, tabs = player.dialog.pace, player.dialog.findChild(QTabWidget)
    player.wait(tabs.isVisible)
    tabs.setCurrentWidget(page)
    player.wait(page.preview.isVisible)
    meter = [
        page.preview.meter.itemAt(at).widget().name for at in range(page.preview.meter.count())
    ]
    assert meter == ["flag"] * 3 + ["covered"] * 7
    assert "3 of 10" in page.accessibleName()
    player.choose("Import replays…")
    assert player.dialog.windowTitle() == "Import replays"
    add(range(3, 15))
    player.wait(page.chart.isVisible)
    assert page.headline.isVisible() and not page.preview.isVisible()


def test_the_costliest_moment_leads_its_drill_with_the_same_times_and_its_part_stays(player, page):
    assert page.count.currentText() == "Latest 50 games"
    part = next(
        row.part.part
        for row in page.chart.rows[1:]
        if row.part.part in (Part.SIMPLE_READING, Part.SEARCHING)
    )
    leave_by(player, page, part, page.moment_buttons[0])
    player.wait_for("Counted as")
    counted, whole = re.findall(r"\d+\.\d+", player.model.advice.notice.footnote)
    player.keys("Ctrl+T")
    page = player.dialog.pace
    player.wait(page.chart.isVisible)
    assert [row.part.part for row in page.chart.rows if row.isChecked()] == [part]
    assert page.moment_buttons[0].text().startswith(f"{counted} s")
    player.click_on(page.drill_button)
    player.wait_for("Timed drill 1 of")
    player.activate()
    player.click((0, 0))
    player.click(player.model.grid.place(min(player.model.attempt.drill.targets)))
    assert f"In the game it took {whole} s" in player.reads()


def test_a_drills_frame_covers_no_letter(player, page):
    leave_by(player, page, Part.CLICKS, page.drill_button)
    player.keys("H")
    letters, view = player.model.advice.explanation.letters, player.view

    def lettered_cells():
        player.settle()
        return [view.viewport().grab(view.rect_of(cell)).toImage() for cell in letters]

    framed = lettered_cells()
    for cell in letters:  # A frame round each neighbour would run over the letter.
        for near in player.model.grid.around(cell):
            player.model.set_markup(player.model.markup._replace(sketch=Sketch(frame={near})))
            assert lettered_cells() == framed


def test_the_number_of_games_and_the_target_time_outlast_a_restart(player, page, launch):
    page.count.setCurrentText("Latest 20 games")
    page.against.setCurrentText("A target time")
    page.target.setValue(9)
    player.quit()
    later = launch()
    later.keys("Ctrl+T")
    page = later.dialog.pace
    assert (page.count.value(), page.against.currentText()) == (20, "A target time")
    assert page.target.value() == 9 and not page.target.isHidden()


def test_filters_that_leave_no_game_are_named_as_the_cause(player, page):
    period = next(c for c in player.dialog.findChildren(QComboBox) if c.currentText() == "All time")
    period.setCurrentText("Dates between")
    player.wait(lambda: page.headline.text() == "No games match these filters.")
    assert page.headline.isVisible() and not (page.preview.isVisible() or page.chart.isVisible())
    period.setCurrentText("All time")
    player.wait(page.chart.isVisible)

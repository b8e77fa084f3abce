import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import QDate, QDateTime, QPoint, QRectF, Qt
from PySide6.QtGui import QAccessible, QColor, QPalette
from PySide6.QtWidgets import (
    QComboBox,
    QLabel,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QSpinBox,
    QTableView,
    QTableWidget,
    QTabWidget,
    QWidget,
)

from qtmines.core.metrics import Measure
from qtmines.core.rules import Level, Mode
from qtmines.core.verdict import Reasoning, Verdict
from qtmines.gui.history import games_model
from qtmines.gui.history.chart import WinsChart, _Series, ticks
from qtmines.gui.history.statistics_window import StatisticsWindow
from qtmines.gui.workers.disk_thread import DiskThread
from qtmines.gui.workers.worker import Worker
from qtmines.storage.history import database
from qtmines.storage.history.store import History
from qtmines.storage.history.trend import Wins
from tests.storage.games import DAY, NOON, finished

pytestmark = pytest.mark.qt_log_ignore("This plugin does not support", extend=True)
Key, LEFT = Qt.Key, Qt.MouseButton.LeftButton
BOARD, RESULT, TIME, NOTES = 1, 3, 4, 10


class Viewer:
    """Someone at the window."""

    def __init__(self, qtbot, history):
        self.bot, self.disk, self.watched = qtbot, DiskThread(), []
        self.window = StatisticsWindow(history, self.disk, Worker())
        qtbot.addWidget(self.window)
        self.window.replay_requested.connect(self.watched.append)
        with qtbot.waitActive(self.window):
            self.window.show()
        self.table = self.named("Finished games")

    def settle(self):
        self.bot.waitUntil(lambda: self.disk.idle)
        self.bot.wait(1)  # New widgets are shown by the event loop.

    def named(self, name):
        self.settle()
        widgets = self.window.findChildren(QWidget)
        return next(w for w in widgets if w.accessibleName().split(": ")[0] == name)

    def reads(self, name=None):
        self.settle()
        area = self.named(name) if name else self.window
        return [label.text() for label in area.findChildren(QLabel) if label.isVisible()]

    def choose(self, name, text):
        box = self.named(name)
        for key in (Key.Key_Home, *[Key.Key_Down] * box.findText(text)):
            self.bot.keyClick(box, key)
        assert box.currentText() == text
        self.settle()

    def button(self, text):
        buttons = self.window.findChildren(QPushButton)
        return next(b for b in buttons if b.text().replace("&", "") == text and b.isVisible())

    def press(self, text):
        self.settle()
        self.bot.mouseClick(self.button(text), LEFT)
        self.settle()

    def open_list(self, tab=1):
        bar = self.window.findChild(QTabWidget).tabBar()
        self.bot.mouseClick(bar, LEFT, pos=bar.tabRect(tab).center())
        self.settle()

    def place_of(self, row):
        return self.table.visualRect(self.table.model().index(row, 0)).center()

    def click_row(self, row, held=Qt.KeyboardModifier.NoModifier):
        self.bot.mouseClick(self.table.viewport(), LEFT, held, self.place_of(row))

    def column(self, column):
        self.settle()
        model = self.table.model()
        for row in range(model.rowCount()):
            model.index(row, column).data()  # A row is read when it is first asked for.
        self.settle()
        return [model.index(row, column).data() for row in range(model.rowCount())]


@pytest.fixture
def history():
    return History(pytest.fail)


@pytest.fixture
def records(history):
    made = [
        finished(1, ms=30_000, started_at=NOON - 7 * DAY),
        finished(2, ms=9_999),
        finished(3, ms=100_000),
        finished(4, won=False, ms=4000),
        finished(5, ms=80_000, level=Level.EXPERT, mode=Mode.FAIR),
        finished(6, ms=1000, imported=True, player="<b>Ann</b>"),
    ]
    for record in made:
        history.add(record)
    history.set_verdict(made[3].key, Verdict.NEEDLESS_GUESS, Reasoning.TWO_NUMBERS)
    return made


@pytest.fixture
def viewer(qtbot, history, records):
    return Viewer(qtbot, history)


@pytest.fixture
def lister(viewer):
    viewer.open_list()
    return viewer


def test_an_empty_window_fills_on_refresh(qtbot, history):
    viewer = Viewer(qtbot, history)
    assert viewer.reads()[0] == "No finished games yet" and not viewer.window.isModal()
    history.add(finished(1, won=False))
    viewer.window.refresh()
    assert viewer.reads("Win rate") == ["Win rate", "0.0%"]
    assert viewer.reads("Why games were lost")[-3:] == ["Not judged", "1", "100%"]
    assert "Win a ranked game" in viewer.window.findChild(WinsChart).accessibleDescription()


def test_figures_follow_the_filters(viewer):
    def figures():
        names = "Games played", "Win rate", "Wins in a row", "Most wins in a row"
        return [viewer.reads(name)[1] for name in names]

    assert figures() == ["5", "80.0%", "1", "3"]
    viewer.choose("Board", "Beginner")
    assert figures() == ["4", "75.0%", "0", "3"]
    viewer.choose("Mode", "Fair")
    assert figures() == ["0", "–", "0", "0"]


def test_the_figures_agree_and_say_how_they_count(qtbot, history):
    for won in (False, True):  # A loss today, and a second try at its board.
        history.add(finished(1, won=won, started_at=0))
    viewer = Viewer(qtbot, history)
    assert viewer.reads("Games played")[1] == viewer.reads("Games begun today")[1] == "2"
    history.add(finished(2, paused=True))  # Begun long before both, and ended after them.
    viewer.window.refresh()
    names = "Games played", "Games begun today", "Win rate", "Wins in a row"
    assert [viewer.reads(name)[1] for name in names] == ["3", "2", "50.0%", "1"]
    assert any(line.startswith("Wins in a row go by when games ended.") for line in viewer.reads())


def test_a_win_off_the_scale_is_marked_above_it_and_the_average_leaves_it():
    times = 500, 3000, 15_000, 3800, 505_000, 700, 1800, 16_000
    wins = [Wins(NOON + at, 1, ms, ms, "key") for at, ms in enumerate(times)]
    series, plot = _Series.of(wins, Measure.TIME), QRectF(0, 20, 400, 200)
    above = [ms for at, ms in enumerate(times) if series.dot(plot, at).y() <= plot.top()]
    assert above == [505_000] and series.dot(plot, 4).y() < plot.top()
    assert series.y(plot, series.averages[-1]) < plot.top()


def test_losses_are_told_by_verdict_and_reasoning(viewer):
    assert "Needless guess 1 100%" in " ".join(viewer.reads("Why games were lost"))
    assert "Two numbers 1 100%" in " ".join(viewer.reads("Reasoning that was missed"))


def test_a_best_time_opens_its_replay_and_is_never_a_paused_one(viewer, history, records):
    history.add(finished(7, ms=10, paused=True))
    viewer.window.refresh()
    viewer.press("9.99 s")
    viewer.press("80.00 s")
    assert viewer.watched == [records[1], records[4]]


def test_the_chart_tells_each_win_to_keys_and_pointer(viewer, records):
    chart = viewer.window.findChild(WinsChart)
    latest = chart.accessibleDescription()
    assert latest.endswith(": 100.00 s (average 46.66 s)") and latest in viewer.reads()
    for _ in range(3):
        viewer.bot.keyClick(chart, Key.Key_Left)
    assert chart.accessibleDescription().startswith("8 Nov 2023")
    viewer.bot.keyClick(chart, Key.Key_Return)
    viewer.settle()
    viewer.bot.mouseClick(chart, LEFT, pos=QPoint(chart.width() - 5, 50))
    assert chart.accessibleDescription() == latest and viewer.watched == [records[0]]


def test_the_chart_offers_other_figures_and_follows_the_dates(viewer, history):
    viewer.choose("Period", "Dates between")
    day = QDateTime.fromSecsSinceEpoch(NOON).date()
    viewer.named("First day").setDate(day)
    viewer.named("Last day").setDate(day)
    viewer.choose("Figure", "3BV/s")
    chart = viewer.window.findChild(WinsChart)
    viewer.bot.keyClick(chart, Key.Key_Home)
    speed = history.entries()[1].bbbv_per_second
    assert chart.accessibleDescription().endswith(f": {speed:.2f} (average {speed:.2f})")


@pytest.mark.parametrize("span", [(0, 0), (5000, 5000), (9999, 55_000), (1, 2**31), (0.7, 3.1)])
@pytest.mark.parametrize("step", [1000, 0.01])
def test_ticks_span_the_values(span, step):
    found = ticks(*span, step)
    assert 0 <= found[0] <= span[0] and span[1] < found[-1] and 3 <= len(found) <= 8


def texts(table):
    rows, columns = range(table.rowCount()), range(table.columnCount())
    return [[table.item(row, column).text().strip() for column in columns] for row in rows]


def test_records_are_listed_by_category_and_open_their_game(viewer, records):
    viewer.open_list(tab=2)
    table = viewer.named("Records")
    assert [row[:4] for row in texts(table)] == [
        ["Beginner", "Classic, first click opens an area", "No flags", "9.99 s"],
        ["Expert", "Fair, first click opens an area", "No flags", "80.00 s"],
    ]
    viewer.bot.mouseClick(
        table.viewport(), LEFT, pos=table.visualItemRect(table.item(1, 4)).center()
    )
    viewer.bot.keyClick(table, Key.Key_Return)
    viewer.settle()
    assert viewer.watched == [records[4]] and "ZiNi: " in table.item(1, 4).toolTip()


def test_a_picked_record_shows_its_history_its_3bvs_and_its_round_times(viewer, history, records):
    viewer.open_list(tab=2)
    viewer.bot.keyClick(viewer.named("Records"), Key.Key_Up)
    assert [row[1] for row in texts(viewer.named("History of the record"))] == ["9.99 s", "30.00 s"]
    assert "Under 10 s 1 33% Under 15 s 1 33%" in " ".join(viewer.reads("Wins under a round time"))
    tiles = viewer.named("Best time for each 3BV").findChild(QTableWidget)
    (best,) = history.find([records[1].key])
    (tile,) = tiles.findItems(f" 3BV {best.bbbv}: 9.99 s ", Qt.MatchFlag.MatchExactly)
    tiles.setCurrentItem(tile)
    viewer.bot.keyClick(tiles, Key.Key_Return)
    viewer.settle()
    assert viewer.watched == [records[1]]


def test_every_page_follows_the_filters_of_3bv_flags_and_period(lister, history, records):
    (best,) = history.find([records[1].key])
    lister.choose("3BV", "3BV between")
    for name in ("Least 3BV", "Most 3BV"):
        lister.named(name).setValue(best.bbbv)
    assert lister.column(TIME) == ["9.99 s"] and len(texts(lister.named("Records"))) == 1
    assert lister.named("Games played").accessibleName() == "Games played: 1"
    for name, empty, full in (("Flags", "With flags", "No flags"), ("Period", "Today", "2023")):
        lister.choose(name, empty)
        assert lister.column(TIME) == texts(lister.named("Records")) == []
        lister.choose(name, full)
        assert lister.column(TIME) == ["9.99 s"]


def test_todays_session_is_summed_up(viewer, history):
    assert viewer.reads("Games begun today") == ["Games begun today", "0"]
    for seed, ms in enumerate((20_000, 50_000, 4000), 7):
        history.add(finished(seed, won=ms > 9000, ms=ms, started_at=0))
    viewer.window.refresh()
    assert viewer.reads("Games begun today")[1:] == [
        "3",
        "2 wins, in 2 min of play\nBeginner: best 20.00 s, average 35.00 s",
    ]


def test_tab_leads_a_screen_reader_through_the_figures(viewer):
    heard = []
    for _ in range(11):
        focus = QAccessible.queryAccessibleInterface(viewer.window.focusWidget())
        heard.append(focus.text(QAccessible.Text.Name))
        viewer.bot.keyClick(viewer.window.focusWidget(), Key.Key_Tab)
    assert heard[:4] == [
        "Games played: 5",
        "Win rate: 80.0%",
        "Wins in a row: 1",
        "Most wins in a row: 3",
    ]
    assert "Needless guess: 1 (100%)" in heard[9] and "Two numbers: 1 (100%)" in heard[10]


def test_the_window_goes_on_while_another_process_holds_the_history(lister, history, home):
    lister.click_row(0)
    lister.press("Delete…")
    with closing(sqlite3.connect(home / "history.sqlite")) as db:
        db.execute("BEGIN EXCLUSIVE")
        lister.bot.mouseClick(lister.button("Delete"), LEFT)
        lister.window.refresh()
        lister.bot.wait(20)
        assert not lister.disk.idle and lister.table.model().rowCount() == 6
    assert len(lister.column(TIME)) == history.count() == 5


def test_the_chart_takes_its_colour_from_the_palette(viewer):
    chart, palette, colour = viewer.window.findChild(WinsChart), QPalette(), QColor("#c01080")
    palette.setColor(QPalette.ColorRole.Link, colour)
    chart.setPalette(palette)
    image = chart.grab().toImage()
    assert colour in (image.pixelColor(image.width() // 2, y) for y in range(image.height()))


def test_the_list_filters(lister):
    assert lister.column(NOTES)[0] == "imported: <b>Ann</b>"
    lister.choose("Result", "Lost: Needless guess")
    assert lister.column(RESULT) == ["Lost: Needless guess"] and "1 game" in lister.reads()
    lister.choose("Result", "Won")
    lister.choose("Board", "Expert")
    assert lister.column(BOARD) == ["Expert"]


def test_the_list_sorts_by_header_and_by_keyboard(lister):
    header = lister.table.horizontalHeader()
    lister.bot.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionPosition(TIME) + 20, 5))
    times = ["1.00 s", "4.00 s", "9.99 s", "30.00 s", "80.00 s", "100.00 s"]
    assert lister.column(TIME) == times
    assert lister.named("Sort by").currentText() == "Time, ascending"
    lister.choose("Sort by", "Time, descending")
    assert lister.column(TIME) == times[::-1]


def test_a_game_opens_by_enter_button_and_double_click(lister, records):
    assert not lister.button("Watch replay").isEnabled()
    lister.click_row(1)
    lister.bot.keyClick(lister.table, Key.Key_Return)
    lister.settle()
    lister.press("Watch replay")
    lister.bot.mouseDClick(lister.table.viewport(), LEFT, pos=lister.place_of(1))
    lister.settle()
    assert lister.watched == [records[4]] * 3 and lister.window.isVisible()


def test_a_refresh_keeps_the_selected_game(lister, history, records):
    lister.click_row(1)
    history.add(finished(7))
    lister.window.refresh()
    lister.press("Watch replay")
    assert lister.watched == [records[4]] and "7 games" in lister.reads()


def test_the_keys_reach_every_game_of_a_long_list(qtbot, history, monkeypatch):
    monkeypatch.setattr(games_model, "PAGE", 5)
    for seed in range(70):
        history.add(finished(seed, ms=seed * 1000))
    viewer, ctrl = Viewer(qtbot, history), Qt.KeyboardModifier.ControlModifier
    viewer.open_list()
    history.add(finished(99))  # As another window would.
    viewer.bot.keyClick(viewer.table, Key.Key_End, ctrl)
    viewer.press("Watch replay")
    assert viewer.watched[0].started_at == NOON
    assert viewer.table.viewport().rect().contains(viewer.place_of(69))
    viewer.bot.keyClick(viewer.table, Key.Key_A, ctrl)
    viewer.window.refresh()
    assert viewer.column(TIME)[1:] == [f"{seed}.00 s" for seed in reversed(range(70))]
    viewer.press("Delete…")
    viewer.press("Delete")
    assert history.count() == 1


@pytest.mark.parametrize("key", [Key.Key_Escape, Key.Key_Return])
def test_the_question_defaults_to_keeping_games(lister, history, key):
    lister.click_row(0)
    lister.bot.keyClick(lister.table, Key.Key_Delete)
    box = lister.window.findChild(QMessageBox)
    with lister.bot.waitSignal(box.finished):
        lister.bot.keyClick(box, key)
    assert history.count() == 6


def test_games_are_deleted_after_a_question(lister, history):
    lister.click_row(0)
    lister.click_row(2, Qt.KeyboardModifier.ControlModifier)
    lister.press("Delete…")
    assert lister.window.findChild(QMessageBox).text().startswith("Delete 2 games?")
    assert history.count() == 6
    lister.press("Delete")
    assert lister.column(TIME) == ["80.00 s", "100.00 s", "9.99 s", "30.00 s"]


def test_deleting_all_keeps_to_the_filter(lister, history):
    lister.choose("Board", "Beginner")
    lister.press("Delete all listed…")
    lister.press("Delete")
    assert history.count() == 1 and "0 games" in lister.reads()


def test_a_game_deleted_elsewhere_gets_a_message(lister, history, records):
    lister.click_row(0)
    history.delete([records[5].key])
    lister.press("Watch replay")
    assert "no longer" in lister.window.findChild(QMessageBox).text()
    lister.press("Close")
    assert len(lister.column(TIME)) == 5 and not lister.watched


def test_a_history_that_a_stopped_import_holds_is_explained(viewer, home, monkeypatch):
    monkeypatch.setattr(database, "_WAIT_S", 0.05)
    viewer.settle()
    with closing(sqlite3.connect(home / "history.sqlite")) as db:
        db.execute("BEGIN EXCLUSIVE")
        viewer.open_list(tab=2)
        assert "Another program is using the history" in viewer.reads()[1]
    viewer.press("Try again")
    assert texts(viewer.named("History of the record"))


def test_a_newer_history_is_explained(viewer, home):
    with closing(sqlite3.connect(home / "history.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    viewer.window.refresh()
    assert "newer qtmines" in viewer.reads()[1]


def test_tab_reaches_every_control_and_each_has_a_name(viewer):
    for _ in range(2):
        reached = set()
        for _ in range(20):
            viewer.bot.keyClick(viewer.window.focusWidget(), Key.Key_Tab)
            reached.add(viewer.window.focusWidget())
        for kind in (QComboBox, QPushButton, QTableView, WinsChart):
            for control in viewer.window.findChildren(kind):
                if control.isVisible() and control.isEnabled():
                    assert control in reached and (control.accessibleName() or control.text())
        viewer.open_list()


def test_the_overview_fits_a_small_screen(viewer):
    viewer.window.resize(980, 620)
    viewer.bot.wait(10)
    area = viewer.window.findChild(QScrollArea)
    assert viewer.window.size().toTuple() == (980, 620)
    assert area.horizontalScrollBar().maximum() == area.verticalScrollBar().maximum() == 0


def test_the_overview_prefers_boards_that_were_won(qtbot, history):
    for seed in range(3):
        history.add(finished(seed, won=False, level=Level.EXPERT))
        history.add(finished(seed, won=False, level=(12, 12, 20)))
    history.add(finished(7, level=(8, 11, 7)))
    history.add(finished(8, level=(8, 8, 10)))
    history.add(finished(9, level=(8, 8, 10)))
    reads = Viewer(qtbot, history).reads()
    assert {"Wins: 8×8, 10 mines", "8×8, 10 mines", "8×11, 7 mines"} <= {*reads}
    assert "12×12, 20 mines" not in reads


def test_a_custom_board_with_no_win_of_ones_own_gets_no_chart_or_row(qtbot, history):
    history.add(finished(1, won=False, level=(12, 12, 20)))
    reads = Viewer(qtbot, history).reads()
    assert "Wins: Beginner" in reads and "12×12, 20 mines" not in reads


def test_a_lost_game_is_listed_with_the_part_of_its_3bv_that_was_solved(qtbot, history):
    history.add(finished(1))
    history.add(finished(2, won=False))
    viewer = Viewer(qtbot, history)
    viewer.open_list()
    won, lost = history.entries()
    assert viewer.column(5) == [f"{lost.solved_bbbv} of {lost.bbbv}", str(won.bbbv)]


def test_records_say_why_there_are_none(viewer, history):
    history.add(finished(7, won=False, level=Level.INTERMEDIATE))
    viewer.open_list(2)
    viewer.choose("Period", "Today")
    assert "No games match these filters." in viewer.reads()
    assert viewer.window.findChild(WinsChart).accessibleDescription().startswith("No games match")
    assert not viewer.named("Records").isVisible()
    viewer.choose("Period", "All time")
    assert viewer.named("Records").isVisible()
    viewer.choose("Board", "Intermediate")
    assert "None of these games set a record." in viewer.reads()


def test_the_page_and_the_filters_come_back(player):
    player.session.history.add(finished(1, level=(10, 10, 12)))

    def opened():
        player.keys("Ctrl+T")
        player.wait(player.dialog.findChild(QTabWidget).isVisible)
        boxes = player.dialog.findChildren(QComboBox)
        filters = [box for box in boxes if box.accessibleName() != "Sort by"]
        return player.dialog.findChild(QTabWidget), filters

    tabs, boxes = opened()
    tabs.setCurrentIndex(2)
    for box in boxes:
        is_period = box.accessibleName() == "Period"
        box.setCurrentIndex(box.findText("2023") if is_period else box.count() - 1)
    player.dialog.findChild(QSpinBox).setValue(7)
    player.settle()
    chosen = {box.accessibleName(): box.currentText() for box in boxes}
    player.dialog.close()
    player.activate()
    tabs, boxes = opened()
    assert {box.accessibleName(): box.currentText() for box in boxes} == chosen
    assert chosen["Period"] == "2023" and chosen["Board"].startswith("10")
    assert (tabs.currentIndex(), player.dialog.findChild(QSpinBox).value()) == (2, 7)


@pytest.mark.parametrize("typed", ["2019-11-04", "20191104", "1999-01-31", "2020-02-29"])
def test_a_date_can_be_typed_over_the_whole_of_another(viewer, typed):
    viewer.choose("Period", "Dates between")
    box = viewer.named("First day")
    box.setDate(QDate(2026, 11, 30))
    box.setFocus()
    box.setCurrentSectionIndex(2)
    viewer.bot.keyClick(box, Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    viewer.bot.keyClicks(box, typed + "\t")
    assert box.date().toString("yyyyMMdd") == typed.replace("-", "")


def test_an_empty_list_says_that_the_filters_are_the_cause(lister):
    assert "No games match these filters." not in lister.reads()
    lister.choose("Period", "Today")
    assert "No games match these filters." in lister.reads()


def test_the_empty_window_leads_to_the_import(player):
    player.keys("Ctrl+T")
    player.settle()
    player.choose("Import replays…")
    assert player.dialog.windowTitle() == "Import replays"

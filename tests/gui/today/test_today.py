import time
from datetime import date, timedelta

import pytest
from PySide6.QtWidgets import QApplication

from qtmines.core.game import Status
from qtmines.core.rules import Grade, Level, Mode, Rules
from qtmines.play.dailies import Daily
from qtmines.solver.coach.autoplay import play
from qtmines.storage.history.store import History
from tests.storage.games import DAY, finished


def open_today(player):
    player.keys("Ctrl+D")
    player.settle()
    return player.session.page.page


def deal(player, page, daily=Daily.BEGINNER):
    player.click_on(page.cards[daily])
    player.settle()


def solve(player):
    player.click(player.view.grid.place(player.game.start))
    player.win()
    player.settle()


def solved_days_ago(*days):
    for ago in days:
        day, at = date.today() - timedelta(ago), int(time.time()) - ago * DAY
        History(pytest.fail).add(finished(ago, mode=Mode.NO_GUESS, daily=str(day), started_at=at))


def test_a_daily_says_that_it_is_one_and_keeps_the_streak_of_earlier_days(launch):
    solved_days_ago(1, 2)
    player = launch()
    assert "Today: 2-day streak" in player.offers()
    player.choose("Today")
    player.settle()
    page = player.session.page.page
    assert page.streak_note.text() == "Solve a daily board to keep it"
    deal(player, page)
    assert player.window.windowTitle() == "Daily board – Beginner – qtmines"
    buttons = player.window.panel.controls.buttons
    assert (buttons["level"].note, buttons["mode"].label) == ("Daily board", "No guessing")
    assert buttons["new"].note == "Classic"
    solve(player)
    assert "3-day streak" in player.reads()
    page = open_today(player)
    assert page.cards[Daily.BEGINNER].accessibleName().startswith("Beginner: Solved.")
    assert QApplication.focusWidget() is page.cards[Daily.INTERMEDIATE]
    deal(player, page)
    assert "Solved already" in player.reads()
    player.choose("Next: Intermediate")
    player.settle()
    assert Daily.of(player.game.record) is Daily.INTERMEDIATE


def test_a_past_day_is_played_late_and_starts_no_streak(player):
    page = open_today(player)
    player.click_on(page.month.earlier)
    (chosen,) = [day.day for day in page.month.days if day.isChecked()]
    assert chosen == date.today().replace(day=1) - timedelta(1)
    deal(player, page)
    assert f"Daily board of {chosen:%B} {chosen.day}" in player.reads().splitlines()
    assert "A late board does not add to the streak." in player.reads()
    solve(player)
    page = open_today(player)
    assert page.streak.text() == "No streak yet"
    player.click_on(page.month.earlier)
    assert "Solved, late" in page.cards[Daily.BEGINNER].accessibleName()


def test_the_game_waits_behind_the_page_and_f2_does_not_end_it(player):
    player.start("*.*.", "....", "*..*")
    player.click((1, 1))
    size = player.window.size()
    open_today(player)
    assert player.game.paused and not player.view.isVisible()
    player.keys("F2")
    assert player.game.status is Status.PLAYING and player.view.isVisible()
    assert player.window.size() == size


def test_the_keyboard_reaches_every_part_and_deals_a_board_for_a_goal(player):
    page, names = open_today(player), []
    for _stop in range(11):
        names.append(QApplication.focusWidget().accessibleName().split(":")[0].split("\n")[0])
        player.keys("Tab")
    assert names[:5] == ["Beginner", "Intermediate", "Expert", "Fiendish", "Previous month"]
    assert names[6:] == ["Play", "First win", "No mistakes are due", "Puzzles", "Back to game"]
    page.goals.badges[0].setFocus()
    player.keys("Down")
    assert page.goals.title.text() == "Expert cleared"
    player.keys("Shift+Tab", "Return")
    assert player.game.record.rules.level is Level.EXPERT and not player.session.page


def test_a_compact_window_grows_for_the_page_and_shrinks_back(launch):
    player = launch(settings={"compact": True, "cell_size": 16})
    size = player.window.size()
    page = open_today(player)
    assert page.parent().rect().contains(page.geometry())
    player.keys("Esc")
    assert player.window.size() == size


def test_a_chain_in_an_old_game_is_found(launch):
    record = play(Rules(16, 16, 40, Mode.NO_GUESS, grade=Grade.FIENDISH), 1).record
    History(pytest.fail).add(record)
    page = open_today(launch())
    (chain,) = [each for each in page.goals.badges if "A chain" in each.accessibleName()]
    assert "Reached on" in chain.accessibleName()


def test_a_streak_that_has_ended_says_so(launch):
    solved_days_ago(2, 3)
    page = open_today(launch())
    assert page.streak.text() == "Your streak has ended"
    assert page.streak_note.text() == "Your longest: 2 days"


def test_a_daily_that_was_left_is_offered_again_and_keeps_the_controls_in_two_rows(launch):
    player = launch(game={"width": 16, "height": 16, "mines": 40, "mode": Mode.FAIR})
    player.play_daily("Beginner")
    buttons = player.window.panel.controls.buttons
    assert buttons["new"].note == "Intermediate · Fair"
    assert buttons["new"].y() == buttons["sound"].y()
    player.click(player.view.grid.place(player.game.start))
    player.keys("F2")
    player.wait(lambda: "Beginner is half played" in [b.note for b in player.window.panel.offers])
    player.choose("Back to the game that you left")
    assert Daily.of(player.game.record) is Daily.BEGINNER


def test_a_past_board_that_is_half_played_has_a_mark_in_the_calendar(player):
    def button():
        return next(each for each in open_today(player).month.days if each.day == day)

    day = max(date.today() - timedelta(1), date.today().replace(day=1))
    bare = button().grab().toImage()
    player.session.steps.play_daily(Daily.BEGINNER, str(day))
    player.settle()
    player.click(player.view.grid.place(player.game.start))
    player.keys("F2")
    player.wait(lambda: "Beginner is half played" in button().accessibleName())
    assert button().grab().toImage() != bare


@pytest.mark.parametrize("chosen", ["new daily", "half-played daily", "goal"])
def test_a_game_under_way_waits_for_whatever_the_page_deals(player, chosen):
    if chosen == "half-played daily":
        player.play_daily("Beginner")
        player.click(player.view.grid.place(player.game.start))
    player.start("*.*.", "....", "*..*")
    player.click((1, 1))
    key, page = player.game.record.key, open_today(player)
    player.click_on(page.goals.play if chosen == "goal" else page.cards[Daily.BEGINNER])
    player.settle()
    assert player.dialog is None and player.game.record.key != key
    if chosen == "half-played daily":
        player.keys("Ctrl+P")
    else:
        assert [each for each in player.offers() if " game" in each and "?" not in each] == [
            "Go on with your saved game"
        ]
        player.game.record.seed = 4
        player.click(player.view.grid.place(player.game.start or 0))
    player.win()
    player.settle()
    player.keys("F2")
    player.settle()
    player.choose("Go on with your saved game")
    assert (player.game.record.key, player.game.paused) == (key, True)


def test_the_focus_follows_the_arrows_over_a_months_edge_and_enter_leads_to_the_boards(player):
    page = open_today(player)
    player.click_on(page.month.earlier)
    day = (date.today().replace(day=1) - timedelta(1)).replace(day=1)
    player.click_on(next(each for each in page.month.days if each.day == day))
    for key, days in (("Left", -1), ("Right", 1), ("Up", -7), ("Down", 7), ("Left", -1)):
        player.keys(key)
        day += timedelta(days)
        assert QApplication.focusWidget().day == day and QApplication.focusWidget().isChecked()
    player.keys("Return", "Return")
    player.settle()
    assert player.game.record.daily == str(day)


def test_the_arrows_stop_at_today_and_enter_on_a_badge_leads_to_play(player):
    page = open_today(player)
    player.click_on(next(each for each in page.month.days if each.isChecked()))
    player.keys("Right", "Down")
    assert QApplication.focusWidget().day == date.today()
    player.click_on(page.goals.badges[3])
    player.keys("Return")
    assert QApplication.focusWidget() is page.goals.play


def leave_half_played(player, day):
    player.session.steps.play_daily(Daily.BEGINNER, str(day))
    player.settle()
    player.click(player.view.grid.place(player.game.start))
    key = player.game.record.key
    player.keys("F2")
    player.settle()
    return key


def test_no_day_of_a_year_wraps_the_title_or_brings_a_scroll_bar(player):
    leave_half_played(player, date.today() - timedelta(1))
    page = open_today(player)
    player.click_on(next(each for each in page.month.days if each.isChecked()))
    for key in ["Left"] * 7 + ["Up", "Up", "Left"] * 25:
        player.keys(key)
        title = page.title
        assert title.fontMetrics().horizontalAdvance(title.text()) <= title.width()
        assert page.height() <= page.parent().height()


def test_yesterdays_board_is_offered_and_a_lost_one_is_no_longer_new(launch):
    def note():
        return next(each.note for each in player.window.panel.offers if each.label == "Today")

    player = launch()
    key = leave_half_played(player, date.today() - timedelta(1))
    player.quit()
    player = launch()
    assert note() == "Yesterday's board is half played"
    player.play_daily("Beginner")
    player.click(player.view.grid.place(player.game.start))
    player.click(player.view.grid.place(min(player.game.game.board.mines)))
    player.settle()
    assert note() == "0 of 4 boards solved"
    page = open_today(player)
    assert page.go_on.label == "Beginner is half played"
    player.click_on(page.go_on)
    assert player.game.record.key == key


def test_enter_presses_the_bold_button_of_a_board_that_was_just_begun(player):
    deal(player, open_today(player), Daily.INTERMEDIATE)
    player.click(player.view.grid.place(player.game.start))
    key = player.game.record.key
    page = open_today(player)
    assert QApplication.focusWidget() is page.cards[Daily.INTERMEDIATE]
    player.keys("Return")
    player.settle()
    assert player.game.record.key == key


@pytest.mark.parametrize("wanted", [0, 1])
def test_each_game_that_waits_is_named_and_can_be_reached(player, wanted):
    keys = []
    boards = ("*.*.", "....", "*..*"), ("*.*..", ".....", "*..*.")
    for rows, daily in zip(boards, (Daily.INTERMEDIATE, Daily.BEGINNER), strict=True):
        player.start(*rows)
        player.click((1, 1))
        keys.insert(0, player.game.record.key)
        deal(player, open_today(player), daily)
        player.click(player.view.grid.place(player.game.start))
        player.keys("F2")
        player.settle()
    left, *saved = player.window.panel.offers[:3]
    assert left.note == "Daily board · Beginner"
    assert [one.note.split(" · ")[0] for one in saved] == ["5×3, 4 mines", "4×3, 4 mines"]
    player.click_on(saved[wanted])
    assert player.game.record.key == keys[wanted]

"""A newcomer's way round, with no menu and no key."""

from datetime import date

import pytest
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QApplication

from qtmines.core.game import Status
from qtmines.core.rules import Mode
from qtmines.gui.panel.model import Place
from qtmines.play.dailies import Daily
from qtmines.wording.dealing import one_click_note

WALL = (".*.*.", ".....", ".....")


def control(player, name):
    player.click_on(player.window.panel.controls.buttons[name])


def drop_down(player, name, title):
    control(player, name)
    menu = QApplication.activePopupWidget()
    action = next(each for each in menu.actions() if title in each.text().replace("&", ""))
    player.click_on(menu, menu.actionGeometry(action).center())
    player.activate()


def lose(player):
    player.start(*WALL)
    player.click((2, 0))
    player.click((0, 1))
    player.settle()


def test_the_guide_leads_to_the_course_even_after_the_first_click(launch):
    player = launch(guide=True)
    player.click((4, 4))
    player.choose("Take the course")
    player.settle()
    assert "Lesson 1" in player.reads()
    assert player.window.panel.controls.buttons["level"].isHidden()


def test_the_controls_change_level_and_mode_pause_and_give_a_hint(player):
    drop_down(player, "level", "Intermediate")
    drop_down(player, "mode", "Fair")
    buttons = player.window.panel.controls.buttons
    assert [buttons[name].text() for name in ("level", "mode")] == ["Intermediate", "Fair"]
    player.click((8, 8))
    assert player.window.panel.signs.text() == ""
    for paused in (True, False):
        control(player, "pause")
        assert player.game.paused is buttons["pause"].isChecked() is paused
    control(player, "hint")
    player.wait_for("Hint")
    assert player.window.panel.signs.text() == "Not ranked: you had a hint."
    control(player, "new")
    assert (player.game.status, player.window.panel.signs.text()) == (Status.READY, "")


def test_a_loss_says_why_and_that_it_became_a_drill(player):
    lose(player)
    card = player.window.panel.cards[Place.NOTICE]
    labels = [button.text() for button in card.buttons]
    assert labels == ["New game", "Show me why", "Undo", "Lesson: The 1-2-1 pattern"]
    assert ("Mistake" in card.text.text(), "come back" in card.footnote.text()) == (True, True)
    player.wait(lambda: "1 mistake to try again" in player.offers())
    player.choose("1 mistake to try again")
    assert "Try it again" in player.reads()


def test_details_stay_open_once_opened_and_explain_each_figure(launch):
    player = launch()
    lose(player)
    assert player.window.panel.cards[Place.NOTICE].figures == []
    player.choose("Details")
    player.quit()
    player = launch()
    lose(player)
    names = [name for name, _value in player.window.panel.cards[Place.NOTICE].figures]
    assert "3BV" in [name.text() for name in names]
    assert all(name.isVisible() and name.toolTip() for name in names)


def test_the_offers_follow_the_best_time_and_the_daily_streak(player):
    player.play_daily("Beginner")
    player.click(player.view.grid.place(player.game.start))
    player.win()
    player.wait(lambda: "Today: 1-day streak" in player.offers())
    player.pick("Difficulty", "Mode", "No guessing")
    player.wait(lambda: player.offers()[-1].startswith("Your best: "))


def test_the_live_counter_shows_only_when_asked_for(player):
    player.session.preferences.change(live_counter=True)
    player.start(*WALL)
    player.click((2, 0))
    before = player.window.panel.signs.text()
    player.click((0, 0))
    assert "" != before != player.window.panel.signs.text()


def test_the_live_counter_counts_an_idle_click_at_once(player):
    player.session.preferences.change(live_counter=True)
    player.start(*WALL)
    player.click((2, 0))
    player.click((2, 0))
    assert "Idle\xa0clicks\xa01" in player.window.panel.signs.text()


def test_a_hint_follows_a_change_of_language(player):
    player.start(*WALL)
    player.click((2, 0))
    player.keys("H")
    player.wait_for("Hint")
    english = player.model.advice.notice
    player.session.preferences.change(language="de")
    player.settle()
    assert player.model.advice.notice.title != english.title
    assert player.model.advice.notice.text != english.text


def test_a_shape_with_no_real_no_guess_board_says_so_and_sets_no_record(launch):
    player = launch(game={"width": 30, "height": 2, "mines": 10, "mode": Mode.NO_GUESS})
    player.click((1, 15))
    player.wait_for("Not ranked: one click cleared the board.")
    assert one_click_note(player.game.game.deal()) in player.reads()
    assert "You won!" in player.reads()


def test_a_drop_down_takes_its_own_letters_and_the_controls_stay_in_place(player):
    buttons = player.window.panel.controls.buttons
    places = [buttons[name].geometry() for name in ("new", "hint", "odds")]
    control(player, "mode")
    player.keys("F")
    player.activate()
    assert (player.game.record.rules.mode, player.game.record.moves) == (Mode.FAIR, [])
    assert [buttons[name].geometry() for name in ("new", "hint", "odds")] == places
    player.keys("F")
    assert player.sees()[0][0] == "F"


def test_after_another_board_the_controls_name_it_and_the_next_game(player):
    lose(player)
    buttons = player.window.panel.controls.buttons
    assert (buttons["level"].text(), buttons["new"].note) == ("Custom", "Beginner")


def test_tab_goes_from_the_board_to_the_result_and_round_to_the_board(player):
    lose(player)
    names = []
    while not (names and names[-1].startswith("Row ")):
        player.keys("Tab")
        names.append(QApplication.focusWidget().accessibleName())
        assert len(names) < 30
    assert names[:5] == ["New game", "Show me why", "Undo", "Lesson: The 1-2-1 pattern", "Details"]
    assert {"Today", "Custom", "Sound"} <= set(names)


def test_the_offers_go_even_if_the_panel_is_restyled_before_it_hears_of_that(player):
    panel, active = player.window.panel, player.session.active
    assert player.offers()
    with QSignalBlocker(panel._model):
        player.session.run("puzzles")
        player.settle()
    panel.restyle(player.session.preferences.theme)
    assert active.model.is_puzzle and not player.offers()


@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "zh_CN"])
def test_the_button_for_flag_mode_costs_no_row(launch, request, language):
    def controls():
        player = launch()
        player.session.preferences.change(language=language)
        player.settle()
        return player.window.panel.controls

    plain = controls()
    request.getfixturevalue("touch_screen")
    for_touch = controls()
    assert for_touch.buttons["flag-mode"].isVisible() and plain.buttons["sound"].isVisible()
    assert for_touch.heightForWidth(for_touch.width()) == plain.heightForWidth(plain.width())


def test_the_focus_goes_to_the_board_when_its_button_vanishes(player):
    lose(player)
    player.keys("Tab", "R")
    assert player.view.isAncestorOf(player.window.focusWidget())


@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "zh_CN"])
def test_the_note_on_new_game_is_shortened_and_never_cut(player, language):
    player.session.preferences.change(language=language)
    button = player.window.panel.controls.buttons["new"]
    for rules in (
        {"width": 16, "height": 16, "mines": 40, "mode": Mode.CLASSIC},
        {"width": 21, "height": 13, "mines": 50, "mode": Mode.FAIR},
    ):
        player.session.preferences.override_rules(**rules)
        player.session.steps.play_daily(Daily.BEGINNER, date.today().isoformat())
        player.settle()
        note = button.note_shown()[0]
        assert " · " in note and "…" not in note
        assert button.note in button.toolTip()


def test_an_offer_that_does_not_fit_is_left_out(player):
    player.click((4, 4))
    player.win()
    player.settle()
    window, scroller = player.window, player.window.panel.scroller
    window.resize(window.width(), 900)
    player.settle()
    offers, counts = player.offers(), set()
    for height in range(window.height(), 400, -20):
        window.resize(window.width(), height)
        for _pass in range(4):  # A change of height climbs one layout at a time.
            QApplication.processEvents()
        shown = player.offers()
        assert shown == offers[: len(shown)]
        if scroller.verticalScrollBar().maximum():  # Then leaving one out would not help.
            first = window.panel.offers[0]
            assert first.mapTo(scroller, first.rect().bottomLeft()).y() >= scroller.height()
        counts.add(len(shown))
    assert counts == set(range(1, len(offers) + 1)) and len(offers) > 1

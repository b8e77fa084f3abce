import pytest

from qtmines.core.game import Game, Look, Status
from qtmines.core.milestones import FIRST_WIN
from qtmines.core.rules import Grade, Level, Mode, Rules
from qtmines.gui.board.effects import Confetti
from qtmines.gui.panel.model import Place
from qtmines.play.guide import guided_rules
from qtmines.play.standing import today
from qtmines.solver.coach.autoplay import play
from qtmines.wording.results import how_far
from tests.gui.player import RIGHT
from tests.storage.games import finished


def guide(player):
    card = player.window.panel.cards.get(Place.STANDBY)
    shown = card and card.isVisible() and card.notice.choices
    return card.notice.title if shown else ""


def first_click(player):
    player.click((4, 4))
    player.settle()


def lose(player):
    player.click(player.view.grid.place(min(player.game.game.board.mines)))
    player.settle()


def test_the_guide_leads_through_a_first_win_and_never_returns(launch):
    player = launch(guide=True)
    player.game.record.seed = 4
    assert guide(player) == "Click any cell" and player.game.record.rankable
    first_click(player)
    assert player.session.referee.process is None
    for title, buttons in (("A number counts", [RIGHT]), ("Now open a safe cell", [])):
        assert guide(player).startswith(title) and title in "".join(player.heard)
        while guide(player).startswith(title):
            around = player.view.grid.around(player.window.outline.number)
            cell = next(near for near in around if player.game.look(near) == Look.COVERED)
            player.click(player.view.grid.place(cell), *buttons)
            player.settle()
    last_step = player.window.panel.cards[Place.STANDBY]
    assert [each.label for each in last_step.buttons if each.isVisible()] == ["Take the course"]
    effects = []
    player.session.active.celebrated.connect(lambda: effects.extend(player.window.overlay.effects))
    player.win()
    player.wait_for("Your first win!")
    assert any(isinstance(each, Confetti) for each in effects)
    lines = player.reads().splitlines()
    assert lines[0] == "Your first win!" and "Not ranked: the guide helped." in player.reads()
    progress = player.session.progress
    player.wait(lambda: progress.latest.reached)
    assert list(progress.latest.reached) == [FIRST_WIN]
    player.keys("F2")
    assert not player.window.overlay.effects and not guide(player)
    assert player.game.record.rules.mode is Mode.NO_GUESS
    assert not guide(launch(guide=True))


def test_a_skipped_guide_leaves_the_classic_game_for_good(launch):
    player = launch(guide=True)
    player.choose("Skip the guide")
    for each in (player, launch(guide=True)):
        assert not guide(each) and each.game.record.rules.mode is Mode.CLASSIC


def test_a_daily_board_is_not_guided_and_so_stays_ranked(launch):
    player = launch(guide=True)
    player.play_daily("Beginner")
    player.game.record.rules = guided_rules(Rules())  # As on a day when its grade is Easy.
    player.click(player.view.grid.place(player.game.start))
    player.settle()
    assert not guide(player) and player.game.record.rankable


def test_a_game_asked_for_on_the_command_line_is_not_guided(launch):
    player = launch(guide=True, seed=1)
    assert not guide(player) and player.game.record.rules.mode is Mode.CLASSIC


def test_without_animations_a_win_is_still(launch):
    player = launch(settings={"animations": False})
    player.start("*..", "...")
    player.win()
    player.settle()
    assert "Your first win!" in player.reads() and not player.window.overlay.effects


def test_the_third_easy_win_suggests_the_next_level(player):
    for seed in range(2):
        player.session.history.add(finished(seed))
    first_click(player)
    player.win()
    player.settle()
    player.choose("Ready for Intermediate?")
    assert player.game.record.rules.level is Level.INTERMEDIATE


def test_a_lost_no_guess_board_keeps_its_mines_until_asked(launch):
    player = launch(game={"mode": Mode.NO_GUESS}, seed=4)
    first_click(player)
    for _time in range(2):
        lose(player)
        assert "*" not in "".join(player.sees())
        player.choose("Show the mines")
        assert "".join(player.sees()).count("*") == 9
        player.choose("Undo")
        assert player.game.status is Status.PLAYING


def test_a_loss_tells_how_far_it_came_and_shows_no_time_as_a_feat(player):
    player.start("*.*.", "....", "*..*")
    player.click((1, 1))
    lose(player)
    notice = player.window.panel.cards[Place.NOTICE].notice
    assert notice.highlight == ("", "") and notice.meter[0] == 1 / 8
    assert "".join(player.sees()).count("*") == 3


def test_the_panel_follows_a_game_without_moving_the_board(player):
    player.start("*.*.", "....", "*..*")
    place = player.point((0, 0))
    player.click((1, 1))
    player.click((1, 2))
    player.wait(lambda: player.window.panel.cards[Place.STANDBY].meter.shown[1] == "25% open")
    assert player.point((0, 0)) == place


def test_a_chain_is_news_on_the_card_of_the_game_in_which_it_was_found(player):
    player.session.history.add(finished(1))
    solved = play(Rules(16, 16, 40, Mode.NO_GUESS, grade=Grade.FIENDISH), 1).record
    player.game.current.begin(Game(solved.until(len(solved.moves) - 1)))
    player.win()
    player.wait(lambda: "A chain, unaided" in player.reads())


def test_a_loss_says_that_its_reason_is_coming(player):
    player.start("*.*.", "....", "*..*")
    player.click((1, 1))
    player.click((0, 0))
    assert player.game.notice.text == "Working it out…"
    player.settle()
    assert player.game.notice.text not in ("", "Working it out…")


def test_a_paused_win_says_beside_its_time_why_it_is_no_record(player):
    player.session.history.add(finished(1, ms=900_000))
    first_click(player)
    player.keys("Ctrl+P", "Ctrl+P")
    player.win()
    player.wait(lambda: player.game.notice.highlight[1] == "Paused, so no record")


def test_a_menu_opened_with_the_mouse_takes_the_arrows(player):
    bar, cell = player.window.menuBar(), player.window.cursor_keys.cell
    game, _difficulty, learn = bar.actions()[:3]
    player.click_on(bar, bar.actionGeometry(game).center())
    player.wait(game.menu().isVisible)
    player.keys("Right", "Right")
    assert learn.menu().isVisible() and player.window.cursor_keys.cell == cell
    learn.menu().close()


def test_a_loss_keeps_the_share_open_in_play_and_gives_no_time_under_a_second(player):
    player.start("*.*.....", "........", "*.*.....")
    player.click((1, 7))  # Most of the cells, but one click of six.
    player.wait(lambda: player.window.panel.cards[Place.STANDBY].meter.shown[1] == "75% open")
    lose(player)
    meter = player.window.panel.cards[Place.NOTICE].notice.meter
    assert meter[0] == 0.75 and meter[1].startswith("75% open")
    assert player.session.steps.result_line().endswith("75% open")
    assert "Solved 17%" in player.reads()
    assert (how_far(0.5, 999), how_far(0.5, 1000)) == ("50% open", "50% open after 1 s")


@pytest.mark.parametrize("is_veteran", [False, True])
def test_a_veteran_is_not_sent_to_the_first_lessons(player, is_veteran):
    if is_veteran:
        player.session.history.add(finished(1, level=Level.EXPERT))
        player.session.history_changed.emit()
    player.settle()
    assert ("Next lesson" in str(player.offers())) is not is_veteran
    player.start("....*.*.", "........", "...*....", "........", "........")
    player.click((4, 0))
    player.click((2, 3))
    player.wait_for("Mistake")
    labels = [each.label for each in player.window.panel.cards[Place.NOTICE].notice.choices]
    assert ("Lesson: What a number means" in labels) is not is_veteran


@pytest.mark.parametrize(
    ("earlier", "title", "last_row", "rows"),
    [
        ({"assisted": True}, "6 new milestones!", "and 3 more", 4),
        ({"ms": 40_000}, "3 new milestones!", "Beginner under 10 s", 3),
        ({"ms": 9_999, "mode": Mode.NO_GUESS, "grade": Grade.EASY}, "A new best time!", None, 0),
    ],
)
def test_a_dailys_card_accounts_for_its_milestones_and_says_that_it_is_solved(
    player, earlier, title, last_row, rows
):
    player.session.history.add(finished(1, **earlier))
    record = finished(2, ms=1, mode=Mode.NO_GUESS, grade=Grade.EASY, daily=today(), started_at=0)
    player.game.current.begin(Game(record.until(len(record.moves) - 1)))
    player.win()
    player.wait_for(title)
    notice = player.game.notice
    assert notice.text.splitlines()[0] == "Daily board solved! 1-day streak"
    assert len(notice.awards) == rows and (not rows or notice.awards[-1].text == last_row)


def test_a_slower_win_is_ranked_by_its_time(player):
    player.session.history.add(finished(1, ms=1))
    record = finished(2, ms=1)
    player.game.current.begin(Game(record.until(len(record.moves) - 1)), 20_000)
    player.win()
    player.wait_for("By time, that is number 2 of your 2 ranked wins.")


@pytest.mark.parametrize("hidden", [False, True])
def test_no_switch_moves_when_one_is_used(launch, hidden):
    player = launch(settings={"hide_timer": hidden})
    player.session.history.add(finished(1, ms=90_000))
    player.session.history_changed.emit()
    player.game.record.seed = 4
    first_click(player)
    switches = [each for each in player.window.panel.offers if each.is_switch]
    places = [each.mapTo(player.window, each.rect().center()) for each in switches]
    assert len(switches) == 3
    assert ("Your best" in str(player.game.extras.standby.awards)) is not hidden
    for switch in switches * 2:
        player.click_on(switch)
        player.settle()
        assert [each.mapTo(player.window, each.rect().center()) for each in switches] == places

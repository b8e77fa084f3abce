"""What the player does while a worker has yet to answer."""

from qtmines.core.game import Status
from qtmines.core.rules import Mode
from tests.gui.player import puzzle_model

WALL = (".*.*.", ".....", ".....")


def test_a_second_click_before_a_no_guess_deal_is_dropped(launch):
    player = launch(game={"width": 30, "height": 16, "mines": 170, "mode": Mode.NO_GUESS}, seed=1)
    player.game.current.ruling_needed.connect(lambda ruling: player.click((0, 0)))
    player.click((8, 15))
    player.settle()
    assert (player.game.status, len(player.game.record.moves)) == (Status.PLAYING, 1)


def test_the_clock_waits_behind_what_opens_during_a_deal(launch):
    player = launch(game={"mode": Mode.NO_GUESS}, seed=1)
    other = puzzle_model(player, player.game.position())
    player.game.current.ruling_needed.connect(lambda ruling: player.session.show(other))
    player.click((4, 4))
    player.settle()
    assert (player.game.status, player.game.clock_running) == (Status.PLAYING, False)


def test_the_odds_do_not_call_off_a_hint_asked_for_just_after_them(player):
    player.start(*WALL)
    player.click((2, 0))
    player.keys("Ctrl+C", "Esc")
    for name in ("odds", "hint"):  # With no events between, so that neither answer has come.
        player.window.commands.named[name].trigger()
    player.settle()
    assert player.model.odds
    assert player.model.advice.explanation.safe

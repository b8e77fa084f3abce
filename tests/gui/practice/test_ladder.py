"""The ladder, the rush and returning mistakes, in the window."""

from datetime import date, timedelta

import pytest
from PySide6.QtWidgets import QApplication

from qtmines.core.game import Status
from qtmines.core.lesson import Lesson
from qtmines.core.rules import Grade
from qtmines.gui.practice import mistakes
from qtmines.gui.practice import model as puzzle_model
from qtmines.gui.style.tiles import Accent
from qtmines.play.rush import RUSH_MS
from qtmines.storage import practice
from qtmines.storage.practice import Practice
from qtmines.wording.lessons import introduction
from tests.gui.player import RIGHT
from tests.gui.practice.test_course import go_on, lose_by_mistake, solve


@pytest.fixture(autouse=True)
def no_late_clicks(monkeypatch):
    monkeypatch.setattr(puzzle_model, "LATE_CLICK_S", 0)


def learn(player, title):
    player.pick("Learn", title)
    player.settle()


def guess(player):
    puzzle = player.model.attempt.puzzle
    unproved = set(puzzle.position.covered()) - puzzle.provable - puzzle.position.flags
    player.click(player.view.grid.place(min(unproved)))


def stored():
    return Practice(pytest.fail).read()


def test_solving_climbs_the_ladder_and_the_next_puzzle_is_there_at_once(player):
    learn(player, "Puzzles")
    assert "Rung 1: One number" in player.reads()
    for _puzzle in range(3):
        before, model = stored().rating.points, player.model
        solve(player)
        after = stored().rating.points
        assert f"+{after - before}\nRating {after}" in player.reads()
        assert f"Rating {after}" in player.heard[-1]
        assert sum("ticked as safe" in name for name in player.names()) == len(model.attempt.ticked)
        player.settle()
        player.keys("Return")
        assert player.model is not model
        assert f"Rung {after // 200}: " in player.reads()
    assert stored().rating.rung >= 4
    assert player.session.history.count() == 0


def test_flags_are_free_and_a_hint_halves_the_gain(player):
    learn(player, "Puzzles")
    puzzle, before = player.model.attempt.puzzle, stored().rating.points
    for _on_and_off in range(2):
        player.click(player.view.grid.place(min(puzzle.safe)), RIGHT)
    player.keys("H")
    assert "Look at the ringed" in player.reads()
    player.keys("Escape", "Escape")
    learn(player, "Puzzles")
    assert player.model.attempt.puzzle == puzzle
    solve(player)
    assert "The hint cost half the gain." in player.reads()
    assert 100 <= stored().rating.points - before <= 150


def test_a_guess_is_a_miss_that_shows_the_proof_links_to_its_lesson_and_returns(
    launch, monkeypatch
):
    player = launch()
    learn(player, "Puzzles")
    puzzle, missed = player.model.attempt.puzzle, player.sees()
    guess(player)
    assert "That was a guess" in player.reads()
    assert player.marked(Accent.SAFE) == set(map(player.view.grid.place, puzzle.safe))
    assert stored().rating.points < 300
    go_on(player, "Lesson: Finding safe cells")
    assert introduction(Lesson.SAFE_CELLS) in player.reads()
    go_on(player, "Back to puzzles")
    assert player.model.attempt.puzzle != puzzle
    learn(player, "Your mistakes")
    assert "No mistakes are due" in player.reads()
    player.quit()

    class Tomorrow(date):
        @classmethod
        def today(cls):
            return date.today() + timedelta(1)

    for module in (practice, mistakes):
        monkeypatch.setattr(module, "date", Tomorrow)
    player = launch()
    learn(player, "Your mistakes")
    assert player.sees() != missed
    assert sorted("".join(player.sees())) == sorted("".join(missed))
    solve(player)
    assert "It comes back in 2 days" in player.reads()
    assert "That is all for today." in player.reads()


def test_a_late_click_does_not_skip_the_result(player, monkeypatch):
    monkeypatch.setattr(puzzle_model, "LATE_CLICK_S", 60)
    learn(player, "Puzzles")
    go_on(player, "Show the answer")
    guess(player)
    assert (player.model.status, len(stored().ratings)) == (Status.LOST, 1)


def test_a_loss_links_to_its_own_lesson_and_is_due_at_once(player):
    lose_by_mistake(player)
    go_on(player, "Lesson: The 1-2-1 pattern")
    assert introduction(Lesson.ONE_TWO_ONE) in player.reads()
    learn(player, "Your mistakes")
    assert "This is from a game that you lost." in player.reads()
    solve(player)
    assert "That is all for today." in player.reads()


def test_a_rush_ends_with_the_third_miss_and_keeps_the_best_score(player):
    learn(player, "Rush")
    assert set("".join(player.sees())) == {"#"}
    go_on(player, "Start")
    first = player.model
    solve(player)
    player.wait(lambda: player.model is not first)
    for lives in ("2 lives left", "1 life left"):
        guess(player)
        assert lives in player.reads()
        assert not player.model.clock_running
        go_on(player, "Go on")
    guess(player)
    assert "Your best rush!" in player.reads()
    assert (stored().best_rush, stored().ratings, stored().mistakes) == (1, [], [])
    go_on(player, "Go again")
    assert "Your best: 1" in player.reads()


def test_a_rush_waits_behind_a_dialog_and_ends_when_its_time_is_up(player):
    learn(player, "Rush")
    go_on(player, "Start")
    learn(player, "Your progress")
    assert not player.model.clock_running
    assert set("".join(player.sees())) == {"#"}
    player.keys("Escape")
    player.model.source.clock.advance(RUSH_MS - player.model.source.clock.ms - 50)
    go_on(player, "Go on")
    player.wait_for("The time is up.")
    assert player.model.clock_ms == 0


def test_hints_are_counted_for_each_game_and_a_hinted_win_is_on_the_page(player):
    for hints in (2, 0):
        player.start(".*.*.", ".....", ".....")
        for at in [(2, 0), (0, 0)][:hints]:
            player.click(at)
            for _asked_twice in range(2):
                player.keys("H")
                player.settle()
        player.click((2, 0))
        player.win()
        player.settle()
    learn(player, "Your progress")
    assert "Lately 0.0 a game, at first 2.0." in player.dialog.accessibleDescription()
    assert "Won: 2, of which 1 with help." in player.dialog.accessibleDescription()


@pytest.mark.parametrize("grade", [None, Grade.MEDIUM])
def test_on_a_no_guess_board_the_small_hint_starts_with_where_to_look(player, grade):
    player.start(".*.*.", ".....", ".....")
    player.game.record.grade = grade
    player.click((2, 0))
    player.keys("Shift+H")
    player.settle()
    assert bool(player.model.advice.explanation.numbers) == bool(grade)


def test_a_miss_at_the_foot_of_the_ladder_is_called_one_and_shows_no_gain(player):
    learn(player, "Puzzles")
    for _miss in range(3):
        guess(player)
        said = player.reads()
        go_on(player, "Next puzzle")
    assert "Missed" in said and "+0" not in said


def test_a_lesson_is_named_in_the_title_and_its_progress_in_the_menu(player):
    player.pick("Learn", "Course", "1 ")
    player.settle()
    assert player.window.windowTitle().startswith("What a number means")
    go_on(player, "Try one yourself")
    solve(player)
    player.pick("Learn", "Course")
    assert QApplication.activePopupWidget().actions()[0].text().endswith("1/3")
    player.keys("Esc", "Esc", "Esc")

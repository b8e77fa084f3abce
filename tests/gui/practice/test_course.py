"""The course, drills, the page of progress and the daily board, in the window."""

from datetime import date

import pytest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from qtmines.core.game import Status
from qtmines.core.lesson import Lesson
from qtmines.core.rating import Outcome
from qtmines.core.rules import Grade, Level
from qtmines.core.verdict import Verdict
from qtmines.gui.board.effects import Confetti
from qtmines.gui.style.tiles import Accent
from qtmines.play.attempt import GuessAttempt
from qtmines.solver.deal.daily import daily_deal
from qtmines.storage.practice import Practice
from qtmines.wording.lessons import introduction
from tests.gui.player import RIGHT
from tests.storage.games import finished


def lose_by_mistake(player):
    player.start(".*.*.", ".....", ".....")
    player.click((2, 0))
    player.click((0, 1))
    player.wait_for("Mistake")
    player.settle()


def open_lesson(player, lesson):
    player.pick("Learn", "Course", f"{list(Lesson).index(lesson) + 1} ")
    player.settle()


def go_on(player, label):
    player.choose(label)
    player.settle()


def solve(player):
    puzzle, place = player.model.attempt.puzzle, player.view.grid.place
    if isinstance(player.model.attempt, GuessAttempt):
        player.click(place(min(puzzle.best.cells)))
        return
    for cell in sorted(puzzle.to_find):
        player.click(place(cell), *([RIGHT] if cell in puzzle.mined else []))


def page_text(player):
    widgets = [*player.dialog.findChildren(QLabel), *player.dialog.findChildren(QPushButton)]
    return [widget.accessibleName() or widget.text() for widget in widgets]


@pytest.mark.parametrize("lesson", [Lesson.NUMBERS, Lesson.CASES, Lesson.SAFEST_GUESS])
def test_three_flawless_puzzles_after_the_example_master_a_lesson(player, lesson):
    cheers, overlay = [], player.window.overlay
    player.session.active.celebrated.connect(lambda: cheers.append(overlay.effects[-1]))
    open_lesson(player, lesson)
    go_on(player, "Show an example")
    assert ("Worked example" if lesson is Lesson.NUMBERS else "Step 1 of") in player.reads()
    assert "without a slip: 0 of 3" in player.reads()
    for done, label in enumerate(["Try one yourself", "Next puzzle", "Next puzzle"]):
        go_on(player, label)
        assert player.model.advice is None and not cheers
        assert f"without a slip: {done} of 3" in player.reads()
        solve(player)
    assert Practice(pytest.fail).summary().mastered == {lesson}
    (confetti,) = cheers
    assert confetti.duration_ms > Confetti(player.view).duration_ms
    notice = player.model.notice
    assert (notice.title, notice.picture) == ("Lesson mastered!", "best")
    assert "Lessons mastered: 1 of 14" in player.heard[-1]
    assert player.session.history.count() == 0
    go_on(player, "Next lesson")
    assert introduction(list(Lesson)[list(Lesson).index(lesson) + 1]) in player.reads()


@pytest.mark.parametrize("lesson", [Lesson.NUMBERS, Lesson.ONE_TWO, Lesson.SAFEST_GUESS])
@pytest.mark.parametrize("by_key", [False, True])
def test_a_click_or_enter_leads_through_the_example_to_a_puzzle(player, lesson, by_key):
    open_lesson(player, lesson)
    player.keys("Return")
    example, told = player.model, player.session.adviser.pager.advice.explanation
    for page in [*told.steps, told] if len(told.steps) > 1 else [told]:
        assert player.model is example and example.advice.explanation == page
        if by_key:
            player.keys("Return")
        else:
            player.click(example.grid.place(min(example.attempt.shown.covered())))
    player.settle()
    assert player.model is not example and player.model.advice is None


def test_a_slip_is_explained_under_the_lessons_idea_and_spoils_the_puzzle(player):
    open_lesson(player, Lesson.NUMBERS)
    go_on(player, "Try one yourself")
    player.click(player.view.grid.place(min(player.model.attempt.puzzle.mined)))
    assert "No, that cell is a mine." in player.reads()
    assert introduction(Lesson.NUMBERS) in player.reads()
    solve(player)
    assert "without a slip: 0 of 3" in player.reads()


def test_another_example_keeps_the_puzzles_solved_so_far(player):
    open_lesson(player, Lesson.ONE_TWO)
    go_on(player, "Try one yourself")
    solve(player)
    go_on(player, "Next puzzle")
    go_on(player, "Show an example")
    assert "Step 1 of" in player.reads()
    assert "without a slip: 1 of 3" in player.reads()


def test_a_poor_guess_is_told_its_risk_and_the_odds_wait_for_the_right_one(player):
    open_lesson(player, Lesson.SAFEST_GUESS)
    go_on(player, "Try one yourself")
    chance = player.model.attempt.puzzle.chance
    player.click(player.view.grid.place(max(chance, key=chance.get)))
    assert "There is a safer one." in player.reads()
    assert not player.model.odds
    solve(player)
    assert player.model.odds == chance
    assert "without a slip: 0 of 3" in player.reads()


def test_a_lesson_names_the_players_own_keys(player):
    player.session.preferences.change(keys={"flag-cell": "X", "next-step": "Y"})
    open_lesson(player, Lesson.ONE_ONE)
    go_on(player, "Show an example")
    assert "Press Y for the next step." in player.reads()
    player.keys("Y")
    assert "Step 2 of" in player.reads()
    go_on(player, "Try one yourself")
    assert "left-click or press Space. Mine: right-click or press X." in player.reads()


def test_a_puzzle_solved_is_remembered_after_leaving_the_lesson_and_after_a_restart(launch):
    player = launch()
    open_lesson(player, Lesson.ONE_ONE)
    go_on(player, "Try one yourself")
    solve(player)
    player.keys("Escape", "Escape")
    assert player.session.at_game
    open_lesson(player, Lesson.ONE_ONE)
    assert "without a slip: 1 of 3" in player.reads()
    player.quit()
    player = launch()
    open_lesson(player, Lesson.ONE_ONE)
    assert "without a slip: 1 of 3" in player.reads()


def test_the_first_lesson_starts_with_its_idea_and_a_numbers_eight_neighbours(player):
    open_lesson(player, Lesson.NUMBERS)
    assert introduction(Lesson.NUMBERS) in player.reads()
    assert "Worked example" not in player.reads()
    shown = player.model.advice.explanation
    (number,) = shown.numbers
    assert shown.area == set(player.model.grid.around(number))
    assert (len(shown.area), player.model.markup.outlined) == (8, number)


def test_the_second_lesson_teaches_the_chord_and_takes_one(player):
    open_lesson(player, Lesson.SAFE_CELLS)
    assert "called a chord" in player.reads()
    go_on(player, "Try one yourself")
    attempt = player.model.attempt
    for cell in sorted(attempt.puzzle.safe):
        player.click(player.view.grid.place(attempt.puzzle.proof(cell)[0].clues[0].cell))
    assert "without a slip: 1 of 3" in player.reads()


def test_the_page_of_progress_leads_from_the_losses_to_a_lesson(player):
    for outcome in (Outcome.MISSED, *[Outcome.SOLVED] * 3):
        Practice(pytest.fail).note_lesson_puzzle(Lesson.ONE_ONE, outcome)
    lose_by_mistake(player)
    player.pick("Learn", "Your progress")
    player.wait(lambda: player.dialog)
    assert {
        "Lessons mastered: 1 of 14",
        "The 1-1 pattern: 3 of 4, Mastered",
        "1 mistake to try again",
    } <= set(page_text(player))
    spoken = player.dialog.accessibleDescription()
    assert "Two numbers could have prevented 1 of your recent losses." in spoken
    go_on(player, "Practise next: The 1-2 pattern")
    assert player.dialog is None
    assert introduction(Lesson.ONE_TWO) in player.reads()


def test_the_daily_board_counts_a_streak_and_is_ranked_only_once(player):
    player.play_daily("Beginner")
    player.settle()
    deal = daily_deal(date.fromisoformat(player.game.record.daily), Level.BEGINNER)
    assert player.game.record.board == deal.board
    (start,) = player.marked(Accent.START)
    player.click(start)
    player.win()
    player.wait_for("1-day streak")
    assert "Not ranked" not in player.reads()
    player.choose("Copy result")
    assert QApplication.clipboard().text().startswith(f"qtmines daily {player.game.record.daily}")
    player.play_daily("Beginner")
    player.settle()
    assert (player.game.status, player.game.record.seen) == (Status.READY, True)


def test_the_fiendish_daily_board_is_on_the_page(player):
    player.play_daily("Fiendish")
    player.settle()
    record = player.game.record
    assert (record.grade, record.rules.level) == (Grade.FIENDISH, Level.EXPERT)
    assert record.daily


def test_forced_guesses_are_counted_and_not_taken_for_all_the_losses(player):
    for seed, verdict in enumerate([Verdict.FORCED_GUESS, *[Verdict.SEEKING_OPENING] * 3]):
        player.session.history.add(record := finished(seed, won=False))
        player.session.history.set_verdict(record.key, verdict, None)
    player.session.history_changed.emit()
    player.pick("Learn", "Your progress")
    player.wait(lambda: player.dialog)
    assert "Forced guesses caused 1 of your recent losses." in player.dialog.accessibleDescription()

"""Verdicts, replays and their reviews, the course, drills and the daily board."""

from datetime import date

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from qtmines.core.game import Status
from qtmines.core.rules import Level
from qtmines.gui.style.tiles import Accent
from qtmines.solver.coach.lessons import Lesson
from qtmines.solver.deal.daily import daily_deal
from tests.gui.player import RIGHT

WALL = (".*.*.", ".....", ".....")
LONG = ("*...*..*", "........", "........", "........", "..*.*...", "*......*")


def lose_by_mistake(player):
    player.start(*WALL)
    player.click((2, 0))
    player.click((0, 1))
    player.wait_for("Mistake")


def solve(player):
    puzzle = player.model.puzzle
    for cell in sorted(puzzle.to_find):
        player.click(player.view.grid.place(cell), *([RIGHT] if cell in puzzle.mined else []))


def test_a_mistake_is_shown_with_the_numbers_that_proved_it(player):
    lose_by_mistake(player)
    assert all(word in player.reads() for word in ("3BV", "Solved", "Estimated time"))
    player.choose("Show me why")
    assert player.sees()[0] == "#####"
    assert (0, 1) in player.marked(Accent.MINE)
    assert player.marked(Accent.NUMBER)
    player.settle()
    assert [entry.verdict for entry in player.session.archiver.history.entries()] == ["mistake"]


def test_a_losing_chord_shows_its_wrong_flag(player):
    player.start(*WALL)
    player.click((2, 0))
    player.click((0, 0), RIGHT)
    player.click((1, 0))
    player.wait_for("a wrong flag led your chord onto a mine")
    player.choose("Show me why")
    assert player.marked(Accent.WRONG_FLAG) == {(0, 0)}


def test_a_needless_guess_shows_the_cell_that_was_safe(player):
    player.start("*....", ".*.*.", ".....", ".....")
    player.click((3, 0))
    player.click((0, 0))
    player.wait_for("Needless guess")
    player.choose("Show me why")
    assert player.marked(Accent.GUESS) == {(0, 0)}
    assert player.marked(Accent.SAFE) & {(1, 0), (1, 2), (1, 4)}


def test_a_forced_guess_gives_its_odds(player):
    player.start("*.", "..", "..")
    player.click((2, 0))
    player.click((0, 0))
    player.wait_for("Forced guess, and bad luck: your risk was 50%")
    assert player.dialog is None


@pytest.mark.parametrize("seed", [None, 5])
def test_the_first_click_is_no_guess_even_on_a_board_that_was_shared(launch, seed):
    player = launch(game={"width": 16, "height": 16, "mines": 40}, seed=seed)
    player.click((8, 8))
    player.keys("Ctrl+C")
    player.click(player.view.grid.place(min(player.game.record.board.mines)))
    player.keys("R")
    player.settle()
    assert [mark.move for mark in player.model.marks] == [1]


def test_retrying_from_a_mark_goes_on_unranked(player):
    lose_by_mistake(player)
    player.choose("Show me why")
    player.choose("Retry from here")
    assert (player.model, player.sees()[0]) == (player.game, "#####")
    player.win()
    player.wait_for("Not ranked")


def test_a_replay_steps_seeks_and_plays_to_its_end(player, qtbot):
    player.start(*WALL)
    seen = [player.sees()]
    for at in ((2, 0), (0, 0), (0, 2), (0, 4)):
        qtbot.wait(15)
        player.click(at)
        seen.append(player.sees())
    player.wait_for("A new best time!")
    player.keys("R")
    replay, timeline = player.model, player.window.bar.timeline
    player.wait(lambda: not replay.playing)
    assert player.sees() == seen[-1]
    assert replay.trail()
    for board in reversed(seen[:-1]):
        player.keys(",")
        assert player.sees() == board
    player.click_on(player.window.bar.buttons["step-on"])
    assert player.sees() == seen[1]
    player.click_on(timeline, QPoint(timeline.width() - 1, timeline.height() - 8))
    assert player.sees() == seen[-1]
    player.wait_for("No guesses.")


def test_the_keys_jump_from_mark_to_mark(player):
    player.start("*....", ".*.*.", ".....", ".....")
    for at, *button in (((3, 0),), ((1, 2), RIGHT), ((0, 4),), ((1, 1),)):
        player.click(at, *button)
    player.wait_for("Mistake")
    player.choose("Show me why")
    player.settle()
    titles = []
    while player.window.bar.buttons["mark-back"].isEnabled():
        player.keys("J")
        titles.append(player.model.advice.notice.title)
    assert [title for title in titles if title != "Hesitation"] == ["Needless guess", "Wrong flag"]


def test_watching_keeps_the_game_under_way(player):
    lose_by_mistake(player)
    lost = player.game.record
    player.start(*LONG)
    player.click((2, 2))
    before = player.sees()
    player.session.watch(lost)
    player.keys("K", "F2")
    assert player.game.paused
    player.click((0, 0))
    assert player.sees() == before


@pytest.mark.parametrize("lesson", Lesson)
def test_three_flawless_puzzles_pass_a_lesson(player, lesson):
    player.pick("Learn", "Course", str(list(Lesson).index(lesson) + 1))
    for done in (1, 2, 3):
        solve(player)
        assert f"without a slip: {done} of 3" in player.reads()
        if done < 3:
            player.choose("Next puzzle")
    assert player.session.practice.lessons_passed() == {lesson}
    assert player.session.archiver.history.count() == 0


def test_a_wrong_answer_is_explained_and_spoils_the_puzzle(player):
    player.pick("Learn", "Course", "1")
    player.click(player.view.grid.place(min(player.model.puzzle.mined)))
    assert "No, that cell is a mine." in player.reads()
    solve(player)
    assert "without a slip: 0 of 3" in player.reads()


def test_a_loss_becomes_a_drill_that_comes_back_turned_until_it_is_passed(player):
    player.pick("Learn", "Drills")
    assert "No drills yet" in player.reads()
    lose_by_mistake(player)
    player.settle()
    player.pick("Learn", "Drills")
    first = player.sees()
    player.click(player.view.grid.place(min(player.model.puzzle.mined)))
    solve(player)
    player.choose("Next puzzle")
    assert player.sees() != first
    assert sorted("".join(player.sees())) == sorted("".join(first))
    solve(player)
    assert "0 drills are waiting" in player.reads()


def test_the_daily_board_counts_a_streak_and_is_ranked_only_once(player):
    player.pick("Game", "Daily board", "Beginner")
    player.settle()
    deal = daily_deal(date.fromisoformat(player.game.record.daily), Level.BEGINNER)
    assert player.game.record.board == deal.board
    (start,) = player.marked(Accent.START)
    player.click(start)
    player.win()
    player.wait_for("Daily streak: 1 day.")
    assert "Not ranked" not in player.reads()
    player.choose("Copy result")
    assert QApplication.clipboard().text().startswith(f"qtmines daily {player.game.record.daily}")
    player.pick("Game", "Daily board", "Beginner")
    player.settle()
    assert (player.game.status, player.game.record.seen) == (Status.READY, True)

"""What the window knows of the player's progress."""

from qtmines.core.lesson import Lesson


def test_a_puzzle_renews_the_practice_and_leaves_the_history_unread(player):
    progress = player.session.progress
    player.session.steps.take_lesson(next(iter(Lesson)))
    player.settle()
    before = progress.latest
    player.session.practice_changed.emit()
    player.settle()
    assert progress.latest.practice is not before.practice
    assert progress.latest.calendar is before.calendar

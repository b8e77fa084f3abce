"""Stepping through a proof, and small hints."""

from qtmines.gui.panel.model import Place
from qtmines.gui.style.tiles import Accent
from tests.gui.player import RIGHT

# The bottom opens, and leaves a row of 1s: the 1-1 pattern clears a cell.
ONES = ("*.*..", ".*..*", ".....", ".....")


def at_the_ones(player):
    player.start(*ONES)
    player.click((3, 0))
    assert player.sees()[1:3] == ["#####", "11111"]


def test_one_press_gives_the_answer_and_the_steps_lead_back_to_it(player):
    at_the_ones(player)
    player.keys("H")
    player.wait_for("The ticked cell is safe: open it.")
    answer = player.reads()
    assert player.marked(Accent.SAFE) == {(1, 2)}
    player.choose("Show why (2 steps)")
    assert player.reads().startswith("Step 1 of 2\nThe ringed 1 needs one mine")
    assert (player.marked(Accent.NUMBER), player.marked(Accent.SAFE)) == ({(2, 0)}, set())
    player.choose("Next")
    assert (player.marked(Accent.NUMBER), player.marked(Accent.SAFE)) == ({(2, 1)}, {(1, 2)})
    player.choose("Back")
    assert player.reads().startswith("Step 1 of 2")
    player.choose("Next")
    player.choose("Done")
    assert player.reads() == answer


def test_the_keys_step_and_each_step_is_spoken_once_with_rows_and_columns(player):
    at_the_ones(player)
    player.keys("H")
    player.settle()
    player.heard.clear()
    player.keys("W", "]", "B", "[", "B")
    titles = [said.split("\n")[0] for said in player.heard]
    assert titles == ["Step 1 of 2", "Step 2 of 2", "Step 1 of 2", "Hint"]
    assert "Numbers (ringed): row 3, column 1. Hatched: row 2, column 1;" in player.heard[0]
    player.keys("W", "Esc")
    assert player.reads() == ""
    player.keys("W")
    assert player.reads() == ""


def test_next_keeps_its_place_and_the_focus_from_step_to_step(player):
    at_the_ones(player)
    player.keys("H")
    player.settle()
    player.keys("W")
    button = player.window.panel.cards[Place.ADVICE].buttons[1]
    place = button.mapTo(player.window, button.rect().center())
    button.setFocus()
    player.keys("Space")
    assert player.reads().startswith("Step 2 of 2")
    assert button.hasFocus()
    assert (button.mapTo(player.window, button.rect().center()) - place).manhattanLength() < 5


def test_a_footnote_leaves_the_step_on_show(player):
    at_the_ones(player)
    player.keys("H")
    player.settle()
    player.keys("W")
    player.session.adviser.add_footnote("Copied.")
    assert player.reads().startswith("Step 1 of 2")
    assert "Copied." in player.reads()
    assert len(player.session.adviser.whole_explanation.steps) == 2
    player.keys("W")
    assert player.reads().startswith("Step 2 of 2")


def test_a_move_ends_the_walk(player):
    at_the_ones(player)
    player.keys("H")
    player.settle()
    player.keys("W")
    player.click((0, 0), RIGHT)
    assert (player.reads(), player.marked(Accent.NUMBER)) == ("", set())


def test_small_hints_keep_the_answer_until_last(player):
    at_the_ones(player)
    player.keys("Shift+H")
    player.wait_for("There is a cell that is certain to be safe.")
    assert player.game.record.assisted
    assert not player.marked(Accent.NUMBER)
    player.choose("Where to look")
    assert player.marked(Accent.NUMBER) == {(2, 0), (2, 1)}
    player.keys("Shift+H")
    assert player.reads().startswith("Step 1 of 2")
    assert not player.marked(Accent.SAFE)
    assert not any("ticked" in said for said in player.heard)
    player.keys("Shift+H", "Shift+H")
    assert "open it" in player.reads()


def test_a_mine_that_was_kept_back_is_not_taken_as_told(player):
    player.start("*...", "....", "....", "....", "*.*.")
    player.click((0, 3))
    player.keys("Shift+H")
    player.wait_for("a mine to flag first")
    player.keys("H")
    player.wait_for("Flag it.")
    assert player.marked(Accent.MINE) == {(0, 0)}


def test_a_new_language_keeps_the_small_hint(player):
    at_the_ones(player)
    player.keys("Shift+H")
    player.settle()
    player.keys("W")
    player.session.preferences.change(language="de")
    player.settle()
    assert (player.marked(Accent.NUMBER), player.marked(Accent.SAFE)) == ({(2, 0), (2, 1)}, set())


def test_a_verdict_is_walked_too(player):
    at_the_ones(player)
    player.click((1, 1))
    player.wait_for("Needless guess")
    player.choose("Show me why")
    player.settle()
    player.heard.clear()
    player.keys("W")
    assert "Step 1 of 2" in player.reads()
    assert [said.split("\n")[0] for said in player.heard] == ["Step 1 of 2"]

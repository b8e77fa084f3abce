import pytest

from qtmines.base.errors import UserError
from qtmines.core.rules import FirstClick, Level, Mode, Rules


def test_the_defaults():
    rules = Rules()
    assert (rules.level, rules.mode) == (Level.BEGINNER, Mode.CLASSIC)
    assert rules.first_click is FirstClick.OPENING
    assert (rules.question_marks, rules.click_chord) == (False, True)


@pytest.mark.parametrize(
    ("shape", "level"),
    [
        ((9, 9, 10), Level.BEGINNER),
        ((16, 16, 40), Level.INTERMEDIATE),
        ((30, 16, 99), Level.EXPERT),
        ((16, 30, 99), None),
        ((9, 9, 11), None),
        ((1, 2, 1), None),
        ((200, 200, 39_999), None),
    ],
)
def test_levels_and_custom_sizes(shape, level):
    assert Rules(*shape).level is level


@pytest.mark.parametrize(
    ("shape", "allowed"),
    [
        ((9, 9, 81), "1 to 80 mines"),
        ((9, 9, 0), "1 to 80 mines"),
        ((0, 9, 1), "1 to 200 cells"),
        ((9, 201, 1), "1 to 200 cells"),
        ((-3, -3, 1), "1 to 200 cells"),
        ((1, 1, 1), "at least two cells"),
    ],
)
def test_an_impossible_board_is_refused_with_the_allowed_range(shape, allowed):
    with pytest.raises(UserError, match=allowed):
        Rules(*shape)

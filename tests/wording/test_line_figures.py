from qtmines.core.metrics import figures
from qtmines.core.record import Action, Move
from qtmines.wording.figures import brief, line_figures
from tests.formats.builders import MOVES, scripted_record


def test_a_loss_begins_with_its_time_and_the_estimate():
    lost = figures(scripted_record([MOVES[0], Move(1500, Action.OPEN, 1)]))
    assert brief(lost, ["bbbv", "rank"], None) == ["1.50 s", "Est. 4.50 s", "3BV 1/3"]


def test_a_win_has_the_chosen_figures_alone():
    won = figures(scripted_record())
    assert brief(won, [], None) == [] and len(brief(won, list(line_figures()), None)) == 5
    assert brief(won, ["clicks", "of a later release", "speed"], None) == ["3BV/s 1.28", "Clicks 4"]

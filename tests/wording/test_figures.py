from qtmines.core.clicks import LiveClicks
from qtmines.core.metrics import RunningFigures, figures
from qtmines.core.record import Point
from qtmines.wording.figures import detail_rows, live_rows, running_rows
from tests.core.table import begin, play
from tests.formats.builders import scripted_record


def test_details_of_a_win():
    record = scripted_record(path=[Point(0, 0, 0), Point(9, 0, 640)])
    rows = detail_rows(figures(record))
    assert {row.name: row.value for row in rows} == {
        "3BV": "3",
        "3BV/s": "1.28",
        "Efficiency": "75%",
        "Left clicks": "2 (2 useful)",
        "Right clicks": "1 (1 useful)",
        "Chords": "1 (1 useful)",
        "ZiNi": "3",
        "Openings": "1",
        "Islands": "2",
        "Pointer path": "10 cells",
    }
    assert len({row.meaning for row in rows}) == len(rows)


def test_a_replays_rows_stay_in_place():
    running = RunningFigures(scripted_record())
    first, last = running_rows(running.at(0)), running_rows(running.at(4))
    assert [row.name for row in first] == [row.name for row in last]
    assert (first[0].value, first[1].value, last[0].value) == ("0 of 3", "–", "3 of 3")


def test_the_live_counter_is_the_same_on_boards_that_look_the_same():
    def shown(picture):
        game = play(begin(picture), "open 0 2", "mark 0 1 2000")
        return live_rows(LiveClicks().of(game), 2000)

    assert shown(".*...*") == shown("...*.*")  # A right flag and a wrong one.
    assert [row.value for row in shown(".*...*")] == ["1", "1", "0", "0", "1.00"]

import json
from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from qtmines.core.loss import Loss
from qtmines.core.position import Edge
from qtmines.screenshots.counter.total import with_total
from qtmines.screenshots.reader import read
from qtmines.screenshots.reading import Reading
from screenshots.counters import coloured, dithered, printed, segments
from screenshots.headers import STYLES, any_game, with_header
from tests.shared import DATA, needs_data

# A beginner's board with 3 flags.
ROWS = ("001F1HHHH", "001222HHH", "0001F2HHH", "111112HHH", "HF1001HHH", "HH2112HHH")
ROWS += ("HHHHHHHHH",) * 3
UNFLAGGED = tuple(row.replace("F", "H") for row in ROWS)


def text(words):
    return coloured(printed(words, None, 18), (0, 0, 0), (220, 220, 220), 3)


def display(digits):
    return coloured(dithered(segments(Random(6), digits, 23, 0.25)), (255, 0, 0), (0, 0, 0), 2)


def seen(left, right=None, rows=ROWS, last=None, **known):
    """Read a header with these two things in it, above a board whose cells are known."""
    picture = Image.new("RGB", (400, 430), (220, 220, 220))
    picture.paste(left, (20, 12))
    if right:
        picture.paste(right, (380 - right.width, 12))
    return with_total(picture, Reading(rows, (20, 50, 380, 410), **known), last)


def totals(*header, **known):
    reading = seen(*header, **known)
    return reading.mines, reading.offered_mines


@pytest.mark.parametrize("style", STYLES)
def test_no_drawn_header_gives_a_wrong_total_even_if_its_timer_makes_a_standard_one(style):
    found = 0
    for seed in range(6):
        random = Random(f"{style} {seed}")
        game = any_game(random, is_trap=seed % 2)
        reading = with_total(*with_header(random, game, style))
        assert reading.mines in (None, game.mines), seed
        found += game.mines in (reading.mines, reading.offered_mines)
    assert found >= 3 or style in ("bare", "decoys")  # Those do not show which is the counter.


@pytest.mark.parametrize("shown", ["3/12", "3 / 12", "9/12", "Mines: 5/12"])
def test_a_printed_total_is_taken_whichever_way_the_game_counts(shown):
    assert totals(text(shown), text("00:07")) == (12, None)


@pytest.mark.parametrize("shown", ["Level 5/12", "3/12/2026"])
def test_a_fraction_that_does_not_count_the_flags_is_not_taken(shown):
    assert seen(text(shown)).mines is None


def test_a_counter_that_makes_a_standard_level_with_the_flags_is_taken():
    assert totals(display("007"), display("025")) == (10, None)
    assert totals(text("Time: 25"), text("Mines: 7")) == (10, None)
    assert totals(text("7"), text("00:25")) == (10, None)


def test_a_custom_game_of_a_standard_size_is_only_offered():
    assert totals(display("009"), display("025")) == (None, 12)


def test_a_timer_that_makes_a_standard_level_is_not_taken():
    assert totals(display("009"), display("007")) == (None, 12)
    assert seen(display("1009"), display("007")).mines is None  # As if the counter were misread.
    assert totals(text("Time: 7"), text("Mines: 9")) == (None, 12)
    assert totals(text("Time: 7")) == totals(text("00:07")) == (None, None)
    assert seen(text("7"), text("9")).mines is seen(text("7")).mines is None


def test_a_number_that_may_be_the_timer_is_not_offered():
    assert totals(display("005"), display("015"), (*ROWS[:-1], "HHHHHHHFF")) == (None, 10)
    assert totals(text("14"), text("9")) == totals(text("Game"), display("015")) == (None, None)


@needs_data
def test_the_timer_of_a_real_game_is_not_offered():
    assert read((DATA / "misread" / "hidden-row.png").read_bytes()).offered_mines in (None, 10)


def test_a_count_of_flags_is_not_added_to_the_flags():
    rows = (*ROWS[:-1], "HHHHHHHFF")
    assert seen(text("Flags: 5"), text("00:25"), rows).mines is None


def test_the_printed_total_of_a_dense_level_is_taken_before_any_flag():
    assert totals(text("0 / 35"), rows=UNFLAGGED) == (35, None)
    assert totals(text("0 / 30"), rows=UNFLAGGED) == (None, 30)


def test_before_any_flag_a_number_named_mines_is_the_total():
    assert totals(text("Mines: 14"), rows=UNFLAGGED) == (14, None)
    assert totals(text("Moves: 14"), rows=UNFLAGGED)[0] is None
    assert totals(text("Mines: 14")) == (None, 17)


FLAGS = Reading(ROWS, (0, 0, 1, 1)).position.flags


@pytest.mark.parametrize("shown", ["Mines left: 9", "Flags remaining: 9", "9 bombs left"])
def test_what_is_left_is_only_offered_beside_flags_since_one_may_have_been_missed(shown):
    assert totals(text(shown), plain_flags=FLAGS) == (None, 12)


def test_what_is_left_before_any_flag_is_the_total_unless_a_covered_cell_has_a_sign():
    assert totals(text("Mines left: 12"), rows=UNFLAGGED) == (12, None)
    assert totals(text("Mines left: 12"), rows=UNFLAGGED, other_signs=frozenset({3})) == (None, 12)


@pytest.mark.parametrize("shown", ["Moves left: 7", "Tiles left: 7", "Score: 7"])
def test_another_count_is_neither_taken_nor_offered(shown):
    assert totals(text(shown), text("00:25"), plain_flags=FLAGS) == (None, None)


def test_a_total_may_be_named_so_or_be_printed_first():
    assert totals(text("Total mines: 12")) == totals(text("12/3")) == (12, None)


def test_of_two_numbers_filled_up_with_zeros_the_left_one_is_the_counter():
    assert totals(text("007"), text("025")) == (10, None)
    assert totals(text("009"), text("007")) == (None, 12)
    wide = tuple(row + "H" * 21 for row in (*UNFLAGGED, *["H" * 9] * 7))
    assert seen(text("099"), text("109"), wide).mines is None  # The timer, and an expert's counter.


@pytest.mark.parametrize("digits", ["010", "040", "051"])
def test_the_digits_of_any_display_make_one_number(digits):
    for seed in range(8):
        shown = coloured(segments(Random(seed), digits, 28, 0.25), (255, 0, 0), (0, 0, 0), 3)
        assert [one.value for one in seen(shown).numbers if one.is_clear] in ([int(digits)], [])
    assert [one.value for one in seen(display(digits)).numbers] == [int(digits)]


def test_a_blank_cell_in_doubt_is_no_flag():
    doubt = frozenset([80])
    assert totals(display("007"), display("025"), unsure=doubt, signless=doubt) == (10, None)


def test_it_is_not_the_total_if_a_few_covered_cells_may_be_flags_of_a_strange_kind():
    covered = Reading(UNFLAGGED, (0, 0, 1, 1)).position.covered()
    groups = frozenset(covered[:2]), frozenset(covered[2:])
    assert totals(text("Mines: 14"), rows=UNFLAGGED, groups=groups) == (None, 14)


def test_flags_in_doubt_or_out_of_sight_leave_the_total_open():
    header = display("007"), display("025")
    assert totals(*header, unsure=frozenset([80])) == (None, 10)
    assert totals(*header, cut=frozenset([Edge.BOTTOM])) == (None, None)


def test_in_a_lost_game_mines_may_have_replaced_flags():
    mines = frozenset([3, 22, 37, *range(71, 81)])
    header = display("010"), display("025")
    assert totals(*header, rows=UNFLAGGED, loss=Loss(mines)) == (None, 13)


def test_a_total_that_the_numbers_rule_out_is_neither_taken_nor_offered():
    assert totals(text("3/4")) == (None, None)


def test_a_number_that_fell_when_a_flag_was_set_is_the_counter():
    first = seen(text("31"), text("12"))
    flagged = (*ROWS[:-1], "HHHHHHHHF")
    assert first.mines is None
    assert seen(text("33"), text("11"), flagged, first).mines == 15
    assert seen(text("30"), text("11"), flagged, first).mines is None  # One counts down the time.
    assert seen(text("30"), text("12"), ROWS, first).mines is None
    assert seen(text("33"), text("11"), flagged, replace(first, unsure={79})).mines is None


@needs_data
@pytest.mark.parametrize("name", ["sgt-1.png", "gnome-default-1.png"])
def test_reads_the_totals_of_real_games(name):
    expected = json.loads((DATA / "screenshots" / "expected.json").read_text())[name]
    assert read((DATA / "screenshots" / name).read_bytes()).mines == expected["mines"]

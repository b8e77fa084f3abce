from itertools import product

import pytest

from qtmines.core.game import Look
from qtmines.core.grid import Grid
from qtmines.gui.files.picture import board_image
from qtmines.gui.style.marks import Marks
from qtmines.gui.style.theme import load_theme
from qtmines.gui.style.tiles import Accent, Tile, TileSet
from qtmines.wording.explanation import Explanation

GRID = Grid(5, 1)
ON_COVERED = ("safe", "mined", "area", "wrong_flags", "guess", "supposed_mines", "supposed_safe")
FIRST = frozenset({0})


def picture(look, **marks):
    image = board_image(
        load_theme("light"), Grid(1, 1), lambda cell: look, 24, Explanation("", **marks)
    )
    return bytes(image.constBits())


@pytest.mark.parametrize("look", [Look.COVERED, Look.FLAG, Look.QUESTION])
def test_every_mark_on_a_covered_cell_is_drawn_and_unlike_the_others(qapp, look):
    marks = [{}, {"letters": {0: "A"}}, {"letters": {0: "B"}}, *({n: FIRST} for n in ON_COVERED)]
    assert len({picture(look, **each) for each in marks}) == len(marks)


def test_every_mark_on_a_number_is_drawn_and_unlike_the_others(qapp):
    marks = [{}, {"numbers": FIRST}, {"broken": FIRST}, {"letters": {0: "A"}}]
    marks += [{"reduced": {0: number}} for number in (0, 1)]
    assert len({picture(2, **each) for each in marks}) == len(marks)


def test_odds_left_over_from_a_larger_board_are_passed_over():
    assert Marks(GRID, [Look.COVERED].__getitem__, None, {7: 0.2}).key == ""


def test_a_wrong_flag_that_is_about_to_be_set_is_drawn_as_set(qapp):
    assert picture(Look.COVERED, wrong_flags=FIRST) == picture(Look.WRONG_FLAG)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("safe", Look.COVERED, 1),
        ("mined", Look.COVERED, Look.FLAG),
        ("wrong_flags", Look.FLAG, Look.COVERED),
    ],
)
def test_a_mark_goes_once_the_player_has_acted_on_it(name, before, after):
    told = Explanation("", **{name: FIRST})
    marks = Marks(GRID, lambda cell: before, told, {})
    assert isinstance(marks.tile(0, before).accent, Accent)
    with_new_odds = Marks(GRID, lambda cell: after, told, {1: 0.5}, marks)
    assert with_new_odds.tile(0, after).accent is None


@pytest.mark.parametrize(
    ("first", "odds", "labels", "key"),
    [
        (1, [0.5, 0.211, 0.211, 0.211], [50, None, None, None], "Other cells: 21%"),
        (1, [1, 0, 0, 0], [100, 0, 0, 0], ""),
        (1, [0.999, 0.001, 0.001, 0], [99, None, None, 0], "Other cells: 1%"),
        (Look.COVERED, [0.2] * 4, [None] * 4, "Every cell: 20%"),
    ],
)
def test_only_cells_that_differ_from_the_rest_are_labelled(first, odds, labels, key):
    looks = [first, *[Look.COVERED] * 4]
    marks = Marks(GRID, looks.__getitem__, None, dict(enumerate(odds, 1)))
    assert [marks.tile(cell, Look.COVERED).odds for cell in range(1, 5)] == labels
    assert marks.key == key


@pytest.mark.parametrize(
    ("tile", "frame", "part"),
    [
        (
            Tile(Look.COVERED, accent=Accent.SUPPOSED_MINE, letter="A"),
            {"cursor": True},
            (8, 8, 34, 34),
        ),
        (Tile(2, reduced=1), {"cursor": True}, (60, 60, 30, 30)),
        (Tile(3), {"warning": Accent.CONFLICT}, (28, 20, 44, 60)),
    ],
    ids=["letter", "small figure", "digit"],
)
def test_a_frame_hides_nothing_that_is_to_be_read(qapp, tile, frame, part):
    tiles = TileSet(load_theme("light"), 100)
    bare, framed = tiles[tile].toImage(), tiles[tile._replace(**frame)].toImage()
    assert bare != framed
    assert bare.copy(*part) == framed.copy(*part)


@pytest.mark.parametrize("name", ["light", "dark", "classic"])
@pytest.mark.parametrize("side", [16, 32])
def test_a_letter_leaves_its_number_in_sight(qapp, name, side):
    tiles = TileSet(load_theme(name), side)

    def changed(tile, other):
        first, second = tiles[tile].toImage(), tiles[other].toImage()
        points = product(range(side), repeat=2)
        return {at for at in points if first.pixel(*at) != second.pixel(*at)}

    tag = changed(Tile(0, letter="A"), Tile(0))
    for number in range(1, 9):
        ink = changed(Tile(number, letter="A"), Tile(0, letter="A"))
        beside_tag = {(x, y) for x, y in ink if {(x - 1, y), (x, y - 1)} & tag}
        assert len(ink) > side and len(beside_tag) <= side // 5  # One cut off would line its edge.


@pytest.mark.parametrize(("look", "safe"), [(Look.COVERED, ()), (Look.COVERED, FIRST), (2, ())])
def test_a_letter_is_eight_pixels_high_in_a_cell_of_sixteen(qapp, look, safe):
    told = (Explanation("", safe=frozenset(safe), letters={0: letter}) for letter in "HO")
    one, other = (
        board_image(load_theme("classic"), Grid(1, 1), lambda _cell: look, 16, each)
        for each in told
    )
    pixels = product(range(one.width()), range(one.height()))
    assert len({y for x, y in pixels if one.pixel(x, y) != other.pixel(x, y)}) >= 8

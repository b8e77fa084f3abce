import json
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageChops, ImageDraw

from qtmines.core.grid import Grid
from qtmines.core.position import Edge, Position
from qtmines.screenshots.axis import CellAxis
from qtmines.screenshots.lattice import Lattice
from qtmines.screenshots.reader import read
from qtmines.screenshots.reading import NoBoardFound
from qtmines.screenshots.search import BoardSearch
from qtmines.solver.logic.probability import solve
from screenshots.labelled import Labelled
from screenshots.scenes import encoded, game_under_way, in_window, on_desktop, scaled
from screenshots.skins import FAMILIES, Skin
from tests.shared import DATA, needs_data

ROWS = game_under_way(Random(4), 12, 10, 24)
MARKS = "".join(ROWS)


def skin(family="bevel"):
    return Skin(Random(family), family)


def framed(board, family="bevel"):
    return in_window(Random(0), skin(family), ROWS, board).picture


def window(rows=ROWS, family="bevel", cell=24):
    return framed(skin(family).board(rows, cell), family)


def desktop(seed, picture):
    return on_desktop(Random(seed), Labelled(picture, None, (0, 0, 1, 1))).picture


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(
    ("cell", "factor", "quality"),
    [(12, 1, None), (32, 0.57, 80), (40, 1.25, None)],
    ids=["small", "scaled down and compressed", "scaled up"],
)
def test_reads_every_family_of_skins(family, cell, factor, quality):
    picture = scaled(Random(1), window(family=family, cell=cell), factor)
    reading = read(encoded(picture, quality))
    assert list(reading.rows) == ROWS
    assert (reading.cut, reading.mines) == (frozenset(), None)


def test_finds_a_small_board_among_text_and_tables():
    reading = read(encoded(desktop(2, window(cell=16))))
    assert list(reading.rows) == ROWS


def test_finds_the_board_in_a_4k_picture_and_gives_its_box():
    picture = Image.new("RGB", (3840, 2160), "navy")
    picture.paste(skin().board(ROWS, 50), (2001, 903))
    reading = read(encoded(picture, 90))
    assert list(reading.rows) == ROWS
    assert reading.box == pytest.approx((2001, 903, 2601, 1403), abs=3)


def test_follows_cells_of_two_sizes():
    rows = game_under_way(Random(1), 24, 8, 30)
    even = skin("spaced").board(rows, 30)
    uneven = Image.new("RGB", (12 * 30 + 12 * 29, even.height))
    uneven.paste(even)
    uneven.paste(even.resize((12 * 29, even.height), box=(360, 0, 720, even.height)), (360, 0))
    assert list(read(encoded(framed(uneven, "spaced"))).rows) == rows


def test_reads_cells_that_are_not_square():
    picture = window(cell=30)
    assert (
        list(read(encoded(picture.resize((picture.width, picture.height * 4 // 5)))).rows) == ROWS
    )


def with_signs_of_their_own_size(width, height, side):
    """Draw tiles of any shape, and on them square signs."""
    look = skin("ruled")
    blanks = [row.translate(str.maketrans("12345678F", "00000000H")) for row in ROWS]
    board = look.board(blanks, 96).resize((12 * width, 10 * height), Image.Resampling.BOX)
    for cell, mark in enumerate(MARKS):
        sign = look.board([mark], 96).crop((9, 9, 87, 87)).resize((side, side))
        x, y = cell % 12 * width + (width - side) // 2, cell // 12 * height + (height - side) // 2
        board.paste(sign, (x, y))
    return framed(board, "ruled")


@pytest.mark.parametrize(
    ("width", "height", "side"),
    [(45, 28, 20), (49, 26, 20), (28, 42, 20), (80, 80, 22), (36, 36, 10)],
    ids=["wide", "very wide", "tall", "small digits", "tiny digits"],
)
def test_reads_buttons_of_any_shape_and_digits_of_any_size(width, height, side):
    reading = read(with_signs_of_their_own_size(width, height, side))
    assert (list(reading.rows), reading.unsure) == (ROWS, frozenset())


def test_a_row_of_text_that_touches_the_board_is_no_part_of_it():
    look = skin("spaced")
    board = look.board(["H" * 12, *ROWS], 36)
    pen = ImageDraw.Draw(board)
    for start in (0, 144, 288):
        pen.rectangle((start + 3, 0, start + 141, 32), board.getpixel((18, 18)))
    for column, sign in zip(range(1, 12, 2), "R3s%w7", strict=True):
        pen.text((36 * column + 18, 10), sign, "white", anchor="mm", font_size=20)
    assert list(read(framed(board, "spaced")).rows) == ROWS


def ruled(rows, signs):
    """Draw grey tiles of one kind, and on them the letters given for each mark."""
    board = Image.new("RGB", (32 * len(rows[0]) + 1, 32 * len(rows) + 1), "silver")
    pen = ImageDraw.Draw(board)
    for cell, mark in enumerate("".join(rows)):
        x, y = cell % len(rows[0]) * 32, cell // len(rows[0]) * 32
        pen.rectangle((x, y, x + 32, y + 32), outline="dimgrey")
        pen.text((x + 16, y + 16), signs.get(mark, mark), "navy", anchor="mm", font_size=20)
    return board


def test_reads_zeros_that_are_drawn_as_an_icon():
    rows = [row.replace("F", "H") for row in ROWS]
    reading = read(framed(ruled(rows, {"0": "%", "H": ""})))
    assert (list(reading.rows), reading.unsure) == (rows, frozenset())


def test_reads_a_digit_whose_thin_stroke_fades():
    rows = [row.replace("F", "H") for row in ROWS]
    board = ruled(rows, {"0": "", "2": "", "H": ""})
    pen = ImageDraw.Draw(board)
    for cell in (cell for cell, mark in enumerate(MARKS) if mark == "2"):
        x, y = cell % 12 * 32, cell // 12 * 32
        pen.text((x + 16, y + 16), "2", "navy", anchor="mm", font_size=24)
        band = x + 4, y + 14, x + 28, y + 17
        faded = Image.blend(board.crop(band), Image.new("RGB", (24, 3), "silver"), 0.6)
        board.paste(faded, band)
    assert list(read(framed(board)).rows) == rows


def test_an_icon_on_covered_cells_is_no_zero():
    rows = [row.replace("F", "H") for row in ROWS]
    assert list(read(framed(ruled(rows, {"0": "", "H": "%"}))).rows) == rows


def test_a_header_with_a_digit_and_no_lines_is_no_part_of_the_board():
    rows = ["0" * 12, *["1110" * 3, "1H10" * 3, "1110" * 3] * 3]
    cells = skin().board(rows, 32)
    board = Image.new("RGB", (cells.width, cells.height + 64), cells.getpixel((16, 16)))
    board.paste(cells, (0, 64))
    board.paste(cells.crop((4, 36, 28, 60)), (36, 4))
    picture = Image.new("RGB", (board.width + 80, board.height + 80), "white")
    picture.paste(board, (40, 40))
    lattice = Lattice(CellAxis(40, 32, 12), CellAxis(40, 32, 12))
    assert BoardSearch(picture, {}).on(lattice).stray == {Edge.TOP: 2}


@pytest.mark.parametrize("rim", range(166, 180, 3))
def test_the_shine_of_an_untouched_tile_is_no_sign(rim):
    tile = Image.new("RGB", (48, 48), (110,) * 3)
    pen = ImageDraw.Draw(tile)
    pen.rectangle((1, 1, 46, 46), (rim,) * 3)
    for step in range(36):
        pen.line((6, 6 + step, 41, 6 + step), (212 - step,) * 3)
    board = Image.new("RGB", (9 * 48, 9 * 48))
    for cell in range(81):
        board.paste(tile, (cell % 9 * 48, cell // 9 * 48))
    reading = read(framed(board))
    assert (reading.rows, reading.unsure) == (("H" * 9,) * 9, frozenset())


def test_one_correction_reaches_every_cell_that_looks_the_same():
    reading = read(encoded(window(), 85))
    assert sorted(cell for group in reading.groups for cell in group) == list(range(len(MARKS)))
    twos = {cell for cell, mark in enumerate(MARKS) if mark == "2"}
    assert reading.alike(min(twos)) == twos


def test_the_rules_correct_digits_that_look_like_others_and_say_so():
    reading = read(encoded(window([row.replace("2", "7") for row in ROWS])))
    assert list(reading.rows) == ROWS
    assert reading.unsure >= {cell for cell, mark in enumerate(MARKS) if mark == "2"}


def test_an_impossible_number_is_unsure():
    cell = MARKS.index("1")
    marks = MARKS[:cell] + "8" + MARKS[cell + 1 :]
    reading = read(encoded(window([marks[start : start + 12] for start in range(0, 120, 12)])))
    assert cell in reading.unsure
    assert len(reading.unsure) < 20


def test_the_mouse_pointer_over_a_zero_is_no_flag():
    board = skin("ruled").board(["0002HHHH", *["0003HHHH"] * 6, "0002HHHH"], 40)
    ImageDraw.Draw(board).polygon([(18, 16), (18, 34), (22, 30), (26, 37), (30, 28)], "black")
    reading = read(encoded(framed(board, "ruled")))
    assert reading.rows[0] == "0002HHHH"
    assert reading.unsure <= {0}


def test_a_skin_with_dots_for_numbers_is_read_by_the_rules():
    rows = game_under_way(Random(2), 16, 16, 40)
    board = skin().board([row.translate(str.maketrans("12345", "00000")) for row in rows], 24)
    colours = dict(zip("12345", ["orange", "purple", "teal", "black", "lime"], strict=True))
    for cell, mark in enumerate("".join(rows)):
        if mark in colours:
            ImageDraw.Draw(board).circle(
                (cell % 16 * 24 + 12, cell // 16 * 24 + 12), 6, colours[mark]
            )
    assert list(read(encoded(framed(board))).rows) == rows


def test_finds_a_board_on_a_grainy_wallpaper():
    picture = noise((1000, 700)).point(lambda value: value // 6)
    picture.paste(window(cell=16), (400, 200))
    assert list(read(encoded(picture)).rows) == ROWS


def test_a_digit_under_a_ring_is_read_right_or_is_in_doubt():
    board = skin().board(ROWS, 20)
    ImageDraw.Draw(board).ellipse((47, 31, 170, 130), None, "red", 3)
    reading = read(framed(board))
    marks = "".join(reading.rows)
    wrong = {cell for cell, mark in enumerate(MARKS) if mark.isdigit() and marks[cell] != mark}
    assert wrong <= reading.unsure != set()


def test_a_wrong_flag_that_looks_like_the_others_is_a_sure_flag():
    cell = min(solve(Position.from_rows(ROWS, None)).safe)
    rows = Grid(12, 10).rows(f"{MARKS[:cell]}F{MARKS[cell + 1 :]}")
    reading = read(window(rows))
    assert (reading.rows, reading.unsure) == (rows, frozenset())


def test_a_game_that_leaves_the_corners_of_an_opening_covered_is_read():
    rows = game_under_way(Random(1), 10, 10, 12, corners=False)
    assert rows != game_under_way(Random(1), 10, 10, 12)
    assert list(read(window(rows)).rows) == rows


def test_where_zeros_are_printed_every_blank_is_covered_even_beside_a_zero():
    rows = ["H00HHHHH", "0H12HHHH", "H01H22HH", "00H11H1H", "0H00H01H", "00H00H1H", "H10HH1HH"]
    rows.append("H1HHHHHH")
    one_tile = [row.replace("0", "O").replace("H", "0") for row in rows]
    reading = read(window(one_tile, "ruled", 40))
    assert (list(reading.rows), reading.unsure) == (rows, frozenset())


def test_a_few_zeros_with_a_tile_of_their_own_are_not_taken_for_the_covered_cells():
    rows = ["H" * 9] * 7 + ["2211HHHHH", "0001H1HHH"]
    board = skin("ruled").board(rows, 30)
    for column in range(3):
        ImageDraw.floodfill(board, (30 * column + 15, 255), (150, 220, 150))
    assert list(read(framed(board, "ruled")).rows) == rows


def test_a_lost_game_shows_its_mines_as_covered():
    assert "F" in MARKS
    reading = read(encoded(window([row.replace("F", "*") for row in ROWS])))
    assert list(reading.rows) == [row.replace("F", "H") for row in ROWS]


def test_an_untouched_board_is_all_covered():
    reading = read(encoded(window(["H" * 9] * 9)))
    assert (reading.rows, reading.unsure) == (("H" * 9,) * 9, frozenset())


def test_a_crop_through_the_cells_has_cut_edges():
    board = skin().board(ROWS, 24)
    picture = Image.new("RGB", (24 * 8 + 12 + 30, 24 * 7 + 12 + 30), "grey")
    picture.paste(board, (30, 30))
    reading = read(encoded(picture))
    assert list(reading.rows) == [row[:8] for row in ROWS[:7]]
    assert (reading.cut, reading.unsure_edges) == ({Edge.RIGHT, Edge.BOTTOM}, set())


def test_a_task_bar_at_a_line_between_cells_is_not_the_end_of_the_board():
    shot = in_window(Random(0), skin(), ROWS, skin().board(ROWS, 24))
    ImageDraw.Draw(shot.picture).rectangle((0, shot.point(0, 7)[1], 999, 999), "#d4d0c8")
    reading = read(shot.picture)
    assert (list(reading.rows), reading.cut) == (ROWS[:7], {Edge.BOTTOM})


def test_a_margin_that_slices_cells_on_one_side_ends_the_board_on_none():
    picture = Image.new("RGB", (260, 240), "white")
    picture.paste(skin("ruled").board(ROWS, 24).crop((24, 24, 24 * 9 + 10, 24 * 8)), (25, 30))
    assert read(picture).cut == {*Edge}


def test_a_digit_on_a_covered_tile_is_a_covered_cell_in_doubt():
    board, look = skin("ruled").board(ROWS, 24), skin("ruled")
    row, column = divmod(cell := MARKS.index("H"), 12)
    two, blank = look.board(["2"], 24), look.board(["0"], 24)
    ink = ImageChops.difference(two, blank).convert("L").point(lambda level: 255 * (level > 40))
    board.paste(two, (24 * column, 24 * row), ink)
    reading = read(framed(board, "ruled"))
    assert (list(reading.rows), reading.unsure) == (ROWS, {cell})


@pytest.mark.parametrize("degrees", [-4, 1.5])
def test_a_tilted_picture_is_straightened(degrees):
    picture = Image.new("RGB", (560, 560), "#345")
    picture.paste(window(cell=30), (80, 70))
    reading = read(encoded(picture.rotate(degrees, Image.Resampling.BICUBIC), 80))
    assert (list(reading.rows), reading.cut) == (ROWS, set())
    assert reading.tilt == pytest.approx(-degrees, abs=0.2)


def test_a_usual_size_does_not_show_that_a_board_ends():
    rows = game_under_way(Random(3), 9, 9, 10)
    reading = read(encoded(skin().board(rows, 20)))
    assert (list(reading.rows), reading.cut, reading.unsure_edges) == (rows, {*Edge}, {*Edge})


def test_a_scrolled_board_is_cut_where_its_digits_lack_room():
    rows = ["00001HHH", "00002HHH", "00001HHH", "00001HHH", "00001221", "00000000", "11101110"]
    reading = read(encoded(window(rows)))
    assert (list(reading.rows), reading.cut) == (rows, {Edge.BOTTOM})


@pytest.mark.parametrize("size", [None, (12, 10)])
def test_a_rough_box_picks_one_of_two_boards(size):
    picture = Image.new("RGB", (900, 500), "white")
    picture.paste(skin().board(game_under_way(Random(7), 16, 16, 40), 24), (20, 20))
    picture.paste(skin().board(ROWS, 24), (500, 100))
    assert list(read(encoded(picture), (793, 344, 496, 95), size).rows) == ROWS


def test_a_box_and_a_size_read_a_board_without_lines():
    picture = Image.new("RGB", (200, 140), "white")
    draw = ImageDraw.Draw(picture)
    draw.text((70, 70), "1", "blue", anchor="mm", font_size=30)
    draw.rectangle((90, 50, 129, 89), "grey")
    assert read(encoded(picture), (10, 50, 130, 90), (3, 1)).rows == ("01H",)


@pytest.mark.parametrize(
    ("box", "size", "words"),
    [
        ((0, 0, 20, 20), (30, 16), "too small"),
        ((900, 900, 990, 990), None, "too small"),
        (None, (0, 5), "1 to 200"),
        (None, (5, 201), "1 to 200"),
    ],
)
def test_a_box_or_size_that_cannot_hold_a_board_is_refused(box, size, words):
    with pytest.raises(NoBoardFound, match=words):
        read(encoded(window()), box, size)


def noise(size):
    return Image.frombytes("RGB", size, Random(0).randbytes(3 * size[0] * size[1]))


@pytest.mark.parametrize(
    "make",
    [
        lambda: Image.new("RGB", (1, 1)),
        lambda: Image.new("RGB", (400, 300), "white"),
        lambda: noise((300, 200)),
        lambda: noise((2000, 2)),
        lambda: noise((21, 13)).resize((420, 260), Image.Resampling.NEAREST),
        lambda: desktop(5, Image.new("RGB", (1, 1))),
    ],
    ids=["dot", "blank", "noise", "strip", "mosaic", "desktop"],
)
def test_a_picture_without_a_board_says_so(make):
    with pytest.raises(NoBoardFound, match="No Minesweeper board"):
        read(encoded(make()))


@pytest.mark.parametrize("mode", ["P", "L", "RGBA", "I;16", "CMYK"])
def test_reads_any_colour_mode(mode):
    picture, file = window(), BytesIO()
    if mode == "I;16":
        picture = picture.convert("L").convert("I").point(lambda value: value * 257)
    picture = picture.quantize() if mode == "P" else picture.convert(mode)
    picture.save(file, "JPEG" if mode == "CMYK" else "PNG")
    assert list(read(file.getvalue()).rows) == ROWS


@needs_data
@pytest.mark.parametrize("folder", ["screenshots", "misread"])
def test_real_screenshots_are_read_right(folder):
    for name, expected in json.loads((DATA / folder / "expected.json").read_text()).items():
        reading = read((DATA / folder / name).read_bytes())
        assert list(reading.rows) == expected["rows"], name
        if folder == "misread":
            assert reading.cut - reading.unsure_edges <= set(expected["cut"]) <= reading.cut, name
            assert not expected["whole"] or not (reading.cut or reading.unsure), name


def test_a_board_whose_covered_cells_have_the_colour_of_a_wide_page_is_read_whole():
    rows = ["H" * 12] * 2 + ["HHHHHHHH1111", "111111111000"] + ["0" * 12] * 2
    rows += ["111011100000", "1H101H100111", "1110111001H1", "000000000111", "0" * 12]
    page = Image.new("RGB", (1100, 800), "white")
    pen = ImageDraw.Draw(page)
    for cell, mark in enumerate("".join(rows)):
        x, y = 300 + cell % 12 * 30, 210 + cell // 12 * 30
        pen.rectangle((x, y, x + 30, y + 30), outline="silver")
        if mark != "H":
            pen.rectangle((x + 1, y + 1, x + 24, y + 24), (235,) * 3, "grey")
            pen.text((x + 13, y + 13), mark.strip("0"), "blue", anchor="mm", font_size=20)
    assert list(read(page).rows) == rows
    whole_page = Lattice(CellAxis(0, 30, 36), CellAxis(0, 30, 26))
    assert list(BoardSearch(page, {})._trimmed(whole_page).reading.rows) == rows

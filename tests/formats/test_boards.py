import json

import pytest

from qtmines.core.board import Board, Deal
from qtmines.core.position import Position
from qtmines.formats import code, files, record
from qtmines.formats.errors import FormatError
from tests.formats.builders import BOARD, mine_list, random_deal, scripted_record
from tests.shared import DATA, needs_data

SMALL = Board.from_rows(["*....", "...*.", ".....", "**...", "....."])
GAME = scripted_record()
TEXTS = {
    "5x5:2,4,u8081800": Deal(SMALL, 22),
    "5x5:2,4,m7e4d178": Deal(SMALL, 22),
    "3x2x2\n1FH\n12?": Position.from_rows(["1FH", "12H"], 2),
    mine_list().hex(" "): Deal(BOARD),
    code.encode(Deal(BOARD, 28)): Deal(BOARD, 28),
}
SAVINGS = {
    "plain": str.encode,
    "crlf": lambda text: (text + "\n").replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blanks": lambda text: f"\n \n{text}\n\n".replace("\n", " \t\n\n  ").encode(),
    "no-break space": lambda text: f"{text}\xa0".encode("cp1252"),
    "dos": lambda text: text.encode() + b"\r\n\x1a",
    **{
        encoding: lambda text, encoding=encoding: text.encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
    },
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_text_reads_the_same_however_it_was_saved(saving):
    save = SAVINGS[saving]
    for text, document in TEXTS.items():
        for cased in (text, text.lower(), text.upper()):
            assert files.parse(save(cased)) == document, cased
    assert files.parse(save(record.dumps(GAME).decode())) == GAME


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("5x5n4:2,4,u8081800", 22),
        ("5x5n4a:2,4,8081800", 22),
        ("5x5:u8081800", None),
        ("5x5:2,4,u808\n1800", 22),
        ("https://example.org/mines.html#5x5%3A2%2C4%2Cu8081800", 22),
    ],
)
def test_the_forms_of_a_game_id(text, start):
    assert files.parse_text(text) == Deal(SMALL, start)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9x9n10#123456", "seed and no layout"),
        ("9x9:r10,u,0123abcd", "seed and no layout"),
        ("5x5:2,4,u808180", "truncated"),
        ("5x5:0,0,u8081800", "damaged"),
        ("5x5:5,0,u8081800", "damaged"),
        ("5x5n5:2,4,u8081800", "damaged"),
        ("999999999x9:0,0,u0", "1 to 200"),
        ("201x1x1\n" + "H" * 201, "1 to 200"),
        ("3x2x6\nHHH\nHHH", "1 to 5 mines"),
        ("3x2x1\nHHH", "height of 2, but the rows number 1"),
        ("3x2x1\nHHH\nHH", "row 2 is 2 wide"),
        ("3x2x1\nHHH\nH9H", "row 2, column 2 is '9'"),
        ("02 02 00 01 02 00", "outside it"),
        ("02 02 00 02 01 00 01 00", "listed twice"),
        ("02 02 00 01 01 00 01 01", "more mines"),
        ("02 02 00 02 01 00 0", "truncated"),
        (" \n", "empty"),
        ("Dear diary", "not a board"),
        ("0" * 2_000_000, "too long"),
        ('{"a":[' + "[]," * 200_000, "not a board"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        files.parse_text(text)


def test_board_files_are_written_as_others_write_them():
    assert files.serialise(Deal(BOARD), ".mbf") == files.serialise(GAME, ".ABF") == mine_list()
    assert files.serialise(files.parse_text("3x2x2\n1fh\n12h"), ".mine") == b"3x2x2\n1FH\n12H\n"


def test_no_board_file_is_taken_for_another_format():
    sizes = [
        (width, height) for width in (1, 2, 3, 4, 8, 17, 42, 123) for height in (2, 8, 77, 114)
    ]
    for width, height in [*sizes, (200, 200)]:
        for mines in (1, width * height // 2, width * height - 1):
            board = random_deal(width, height, mines).board
            assert files.parse(files.serialise(Deal(board), ".mbf")) == Deal(board)


@needs_data
def test_real_boards_give_their_layouts():
    folder = DATA / "boards"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        assert files.read(folder / name).board.rows() == expected["layout"], name

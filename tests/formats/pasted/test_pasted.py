"""Boards and positions as people paste them."""

import contextlib
import random
from itertools import product

import pytest

from qtmines.cli.board_text import draw
from qtmines.core.board import Board, Deal
from qtmines.core.game import Game
from qtmines.core.position import Edge, Position
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import Rules
from qtmines.formats import files
from qtmines.formats.errors import FormatError, NewerVersion
from tests.formats.builders import random_deal
from tests.shared import json_lines

ROWS = ["001HH", "012FH", "01HHH"]
LAYOUT = Board.from_rows(["*...", "..*.", "...."])
NAMES = ["zero", "one", "two"]

JOINS = {
    "packed": "".join,
    "spaces": " ".join,
    "wide": "   ".join,
    "tabs": "\t".join,
    "commas": ", ".join,
    "semicolons": lambda row: ";".join(row) + ";",
    "quoted fields": lambda row: ",".join(f'"{sign}"' for sign in row),
    "bars": lambda row: "| " + " | ".join(row) + " |",
    "brackets": lambda row: "".join(f"[{sign}]" for sign in row),
    "python": lambda row: f"{list(row)},",
}
WRAPS = {
    "bare": "{}",
    "title and note": "Stuck here, 2 mines by the flag\n\n{}\nAny idea?",
    "fence": "Help\n```text\n{}\n```\n",
    "tight fence": "```{}```",
    "rules": "=======\n{}\n+-----+",
    "forum": "[code]{}[/code]",
}


def read(text):
    return files.parse(text.encode())


@pytest.mark.parametrize(
    "entry", [*json_lines("pasted.jsonl"), *json_lines("misread/pasted.jsonl")]
)
def test_collected_cases(entry):
    if entry["kind"] == "board":
        assert read(entry["text"]) == Deal(Board.from_rows(entry["layout"]))
    else:
        assert read(entry["text"]) == Position.from_rows(entry["rows"], entry["mines"])


@pytest.mark.parametrize("join", JOINS)
def test_any_signs_with_any_separator_and_surroundings(join):
    signs = [
        "0HF",
        "0hf",
        ".#F",
        "-?!",
        "_xP",
        "0.F",
        "0-*",
        "·■⚑",
        "0⬜🚩",
        "⬜🟦🚩",
        "\uff10\uff35f",
    ]
    for meaning, wrap, quote, heading in product(signs, WRAPS, ("", "> > "), ("", "5x3x4\n")):
        rows = [JOINS[join](row.translate(str.maketrans("0HF", meaning))) for row in ROWS]
        text = WRAPS[wrap].format(heading + "\n".join(rows))
        text = "".join(quote + line for line in text.splitlines(keepends=True))
        assert read(text) == Position.from_rows(ROWS, 4 if heading else None), text


@pytest.mark.parametrize(
    "text",
    [
        "  1##\n 12F#\n 1###",
        "    1 # #\n  1 2 F #\n  1 # # #",
        ",,1,H,H\n,1,2,F,H\n,1,H,H,H",
        "0\t0\t1\t\t\n0\t1\t2\tF\n0\t1",
        "|   |   | 1 | # | # |\n|---|---|---|---|---|\n|   | 1 | 2 | F | # |\n| | 1 | # | # | # |",
        "   A B C D E\n1  0 0 1 H H\n2  0 1 2 F H\n3  0 1 H H H",
        ",0,1,2,3,4\n0,0,0,1,H,H\n1,0,1,2,F,H\n2,0,1,H,H,H",
        "[[0, 0, 1, 10, 10], [0, 1, 2, 11, 10], [0, 1, 10, 10, 10]]",
        "0 0 1 -1 -1\n0 1 2 -1 -1\n0 1 -1 -1 -1",
        "0️⃣0️⃣1️⃣⬜⬜\n0️⃣1️⃣2️⃣🚩⬜\n0️⃣1️⃣⬜❓⬜",
        "0.0,0.0,1,H,H\n\n0.0,1.0,2,F,H\n0.0,1.0,H,H,H",
        "001HH\n\n012FH\n\n01HHH",
        "-------\n001HH\n012FH\n01HHH\n???",
        "001\\#\\#\n012F\\#\n01\\#\\#\\#",
    ],
)
def test_other_ways_to_write_the_position(text):
    found = read(text)
    # Blanks down the whole left side cannot be told from an indent.
    expected = [row[1:] for row in ROWS] if text.startswith("  ") and "#" in text else ROWS
    assert found.rows() == [row if "-1" not in text else row.replace("F", "H") for row in expected]


@pytest.mark.parametrize(
    ("before", "after", "mines"),
    [
        ("4", "", 4),
        ("10", "", 10),
        ("5 3 4", "", 4),
        ("3,5,4", "", 4),
        ("5x3", "", None),
        ("5x3 4", "", 4),
        ("5 × 3, 4 mines", "", 4),
        ("My game (5x3/4)", "", 4),
        ("Mines: 4", "", 4),
        ("", "3 mines left", 4),
        ("", "mines remaining: 3", 4),
        ("There are 3 mines", "I lost at row 2", None),
    ],
)
def test_the_total_comes_only_from_a_line_that_gives_it(before, after, mines):
    assert read("\n".join([before, *ROWS, after])) == Position.from_rows(ROWS, mines)


@pytest.mark.parametrize(
    "text",
    [
        "*...\n..*.\n....",
        "4x3x2\n*...\n..*.\n....",
        "x o o o\no o x o\no o o o",
        "*211\n12*1\n0111",
        "M211\n12M1\n.111",
        "*211\n12*1\n 111",
        "1,0,0,0\n0,0,1,0\n0,0,0,0",
        "1000\n0010\n0000",
        "[[-1, 2, 1, 1],\n [1, 2, -1, 1],\n [0, 1, 1, 1]]",
        "9 2 1 1\n1 2 9 1\n0 1 1 1",
        "\n".join(
            "".join(f"||:{'bomb' if sign == '*' else NAMES[int(sign)]}:||" for sign in row)
            for row in ("*211", "12*1", "0111")
        ),
        ">!💣!< >!2!< >!1!< >!1!<\n>!1!< >!2!< >!💣!< >!1!<\n>!0!< >!1!< >!1!< >!1!<",
        "See https://example.org/?b=43&m=g80.",
        "<https://example.org/#/game/board-editor?m=G80&amp;b=0403>",
    ],
)
def test_a_layout(text):
    assert read(text) == Deal(LAYOUT)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("a b c\n1 2 1", "HHH 121"),
        ("Which?\n1 1 ?\nq r s\nIs q safe?", "11H HHH"),
        ("Help\n1221\nabcd", "1221 HHHH"),
        ("1 1 2 2 1 1\na b c d e f", "112211 HHHHHH"),
        ("1 2 F\na b #", "12F HHH"),
        ("EEE\n12E\nB1E", "HHH 12H 01H"),
        ("| | |\n|---|---|\n|1|?|\n|?|?|", "1H HH"),
        ("|1|?|\n|-|-|\n|?|2|\n|?|?|", "1H H2 HH"),
        ("|1|2|1|\n|-|-|-|", "121 HHH"),
        ("---\n0 1 H\n0 1 H\n---", "01H 01H"),
        ("Easy one\n? 1 ? ? 1", "H1HH1"),
        ("[ ][1][ ]\n[ ][2][ ]", "H1H H2H"),
    ],
)
def test_no_row_is_dropped_or_invented(text, rows):
    assert read(text).rows() == rows.split()


def test_a_link_gives_its_numbers_their_flags_and_evident_mines_back():
    assert read("https://example.org/?board=3x2x2&analysis=adacaaac2bSmS").rows() == ["F1H", "22H"]
    assert read("?analysis=acabaaabbO") == Position.from_rows(["1H"], 1)
    for packed in ("acabaaabb", "acabaaabbOO", "acab", "acabaaab" + "j" * 5000):
        with pytest.raises(FormatError, match="truncated or damaged"):
            read(f"?analysis={packed}")


def test_whatever_its_first_or_last_row_holds_a_grid_keeps_its_size_or_is_refused():
    chance = random.Random(1)
    for _ in range(1500):
        width, cover = chance.randint(2, 6), chance.choice("H#?x")
        rows = [chance.choices("123" + cover * 3, k=width) for _ in range(chance.randint(2, 3))]
        rows[0][0], rows[1][1] = "1", cover
        odd = chance.choices("abcdqzy1$~" + cover, k=width + chance.choice([0, 0, 0, 1]))
        odd[chance.randrange(width)] = chance.choice("12")
        rows.insert(chance.choice([0, len(rows)]), odd)
        text = "\n".join(map(JOINS[chance.choice(["packed", "spaces", "commas", "bars"])], rows))
        with contextlib.suppress(FormatError):
            found = read(text)
            if found.mines is None and "x" not in odd:  # "2x1" is a size, and "12" a total.
                assert (found.grid.width, found.grid.height) == (width, len(rows)), text


def test_stars_are_covered_cells_where_the_numbers_say_so():
    assert read("121*\n****").rows() == ["121H", "HHHH"]


def test_rows_that_look_like_something_else():
    assert read(".1*\n.1*\n.1*").rows() == ["01H"] * 3
    assert read("#1##").rows() == ["H1HH"]
    assert read("1 1 x 2 1\nx x x x x").rows() == ["11H21", "HHHHH"]
    assert read("#1 \n11 \n   ").rows() == ["H1", "11", "00"]
    assert read("3x3x1\n 1#\n 11\n   ").rows() == ["01H", "011", "000"]


def test_a_link_to_a_level_or_a_tall_board():
    assert read("?b=1&m=g" + "0" * 16).board == Board.from_rows(["*" + "." * 8] + ["." * 9] * 8)
    assert read("?b=5100&m=1" + "0" * 99).board == Board.from_rows(["....*"] + ["....."] * 99)


@pytest.mark.parametrize(("room", "coloured"), [(None, False), (70, True), (30, False)])
def test_the_console_game_reads_back_at_any_terminal_width(room, coloured):
    board = random_deal(30, 12, 50).board
    game = Game(Record.of_deal(Deal(board), Rules()))
    shown = [draw(game, room, coloured), "50 mines left"]
    zero = next(c for c in range(360) if not board.numbers[c] and c not in board.mines)
    game.play(Move(0, Action.OPEN, zero))
    game.play(Move(0, Action.FLAG, min(board.mines)))
    shown += ["Your move: 3 4", draw(game, room, coloured), "49 mines left", "Your move:"]
    assert read("\n".join(shown)) == game.position()
    game.play(Move(0, Action.OPEN, max(board.mines)))
    assert read(draw(game, room, coloured)) == Deal(board)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (".1-\n.1-", "whether “-” is an empty cell or a covered one"),
        (".1F\n.11", "whether “.” is"),
        ("1.#\n..#", "whether “.” is"),
        ("001HH\n012F\n01HHH", "Row 1 is 5 wide, but row 2 is 4 wide"),
        ("001HH\n012FH\n01H", "row 3 is 3 wide"),
        ("001HH\n012FH\n01HZH", "row 3, column 4 is 'Z'"),
        ("0z1HH\n012FH\n01HHH", "row 1, column 2 is 'Z'"),
        ("n/a,0,1,H\n0,1,2,F\n0,1,H,H", "row 1, column 1 is 'N'"),
        (",0,1,H\n0,1,2,F\n0,1,H,H", "whether a blank is"),
        ("12##\n1###\nqr##", "whether “QR##” is part of the board"),
        ("0 1 H\n1 2 H\n? ?", "row 3 is 2 wide"),
        ("A B C\n0 1 H\n0 1 H", "cells or labels"),
        ("1 2 3 4\n0 1 H H\n0 1 H H", "cells or labels"),
        ("|-|1|\n|-|-|\n|-|2|", "part of the board"),
        ("1H\nHH\nand then\n2H\nHH", "several boards"),
        ("2x2x1\n1H\nHH\n\n2x2x2\n2H\nHH", "several boards"),
        ("1H\nHH\n\n2H\nHH", "blank line"),
        ("2x2x1\n1H\nHH\nHH", "height of 2, but the rows number 3"),
        ("3 mines\n1HH\nHHH\n1 mine left", "two mine totals: 1 and 3"),
        ("3x2x1\n*..\n..*", "gives 1 as the mine total, but shows 2"),
        ("99\n1HH\nHHH", "1 to 5 mines"),
        ("1H\nHH\ncut: north", "only top, right"),
        ("1,2,3\n4,5,6", "not a board"),
        ("H" * 201 + "\n" + "H" * 201, "1 to 200"),
        ("1H\n" * 100_000, "not a board"),
        ("?b=43&m=g8", "truncated"),
        ("?b=43&m=g8z", "damaged"),
        ("?b=43&m=g80 ?b=43&m=g81", "several links"),
    ],
    ids=lambda value: value[:20],
)
def test_unclear_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        read(text)


def test_any_saved_position_reads_back_whole():
    chance = random.Random(0)
    for _ in range(600):
        width, height = chance.randint(1, 5), chance.randint(2, 5)
        signs = chance.choice(["01", "0123", "012345678HF", "HF", "1F"])
        rows = ["".join(chance.choices(signs, k=width)) for _ in range(height)]
        cut = [edge for edge in Edge if chance.random() < 0.2]
        mines = chance.choice([None, 99 if cut else chance.randrange(1, width * height)])
        position = Position.from_rows(rows, mines, cut)
        assert files.parse(files.serialise(position, ".mine")) == position


def test_a_position_from_a_later_version_is_left_alone():
    with pytest.raises(NewerVersion):
        read("2x1x?\n1H\nqtmines position 3")

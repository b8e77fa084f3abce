import pytest

from qtmines.core.board import Board, Deal
from qtmines.core.position import Position
from qtmines.formats import files
from qtmines.formats.errors import FormatError

HEAD = (
    "# MINESWEEPER-BOARD v0.1\n# Render: ascii\n\nauthor: a: b\nrows: 2\ncolumns: 4\nmines: 2\n\n"
)
REAL = "[real]\n*211\n12*1\n\n"
VIEW = "[view]\n#21?\n# A comment\n1UXU\n"
DEAL = Deal(Board.from_rows(["*...", "..*."]))
POSITION = Position.from_rows(["F21H", "1HHH"], 2)


def test_the_real_board_the_view_or_both():
    assert files.parse_text(HEAD + REAL) == files.parse_text(HEAD + REAL + VIEW) == DEAL
    assert files.parse_text(HEAD + VIEW) == POSITION
    assert files.parse_text(HEAD + REAL + VIEW, prefer_position=True) == POSITION
    assert files.parse_text(HEAD + REAL + "[view]\nF211\n12F1", prefer_position=True) == DEAL


def test_emoji():
    text = HEAD + "[real]\n💣2️⃣1️⃣1️⃣\n1️⃣2️⃣💣1️⃣\n[view]\n❌2️⃣1️⃣❓\n1️⃣⬜💥⬜"
    assert files.parse_text(text) == DEAL
    assert files.parse_text(text, prefer_position=True) == POSITION


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD, "neither"),
        (HEAD.replace("rows", "lines") + REAL, "lacks its “rows”"),
        (HEAD + REAL[:-4], "not 2 rows of 4 cells"),
        (HEAD + REAL.replace("*", "1", 1), "gives 2 as the mine total, but shows 1"),
        (HEAD + REAL + REAL, "several boards"),
        (HEAD.replace("v0", "v1") + REAL, "newer qtmines"),
    ],
    ids=range(6),
)
def test_a_damaged_text(text, cause):
    with pytest.raises(FormatError, match=cause):
        files.parse_text(text)

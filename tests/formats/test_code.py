import textwrap
from base64 import b32encode
from binascii import crc32
from pathlib import Path

import pytest

from qtmines.core.board import Deal
from qtmines.core.rules import Grade
from qtmines.formats import code, files
from qtmines.formats.errors import FormatError, NewerVersion
from tests.formats.builders import BOARD, random_deal

DEAL = random_deal(30, 16, 99)
CODE = code.encode(DEAL)


def test_version_1_opens_whole():
    sample = Path(__file__).parent / "samples" / "version-1.txt"
    assert files.read(sample) == Deal(BOARD, 28, Grade.EASY)


@pytest.mark.parametrize("shape", [(2, 1, 1), (1, 200, 199), (9, 9, 10), (200, 200, 8000)])
@pytest.mark.parametrize("grade", [None, *Grade])
def test_a_deal_comes_back(shape, grade):
    deal = random_deal(*shape)._replace(grade=grade)
    assert code.decode(code.encode(deal)) == deal


@pytest.mark.parametrize("start", [None, 0])
def test_no_start_is_not_the_first_cell(start):
    assert code.decode(code.encode(Deal(BOARD, start))).start == start


@pytest.mark.parametrize(
    "pasted",
    [
        CODE.lower(),
        f"Try this one: `{CODE}`, and tell me your time!",
        f"“{CODE}”.",
        "\r\n".join(CODE),
        "> " + "\n> ".join(textwrap.wrap(CODE, 20)),
        "\u200b".join(CODE),
        CODE.replace("-", "–"),
    ],
)
def test_a_code_survives_chat_and_mail(pasted):
    assert files.parse_text(pasted) == DEAL


def test_no_slip_gives_another_board():
    for at in range(len(CODE) - 1):  # The last letter holds padding.
        wrong = "B" if CODE[at] == "A" else "A"
        for slip in (CODE[:at] + wrong + CODE[at + 1 :], CODE[:at] + CODE[at + 1 :], CODE[:at]):
            with pytest.raises(FormatError):
                code.decode(slip)


@pytest.mark.parametrize(
    "body",
    [
        b"\2\1\0\0\0\x80",  # The start is on the mine.
        b"\2\1\0\2\0\x80",  # The start is off the board.
        b"\2\1\0\1\4\x80",  # There is no such grade.
        b"\2\1\0\1\0\0",  # There is no mine.
        b"\0\0\xff\xff\0",
    ],
)
def test_a_right_checksum_does_not_excuse_a_wrong_board(body):
    with pytest.raises(FormatError):
        code.decode("QM1-" + b32encode(body + crc32(body).to_bytes(4)).decode())


def test_two_codes_and_newer_codes_are_refused():
    with pytest.raises(FormatError, match="several"):
        code.decode(f"{CODE}\n{CODE}")
    with pytest.raises(NewerVersion):
        files.parse_text("QM3-ANYTHING")


@pytest.mark.parametrize("grade", [None, *Grade])
def test_only_a_fiendish_code_needs_version_2(grade):
    written = code.encode(DEAL._replace(grade=grade))
    right, wrong = ("QM2-", "QM1-") if grade is Grade.FIENDISH else ("QM1-", "QM2-")
    assert written.startswith(right)
    with pytest.raises(FormatError, match="mistyped"):
        code.decode(written.replace(right, wrong))

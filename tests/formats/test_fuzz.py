"""Seeded damage to every format: only FormatError comes out, and what does read is usable."""

import contextlib
import json
import os
import random
import tracemalloc

import pytest

from qtmines.core import metrics
from qtmines.core.board import Deal
from qtmines.core.record import Record
from qtmines.core.rules import Rules
from qtmines.formats import files, record
from qtmines.formats.errors import FormatError
from tests.formats.builders import BOARD, REPLAYS, mine_list, rmv

ROUNDS = int(os.environ.get("QTMINES_FUZZ_ROUNDS", 400))
ORIGINALS = {
    **REPLAYS,
    "steps.rmv": rmv(2, flags=[(0, 1)], extra=b"\x1c\x0a\x3d"),
    "binary.mbf": mine_list(),
    "hex.mbf": mine_list().hex(" ").encode(),
    "position.mine": files.serialise(Deal(BOARD, 28), ".mine"),
    "wide.mine": "3x2x2\r\n1FH\r\n12?".encode("utf-16"),
    "cut.mine": b"3x2x?\n1FH\n12H\nqtmines position 1, cut: top left",
    "table.txt": b"Stuck\n```\n,1,#\n,1,#\n```\n1 mine left",
    "blanks.txt": b"3\n11 1#\n#1 1#",
    "console.txt": b"  | 1 2 3\n--+------\n1 | . 1 #\n2 | . 1 F",
    "link.txt": b"https://example.org/?b=43&m=g80",
    "analysis.txt": b"?analysis=adacaaac2bSmS",
    "names.txt": b"| | |\n|-|-|\n|1|a|\n|b|?|",
    "both.board": b"rows: 1\ncolumns: 3\nmines: 1\n[real]\n*10\n[view]\nU1U",
    "code.txt": files.serialise(Deal(BOARD, 28), ".txt"),
    "masked.txt": b"9x9:m0123456789abcdef01230",
    "plain.txt": b"5x5n4:2,4,u8081800",
    "game.qtmines": record.dumps(Record(Rules(), key="k")),
    "played.qtmines": record.dumps(files.parse(REPLAYS["4.evf"])),
}
ODD_VALUES = [None, True, -1, 0, 1, 63, 201, 10**30, 0.5, "", "x", "\ud800", [], [0, 0, 0], {}]


def mutate(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 2, 6])):
        at, span = chance.randrange(len(data) + 1), chance.choice([1, 1, 2, 4, 30])
        data[at : at + span] = chance.choice(
            [
                chance.randbytes(span),
                bytes(span),
                b"\xff" * span,
                b"9" * span,
                b"",
                data[at : at + span] * 3,
                bytes(byte ^ 1 << chance.randrange(8) for byte in data[at : at + span]),
                chance.choice(["²", "٣", "ß", "-", ",", "\n"]).encode(),
            ]
        )
    return bytes(data)


def use(document):
    if isinstance(document, Record):
        assert record.loads(record.dumps(document)) == document
        if document.board:
            metrics.figures(document)
    for suffix in files.WRITABLE:
        try:
            written = files.serialise(document, suffix)
        except FormatError:
            continue
        files.parse(written, suffix)


@pytest.mark.parametrize("name", ORIGINALS)
def test_damaged_files(name):
    chance, suffix = random.Random(name), name[name.rindex(".") :]
    use(files.parse(ORIGINALS[name], suffix))
    for _ in range(ROUNDS):
        try:
            document = files.parse(mutate(ORIGINALS[name], chance), suffix)
        except FormatError as error:
            assert str(error).isprintable()
        else:
            use(document)


def test_any_value_in_any_field_of_a_record():
    for name in ("game.qtmines", "played.qtmines"):
        data = json.loads(ORIGINALS[name])
        for holder in (data, data["rules"], data["moves"], data["path"]):
            for key in list(holder) if isinstance(holder, dict) else range(len(holder))[:6]:
                original = holder[key]
                for holder[key] in ODD_VALUES:
                    try:
                        document = record.from_dict(data)
                    except FormatError:
                        continue
                    use(document)
                holder[key] = original
        assert record.to_dict(record.from_dict(data)) == data


@pytest.mark.parametrize("name", REPLAYS)
def test_a_huge_count_in_a_small_file_reserves_no_memory(name):
    data = REPLAYS[name]
    tracemalloc.start()
    try:
        for at in range(0, min(len(data), 140), 2):
            with contextlib.suppress(FormatError):
                files.parse(data[:at] + b"\x7f\xff\xff" + data[at + 3 :])
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 2_000_000

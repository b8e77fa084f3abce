"""One scripted game, written byte by byte in each of the other programs' formats."""

import random
from math import cos, sin, sqrt
from struct import pack

from qtmines.core.board import Board, Deal
from qtmines.core.dealing import Dice, random_board
from qtmines.core.game import Game, Intent
from qtmines.core.record import Action, Move, Point, Record
from qtmines.core.rules import Rules

BOARD = Board.from_rows(
    [".*......", "........", "........", "........", "........", "........", "**......", "*******."]
)
PLACES = [divmod(mine, 8) for mine in sorted(BOARD.mines)]  # Row and column.
# Milliseconds, event, row, column: an opening, a flag, a chord and the last cell.
SCRIPT = [
    (0, "ld", 3, 4),
    (0, "lu", 3, 4),
    (300, "mv", 1, 3),
    (700, "rd", 0, 1),
    (750, "ru", 0, 1),
    (1200, "ld", 1, 1),
    (1250, "rd", 1, 1),
    (1300, "lu", 1, 1),
    (1350, "ru", 1, 1),
    (2000, "ld", 7, 6),
    (2340, "lu", 7, 7),
]
MOVES = [
    Move(0, Action.OPEN, 28),
    Move(700, Action.FLAG, 1),
    Move(1300, Action.CHORD, 9),
    Move(2340, Action.OPEN, 63),
]
STARTED_AT = 1_700_000_000
CODES = {"mv": 1, "ld": 2, "lu": 3, "rd": 4, "ru": 5, "md": 6, "mu": 7}
CODES |= {"pf": 8, "cc": 9, "l": 10, "r": 11, "m": 12}


def pixels(script, side=16):
    return [(ms, kind, column * side + 5, row * side + 9) for ms, kind, row, column in script]


def mine_list(first=0):
    places = (bytes([column + first, row + first]) for row, column in PLACES)
    return pack(">BBH", 8, 8, 10) + b"".join(places)


def avf(script=SCRIPT, name=b"Ann", custom=False, marks=False):
    codes = {"mv": 1, "ld": 3, "lu": 5, "rd": 9, "ru": 17, "md": 33, "mu": 65, "shift": 11}
    data = b"\x34\1\2\3\4" + (b"\6\7\7\0\x0a" if custom else b"\3")
    data += b"".join(bytes([row + 1, column + 1]) for row, column in PLACES)
    data += b"\x0b[\6\xd3" + (b"\x11" if marks else b"\x7f")
    data += b"7[0|3.6.2021.23:14:31:4437|3.23:14:34:5520|B3T3.34]\x0c\x05\x03\x09\x05"
    for ms, kind, x, y in pixels(script):
        high, low = divmod(ms // 1000 + 1, 256)
        data += bytes([codes[kind], x >> 8, low, x & 255, ms % 1000 // 10, y >> 8, high, y & 255])
    data += bytes(8) + b"0100\rcs=" + b"\r" * 17 + b"RealTime: 2.34\rSkin: 3.1\r"
    return data + name + b"\rMinesweeper Arbiter 0.52.3."


def evf(version, script=SCRIPT, name=b"Ann", side=20, mode=0, extra=b""):
    data = bytes([version, 0x80]) + (b"\0" if version >= 3 else b"")
    data += pack(">BBHBHH", 8, 8, 10, side, mode, 3)
    layout = int("".join(BOARD.rows()).replace("*", "1").replace(".", "0"), 2).to_bytes(8)
    start = STARTED_AT * 10**6
    if version < 4:
        texts = [b"Meta", name, b"", b"", b"%d" % start, b"%d" % start, b"PL", b"device"]
        data += bytes(3) + b"\0".join(texts[: 8 if version >= 2 else 7]) + b"\0" + layout
        for ms, kind, x, y in pixels(script, side):
            data += bytes([CODES[kind]]) + (ms + 80).to_bytes(3) + pack(">hh", x, y)
        return data + b"\0" + b"c" * 32
    data += pack(">I2sQQ", 0, b"PL", start, start) + b"Meta\0" + name + b"\0\0\0\0\3dev"
    data += layout + b"\0\1metric\0"
    before = 0, 0, 0
    for ms, kind, x, y in pixels(script, side):
        data += pack(">BH", 255, ms - before[0]) + extra
        data += pack(">BBhh", CODES[kind], 0, x - before[1], y - before[2])
        before = ms, x, y
    return data + b"\0\0\2cs"


def rmv(version, script=SCRIPT, name=b"Ann", flags=(), marks=False, extra=b""):
    side, (left, top) = (16, (12, 56)) if version == 1 else (24, (0, 0))
    events = b""
    for ms, kind, x, y in pixels(script[1:], side):
        events += bytes([CODES[kind]]) + ms.to_bytes(3) + pack(">Bhh", 0, x + left, y + top)
        events += b"\x09\0\0" + extra
    events += b"\x10" + bytes(3)
    flagged = b"".join(bytes([column, row]) for row, column in flags)
    sections = [
        b"Vienna Minesweeper",
        b"\0\1" + bytes([len(name)]) + name,
        pack(">I", STARTED_AT) + mine_list(),
        pack(">H", len(flags)) + flagged if flags else b"",
        bytes([marks, 0, 0, 0] + ([] if version == 1 else [3, 0, side])),
    ]
    sections = [b"\nLEVEL:#\n", *sections] if version == 1 else [*sections, b"\0\0"]
    sections += events, b"checksum"
    sizes = pack(">6HIH", *map(len, sections))
    program = b"" if version == 1 else b"\1\5"
    return b"*rmv" + pack(">H", version) + program + bytes(4) + sizes + b"".join(sections)


def samples(script):
    held = {"l": 0, "r": 0, "m": 0}
    for ms, kind, x, y in pixels(script):
        if kind != "mv":
            held[kind[0]] = int(kind[1] == "d")
        yield ms, x, y, held["l"], held["r"], held["m"]


def mvf(year, script=SCRIPT, name=b"Ann", key=12345, mode=1):
    beta = year in (2005, 2008)
    size, width, margin = (5, 9, 0) if beta else (6, 11, 32)
    data = (b"\x11Minesweeper Clone\t2004-%d" % year).ljust(74 if beta else 71)
    data += pack(">BBHBBB", 6, 3, 2021, 23, 14, 31) + bytes([1, mode]) + bytes(14 if beta else 4)
    data += mine_list(1) + bytes([len(name)]) + name + pack(">H", key) + len(script).to_bytes(3)
    a, b = sqrt(key), sqrt(key + 1000)
    c, d = sqrt(a + 1000), sqrt(b + 1000)
    waves = [cos(c + 1000), sin(sqrt(b)), cos(c), sin(sqrt(a) + 1000), cos(d), sin(d)]
    digits = "".join(f"{abs(wave):.8f}"[2:] for wave in waves[:size])
    homes = [at for digit in "0123456789" for at in range(8 * size) if digits[at] == digit]
    for ms, x, y, left, right, middle in samples(script):
        time = ms % 1000 // 10 + ms // 1000 * 128 if beta else ms
        bits = (time << width | x + margin) << width | y + margin
        bits = bits << 3 | left << 2 | middle << 1 | right
        stored = sum((bits >> bit & 1) << home for bit, home in enumerate(homes))
        data += stored.to_bytes(size, "little")
    return data


def early_mvf(release, script=SCRIPT, name=b"Ann"):
    data = mine_list() + b"\0\0"
    *recorded, last = samples(script)
    for ms, x, y, left, right, middle in [*recorded, (*last[:3], 1, 0, 0)]:  # No last release.
        buttons = left | middle << 1 | right << 2
        data += pack(">BBBHHx", ms // 1000, ms % 1000 // 10, buttons, x, y)
    data += b"\0\5\0\1\xba\0\0\0\0" + pack(">HB", last[0] // 1000, last[0] % 1000 // 10)
    data += b"" if release == "0.75" else name.ljust(100)
    return data + (b"\0" + b"\x98" * 20 + b"\0" if release == "0.96" else b"0123456789")


REPLAYS = {
    "level.avf": avf(),
    "custom.avf": avf(custom=True),
    **{f"{version}.evf": evf(version) for version in range(5)},
    "1.rmv": rmv(1),
    "2.rmv": rmv(2),
    **{f"{year}.mvf": mvf(year) for year in (2005, 2006, 2007)},
    "unsigned.mvf": bytes(7) + mvf(2005)[74:],
    **{f"{release}.mvf": early_mvf(release) for release in ("0.75", "0.76", "0.96")},
}


def scripted_record(moves=MOVES, **fields):
    return Record(Rules(8, 8, 10), BOARD, list(moves), **fields)


def random_deal(width, height, mines, seed=0):
    start = random.Random(seed).randrange(width * height)
    return Deal(random_board(Rules(width, height, mines), start, Dice(seed)), start)


def random_game(seed):
    """A game of every kind of move, idle ones too, that may be won, lost or left unfinished."""
    chance = random.Random(seed)
    width, height = chance.randint(2, 12), chance.randint(2, 9)
    mines = chance.randint(1, width * height // 4)
    board = random_deal(width, height, mines, seed).board
    rules = Rules(width, height, mines, question_marks=seed % 2 == 0, click_chord=seed % 3 > 0)
    game, ms = Game(Record(rules, board)), 0
    length = chance.choice([15, 1500])
    while not game.status.is_over and (game.first_open is None or len(game.record.moves) < length):
        cell, intent = chance.randrange(width * height), chance.choice(list(Intent))
        action = game.action_for(intent, cell)
        if seed % 4 and board.mines.intersection(game.targets(action, cell)):
            continue
        if game.first_open is not None:
            ms += chance.choice([0, 3, 255, 256, 900, 70_000])
            if seed % 5:  # The others are played by keyboard.
                x, y = chance.randint(-99, 900), chance.randint(-99, 700)
                game.record.path.append(Point(ms, x, y))
        game.play(Move(ms, action, cell))
    return game.record

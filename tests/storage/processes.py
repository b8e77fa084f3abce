"""What the processes that storage tests start, and kill, are doing."""

import random
import sys
import time
from dataclasses import replace
from itertools import count

from qtmines.core.dealing import Dice, random_board
from qtmines.core.record import Action, Move, Point, Record
from qtmines.core.rules import Rules
from qtmines.storage.history.store import History
from qtmines.storage.saved_game import SavedGame


def states(seed):
    """Yield a step number and the live record, through moves, undos, layouts and new games."""
    chance, rules = random.Random(seed), Rules(30, 16, 99)
    record = Record(rules, random_board(rules, 0, Dice(seed)), key="first")
    for step in count(1):
        luck = chance.random()
        if luck < 0.03:
            del record.moves[-3:], record.path[-5:]
        elif luck < 0.08:
            record.board = random_board(rules, 0, Dice(step))
        elif luck < 0.09:
            record = replace(record, moves=[], path=[], key=f"game {step}")
        record.moves.append(Move(step, Action.FLAG, chance.randrange(480)))
        record.path.append(Point(step, chance.randrange(999), chance.randrange(999)))
        yield step, record


def play_forever(seed):
    saved = SavedGame(sys.exit)
    for step, record in states(seed):
        saved.save(record, step)
        if step % 20 == 1:
            saved.flush()
            print(step, flush=True)
        time.sleep(0.0002)


def add_games(first, number):
    from tests.storage.games import finished

    history = History(sys.exit)
    print("ready", flush=True)
    sys.stdin.readline()
    for seed in range(first, first + number):
        history.add(finished(seed, won=seed % 3 > 0))
        print(seed, flush=True)

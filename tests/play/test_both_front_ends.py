"""The same actions, in the window and in the console, leave the same history and drills."""

import random

import pytest

from qtmines.core.game import Game, Intent, Look
from qtmines.core.rules import Mode, Rules
from qtmines.gui.game.activity import GameActivity
from qtmines.play import standing
from qtmines.play.current_game import CurrentGame
from qtmines.storage.history.store import History
from qtmines.storage.practice import Practice
from tests.cli.program import run
from tests.gui.conftest import launch  # noqa: F401 (a fixture)
from tests.gui.player import LEFT, MIDDLE, RIGHT

ROUNDS = 4
BUTTONS = {"": LEFT, "f": RIGHT, "c": MIDDLE}
INTENTS = {"": Intent.OPEN, "f": Intent.MARK, "c": Intent.CHORD}
TIMED = {"key", "played_at", "path_cells", "time_ms", "bbbv_per_second"}


def script(rules, seed, chance):
    """Return the actions of one game, played to its end by somebody who mostly peeks."""
    current, actions = CurrentGame(), []
    current.ruling_needed.connect(lambda ruling: current.take_ruling(ruling.decide()))
    current.begin(Game(standing.random_game(rules, seed)))
    while not current.status.is_over:
        game, roll = current.game, chance.random()
        if game.effective and roll < 0.06:
            actions.append("h")
        elif len(game.effective) > 1 and roll < 0.1:
            actions.append("u")
            current.undo()
        else:
            cell = chance.randrange(game.grid.size)
            mined = game.record.board is not None and cell in game.board.mines
            letter = "c" if game.look(cell) < Look.COVERED else "f" * (mined and roll < 0.9)
            action = game.action_for(INTENTS[letter], cell)
            if letter == "f" or game.targets(action, cell):  # The console refuses idle moves.
                actions.append((letter, *game.grid.place(cell)))
                current.act(INTENTS[letter], cell)
    return actions


def stored():
    history = History(pytest.fail)
    games = [
        (
            {name: value for name, value in entry._asdict().items() if name not in TIMED},
            [move[1:] for move in history.record(entry.key).moves],
        )
        for entry in history.entries()
    ]
    practised = Practice(pytest.fail).read()
    return games, practised.mistakes, list(practised.hints.values())


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("mode", Mode)
def test_the_window_and_the_console_store_the_same(launch, monkeypatch, tmp_path, mode, seed):  # noqa: F811
    rules, chance = Rules(7, 6, 7, mode), random.Random(f"{mode} {seed}")
    rounds = [script(rules, seed, chance) for _ in range(ROUNDS)]

    monkeypatch.setenv("QTMINES_HOME", str(tmp_path / "console"))
    lines = [
        action if isinstance(action, str) else f"{action[0]} {action[1] + 1} {action[2] + 1}"
        for actions in rounds
        for action in ("1", *actions)
    ]
    options = "--size", "7x6", "--mines", 7, "--mode", mode, "--seed", seed
    assert run("console", *options, typed="\n".join([*lines, "0\n"])).stderr == ""
    by_console = stored()

    monkeypatch.setenv("QTMINES_HOME", str(tmp_path / "window"))
    player = launch(game={"width": 7, "height": 6, "mines": 7, "mode": mode})
    for actions in rounds:
        player.session.findChild(GameActivity).new_game(seed)
        for action in actions:
            if isinstance(action, str):
                player.keys({"h": "H", "u": "Ctrl+Z"}[action])
            else:
                player.click(action[1:], BUTTONS[action[0]])
            player.settle()
    assert len(by_console[0]) == ROUNDS
    assert stored() == by_console

import pytest

from qtmines.core import metrics
from qtmines.core.board import Board
from qtmines.core.game import Game
from qtmines.core.gestures import Button, Mouse
from qtmines.core.record import Move, Record
from qtmines.core.rules import Rules
from tests.shared import json_lines


@pytest.mark.parametrize("played", json_lines("games.jsonl"))
def test_a_recorded_game_gives_its_result_and_final_board(played):
    board = Board.from_rows(played["layout"])
    grid = board.grid
    rules = Rules(
        grid.width,
        grid.height,
        len(board.mines),
        question_marks=played["question_marks"],
        click_chord=False,
    )
    game, mouse = Game(Record(rules, board)), Mouse()
    first_open_ms = None
    for ms, kind, row, column in played["events"]:
        intent = mouse.feed(Button(kind))
        if intent and row is not None:
            cell = grid.at(row, column)
            clock = 0 if first_open_ms is None else ms - first_open_ms
            game.play(Move(clock, game.action_for(intent, cell), cell))
            if first_open_ms is None and game.first_open is not None:
                first_open_ms = ms

    assert game.status.result == played["result"]
    assert game.record.time_ms == played["time_ms"]
    assert "".join("012345678#F?X"[look] for look in game.cells) == "".join(played["final"])
    assert metrics.board_figures(board)[:3] == (
        played["bbbv"],
        played["openings"],
        played["islands"],
    )

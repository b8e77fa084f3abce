"""`qtmines console`, typed at through a pipe."""

import json
import re

import pytest

from qtmines.core.board import Board, Deal
from qtmines.core.game import Game
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import Mode, Rules
from qtmines.formats.files import serialise
from qtmines.solver.deal.generate import deal
from qtmines.solver.logic.probability import solve
from qtmines.storage.history.store import History
from tests.cli.program import run

MENU = "  1  Play\n  0  Exit"


@pytest.fixture
def board(tmp_path):
    path = tmp_path / "board.mbf"
    path.write_bytes(serialise(Deal(Board.from_rows(["*.*.", "....", "...."])), ".mbf"))
    return path


def console(lines, *words):
    done = run("console", *words, typed="".join(f"{line}\n" for line in lines))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.endswith("Goodbye.\n")
    return done.stdout


def boards(printed):
    """Return every board that was drawn, as rows separated by spaces."""
    drawn = re.findall(r"-\+-+\n((?: *\d+ \|.*\n)+)", printed)
    return [
        " ".join(row.split("|")[1].replace(" ", "") for row in rows.splitlines()) for rows in drawn
    ]


def answers(printed):
    return [text.strip() for text in printed.split("Your move: ")[1:]]


def typed(grid, cell):
    return "{} {}".format(*grid.label(cell))


def games():
    return History(pytest.fail).entries()


def test_the_menu_asks_again_after_a_bad_choice_and_0_exits():
    printed = console(["2", "", "play", " 0 ", "1"])
    assert (printed.count(MENU), printed.count("Type 1 to play or 0 to exit.")) == (1, 3)
    assert boards(printed) == []


def test_a_win_is_congratulated_kept_and_followed_by_the_menu(board):
    printed = console(["1", "3 1", "1 2", "1 4", "1", "q", "0"], board)
    assert (
        "  | 1 2 3 4\n--+--------\n1 | # # # #\n2 | 1 2 1 1\n3 | . . . .\n2 mines left" in printed
    )
    assert boards(printed)[-2:] == ["F2F1 1211 ....", "#### #### ####"]
    assert re.search(r"Congratulations! You won in \d+\.\d\d s\.\n\nqtmines\n" + MENU, printed)
    assert [(game.won, game.ranked) for game in games()] == [(True, False)]


def test_a_loss_shows_the_whole_field_and_says_why(board):
    printed = console(["1", "3 1", "f 1 2", "1 3"], board)
    assert boards(printed)[-1] == "*!X1 1211 ...."
    assert re.search(r"You hit a mine.*\nMistake: .*\n\nqtmines\n" + MENU, printed)
    assert [game.verdict for game in games()] == ["mistake"]


def test_every_way_to_type_a_cell(board):
    forms = ["2 3", "2,3", " 2  3 ", "2, 3", "2\t3\r", "02 003", "\uff12\uff0c\uff13", "\ufeff2 3"]
    printed = console([line for form in forms for line in ("1", form, "q")], board)
    assert boards(printed)[1::2] == ["#### ##1# ####"] * len(forms)


def test_flags_and_chords(board):
    printed = console(["1", "2 1", "f 2 2", "F2,2", "f 1 1", "c 2 1"], board)
    assert boards(printed)[2:4] == ["#### 1F## ####", "#### 1### ####"]
    assert boards(printed)[-1] == "F2## 1211 ...."
    assert "\n1 mine left\n" in answers(printed)[3] + "\n"


def test_a_bad_move_gets_its_reason_and_another_try(board):
    refusals = {
        "4 1": "rows run from 1 to 3 and columns from 1 to 4",
        "1 5": "off the board",
        "0 0": "off the board",
        "-1 2": "off the board",
        "f 99999999999 1": "off the board",
        "2 1": "open already",
        "f 2 1": "open already",
        "1 1": "has a flag",
        "c 1 2": "A chord needs",
        "c 3 1": "A chord needs",
        **dict.fromkeys(["", "3", "1 2 3", "1.5 2", "x 1 2", "\udcff\0", "9" * 9999], "not a move"),
    }
    printed = console(["1", "3 1", "f 1 1", *refusals, "1 2", "1 4"], board)
    for reason, answer in zip(refusals.values(), answers(printed)[2:-2], strict=True):
        assert reason in answer
    assert "Congratulations" in printed
    assert games()[0].clicks == 4


@pytest.mark.parametrize("lines", [[], ["1", "5 5"]], ids=["menu", "game"])
def test_end_of_input_leaves_cleanly(lines):
    assert len(boards(console(lines, "--level", "expert"))) == len(lines)
    assert games() == []


def test_a_hint_names_its_cells_and_marks_the_game_as_assisted(board):
    printed = console(["1", "h", "3 1", "h", "1 2", "1 4"], board)
    assert answers(printed)[0].endswith("Open a cell to begin.")
    assert "row 1, column" in answers(printed)[2]
    assert games()[0].assisted


def test_a_random_board_is_ranked_and_its_first_open_is_safe():
    printed = console(["1", "2 2"], "--size", "3x3", "--mines", 8)
    assert boards(printed)[-1] == "FFF F8F FFF"
    assert "A new best time!" in printed


@pytest.mark.parametrize("mode", ["classic", "no-guess"])
def test_a_seed_gives_the_board_that_generate_deals(mode):
    options = ["--size", "9x18", "--mines", 36, "--mode", mode, "--seed", 5]
    dealt = json.loads(run("generate", *options, "--start", "3,4", "--json").stdout)
    laid = Board.from_rows(dealt["layout"])
    printed = console(["1", "3 4", typed(laid.grid, min(laid.mines))], *options)
    assert re.sub(r"\d", ".", boards(printed)[-1]).replace("X", "*").split() == dealt["layout"]
    assert [(game.mode, game.ranked) for game in games()] == [(mode, False)]


def test_a_no_guess_game_is_won_by_logic_alone():
    rules = Rules(9, 18, 36, Mode.NO_GUESS)
    game, safe = Game(Record(rules, deal(rules, 0, seed=1).board)), {0}
    while safe:
        game.play(Move(0, Action.OPEN, min(safe)))
        safe = solve(game.position()).safe
    moves = [typed(rules.grid, move.cell) for move in game.record.moves]
    options = ["--size", "9x18", "--mines", 36, "--mode", "no-guess", "--seed", 1]
    assert "Congratulations" in console(["1", *moves], *options)


def test_an_impossible_no_guess_board_is_refused_and_nothing_opens():
    printed = console(["1", "1 1", "q", "0"], "--size", "2x2", "--mines", 1, "--mode", "no-guess")
    assert answers(printed)[0].startswith("No no-guess board was found")
    assert boards(printed) == ["## ##"]


def test_in_the_fair_mode_a_forced_guess_never_kills():
    # On 2x2 with one mine, each open after the first is a guess.
    rounds = ["1", "1 1", "1 2", "2 1"] * 12
    printed = console(rounds, "--size", "2x2", "--mines", 1, "--mode", "fair")
    assert printed.count("Congratulations") == 12


def test_in_the_fair_mode_a_needless_guess_loses():
    rules = Rules(mode=Mode.FAIR)
    game = Game(Record(rules, deal(rules, 40, seed=1).board))
    game.play(Move(0, Action.OPEN, 40))
    lucky = min(set(game.position().covered()) - game.board.mines - solve(game.position()).safe)
    printed = console(["1", "5 5", typed(rules.grid, lucky)], "--mode", "fair", "--seed", 1)
    assert "Needless guess" in printed


def test_a_board_code_says_where_to_start(tmp_path):
    (tmp_path / "a.txt").write_bytes(serialise(Deal(Board.from_rows(["*..", "..."]), 5), ".txt"))
    assert "Start at row 2, column 3." in console(["1"], tmp_path / "a.txt")


@pytest.mark.parametrize(("content", "cause"), [(None, "no such"), ("2x1x1\n1H", "no board")])
def test_a_file_that_holds_no_board_is_named(tmp_path, content, cause):
    path = tmp_path / "a.mine"
    if content:
        path.write_text(content)
    done = run("console", path)
    assert (done.returncode, done.stdout) == (1, "")
    assert re.fullmatch(f"qtmines: {re.escape(str(path))}: .*{cause}.*\n", done.stderr)


def test_play_goes_on_when_nothing_can_be_stored(board, home):
    home.write_text("A file, where the folder should be.")
    done = run("console", board, typed="1\n3 1\n1 1\n0\n")
    assert (done.returncode, len(done.stderr.splitlines())) == (0, 2)
    assert "1 finished game could not be stored" in done.stderr
    assert "Mistake" in done.stdout


def test_a_pipe_gets_a_wide_board_whole_and_plain():
    printed = console(["1"], "--size", "200x2", "--mines", 9)
    assert boards(printed) == [f"{'#' * 200} {'#' * 200}"]
    assert " 199 200\n" in printed

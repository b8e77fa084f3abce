"""Random games, against the rules written out again the slow and obvious way."""

from hypothesis import given
from hypothesis import strategies as st

from qtmines.core import metrics
from qtmines.core.bbbv import bbbv
from qtmines.core.board import Board
from qtmines.core.game import Game, Intent, Look, Status
from qtmines.core.grid import Grid
from qtmines.core.record import Record
from qtmines.core.rules import Rules
from qtmines.play.playback import Playback
from tests.core.table import act, looks


@st.composite
def scripts(draw):
    """A new game and clicks for it. Most go where a player's would, so that games last."""
    chance = draw(st.randoms(use_true_random=True))
    grid = Grid(chance.randint(1, 7), chance.randint(2, 7))
    mines = chance.sample(range(grid.size), chance.randint(1, max(1, grid.size // 3)))
    click_options = {"question_marks": draw(st.booleans()), "click_chord": draw(st.booleans())}
    clicks = []
    for cell in chance.choices(range(grid.size), k=draw(st.integers(0, 60))):
        weights = (1, 20, 1) if cell in mines else (4, 1, 3)
        clicks.append((*chance.choices(list(Intent), weights), cell))
    rules = Rules(grid.width, grid.height, len(mines), **click_options)
    return Game(Record(rules, Board(grid, frozenset(mines)))), clicks


class Model:
    def __init__(self, record):
        self.rules, self.mines = record.rules, record.board.mines
        self.cells = set(range(record.rules.grid.size))
        self.opened, self.marks = set(), {}

    def near(self, cell):
        row, column = divmod(cell, width := self.rules.width)
        return {c for c in self.cells if max(abs(c // width - row), abs(c % width - column)) == 1}

    def number(self, cell):
        return len(self.near(cell) & self.mines)

    def status(self):
        if self.opened & self.mines:
            return Status.LOST
        if self.opened == self.cells - self.mines:
            return Status.WON
        return Status.PLAYING if self.opened else Status.READY

    def open(self, cell):
        if cell not in self.opened and self.marks.get(cell) != Look.FLAG:
            self.opened.add(cell)
            if cell not in self.mines and self.number(cell) == 0:
                for near in self.near(cell):
                    self.open(near)

    def click(self, intent, cell):
        if self.status().is_over:
            return
        if cell in self.opened:
            chords = intent is Intent.CHORD or (intent is Intent.OPEN and self.rules.click_chord)
            flags = sum(self.marks.get(near) == Look.FLAG for near in self.near(cell))
            if chords and flags == self.number(cell):
                for near in self.near(cell):
                    self.open(near)
        elif intent is Intent.OPEN:
            self.open(cell)
        elif intent is Intent.MARK:
            after_flag = Look.QUESTION if self.rules.question_marks else None
            self.marks[cell] = {None: Look.FLAG, Look.FLAG: after_flag}.get(self.marks.get(cell))

    def look(self, cell):
        mark, mined, status = self.marks.get(cell), cell in self.mines, self.status()
        if cell in self.opened:
            return Look.EXPLODED if mined else self.number(cell)
        if status is Status.WON:
            return Look.FLAG
        if status is Status.LOST and mined != (mark == Look.FLAG):
            return Look.MINE if mined else Look.WRONG_FLAG
        return mark or Look.COVERED


def finished(script):
    game, clicks = script
    for click in clicks:
        act(game, *click)
    return game


@given(scripts())
def test_a_game_follows_the_model_and_names_just_the_cells_that_changed(script):
    game, clicks = script
    model = Model(game.record)
    for click in clicks:
        before, changed = looks(game), act(game, *click)
        model.click(*click)
        after = looks(game)
        assert (after, game.status) == (list(map(model.look, sorted(model.cells))), model.status())
        assert changed == {cell for cell in model.cells if before[cell] != after[cell]}
        flags = after.count(Look.FLAG) + after.count(Look.WRONG_FLAG)
        assert game.mines_left == len(model.mines) - flags


@given(scripts())
def test_a_record_replays_to_the_same_state(script):
    game = finished(script)
    again = Game(game.record)
    assert (looks(again), again.status) == (looks(game), game.status)
    assert (again.effective, again.first_open) == (game.effective, game.first_open)


@given(scripts())
def test_undo_steps_back_through_every_state_and_redo_returns(script):
    game, clicks = script
    states = [looks(game)]
    states += [looks(game) for click in clicks if act(game, *click)]
    undone = []
    for state in reversed(states[:-1]):
        undone.append(game.record.moves[game.effective[-1]])
        game = game.rewound(game.effective[-1])
        assert looks(game) == state
        replayed = Game(game.record)
        assert (game.status, game.flags, game.first_open) == (
            replayed.status,
            replayed.flags,
            replayed.first_open,
        )
    for move, state in zip(reversed(undone), states[1:], strict=True):
        game.play(move)
        assert looks(game) == state


@given(scripts(), st.lists(st.integers(-3, 65), max_size=10))
def test_seeking_anywhere_gives_the_state_after_that_many_moves(script, counts):
    record = finished(script).record
    playback = Playback(record)
    for count in counts:
        before, changed = looks(playback.game), playback.seek(count)
        after = looks(playback.game)
        assert after == looks(Game(record.until(max(count, 0))))
        assert changed is None or all(a == before[c] or c in changed for c, a in enumerate(after))


@given(scripts())
def test_3bv_is_the_fewest_left_clicks_that_win(script):
    game, _clicks = script
    board, clicks = game.board, 0
    for cell in sorted(set(range(game.grid.size)) - board.mines, key=board.numbers.__getitem__):
        if game.look(cell) == Look.COVERED:
            act(game, Intent.OPEN, cell)
            clicks += 1
            assert metrics.figures(game.record).solved_bbbv == clicks
    assert (game.status, bbbv(board)) == (Status.WON, clicks)

import random
from itertools import accumulate

import pytest

from qtmines.core.game import Game, Status
from qtmines.core.metrics import figures
from qtmines.core.record import Action, Move, Point, Record
from qtmines.core.rules import Rules
from qtmines.core.verdict import Reasoning
from qtmines.formats.files import read
from qtmines.solver.coach.pace.findings import Part, Task, TimeSplit, WasteKind
from qtmines.solver.coach.pace.study import study
from qtmines.solver.coach.review import MarkKind, review
from qtmines.solver.proofs.steps import hardest
from qtmines.wording.pace import explain_slow_spot, summary
from tests.shared import DATA, needs_data
from tests.solver.coaching import played
from tests.solver.simulated_players import script, timed

IDLE = (WasteKind.NO_EFFECT, WasteKind.EMPTY_CHORD, WasteKind.EARLY_CHORD)


def wall(top):
    """A board whose first click opens all but its top two rows, and is not a large opening."""
    return ["*" + "." * (len(top) - 1), top, "." * len(top), "." * len(top)]


def task_of(rows, *moves):
    return study(played(rows, *moves)).acts[-1].task


def waste_of(rows, *moves):
    return [(waste.move, waste.kind, waste.instead) for waste in study(played(rows, *moves)).waste]


@pytest.mark.parametrize(
    ("top", "move", "task"),
    [
        (".*.*.", "open 1 2", Task.ONE_TWO_ONE),
        (".*.*.", "flag 1 1", Task.ONE_TWO_ONE),
        (".**.", "flag 1 1", Task.ONE_TWO_TWO_ONE),
        ("*..*.", "open 1 2", Task.ONE_ONE),
        (".**.*", "flag 1 2", Task.ONE_TWO),
        ("*..*.", "open 0 4", Task.GUESS),
    ],
)
def test_a_move_is_named_by_its_pattern(top, move, task):
    assert task_of(wall(top), "open 3 0", move + " 500") is task


def test_a_pattern_is_counted_once_and_what_follows_from_it_is_simple():
    pace = study(
        played(wall(".*.*."), "open 3 0", "flag 1 3 900", "open 1 4 1100", "open 1 2 1300")
    )
    assert [act.task for act in pace.acts] == [Task.ONE_TWO_ONE, Task.ONE_NUMBER, Task.ONE_NUMBER]


def test_an_unflagged_mine_takes_a_step_more_than_a_flagged_one():
    rows = ["...*", "..*.", "...."]
    assert task_of(rows, "open 2 0", "open 2 2", "open 0 2") is Task.MULTI_STEP
    assert task_of(rows, "open 2 0", "open 2 2", "flag 1 2", "open 0 2") is Task.ONE_NUMBER


def test_a_cell_of_the_last_deduction_is_a_follow_up_only_without_a_pause():
    moves = "open 3 0", "open 1 2 900"
    assert task_of(wall(".*.*."), *moves, "open 1 4 1100") is Task.FOLLOW_UP
    assert task_of(wall(".*.*."), *moves, "open 1 4 3000") is Task.MULTI_STEP


def test_the_mine_count_is_told_from_a_guess():
    assert task_of(["..*.."], "open 0 0", "open 0 3") is Task.MINE_COUNT
    assert task_of(["..*.*"], "open 0 0", "open 0 3") is Task.GUESS


def test_a_pause_after_a_large_opening_or_before_a_far_move_is_not_blamed_on_a_pattern():
    assert task_of([*wall(".*.*."), "....."], "open 3 0", "open 1 2 900") is Task.OPENING
    assert task_of(["..*......"], "open 0 8", "flag 0 2 900") is Task.SEARCH


def test_waiting_is_reading_and_only_the_approach_is_moving():
    record = played(["..*.*"], "open 0 0", "open 0 3 2000")
    away = [Point(100 + 20 * step, 32, 32 + 20 * step) for step in range(10)]
    back = [Point(400 + 20 * step, 32, 212 - 20 * step) for step in range(10)]
    approach = [Point(1500 + 50 * step, 32 + 64 * step, 32) for step in range(4)]
    record.path = [Point(0, 32, 32), *away, *back, *approach]
    assert study(record).split == TimeSplit(reading_ms=1770, moving_ms=150, clicking_ms=80)


def test_without_a_path_the_travel_is_estimated_from_the_distance():
    assert study(played(["..*.*"], "open 0 0", "open 0 3 2000")).split == TimeSplit(1720, 200, 80)


@pytest.mark.parametrize("flags", [True, False])
def test_a_simulated_players_split_is_recovered(flags):
    record, true = timed(script(0, flags), random.Random(0))
    assert study(record).split == pytest.approx(true, rel=0.12)


def random_game(dice):
    """Clicks of every kind, most of them safe, with a wild pointer."""
    record = script(dice.randrange(50), shape=(7, 6, 7)).record.until(0)
    game, ms = Game(record), 0
    while not game.status.is_over and len(record.moves) < 150:
        move = Move(ms, dice.choice(list(Action)), dice.randrange(42))
        if game.board.mines.isdisjoint(game.targets(*move[1:])) or dice.random() < 0.03:
            game.play(move)
            record.path.append(Point(ms, dice.randrange(-99, 600), dice.randrange(-99, 600)))
            ms += dice.choice([0, 7, 90, 1500]) * (game.status is not Status.READY)
    return record


def check_adds_up(record):
    pace, measured = study(record), figures(record)
    assert sum(pace.split) == record.time_ms
    assert sum(pace.parts.values()) == record.time_ms
    assert min(*pace.split, *pace.parts.values()) >= 0
    assert pace.curve[-1] == (record.time_ms, measured.solved_bbbv)
    assert sum(cost.lost_ms for cost in pace.costs()) <= record.time_ms
    assert sum(waste.kind in IDLE for waste in pace.waste) == measured.wasted
    assert 1 <= len(summary(pace, record.rules.grid)) <= 3


def test_the_parts_add_up_in_any_game():
    dice = random.Random(3)
    for _game in range(30):
        check_adds_up(random_game(dice))


@needs_data
def test_the_parts_add_up_in_real_games():
    for path in sorted((DATA / "replays").glob("replay-*"))[::3]:
        check_adds_up(read(path))


def test_a_game_with_no_moves_has_no_time():
    pace = study(Record(Rules()))
    assert (pace.split, summary(pace, Rules().grid)) == (
        (0, 0, 0),
        ["This game was too short to show where time went."],
    )


def test_clicks_that_change_nothing_are_told_apart():
    rows = ["*.*.", "....", "....", "...."]
    moves = "open 3 0", "open 3 0", "chord 1 0", "flag 0 0", "open 0 1", "chord 1 0"
    assert waste_of(rows, *moves) == [
        (1, WasteKind.NO_EFFECT, ()),
        (2, WasteKind.EARLY_CHORD, ()),
        (5, WasteKind.EMPTY_CHORD, ()),
    ]


def test_a_flag_is_needless_unless_its_chords_save_a_click():
    one = ["*.*.", "....", "....", "...."]
    ending = "open 0 1", "open 0 3"
    assert waste_of(one, "open 3 0", "flag 0 0", *ending) == [(1, WasteKind.UNUSED_FLAG, ())]
    assert waste_of(one, "open 3 0", "flag 0 0", "chord 1 0", "open 0 3") == [
        (1, WasteKind.COSTLY_FLAG, (1,))
    ]
    two = [".*.*", "....", "....", "...."]
    assert waste_of(two, "open 3 0", "flag 0 1", "chord 1 1") == []


def test_opens_that_one_ready_chord_would_make_are_marked_and_their_flag_is_not():
    rows = [".*.*", "....", "....", "...."]
    assert waste_of(rows, "open 3 0", "flag 0 1", "open 0 0", "open 0 2") == [
        (3, WasteKind.MISSED_CHORD, (5,))
    ]


def test_a_flag_that_a_lost_game_might_still_have_used_is_not_needless():
    assert waste_of(["*.*.", "....", "....", "...."], "open 3 0", "flag 0 0", "open 0 2") == []


@needs_data
@pytest.mark.parametrize("name", ["replay-008.evf", "replay-014.rmv", "replay-021.mvf"])
def test_following_all_the_advice_wins_the_same_game_in_fewer_clicks(name):
    record = read(DATA / "replays" / name)
    waste = {waste.move: waste for waste in study(record).waste}
    original, better = Game(record.until(0)), Game(record.until(0))
    for index, move in enumerate(record.moves):
        targets = original.targets(move.action, move.cell)
        original.play(move)
        if index in waste and waste[index].kind is not WasteKind.MISSED_CHORD:
            continue
        if move.action is Action.CHORD and not better.targets(move.action, move.cell):
            for cell in targets:
                better.play(Move(move.ms, Action.OPEN, cell))
        elif targets or move.cell in original.flags:
            better.play(move)
    saved = sum(one.kind is not WasteKind.MISSED_CHORD for one in waste.values())
    assert better.status is Status.WON
    assert figures(better.record).clicks <= figures(record).clicks - saved


def test_the_summary_counts_the_slow_patterns_and_their_seconds():
    game = script(4)
    slow = [act.move for act in study(game.record).acts if act.task is Task.ONE_ONE]
    ms, moves = 0, []
    for index, move in enumerate(game.record.moves):
        moves.append(move._replace(ms=ms))
        ms += 1180 if index + 1 in slow else 180
    record = Record(game.record.rules, game.record.board, moves, [Point(0, 0, 0), Point(1, 0, 0)])
    assert len(slow) > 1
    assert f"{len(slow)} slow 1-1 patterns cost you {len(slow)}.0 s." in summary(
        study(record), record.rules.grid
    )


def with_pauses(record, pauses):
    """Give a game 200 ms a move, more before the moves in `pauses`, and a pointer at rest."""
    times = accumulate(200 * bool(at) + pauses.get(at, 0) for at in range(len(record.moves)))
    moves = [move._replace(ms=ms) for move, ms in zip(record.moves, times, strict=True)]
    return Record(record.rules, record.board, moves, [Point(0, 0, 0), Point(1, 0, 0)])


def test_pauses_in_one_patch_are_one_finding():
    record = script(4).record
    grid, acts = record.rules.grid, study(record).acts
    simple = [act for act in acts if act.task is Task.ONE_NUMBER]
    near = [act.move for act in simple if grid.distance(act.cell, simple[20].cell) < 1.5][:3]
    pace = study(with_pauses(record, dict(zip(near, (4000, 6000, 3000), strict=True))))
    (spot,) = pace.slow_spots
    assert (spot.move, len(spot.pauses), spot.stuck) == (near[1], 3, True)
    assert spot.lost_ms == pace.parts[Part.STUCK] == 13_000
    assert summary(pace, grid)[0].startswith("You were stuck for 13.0 s")
    assert explain_slow_spot(spot, grid, 200).text.startswith(
        "3 pauses in this patch cost you 13.0"
    )


REASONING = {Task.ONE_NUMBER: Reasoning.ONE_NUMBER, Task.MULTI_STEP: Reasoning.ONE_NUMBER}
REASONING |= {Task.CHAIN: Reasoning.CHAIN, Task.MINE_COUNT: Reasoning.MINE_COUNT}


@pytest.mark.parametrize("flags", [True, False])
def test_a_slow_move_is_named_as_its_proof_and_the_review_name_it(flags):
    tasks, compared = set(), 0
    for seed in range(6):
        record = script(seed, flags=flags).record
        record = with_pauses(record, dict.fromkeys(range(3, 400, 3 + seed), 2000))
        pace, grid, mines = study(record), record.rules.grid, record.board.mines
        for spot in (spot for spot in pace.slow_spots if spot.proof):
            told, task = explain_slow_spot(spot, grid, pace.usual_ms), spot.act.deduction
            tasks.add(task)
            assert spot.cell in told.safe | told.mined
            assert told.safe.isdisjoint(mines) and told.mined | told.known_mines <= mines
            assert hardest(spot.proof).idea.reasoning is REASONING.get(task, Reasoning.TWO_NUMBERS)
            if task in (Task.ONE_NUMBER, Task.MULTI_STEP):
                assert (len(told.steps) == 1) == (task is Task.ONE_NUMBER)
        named = {act.move: act.deduction for act in pace.acts if act.cell not in mines}
        for mark in review(record).marks:
            if (
                mark.kind is MarkKind.HESITATION
                and named.get(mark.move, Task.GUESS) is not Task.GUESS
            ):
                compared += 1
                assert mark.reasoning is REASONING.get(named[mark.move], Reasoning.TWO_NUMBERS)
                assert (len(mark.proof) == 1) >= (named[mark.move] is Task.ONE_NUMBER)
                assert (len(mark.proof) > 1) >= (named[mark.move] is Task.MULTI_STEP)
    assert compared > 5 and (Task.ONE_NUMBER if flags else Task.MULTI_STEP) in tasks

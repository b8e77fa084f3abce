import random
import re
import tarfile

import pytest

from qtmines.cli.pace_output import profile_lines
from qtmines.formats.files import parse
from qtmines.solver.coach.pace.across_games import (
    Basis,
    GameTimes,
    Moment,
    Reference,
    Trend,
    profile,
)
from qtmines.solver.coach.pace.findings import Part, TimeSplit
from qtmines.wording.pace import split_line
from qtmines.wording.pace_parts import headline, totals
from tests.shared import DATA, needs_data


def game(bbbv=100, solved=None, scale=1, **seconds):
    """Every part takes a second, but for those that are named."""
    parts = {part: round(1000 * scale * seconds.get(part.name.lower(), 1)) for part in Part}
    return GameTimes(bbbv, solved or bbbv, parts, {}, ())


def against(games, others):
    return profile(games, Reference(Basis.PLAYER, others, name="Ana"))


def test_the_headline_is_the_widest_gap_and_not_the_largest_part():
    found = against([game(clicks=20, searching=4)] * 10, [game(clicks=19)] * 3)
    assert headline(found) == "Widest gap: Searching, 3.0 s a game slower."
    assert totals(found) == (
        "Your 10 games take 32.0 s on average. Ana: 28.0 s on boards of the same 3BV (+4.0 s)."
    )


def test_against_slower_games_the_headline_is_the_largest_gain():
    found = against([game(stuck=2)] * 10, [game(patterns=6)] * 3)
    assert headline(found) == (
        "Widest gap: Patterns, 5.0 s a game faster. "
        "Farthest behind: Stuck in a patch, 1.0 s a game."
    )
    assert found.weakness.part is Part.STUCK


def test_easier_boards_and_losses_are_allowed_for():
    smaller = game(bbbv=50, scale=0.5 ** (1 / 1.7))
    for other in (smaller, game(solved=50, scale=0.5)):
        assert against([game()] * 10, [other] * 3).gap_ms == pytest.approx(0, abs=10)


def test_by_default_the_reference_is_the_quickest_wins():
    games = [game(guessing=5)] * 12 + [game()] * 3 + [game(solved=50, scale=0.1)]
    found = profile(games, Reference())
    assert (found.against_games, found.ms - found.gap_ms) == (3, 10_000)
    assert found.weakness.part is Part.GUESSING


def test_a_target_keeps_the_shares_of_the_best_games():
    found = profile([game(clicks=11)] * 10, Reference(Basis.TARGET, target_ms=10_000))
    assert [one.against_ms for one in found.parts if one.part is Part.CLICKS] == [5500]


def test_a_gap_within_the_scatter_of_the_games_is_put_down_to_chance():
    dice = random.Random(1)
    some, others = ([game(stuck=dice.uniform(0, 9)) for _ in range(12)] for _side in range(2))
    assert headline(against(some, others)).endswith("It may be chance.")


def test_each_part_has_its_own_trend():
    found = profile([game(patterns=13 - at, stuck=1 + at) for at in range(12)], Reference())
    trends = {one.part: one.trend for one in found.parts}
    assert (trends.pop(Part.PATTERNS), trends.pop(Part.STUCK)) == (Trend.FASTER, Trend.SLOWER)
    assert set(trends.values()) == {Trend.STEADY}


@pytest.mark.parametrize("count", [0, 9])
def test_a_few_games_name_nothing(count):
    found = profile([game(stuck=at) for at in range(count)], Reference())
    assert found.weakness is None and headline(found).startswith("Too few games to tell")


@needs_data
def test_a_real_players_progress_lies_mostly_in_reading_past_unflagged_mines():
    periods = {"early": [], "late": []}
    with tarfile.open(DATA / "career.tar.xz") as career:
        for member in career:
            games = periods.get(member.name.split("/")[0])
            if member.isfile() and games is not None and len(games) < 12:
                games.append(parse(career.extractfile(member).read(), ".qtmines"))
    found = against(*([GameTimes.of(one, "") for one in games] for games in periods.values()))
    assert found.ms == pytest.approx(sum(one.time_ms for one in periods["early"]) / 12, abs=5)
    assert found.widest.part is Part.UNFLAGGED_MINES
    assert max(one.ms for one in found.parts) < 0.3 * found.ms


def test_the_parts_in_the_terminal_add_up_in_each_row_and_each_column():
    def tenths(line):
        found = re.findall(r"([+\N{MINUS SIGN}]?\d+)\.(\d) s", line)
        return [int("".join(digits).replace("\N{MINUS SIGN}", "-")) for digits in found]

    dice = random.Random(1)
    for _player in range(200):
        own, other = (
            game(**{part.name.lower(): dice.uniform(0, 9) for part in Part}) for _side in range(2)
        )
        found = against([own] * 10, [other] * 3)
        total, *rows = map(tenths, list(profile_lines(found))[: 1 + len(Part)])
        assert [sum(column) for column in zip(*rows, strict=True)] == total
        assert all(time - reference == gap for time, reference, gap in rows)
        assert abs(100 * total[0] - found.ms) <= 50
        for exact, shown in zip(found.parts, found.as_shown().parts, strict=True):
            assert abs(exact.ms - shown.ms) < 100


def test_the_three_parts_of_one_game_add_up_to_its_time():
    assert (
        split_line(TimeSplit(1040, 1030, 1030)) == "Reading 1.1 s · Moving 1.0 s · Clicking 1.0 s"
    )


@pytest.mark.parametrize(("days", "oldest"), [([0] * 20 + [600] * 5, 20), ([0] * 200, 150)])
def test_moments_come_from_the_latest_games_and_not_from_before_a_break(days, oldest):
    games = [
        game()._replace(moments=[Moment(str(at), day * 86_400, Part.STUCK, 0, 0, 999 - at)])
        for at, day in enumerate(days)
    ]
    (stuck,) = (one for one in profile(games, Reference()).parts if one.part is Part.STUCK)
    assert stuck.moments[0].key == str(oldest)

"""Where the time went, for the terminal and for JSON."""

from collections.abc import Iterator
from statistics import median

from qtmines.base.i18n import _
from qtmines.cli.output import cell_json
from qtmines.core.grid import Grid
from qtmines.solver.coach.pace.across_games import Profile
from qtmines.solver.coach.pace.findings import DEDUCTIONS, Pace, SlowSpot, Waste
from qtmines.wording import pace as words
from qtmines.wording import terms
from qtmines.wording.explanation import Explanation, place


def pace_lines(pace: Pace, grid: Grid) -> Iterator[str]:
    """Yield the slow spots and the wasted clicks in the order of play, and then their sum."""
    rows: list[tuple[SlowSpot | Waste, str, Explanation]] = [
        (spot, words.slow_spot_name(spot), words.explain_slow_spot(spot))
        for spot in pace.slow_spots
    ]
    rows += [(one, words.waste_name(one.kind), words.explain_waste(one)) for one in pace.waste]
    for at, name, told in sorted(rows, key=lambda row: row[0].move):
        yield _("Move {move} ({time}, {place}): {kind}").format(
            move=at.move + 1, time=terms.seconds(at.ms), place=place(grid, at.cell), kind=name
        )
        yield f"  {told.text} {told.where(grid)}".rstrip()
    yield words.split_line(pace.split)
    yield from words.summary(pace)


def pace_json(pace: Pace, grid: Grid) -> dict[str, object]:
    times = {task: [act.act_ms for act in pace.acts if act.task is task] for task in DEDUCTIONS}
    return {
        **pace.split._asdict(),
        "usual_ms": pace.usual_ms,
        "summary": words.summary(pace),
        "costs": [
            {"kind": cost.task or "waste", "times": cost.times, "lost_ms": cost.lost_ms}
            for cost in pace.costs()
        ],
        "deductions": [
            {"kind": task, "times": len(each), "median_ms": round(median(each))}
            for task, each in times.items()
            if each
        ],
        "slow_spots": [
            {
                "move": spot.move + 1,
                "since_ms": spot.act.since_ms,
                "time_ms": spot.ms,
                "cell": cell_json(grid, spot.cell),
                "kind": spot.act.task,
                "act_ms": spot.act.act_ms,
                "lost_ms": spot.lost_ms,
                "numbers": [cell_json(grid, cell) for cell in spot.act.numbers],
                "text": words.explain_slow_spot(spot).text,
            }
            for spot in pace.slow_spots
        ],
        "waste": [
            {
                "move": waste.move + 1,
                "time_ms": waste.ms,
                "cell": cell_json(grid, waste.cell),
                "kind": waste.kind,
                "lost_ms": waste.lost_ms,
                "instead": [cell_json(grid, cell) for cell in waste.instead],
                "text": words.explain_waste(waste).text,
            }
            for waste in pace.waste
        ],
        "curve": pace.curve,
    }


def profile_lines(profile: Profile) -> Iterator[str]:
    line = _("{kind}: {median} to act, {count} in all, costing {time} a game. {trend}.")
    for kind in profile.kinds:
        yield line.format(
            kind=words.task_name(kind.task),
            median=terms.seconds(kind.median_ms),
            count=kind.times,
            time=words.tenths(kind.cost_ms),
            trend=words.trend_name(kind.trend),
        )
    yield words.profile_summary(profile)


def profile_json(profile: Profile) -> dict[str, object]:
    weakness = profile.weakness
    return {
        "games": profile.games,
        "too_few": profile.too_few,
        "weakness": weakness and weakness.task,
        "summary": words.profile_summary(profile),
        "deductions": [
            {
                "kind": kind.task,
                "times": kind.times,
                "median_ms": kind.median_ms,
                "cost_ms": kind.cost_ms,
                "trend": kind.trend,
                "medians_ms": kind.medians_ms,
                "weak": kind.weak,
            }
            for kind in profile.kinds
        ],
    }

"""Where the time went, for the terminal and for JSON."""

from collections.abc import Iterator, Sequence
from statistics import median

from qtmines.base.i18n import _
from qtmines.cli.output import cell_json
from qtmines.core.grid import Grid
from qtmines.solver.coach.pace.across_games import MOMENTS_SHOWN, Profile
from qtmines.solver.coach.pace.findings import DEDUCTIONS, Click, Pace, Shortcut, SlowSpot, Waste
from qtmines.wording import pace as words
from qtmines.wording import pace_parts, terms
from qtmines.wording.explanation import Explanation, place


def pace_lines(pace: Pace, grid: Grid) -> Iterator[str]:
    """Yield the findings in the order of play, and then their sum."""
    rows: list[tuple[SlowSpot | Waste | Shortcut, str, Explanation]] = [
        (spot, words.slow_spot_name(spot), words.explain_slow_spot(spot, grid, pace.usual_ms))
        for spot in pace.slow_spots
    ]
    rows += [(one, words.waste_name(one.kind), words.explain_waste(one)) for one in pace.waste]
    rows += [(one, _("Fewer clicks"), words.explain_shortcut(one)) for one in pace.shortcuts]
    for at, name, told in sorted(rows, key=lambda row: row[0].move):
        yield _("Move {move} ({time}, {place}): {kind}").format(
            move=at.move + 1, time=terms.seconds(at.ms), place=place(grid, at.cell), kind=name
        )
        yield f"  {told.text} {told.where(grid)}".rstrip()
    yield words.split_line(pace.split)
    yield from words.summary(pace, grid)


def pace_json(pace: Pace, grid: Grid) -> dict[str, object]:
    times = {task: [act.act_ms for act in pace.acts if act.task is task] for task in DEDUCTIONS}
    return {
        **pace.split._asdict(),
        "parts": [{"kind": part, "ms": ms} for part, ms in pace.parts.items()],
        "usual_ms": pace.usual_ms,
        "summary": words.summary(pace, grid),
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
                "pauses": [act.move + 1 for act in spot.pauses],
                "stuck": spot.stuck,
                "text": words.explain_slow_spot(spot, grid, pace.usual_ms).text,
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
        "shortcuts": [
            {
                "move": shortcut.move + 1,
                "time_ms": shortcut.ms,
                "clicks": shortcut.clicks,
                "line": line_json(shortcut.line, grid),
                "text": words.explain_shortcut(shortcut).text,
            }
            for shortcut in pace.shortcuts
        ],
        "curve": pace.curve,
    }


def line_json(line: Sequence[Click], grid: Grid) -> list[dict[str, object]]:
    return [click._asdict() | {"cell": cell_json(grid, click.cell)} for click in line]


def profile_lines(profile: Profile) -> Iterator[str]:
    profile = profile.as_shown()
    if not profile.too_few:
        yield pace_parts.totals(profile)
        for part in profile.by_gap():
            yield f"  {pace_parts.part_line(part)}"
    yield pace_parts.headline(profile)
    if weakness := profile.weakness:
        yield f"{pace_parts.part_name(weakness.part)}: {pace_parts.part_meaning(weakness.part)}"
        for moment in weakness.moments[:MOMENTS_SHOWN]:
            yield "  " + _("{time} at move {move} of {game}").format(
                time=words.tenths(moment.ms), move=moment.move + 1, game=moment.key
            )


def profile_json(profile: Profile) -> dict[str, object]:
    shown = profile.as_shown()
    weakness = shown.weakness
    return {
        "games": profile.games,
        "against": profile.reference.basis,
        "against_games": profile.against_games,
        "too_few": profile.too_few,
        "weakness": weakness and weakness.part,
        "summary": pace_parts.headline(shown),
        "parts": [
            {
                "kind": part.part,
                "ms": part.ms,
                "against_ms": part.against_ms,
                "trend": part.trend,
                "periods_ms": part.periods_ms,
                "moments": [
                    {"game": one.key, "move": one.move + 1, "time_ms": one.at_ms, "ms": one.ms}
                    for one in part.moments[:MOMENTS_SHOWN]
                ],
            }
            for part in profile.parts
        ],
        "deductions": [
            {"kind": task, "times": times, "median_ms": median_ms}
            for task, times, median_ms in profile.deductions
        ],
    }

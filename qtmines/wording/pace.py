"""Where the time went, in words."""

import re

from qtmines.base.i18n import _, ngettext, pgettext
from qtmines.solver.coach.pace.across_games import FEWEST_GAMES, Profile, Trend
from qtmines.solver.coach.pace.findings import Cost, Pace, SlowSpot, Split, Task, Waste, WasteKind
from qtmines.wording import terms
from qtmines.wording.explanation import Explanation

MOST_SENTENCES = 3
_LEAST_COST_MS = 100


def tenths(ms: float) -> str:
    return _("{seconds} s").format(seconds=terms.decimal(ms / 1000, 1))


def unbroken(text: str) -> str:
    """Keep a line from ending between a time and its unit."""
    return re.sub(r"(?<=\d) (?=s\b)", "\N{NO-BREAK SPACE}", text)


def split_parts(split: Split) -> list[tuple[str, int]]:
    return list(zip((_("Reading"), _("Moving"), _("Clicking")), split, strict=True))


def split_line(split: Split) -> str:
    return " · ".join(f"{name} {tenths(ms)}" for name, ms in split_parts(split))


def task_name(task: Task) -> str:
    return {
        Task.ONE_NUMBER: pgettext("deduction", "One number"),
        Task.MULTI_STEP: pgettext("deduction", "Numbers in turn"),
        Task.CHAIN: pgettext("deduction", "Long chain"),
        Task.MINE_COUNT: pgettext("deduction", "Mine count"),
        Task.GUESS: pgettext("deduction", "Guess"),
        Task.OPENING: _("Reading an opening"),
        Task.SEARCH: _("Finding the next move"),
    }.get(task) or _("{numbers} pattern").format(numbers=task.value)


def task_meaning(task: Task) -> str:
    return {
        Task.ONE_NUMBER: _("One number decides the cell."),
        Task.MULTI_STEP: _("One number shows unflagged mines, and the next decides the cell."),
        Task.ONE_ONE: _("Two numbers share their missing mines, so the rest is safe."),
        Task.ONE_TWO: _("A number lacks more mines than it can share with another."),
        Task.ONE_TWO_ONE: _("In a 1-2-1, the mines are beside the 1s."),
        Task.ONE_TWO_TWO_ONE: _("In a 1-2-2-1, the mines are beside the 2s."),
        Task.CHAIN: _("It takes three or more numbers together."),
        Task.MINE_COUNT: _("It takes the count of the mines left."),
        Task.GUESS: _("Nothing proved this cell."),
        Task.OPENING: _("A large area had just opened."),
        Task.SEARCH: _("The move was in another part of the board."),
    }[task]


def summary(pace: Pace) -> list[str]:
    """Name what cost most, in at most three sentences."""
    costs = [cost for cost in pace.costs() if cost.lost_ms >= _LEAST_COST_MS]
    if costs:
        return [_cost_sentence(cost, pace) for cost in costs[:MOST_SENTENCES]]
    if not pace.acts:
        return [_("This game was too short to show where time went.")]
    sentence = _("No move stood out as slow: you usually acted in {time}.")
    return [sentence.format(time=terms.seconds(pace.usual_ms))]


def _cost_sentence(cost: Cost, pace: Pace) -> str:
    count = cost.times
    match cost.task:
        case None if all(waste.kind.is_flag for waste in pace.waste):
            sentence = ngettext(
                "{count} needless flag took {time}.",
                "{count} needless flags took {time}.",
                count,
            )
        case None if any(waste.kind.is_flag for waste in pace.waste):
            sentence = ngettext(
                "{count} wasted click or needless flag took {time}.",
                "{count} wasted clicks and needless flags took {time}.",
                count,
            )
        case None:
            sentence = ngettext(
                "{count} wasted click took {time}.",
                "{count} wasted clicks took {time}.",
                count,
            )
        case Task.ONE_NUMBER:
            sentence = ngettext(
                "{count} pause before a simple move cost you {time}.",
                "{count} pauses before simple moves cost you {time}.",
                count,
            )
        case Task.MULTI_STEP:
            sentence = ngettext(
                "Reading past unflagged mines cost you {time} in {count} place.",
                "Reading past unflagged mines cost you {time} in {count} places.",
                count,
            )
        case Task.CHAIN:
            sentence = ngettext(
                "{count} long chain cost you {time}.", "{count} long chains cost you {time}.", count
            )
        case Task.MINE_COUNT:
            sentence = ngettext(
                "Counting the mines cost you {time} in {count} place.",
                "Counting the mines cost you {time} in {count} places.",
                count,
            )
        case Task.GUESS:
            sentence = ngettext(
                "Hesitating over {count} guess cost you {time}.",
                "Hesitating over {count} guesses cost you {time}.",
                count,
            )
        case Task.OPENING:
            sentence = ngettext(
                "Reading {count} new opening cost you {time}.",
                "Reading {count} new openings cost you {time}.",
                count,
            )
        case Task.SEARCH:
            sentence = ngettext(
                "{count} search for the next move cost you {time}.",
                "{count} searches for the next move cost you {time}.",
                count,
            )
        case _:
            sentence = ngettext(
                "{count} slow {numbers} pattern cost you {time}.",
                "{count} slow {numbers} patterns cost you {time}.",
                count,
            )
    return sentence.format(count=count, time=tenths(cost.lost_ms), numbers=cost.task)


def slow_spot_name(spot: SlowSpot) -> str:
    return _("Slow spot: {kind}").format(kind=task_name(spot.act.task))


def explain_slow_spot(spot: SlowSpot) -> Explanation:
    act = spot.act
    times = _("You took {time} to act here, and usually {usual}.").format(
        time=terms.seconds(act.act_ms), usual=terms.seconds(act.act_ms - spot.lost_ms)
    )
    text = f"{times} {task_meaning(act.task)}"
    if act.reduced:
        text += " " + _("The small figures are the mines that each number still lacks.")
    return Explanation(text, reduced=act.reduced, **act.evidence._asdict())


def waste_name(kind: WasteKind) -> str:
    return _("Needless flag") if kind.is_flag else _("Wasted click")


def explain_waste(waste: Waste) -> Explanation:
    """Say what was wrong with a click, and what would have been quicker."""
    cells = frozenset(waste.instead)
    if waste.kind is WasteKind.MISSED_CHORD:
        text = _("One chord on the ringed number would have opened this cell and the one before.")
        return Explanation(text, numbers=cells)
    if waste.kind is WasteKind.COSTLY_FLAG and cells:
        text = ngettext(
            "This flag and its chord opened one cell. Clicking the ticked cell is quicker.",
            "This flag's chords opened one cell each. Clicking the ticked cells is quicker.",
            len(cells),
        )
        return Explanation(text, safe=cells)
    return Explanation(
        {
            WasteKind.NO_EFFECT: _("This click changed nothing. Going straight on is quicker."),
            WasteKind.EMPTY_CHORD: _("This number had nothing left to open. Skip the chord."),
            WasteKind.EARLY_CHORD: _(
                "The flags did not match this number, so the chord did nothing. "
                "Flag first, or click a safe cell."
            ),
            WasteKind.TAKEN_BACK: _("This mark was taken back. Leaving it out saves both clicks."),
            WasteKind.UNUSED_FLAG: _("No chord used this flag. Leaving it out is quicker."),
            WasteKind.COSTLY_FLAG: _(
                "This flag only served chords that a plain click would replace. Leave it out."
            ),
        }[waste.kind]
    )


def trend_name(trend: Trend | None) -> str:
    return {
        Trend.FASTER: _("Getting faster"),
        Trend.SLOWER: _("Getting slower"),
        Trend.STEADY: _("Steady"),
        None: _("No trend yet"),
    }[trend]


def profile_summary(profile: Profile) -> str:
    if profile.games < FEWEST_GAMES:
        sentence = _(
            "Too few games to tell: you have {count} of {needed}. Very short games do not count."
        )
        return sentence.format(needed=FEWEST_GAMES, count=profile.games)
    if profile.too_few:
        return _("Too few games to tell: these held hardly any harder deductions.")
    if kind := profile.weakness:
        sentence = _("Your costliest weak spot: {kind}, {time} a game. You take {median} to act.")
        return sentence.format(
            kind=task_name(kind.task),
            time=tenths(kind.cost_ms),
            median=terms.seconds(kind.median_ms),
        )
    return _("No kind of deduction stands out as slow for you.")

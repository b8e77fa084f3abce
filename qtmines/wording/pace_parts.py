"""A player's mean time in parts, in words. Each profile here is `as_shown`."""

from collections.abc import Iterator

from qtmines.base.i18n import _, ngettext, pgettext
from qtmines.solver.coach.pace.across_games import (
    FEWEST_AGAINST,
    FEWEST_GAMES,
    Basis,
    Moment,
    PartTime,
    Profile,
    Trend,
)
from qtmines.solver.coach.pace.findings import Part
from qtmines.wording import terms
from qtmines.wording.explanation import paragraph
from qtmines.wording.pace import tenths


def part_name(part: Part) -> str:
    return {
        Part.SIMPLE_READING: _("Simple reading"),
        Part.UNFLAGGED_MINES: _("Reading past unflagged mines"),
        Part.PATTERNS: _("Patterns"),
        Part.STUCK: _("Stuck in a patch"),
        Part.SEARCHING: _("Searching"),
        Part.GUESSING: pgettext("part of the time", "Guessing"),
        Part.SHORT_TRAVEL: _("Pointer steps"),
        Part.LONG_TRAVEL: _("Pointer jumps"),
        Part.CLICKS: pgettext("part of the time", "Clicks"),
        Part.WASTED_CLICKS: pgettext("part of the time", "Wasted clicks"),
    }[part]


def part_meaning(part: Part) -> str:
    """Say what the time is, and what shortens it."""
    return {
        Part.SIMPLE_READING: _(
            "Moves that one number and your flags decide, or that you had just worked out. "
            "Read the next move while you click this one."
        ),
        Part.UNFLAGGED_MINES: _(
            "Moves for which mines with no flag must be found first. "
            "Learn to see corner mines at a glance, and flag those that a chord can use."
        ),
        Part.PATTERNS: _(
            "Moves that take two or more numbers together, such as 1-1 and 1-2-1. "
            "Learn them by sight."
        ),
        Part.STUCK: _(
            "Pauses that pile up in one patch. If nothing shows at once, go on elsewhere."
        ),
        Part.SEARCHING: _(
            "Looking for the next move far away, or over a new opening. "
            "Work along one edge, and note where you will go next."
        ),
        Part.GUESSING: _("Pauses before guesses. If no cell can be proved, guess at once."),
        Part.SHORT_TRAVEL: _(
            "Moving the pointer to a neighbouring cell. One chord can replace several steps."
        ),
        Part.LONG_TRAVEL: _(
            "Moving the pointer farther than a neighbour. Finish a patch before you leave it."
        ),
        Part.CLICKS: _("Pressing the buttons. A flag and a chord often replace several clicks."),
        Part.WASTED_CLICKS: _(
            "Clicks that changed nothing, and the way to them. Chord only when the flags match."
        ),
    }[part]


def trend_name(trend: Trend | None) -> str:
    return {
        Trend.FASTER: _("Getting faster"),
        Trend.SLOWER: _("Getting slower"),
        Trend.STEADY: _("Steady"),
        None: _("No trend yet"),
    }[trend]


def latest(count: int) -> str:
    return ngettext("Latest {count} game", "Latest {count} games", count).format(count=count)


def reference_name(basis: Basis, name: str) -> str:
    if basis is Basis.EARLIER and name:
        return _("Your games of {period}").format(period=name)
    return {
        Basis.BEST: _("Your best games"),
        Basis.EARLIER: _("Your games before these"),
        Basis.TARGET: _("A target time"),
    }.get(basis, name)


def signed(ms: int) -> str:
    return ("+" if ms > 0 else "\N{MINUS SIGN}" * (ms < 0)) + tenths(abs(ms))


def headline(profile: Profile) -> str:
    """Name the widest gap and, if that is a gain, what there is to work on."""
    if profile.games < FEWEST_GAMES:
        sentence = _(
            "Too few games to tell: you have {count} of {needed}. Very short games do not count."
        )
        return sentence.format(needed=FEWEST_GAMES, count=profile.games)
    if not (part := profile.widest):
        sentence = _("Too few games to compare with: there are {count} of {needed}.")
        return sentence.format(needed=FEWEST_AGAINST, count=profile.against_games)
    if not part.gap_ms:
        return _("No part of your time differs.")
    sentence = _("Widest gap: {part}, {time} a game slower.")
    if part.gap_ms < 0:
        sentence = _("Widest gap: {part}, {time} a game faster.")
    also, weakness = "", profile.weakness
    if weakness and weakness is not part:
        also = _("Farthest behind: {part}, {time} a game.")
        also = also.format(part=part_name(weakness.part), time=tenths(weakness.gap_ms))
    return paragraph(
        sentence.format(part=part_name(part.part), time=tenths(abs(part.gap_ms))),
        _("It may be chance.") if part.by_chance else "",
        also,
    )


def totals(profile: Profile) -> str:
    """Give the two whole times."""
    own = ngettext(
        "Your {count} game takes {time}.",
        "Your {count} games take {time} on average.",
        profile.games,
    ).format(count=profile.games, time=tenths(profile.ms))
    if not profile.against_games:
        return own
    reference = profile.reference
    other = _("{reference}: {time} on boards of the same 3BV ({gap}).").format(
        reference=reference_name(reference.basis, reference.name),
        time=tenths(profile.ms - profile.gap_ms),
        gap=signed(profile.gap_ms),
    )
    return paragraph(own, other)


def left_out(
    whose: str, board: tuple[int, int, int] | None, other_board: int, too_short: int
) -> Iterator[str]:
    if board and other_board:
        text = ngettext(
            "{whose}: {count} game is left out, since its board is not {board}.",
            "{whose}: {count} games are left out, since their board is not {board}.",
            other_board,
        )
        yield text.format(whose=whose, count=other_board, board=terms.size_name(*board))
    if too_short:
        text = ngettext(
            "{whose}: {count} game is left out, since too little of it was solved.",
            "{whose}: {count} games are left out, since too little of them was solved.",
            too_short,
        )
        yield text.format(whose=whose, count=too_short)


def part_line(part: PartTime) -> str:
    text = _("{part}: {time}, against {other} ({gap}). {trend}.")
    return text.format(
        part=part_name(part.part),
        time=tenths(part.ms),
        other=tenths(part.against_ms or 0),
        gap=signed(part.gap_ms),
        trend=trend_name(part.trend),
    )


def moment_name(ms: int, played_at: int) -> str:
    return f"{tenths(ms)} · {terms.date_and_time(played_at)}"


def moment_times(moment: Moment, whole_ms: int) -> str:
    """Tie the time on a moment's button to the time that its drill is set beside."""
    text = _("Counted as “{part}”: {time}. The whole move, from the click before: {whole}.")
    return text.format(
        part=part_name(moment.part), time=tenths(moment.ms), whole=terms.seconds(whole_ms)
    )

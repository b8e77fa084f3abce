"""Where one game's time went, in words."""

import re
from collections.abc import Sequence
from dataclasses import replace

from qtmines.base.i18n import _, ngettext, pgettext
from qtmines.core.game import Status
from qtmines.core.grid import Cell, Grid
from qtmines.core.metrics import Figures
from qtmines.core.record import Action
from qtmines.solver.coach.pace.findings import (
    Click,
    Cost,
    Pace,
    Shortcut,
    SlowSpot,
    Task,
    TimeSplit,
    Waste,
    WasteKind,
)
from qtmines.solver.coach.pace.rounding import to_tenths
from qtmines.wording import terms
from qtmines.wording.explanation import Explanation, paragraph
from qtmines.wording.proofs import explain_proof

MOST_SENTENCES = 3
_LEAST_COST_MS = 100
_LETTERS = "ABCDEFGH"


def tenths(ms: float) -> str:
    return _("{seconds} s").format(seconds=terms.decimal(ms / 1000, 1))


def unbroken(text: str) -> str:
    """Keep a line from ending between a time and its unit."""
    return re.sub(r"(?<=\d) (?=s\b)", "\N{NO-BREAK SPACE}", text)


def split_parts(split: TimeSplit) -> list[tuple[str, int]]:
    return list(zip((_("Reading"), _("Moving"), _("Clicking")), to_tenths(split), strict=True))


def split_line(split: TimeSplit) -> str:
    return " · ".join(f"{name} {tenths(ms)}" for name, ms in split_parts(split))


def task_name(task: Task) -> str:
    return {
        Task.ONE_NUMBER: pgettext("deduction", "One number"),
        Task.FOLLOW_UP: pgettext("deduction", "Follow-up"),
        Task.MULTI_STEP: _("Reading past unflagged mines"),
        Task.CHAIN: pgettext("deduction", "Long chain"),
        Task.MINE_COUNT: pgettext("deduction", "Mine count"),
        Task.GUESS: pgettext("deduction", "Guess"),
        Task.OPENING: _("Reading an opening"),
        Task.SEARCH: _("Finding the next move"),
    }.get(task) or _("{numbers} pattern").format(numbers=task.value)


def summary(pace: Pace, grid: Grid) -> list[str]:
    """Name what cost most, in at most three sentences."""
    stuck = [spot for spot in pace.slow_spots if spot.stuck]
    worst = max(stuck, key=lambda spot: spot.lost_ms, default=None)
    lines = [_stuck_sentence(worst, grid)] if worst else []
    costs = [cost for cost in pace.costs() if cost.lost_ms >= _LEAST_COST_MS]
    if lines := lines + [_cost_sentence(cost, pace) for cost in costs]:
        return lines[:MOST_SENTENCES]
    if not pace.acts:
        return [_("This game was too short to show where time went.")]
    sentence = _("No move stood out as slow: you usually acted in {time}.")
    return [sentence.format(time=terms.seconds(pace.usual_ms))]


def _stuck_sentence(spot: SlowSpot, grid: Grid) -> str:
    row, column = grid.place(spot.cell)
    sentences = (
        _("You were stuck for {time} in the top left corner."),
        _("You were stuck for {time} at the top."),
        _("You were stuck for {time} in the top right corner."),
        _("You were stuck for {time} on the left."),
        _("You were stuck for {time} in the middle."),
        _("You were stuck for {time} on the right."),
        _("You were stuck for {time} in the bottom left corner."),
        _("You were stuck for {time} at the bottom."),
        _("You were stuck for {time} in the bottom right corner."),
    )
    ninth = 3 * (3 * row // grid.height) + 3 * column // grid.width
    return sentences[ninth].format(time=tenths(spot.lost_ms))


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
    if spot.stuck:
        return _("Stuck for {time}").format(time=tenths(spot.lost_ms))
    return _("Slow spot: {kind}").format(kind=task_name(spot.act.task))


def explain_slow_spot(spot: SlowSpot, grid: Grid, usual_ms: int) -> Explanation:
    act, count = spot.act, len(spot.pauses)
    patch = ngettext(
        "{count} pause in this patch cost you {time}.",
        "{count} pauses in this patch cost you {time}.",
        count,
    )
    times = _("Reading and clicking took {time} here, and usually {usual}.")
    return explain_slow_move(
        spot,
        grid,
        patch.format(count=count, time=tenths(spot.lost_ms)) if count > 1 else "",
        times.format(time=terms.seconds(act.act_ms), usual=terms.seconds(usual_ms)),
    )


def explain_slow_move(spot: SlowSpot, grid: Grid, *opening: str) -> Explanation:
    """Show what there was to find, after any opening sentences."""
    act = spot.act
    text = paragraph(
        *opening,
        {
            Task.OPENING: _("A large area had just opened."),
            Task.SEARCH: _("The move was in another part of the board."),
            Task.MULTI_STEP: _("Unflagged mines had to be found first."),
        }.get(act.task, ""),
    )
    if spot.proof:
        return explain_proof(spot.proof, grid, spot.flagged, text)
    if act.deduction is Task.GUESS:
        text = paragraph(text, _("Nothing proved this cell."))
        return Explanation(text, guess=frozenset([act.cell]))
    return Explanation(text, numbers=frozenset([act.cell]))


def lead(behind_ms: int | None) -> str:
    """Say how a game stands against another at the same share of its board."""
    if behind_ms is None:
        return _("Farther")
    text = _("{time} behind") if behind_ms > 0 else _("{time} ahead")
    return text.format(time=tenths(abs(behind_ms)))


def shortcut_tag(shortcut: Shortcut) -> str:
    return _("{count}, not {clicks}").format(count=len(shortcut.line), clicks=shortcut.clicks)


def explain_click(click: Click | None, done: int, total: int) -> Explanation:
    """Mark the next click of the efficient line, if there is one."""
    if click is None:
        return Explanation(_("The board is cleared."))
    cell, count = frozenset([click.cell]), _("Click {number} of {count}:")
    told = {
        Action.OPEN: Explanation(_("open the ticked cell."), safe=cell),
        Action.FLAG: Explanation(_("flag the marked mine."), mined=cell),
        Action.CHORD: Explanation(_("chord the ringed number."), numbers=cell),
    }[click.action]
    if click.guess:
        told = Explanation(_("guess, since no cell is certain."), guess=cell)
    return replace(told, text=f"{count.format(number=done + 1, count=total)} {told.text}")


def explain_shortcut(shortcut: Shortcut) -> Explanation:
    text = ngettext(
        "{line}: {count} click, not {clicks}.",
        "{line}: {count} clicks, not {clicks}.",
        count := len(shortcut.line),
    )
    told = explain_line(shortcut.line, shortcut.targets)
    return replace(told, text=text.format(line=told.text, count=count, clicks=shortcut.clicks))


def explain_line(line: Sequence[Click], targets: frozenset[Cell]) -> Explanation:
    """Letter the cells of a few clicks, and name the clicks in order, with no full stop."""
    letters = dict(zip(dict.fromkeys(click.cell for click in line), _LETTERS, strict=False))
    names = {
        Action.OPEN: pgettext("a click", "open {letter}"),
        Action.FLAG: pgettext("a click", "flag {letter}"),
        Action.CHORD: pgettext("a click", "chord {letter}"),
    }
    clicks = (names[click.action].format(letter=letters[click.cell]) for click in line)
    return Explanation(
        paragraph(pgettext("between clicks", ", ").join(clicks)),
        safe=targets.difference(letters),
        letters=letters,
    )


def line_sentence(line: Sequence[Click]) -> str:
    return ngettext(
        "The efficient line clears this board in {count} click, from what is visible alone.",
        "The efficient line clears this board in {count} clicks, from what is visible alone.",
        len(line),
    ).format(count=len(line))


def own_clicks(own: Figures) -> str:
    count = own.clicks
    text = ngettext("The game took {count} click.", "The game took {count} clicks.", count)
    if own.status is not Status.WON:
        text = ngettext(
            "The game ended unsolved after {count} click.",
            "The game ended unsolved after {count} clicks.",
            count,
        )
    return text.format(count=count)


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

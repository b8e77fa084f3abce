"""Timed drills in words."""

from dataclasses import replace

from qtmines.base.i18n import _, ngettext, pgettext
from qtmines.core.grid import Cell, Grid
from qtmines.solver.coach.pace.drills import Drill, Goal
from qtmines.wording import terms
from qtmines.wording.explanation import Explanation, place
from qtmines.wording.pace import explain_line


def title(drill: Drill) -> str:
    return {
        Goal.FEW_CLICKS: _("Fewer clicks"),
        Goal.ANY_SAFE_CELL: _("Searching"),
        Goal.SAFEST_CELL: pgettext("part of the time", "Guessing"),
    }.get(drill.goal, _("Timed drill"))


def task(drill: Drill) -> str:
    if drill.goal is Goal.FEW_CLICKS:
        text = _("Open the ticked cells in few clicks. Flags count too. Par is {count}.")
        return text.format(count=len(drill.line))
    return {
        Goal.SAFE_CELL: _("Open a safe cell in the frame."),
        Goal.ANY_SAFE_CELL: _("Find a safe cell anywhere, and open it."),
        Goal.SAFEST_CELL: _("Open the safest cell in the frame."),
        Goal.QUICK_RUN: _("Open the ticked cells as fast as you can."),
    }[drill.goal]


def where(drill: Drill, grid: Grid) -> str:
    """Say what the board draws, for those who cannot see it."""
    if drill.frame:
        text = _("The frame runs from {first} to {last}.")
        return text.format(first=place(grid, min(drill.frame)), last=place(grid, max(drill.frame)))
    return Explanation("", safe=drill.targets).where(grid) if drill.goal.shows_targets else ""


def refusal(unproved: frozenset[Cell], mined: frozenset[Cell]) -> Explanation:
    if mined:
        return Explanation(_("No, that cell is a mine."), mined=mined)
    return Explanation(_("Nothing proves that cell, so it stays covered."), guess=unproved)


def not_safest(cells: frozenset[Cell]) -> Explanation:
    return Explanation(_("That is not the safest cell in the frame."), guess=cells)


def answer(drill: Drill) -> Explanation:
    if drill.goal is Goal.FEW_CLICKS:
        told = explain_line(drill.line, drill.targets)
        return replace(told, text=_("Par: {line}.").format(line=told.text))
    if drill.goal is Goal.SAFEST_CELL:
        return Explanation(
            _("No cell in the frame is safer than those hatched."), area=drill.targets
        )
    return Explanation(task(drill))


def result(drill: Drill, score: int | None) -> str:
    """`score` is in clicks where there is a par, and else in milliseconds."""
    if score is None:
        return _("Solved, but a slip, a hint or a pause leaves it untimed.")
    if drill.goal is Goal.FEW_CLICKS:
        text = ngettext(
            "{count} click. Par is {par}, and in the game it took {before}.",
            "{count} clicks. Par is {par}, and in the game it took {before}.",
            score,
        )
        return text.format(count=score, par=len(drill.line), before=drill.game_clicks)
    text = _("You acted in {time}. In the game it took {before}, from the click before.")
    return text.format(time=terms.seconds(score), before=terms.seconds(drill.game_ms))


def total(scores: list[tuple[Drill, int]], count: int) -> str:
    """Sum up a set of so many drills, of which these were scored."""
    if not scores:
        return _("That was the last one.")
    drills, own = [drill for drill, _score in scores], sum(score for _drill, score in scores)
    if drills[0].goal is Goal.FEW_CLICKS:
        text = _("Counted: {done} of {count}. Clicks in all: {own}, against a par of {par}.")
        par = sum(len(drill.line) for drill in drills)
        return text.format(done=len(scores), count=count, own=own, par=par)
    text = _("Timed: {done} of {count}. In all {time}, against {before} in the games.")
    before = terms.seconds(sum(drill.game_ms for drill in drills))
    return text.format(done=len(scores), count=count, time=terms.seconds(own), before=before)

"""Verdicts and reviews in words."""

from collections import Counter
from dataclasses import replace

from qtmines.base.i18n import _, ngettext, pgettext
from qtmines.core.verdict import Reasoning, Verdict
from qtmines.solver.coach.review import Judgement, Mark, MarkKind, Review
from qtmines.wording.explanation import Explanation, paragraph
from qtmines.wording.proofs import explain_proof
from qtmines.wording.terms import chance, decimal


def verdict_name(verdict: Verdict) -> str:
    return {
        Verdict.WON: _("Won"),
        Verdict.UNFINISHED: _("Unfinished"),
        Verdict.MISTAKE: _("Mistake"),
        Verdict.NEEDLESS_GUESS: _("Needless guess"),
        Verdict.FORCED_GUESS: _("Forced guess"),
        Verdict.SEEKING_OPENING: _("Seeking an opening"),
        Verdict.TOO_COMPLEX: _("Could not be judged"),
    }[verdict]


def reasoning_name(reasoning: Reasoning) -> str:
    return {
        Reasoning.ONE_NUMBER: pgettext("reasoning", "One number"),
        Reasoning.TWO_NUMBERS: pgettext("reasoning", "Two numbers"),
        Reasoning.CHAIN: pgettext("reasoning", "Longer chain"),
        Reasoning.MINE_COUNT: pgettext("reasoning", "Mine count"),
    }[reasoning]


def mark_name(kind: MarkKind) -> str:
    if kind is MarkKind.WRONG_FLAG:
        return _("Wrong flag")
    return _("Hesitation") if kind is MarkKind.HESITATION else verdict_name(Verdict(kind.value))


def verdict_line(judgement: Judgement) -> str:
    """Say in one line why the game ended."""
    mark = judgement.mark
    if mark is None:
        won = judgement.verdict is Verdict.WON
        return _("The game was won.") if won else _("The game was not finished.")
    if mark.kind is MarkKind.MISTAKE:
        if mark.chord:
            return _(
                "Mistake: a wrong flag led your chord (opening all around a number) onto a mine."
            )
        return _("Mistake: the numbers showed that the last cell opened was a mine.")
    if mark.kind is MarkKind.NEEDLESS_GUESS:
        if mark.chord:
            return _(
                "Needless guess: your chord (opening all around a number) trusted a wrong flag, "
                "but a safe cell was on offer."
            )
        return _("Needless guess: another cell was certain to be safe.")
    if mark.kind is MarkKind.SEEKING_OPENING:
        return _("That was a quick blind click, to find an opening.")
    if mark.chance is None or mark.lowest_chance is None:
        return _("Could not be judged: the position is too complex to work out in full.")
    if chance(mark.chance) == chance(mark.lowest_chance):
        text = _("Forced guess, and bad luck: your risk was {taken}, the lowest on offer.")
    else:
        text = _("Forced guess: your risk was {taken}; the lowest on offer was {lowest}.")
    return text.format(taken=chance(mark.chance), lowest=chance(mark.lowest_chance))


def explain_mark(mark: Mark) -> Explanation:
    """Explain a mark, on the position before its move."""
    match mark.kind:
        case MarkKind.MISTAKE if mark.chord:
            opening = ngettext(
                "The crossed flag was wrong, so your chord opened a mine.",
                "The crossed flags were wrong, so your chord opened a mine.",
                len(mark.wrong_flags),
            )
        case MarkKind.MISTAKE:
            opening = _("You opened a mine that could have been found.")
        case MarkKind.WRONG_FLAG:
            opening = _("You flagged the crossed cell, but it was certain to be safe.")
        case MarkKind.HESITATION:
            opening = _("You paused for {seconds} s, and a safe cell was waiting.")
            opening = opening.format(seconds=decimal(mark.pause_ms / 1000, 1))
        case MarkKind.TOO_COMPLEX:
            text = _("The position is too complex to tell whether this move was a guess.")
            return Explanation(text, guess=mark.opened, wrong_flags=mark.wrong_flags)
        case _:
            return _guess(mark)
    return explain_proof(mark.proof, mark.grid, mark.flagged, opening, mark.wrong_flags)


def summary(review: Review) -> str:
    kinds = Counter(mark.kind for mark in review.marks)
    guesses, wasted = len(review.guesses), review.wasted
    lines = [verdict_line(review.judgement)]
    forced, needless = kinds[MarkKind.FORCED_GUESS], kinds[MarkKind.NEEDLESS_GUESS]
    if seeking := kinds[MarkKind.SEEKING_OPENING]:
        lines.append(_("Clicks to find an opening: {count}.").format(count=seeking))
    if forced or needless:
        text = ngettext(
            "Guesses: {forced} forced, {needless} needless. The chance of surviving it was {odds}.",
            "Guesses: {forced} forced, {needless} needless. "
            "The chance of surviving them all was {odds}.",
            guesses,
        )
        lines.append(text.format(forced=forced, needless=needless, odds=chance(review.survival)))
    elif not (seeking or kinds[MarkKind.TOO_COMPLEX]):
        lines.append(_("No guesses."))
    if (forced or needless) and any(mark.risk is None for mark in review.guesses):
        lines.append(_("That leaves out guesses whose odds are too complex to work out."))
    if unjudged := kinds[MarkKind.TOO_COMPLEX]:
        lines.append(_("Moves that could not be judged: {count}.").format(count=unjudged))
    if flags := kinds[MarkKind.WRONG_FLAG]:
        lines.append(_("Wrong flags: {count}.").format(count=flags))
    lines.append(_("Clicks that changed nothing: {count}.").format(count=wasted))
    return paragraph(*lines)


def _guess(mark: Mark) -> Explanation:
    opening = paragraph(_risk_taken(mark), _outcome(mark))
    safest = frozenset([] if mark.safest is None else [mark.safest]) - mark.opened
    if mark.proof:
        opening = paragraph(opening, _("But there was no need to guess."))
        told = explain_proof(mark.proof, mark.grid, mark.flagged, opening, mark.wrong_flags)
    elif mark.kind is MarkKind.NEEDLESS_GUESS:
        text = paragraph(opening, _("The ticked cell was the board's safe place to start."))
        told = Explanation(text, safe=safest)
    elif mark.kind is MarkKind.SEEKING_OPENING:
        told = Explanation(paragraph(_("A quick click to find an opening."), opening))
    elif mark.chance is None or mark.lowest_chance is None:
        text = paragraph(opening, _("The position is too complex to work out in full."))
        told = Explanation(text, wrong_flags=mark.wrong_flags)
    else:
        if mark.fair or chance(mark.chance) == chance(mark.lowest_chance):
            safest, best = frozenset(), "" if mark.fair else _("No cell had better odds.")
        elif safest:
            best = _("The hatched cell was the safest, at {lowest}.")
        else:
            best = _("Opening just the safest of them would have risked {lowest}.")
        best = best.format(lowest=chance(mark.lowest_chance))
        text = paragraph(_("No cell was certain to be safe."), opening, best)
        told = Explanation(text, area=safest, wrong_flags=mark.wrong_flags)
    return replace(told, guess=mark.opened)


def _risk_taken(mark: Mark) -> str:
    if mark.fair or mark.chance is None:
        if mark.chord:
            return _("Your chord trusted a flag that nothing proved.")
        return _("You guessed at the question mark.")
    if mark.chord:
        text = _("Your chord trusted a flag that nothing proved: the chance of a mine was {risk}.")
    else:
        text = _("You guessed at the question mark, where the chance of a mine was {risk}.")
    return text.format(risk=chance(mark.chance))


def _outcome(mark: Mark) -> str:
    if not mark.fair:
        return "" if mark.fatal else _("You survived.")
    if mark.fatal:
        return _("In the fair mode, a guess loses whenever some cell is certain to be safe.")
    return _("In the fair mode, a forced guess is always safe.")

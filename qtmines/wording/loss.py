"""A lost game of another program, in words."""

from dataclasses import replace

from qtmines.base.i18n import _
from qtmines.core.loss import Loss
from qtmines.core.position import Position
from qtmines.core.verdict import Verdict
from qtmines.solver.coach.loss import is_all_open, judge_loss
from qtmines.solver.logic.probability import Odds
from qtmines.wording.explanation import Explanation, paragraph
from qtmines.wording.proofs import explain_proof
from qtmines.wording.terms import chance


def explain_loss(position: Position, loss: Loss, odds: Odds) -> tuple[Verdict | None, Explanation]:
    """Say that the game is over, and whether `position`, the last one, left a way out."""
    verdict, proof = judge_loss(position, loss, odds)
    over = _("This game is over.")
    guess = frozenset(() if loss.hit is None or verdict is Verdict.MISTAKE else [loss.hit])
    if not proof:
        text = paragraph(over, *_without_proof(position, loss, odds, verdict))
        return verdict, Explanation(text, guess=guess if verdict else frozenset())
    if verdict is Verdict.MISTAKE:
        why = _("The loss could have been avoided: the numbers showed the mine that was opened.")
    else:
        why = _("The loss could have been avoided: there was no need to guess.")
        why = paragraph(why, _("You guessed at the question mark.") if guess else "")
    padded = position.padded()
    told = explain_proof(proof, padded.position.grid, padded.position.flags, paragraph(over, why))
    return verdict, replace(told.moved(padded.inner), guess=guess)


def _without_proof(
    position: Position, loss: Loss, odds: Odds, verdict: Verdict | None
) -> tuple[str, ...]:
    if verdict is Verdict.FORCED_GUESS:
        forced = _("No cell was certain to be safe, so the guess was forced.")
        if loss.hit is None or loss.hit not in odds.chance:
            return (forced,)
        risk = _("The risk at the question mark was {taken}; the lowest on offer was {lowest}.")
        taken, lowest = odds.chance[loss.hit], min(odds.chance.values())
        return forced, risk.format(taken=chance(taken), lowest=chance(lowest))
    if is_all_open(position, loss):
        return (_("Every safe cell is open, so the picture does not show what could be known."),)
    if not odds.exact:
        return (_("The position is too complex to work out in full."),)
    if position.cut or position.unsure:
        return (_("No cell was certain to be safe, as far as the picture could be read."),)
    return (_("No cell was certain to be safe, unless the mine total showed one."),)

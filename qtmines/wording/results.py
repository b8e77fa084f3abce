"""How a game ended and how it stands, in the words of the result card and the console."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from qtmines.base.i18n import _
from qtmines.core.assistance import Help
from qtmines.core.game import Game, Status
from qtmines.core.record import Record
from qtmines.wording import terms

if TYPE_CHECKING:
    from qtmines.solver.coach.review import Judgement


class Placing(Protocol):
    """How a game stands among those before it, as the history tells it."""

    @property
    def ranked(self) -> bool: ...
    @property
    def new_best(self) -> bool: ...
    @property
    def best_ms(self) -> int | None: ...
    @property
    def rank(self) -> int: ...
    @property
    def among(self) -> int: ...


def headline(status: Status, placing: Placing | None) -> str:
    if status is not Status.WON:
        return _("You hit a mine")
    return _("A new best time!") if placing and placing.new_best else _("You won!")


def summary(
    record: Record, status: Status, placing: Placing | None, judgement: Judgement | None
) -> str:
    """Give the result in the few words that fit under a small board."""
    if status is Status.WON:
        text = _("New best: {time}") if placing and placing.new_best else _("Won: {time}")
        return text.format(time=terms.seconds(record.time_ms))
    if judgement is None:
        return terms.result_name(status)
    from qtmines.wording.review import verdict_name

    return verdict_name(judgement.verdict)


def caveat(record: Record, placing: Placing | None) -> str:
    """Say in as few words that a win's time sets no record. It is empty for one that can."""
    if not (placing.ranked if placing else record.rankable):
        return _("Not ranked")
    return _("Paused, so no record") if record.paused else ""


def win_sentence(game: Game, placing: Placing | None) -> str:
    from qtmines.wording.dealing import one_click_note

    if note := one_click_note(game.deal()):
        return note
    if placing and placing.new_best and placing.best_ms is not None:
        gain = placing.best_ms // 10 * 10 - game.record.time_ms // 10 * 10
        return _("You beat your best by {time}.").format(time=terms.seconds(gain))
    if placing and placing.rank > 1:
        text = _("By time, that is number {rank} of your {count} ranked wins.")
        return text.format(rank=placing.rank, count=placing.among)
    return _("You opened every safe cell.")


def loss_sentence(judgement: Judgement) -> str:
    from qtmines.wording.review import verdict_line

    return verdict_line(judgement)


def how_far(share: float, ms: int = 0) -> str:
    """Give the share of safe cells open. A loss's time is no achievement, and so is only rough."""
    text = _("{share} open after {seconds} s") if ms >= 1000 else _("{share} open")
    return text.format(share=terms.percent(min(share, 0.99)), seconds=ms // 1000)


def time_beside_best(record: Record, placing: Placing | None) -> tuple[str, str]:
    best = ""
    if placing and placing.best_ms is not None:
        text = _("Before: {time}") if placing.new_best else _("Your best: {time}")
        best = text.format(time=terms.seconds(placing.best_ms))
    faster = placing and (placing.best_ms is None or record.time_ms < placing.best_ms)
    if placing and faster and placing.ranked and record.paused:
        best = _("Paused, so no record")
    elif placing and faster and best and not placing.ranked:  # It would look like a new best.
        best = _("Not ranked")
    return terms.seconds(record.time_ms), best


def why_unranked(record: Record, first_help: Help | None, seen: bool = False) -> str:
    """Say why a game sets no best time. It is empty for one that can."""
    if record.assisted:
        return {
            Help.HINT: _("Not ranked: you had a hint."),
            Help.ODDS: _("Not ranked: you saw the odds."),
            Help.UNDO: _("Not ranked: you took a move back."),
            Help.AUTO_FLAG: _("Not ranked: flags were placed for you."),
            Help.GUIDE: _("Not ranked: the guide helped."),
            None: _("Not ranked: you had help."),
        }[first_help]
    if record.grade and record.moves and not record.time_ms and seen:
        return _("Not ranked: one click cleared the board.")
    return _("Not ranked: the board was seen before.") if seen or not record.rankable else ""


def footnote(
    record: Record, placing: Placing | None, first_help: Help | None, made_drill: bool
) -> str:
    notes = []
    if made_drill:
        notes.append(_("This mistake will come back as a puzzle."))
    if record.grade:
        from qtmines.wording.dealing import grade_in_words

        notes.append(_("Grade: {grade}.").format(grade=grade_in_words(record)))
    notes.append(why_unranked(record, first_help, seen=bool(placing and not placing.ranked)))
    if record.paused and placing and placing.ranked:
        notes.append(_("No speed record: the clock stopped for a pause, a dialog or a restart."))
    return " ".join(filter(None, notes))

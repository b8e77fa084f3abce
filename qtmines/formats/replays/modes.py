"""The game modes of `.evf`, whose numbers `.rmv` shares, and what they are in our terms."""

from dataclasses import replace

from qtmines.base.i18n import _
from qtmines.core.record import Record
from qtmines.core.rules import FirstClick, Mode
from qtmines.formats.errors import FormatError

STANDARD, KNOWN_LAYOUT, CHEAT = 0, 1, 2
_OPENING_FIRST = 4  # As in Windows 7.
_NO_GUESS = 5, 6
_FORCED_GUESS_IS_SAFE = 7, 8  # 7 is our fair mode, in which a needless guess also loses.
_ANY_GUESS_IS_SAFE = 9, 10
_RECURSIVE = range(11, 17)


def apply(number: int, record: Record) -> None:
    """Give a replay the rules and the standing that its mode implies."""
    if number in _RECURSIVE:
        message = _("This game was played with recursive chords or flags, which qtmines lacks.")
        raise FormatError(message)
    record.evf_mode = number
    record.seen = number == KNOWN_LAYOUT
    record.assisted = number in (CHEAT, *_ANY_GUESS_IS_SAFE)
    if number == _OPENING_FIRST:
        record.rules = replace(record.rules, first_click=FirstClick.OPENING)
    elif number in _NO_GUESS:
        record.rules = replace(record.rules, mode=Mode.NO_GUESS)
    elif number in _FORCED_GUESS_IS_SAFE:
        record.rules = replace(record.rules, mode=Mode.FAIR)


def number_of(record: Record) -> int:
    if record.imported and record.evf_mode is not None:
        return record.evf_mode
    if record.assisted:
        return CHEAT
    if record.seen:
        return KNOWN_LAYOUT
    if record.rules.mode is Mode.NO_GUESS:
        return _NO_GUESS[0]
    if record.rules.mode is Mode.FAIR:
        return _FORCED_GUESS_IS_SAFE[0]
    return _OPENING_FIRST if record.rules.first_click is FirstClick.OPENING else STANDARD

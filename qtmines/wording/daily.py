"""A game's result, as a line to share. It gives nothing of the board away."""

from qtmines.base.i18n import _, ngettext
from qtmines.core.game import Game, Status
from qtmines.core.metrics import figures
from qtmines.core.record import Record
from qtmines.core.rules import Grade, Mode
from qtmines.wording.results import how_far
from qtmines.wording.terms import decimal, grade_name, mode_name, seconds, size_name


def result_line(record: Record, streak: int = 0) -> str:
    """Sum up a game whose mines are laid."""
    measured = figures(record)
    title = _("qtmines daily {date}").format(date=record.daily) if record.daily else "qtmines"
    parts = [title, size_name(*record.rules.shape)]
    if not record.daily and record.rules.mode is not Mode.CLASSIC:
        parts.append(mode_name(record.rules.mode))
    if record.grade is Grade.FIENDISH:
        parts.append(grade_name(record.grade))
    if measured.status is Status.WON:
        parts.append(_("won in {time}").format(time=seconds(measured.time_ms)))
        if measured.bbbv_per_second:
            parts.append(_("{speed} 3BV/s").format(speed=decimal(measured.bbbv_per_second)))
    else:
        parts.append(how_far(Game(record).share_open))
    if record.assisted:
        parts.append(_("with help"))
    if streak:
        text = ngettext("{count} day in a row", "{count} days in a row", streak)
        parts.append(text.format(count=streak))
    return " · ".join(parts)

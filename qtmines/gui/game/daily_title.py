"""What a daily board is called."""

from datetime import date

from qtmines.base.i18n import _
from qtmines.gui.session.dates import short_day_name
from qtmines.play import standing


def daily_title(day: str) -> str:
    """Name the board of an ISO date, as seen from today."""
    if day >= standing.today():
        return _("Daily board")
    return _("Daily board of {date}").format(date=short_day_name(date.fromisoformat(day)))

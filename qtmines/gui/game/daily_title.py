"""What a daily board is called. Only Qt has the names of the months in each language."""

from PySide6.QtCore import QDate, QLocale, Qt

from qtmines.base.i18n import _, pgettext
from qtmines.play import standing


def daily_title(day: str) -> str:
    """Name the board of an ISO date, as seen from today."""
    if day >= standing.today():
        return _("Daily board")
    pattern = pgettext("Qt's pattern for a day of the year", "MMMM d")
    spelled = QLocale().toString(QDate.fromString(day, Qt.DateFormat.ISODate), pattern)
    return _("Daily board of {date}").format(date=spelled)

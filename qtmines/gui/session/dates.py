"""Dates in words. Only Qt has the names of the days and months in each language."""

from datetime import date

from PySide6.QtCore import QDate, QLocale

from qtmines.base.i18n import pgettext


def day_name(day: date) -> str:
    return _spell(day, pgettext("Qt's pattern for a day", "dddd, MMMM d"))


def short_day_name(day: date) -> str:
    return _spell(day, pgettext("Qt's pattern for a day of the year", "MMMM d"))


def month_name(day: date) -> str:
    return _spell(day, pgettext("Qt's pattern for a month", "MMMM yyyy"))


def _spell(day: date, pattern: str) -> str:
    return QLocale().toString(QDate(day.year, day.month, day.day), pattern)

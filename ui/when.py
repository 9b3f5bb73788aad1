"""Dates as a person would say them."""

from datetime import date, datetime

from PySide6.QtCore import QDate, QLocale, QTime

_NEAR = {-1: "Tomorrow", 0: "Today", 1: "Yesterday"}


def day(moment: date) -> str:
    then, today = QDate(moment.year, moment.month, moment.day), QDate.currentDate()
    return _NEAR.get(then.daysTo(today)) or QLocale().toString(
        then, "d MMMM" if then.year() == today.year() else "d MMMM yyyy"
    )


def on(moment: date) -> str:
    return said.lower() if (said := day(moment)) in _NEAR.values() else f"on {said}"


def day_and_time(moment: datetime) -> str:
    return f"{day(moment)}, {QTime(moment.hour, moment.minute).toString('HH:mm')}"


def full_day(moment: date) -> str:
    return QLocale().toString(QDate(moment.year, moment.month, moment.day), "d MMMM yyyy")


def with_weekday(moment: date, today: date) -> str:
    """Such as "Tomorrow · Friday 6 March"."""
    pattern = "dddd d MMMM" if moment.year == today.year else "dddd d MMMM yyyy"
    named = QLocale().toString(QDate(moment.year, moment.month, moment.day), pattern)
    return " · ".join(filter(None, [_NEAR.get((today - moment).days), named]))

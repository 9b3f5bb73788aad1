"""Dates as a person would say them."""

from datetime import datetime

from PySide6.QtCore import QDate, QLocale, QTime


def day(moment: datetime) -> str:
    date = QDate(moment.year, moment.month, moment.day)
    ago = date.daysTo(QDate.currentDate())
    if ago in (0, 1):
        return "Yesterday" if ago else "Today"
    return QLocale().toString(date, "d MMMM" if date.year() == QDate.currentDate().year() else "d MMMM yyyy")


def day_and_time(moment: datetime) -> str:
    return f"{day(moment)}, {QTime(moment.hour, moment.minute).toString('HH:mm')}"

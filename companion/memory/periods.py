"""The calendar tree: years, months, and weeks that start on Monday and are clipped to their month."""

import calendar
import re
from dataclasses import dataclass
from datetime import date
from typing import Literal

from companion.ids import DigestId
from companion.text.dates import MONTHS

_ID = re.compile(r"D([0-9]{4})(?:-([0-9]{4})|-([0-9]{2})(?:-W([1-6]))?)?", re.IGNORECASE)


@dataclass(frozen=True, order=True)
class Period:
    first: date
    last: date
    kind: Literal["week", "month", "year", "years"]

    @property
    def id(self) -> DigestId:
        suffix = {
            "years": f"-{self.last.year:04}",
            "year": "",
            "month": f"-{self.first.month:02}",
            "week": f"-{self.first.month:02}-W{_week_number(self.first)}",
        }
        return DigestId(f"D{self.first.year:04}{suffix[self.kind]}")

    @property
    def title(self) -> str:
        month = f"{MONTHS[self.first.month - 1]} {self.first.year}"
        days = f"{self.first.day}" if self.first == self.last else f"{self.first.day} to {self.last.day}"
        return {
            "years": f"{self.first.year} to {self.last.year}",
            "year": str(self.first.year),
            "month": month,
            "week": f"{days} {month}",
        }[self.kind]

    @property
    def bounds(self) -> tuple[str, str]:
        return self.first.isoformat(), self.last.isoformat()

    def child(self, day: date) -> "Period":
        return {"years": year_of, "year": month_of, "month": week_of}[self.kind](day)


def years(first: int, last: int) -> Period:
    return Period(date(first, 1, 1), date(last, 12, 31), "year" if first == last else "years")


def year_of(day: date) -> Period:
    return years(day.year, day.year)


def month_of(day: date) -> Period:
    return Period(day.replace(day=1), day.replace(day=calendar.monthrange(day.year, day.month)[1]), "month")


def week_of(day: date) -> Period:
    monday = day.day - day.weekday()
    return Period(day.replace(day=max(1, monday)), day.replace(day=min(monday + 6, month_of(day).last.day)), "week")


def parse(text: str) -> Period | None:
    found = _ID.fullmatch(text.strip())
    if not found:
        return None
    year, until, month, week = (int(part) if part else None for part in found.groups())
    try:
        start = date(year or 0, 1 if month is None else month, 1)
        if month is None:
            return years(start.year, start.year if until is None else until)
        return week_of(start.replace(day=max(1, 7 * (week - 1) - start.weekday() + 1))) if week else month_of(start)
    except ValueError:
        return None


def _week_number(day: date) -> int:
    return (day.day + day.replace(day=1).weekday() - 1) // 7 + 1

"""The coming day and hour that an English text names, as in "on Friday at 5"."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from companion.text.dates import COUNT, MONTHS, WEEKDAYS, count
from companion.text.words import fold

_MONTH = "|".join(rf"{name[:3]}(?:{name[3:]})?" for name in MONTHS).lower()
_DAY = r"(\d{1,2})(?:st|nd|rd|th)?"
_LENGTHS = {"minute": 1, "min": 1, "hour": 60, "day": 1440, "week": 10_080, "month": 43_200, "year": 525_600}
_PARTS_OF_DAY = {"morning": 9, "noon": 12, "afternoon": 15, "evening": 18, "tonight": 20}
# When a day is named without an hour.
_MORNING = time(9)
# "At 5" is in the afternoon, and "at 8" in the morning.
_EARLIEST_BARE_HOUR = 7


def moment(text: str, now: datetime) -> datetime | None:
    text = fold(text)
    if (span := _span(text)) and span < timedelta(days=1):
        return now + span
    on, at = day(text, now.date()), _hour(text)
    if not (on or at):
        return None
    found = datetime.combine(on or now.date(), at or _MORNING, now.tzinfo)
    return found + timedelta(days=1) if found <= now and not on else max(found, now)


def day(text: str, today: date) -> date | None:
    text = fold(text)
    with suppress(ValueError, OverflowError):
        if found := re.search(r"\b\d{4}-\d\d-\d\d\b", text):
            return date.fromisoformat(found[0])
        if found := re.search(rf"\b(?:{_DAY} (?:of )?({_MONTH})|({_MONTH}) {_DAY})\b(?:,? (20\d\d))?", text):
            month = [name[:3].lower() for name in MONTHS].index((found[2] or found[3])[:3]) + 1
            named = date(int(found[5] or today.year), month, int(found[1] or found[4]))
            return named if found[5] or named >= today else named.replace(year=today.year + 1)
        if found := re.search(rf"\b({'|'.join(WEEKDAYS).lower()})\b", text):
            ahead = (WEEKDAYS.index(found[1].capitalize()) - today.weekday() - 1) % 7 + 1
            in_this_week = today.weekday() + ahead < 7
            return today + timedelta(days=ahead + (7 if "next week" in text and in_this_week else 0))
        if found := re.search(r"\b(day after )?tomorrow\b", text):
            return today + timedelta(days=2 if found[1] else 1)
        if found := re.search(r"\bon the (\d{1,2})(?:st|nd|rd|th)\b", text):
            return next(d for n in range(63) if (d := today + timedelta(days=n)).day == min(max(int(found[1]), 1), 31))
        if span := _span(text):
            return today + span
    return today if re.search(r"\b(today|tonight)\b", text) else None


def _span(text: str) -> timedelta | None:
    if "in half an hour" in text:
        return timedelta(minutes=30)
    found = re.search(rf"\b(?:in {COUNT}|next) ({'|'.join(_LENGTHS)})s?\b", text)
    return timedelta(minutes=count(found[1] or "a") * _LENGTHS[found[2]]) if found else None


def _hour(text: str) -> time | None:
    part = next((hour for word, hour in _PARTS_OF_DAY.items() if re.search(rf"\b{word}\b", text)), None)
    found = re.search(r"\b(?:at |(?=[\d:]+ ?[ap]m\b))(\d{1,2})(?:[:.]([0-5]\d))? ?([ap]m)?\b", text)
    if not found or int(found[1]) > 23:
        return time(part) if part else None
    hour = int(found[1])
    if found[3]:
        hour = hour % 12 + (12 if found[3] == "pm" else 0)
    elif hour < 12 and (part > 12 if part else hour < _EARLIEST_BARE_HOUR and found[1][0] != "0"):
        hour += 12
    return time(hour, int(found[2] or 0))


def lies_ahead(sentence: str) -> bool:
    """ "I retired on Friday" names a weekday too."""
    return not re.search(
        r"\b(?:yesterday|last|ago|was|were|had|did|went|got|saw|met|today|\w{3,}(?<!e)ed)\b", fold(sentence)
    )

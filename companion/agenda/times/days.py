"""Days and lengths of time, in respelt words. Dates and "in two weeks" are read by dateutil and dateparser."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from dateutil import parser
from dateutil.relativedelta import relativedelta

from companion.agenda.times.spelling import MONTH, UNIT, WEEKDAY, WEEKDAYS
from companion.text.dates import Days

_FILLERS = re.compile(r"\b(at|on|the|of|for|by|to|around|about|and|again|starting|from|beginning|coming|time)\b|[.:]$")
_ORDINAL = r"(\d{1,2})(?:st|nd|rd|th)"
# The ways to name a day that are looked for in a whole sentence.
NAMED = re.compile(
    rf"""\b(?: (?:{WEEKDAY}\ )?(?:the\ )?\d{{1,2}}(?:st|nd|rd|th)?\ (?:of\ )?{MONTH}(?:\ 20\d\d)?
    | {MONTH}\ (?:the\ )?\d{{1,2}}(?:st|nd|rd|th)?(?:\ 20\d\d)? | 20\d\d-\d\d-\d\d
    | (?:{WEEKDAY}\ |on\ )the\ \d{{1,2}}(?:st|nd|rd|th)(?!\ (?:floor|time|day))
    | next\ week\ (?:on\ )?{WEEKDAY} | (?:next\ |this\ )?{WEEKDAY}(?:\ next\ week)?
    | (?:day\ after\ )?tomorrow | in\ \d+\ (?:day|week)s? )\b""",
    re.VERBOSE,
)
_LIBRARY_LANGUAGES = ["en", "de", "fr", "es", "it", "pt", "nl"]
_LONGEST_WORDS, _YEARS_TO_A_LEAP_DAY = 80, 4


def without_fillers(words: str) -> str:
    return " ".join(_FILLERS.sub(" ", words).split())


def length(words: str) -> timedelta | None:
    """Of "in 1.5 hours". Whole days alone are no length: they name a day."""
    if not re.search(r"\d ?(minute|hour|heure|hora|minut|or[ae]\b|uur)", words):
        return None
    base = datetime.combine(date(2000, 1, 1), time())
    found = _by_library(without_fillers(words), base)
    return found - base if found and found > base else None


def day(words: str, today: date) -> date | None:
    """The coming day that the words name. None if any of them isn't understood, or they could mean two days."""
    words = without_fillers(words).replace("day after tomorrow", "in 2 days")
    if weekday := re.search(WEEKDAY, words):
        return _weekday(WEEKDAYS.index(weekday[0]), " ".join(words.replace(weekday[0], "", 1).split()), today)
    if words in ("today", "later today", "tomorrow"):
        return today + timedelta(days=1) if words == "tomorrow" else today
    if found := re.fullmatch(r"(this |next )?weekend", words):
        return max(today, _monday(today) + timedelta(days=12 if found[1] == "next " else 5))
    if found := re.fullmatch(rf"(?:end|last day) (?:(this |next )?month|({MONTH}))", words):
        first = day(f"28 {found[2]}", today - timedelta(days=3)) if found[2] else today
        return first and first + relativedelta(months=1 if found[1] == "next " else 0, day=31)
    if found := re.fullmatch(rf"{_ORDINAL}(?: (this|next) month)?", words):
        first = today + relativedelta(months=1, day=1) if found[2] == "next" else today
        return next((each for n in range(63) if (each := first + timedelta(days=n)).day == int(found[1])), None)
    return _date(words, today)


def period(words: str, today: date) -> Days | None:
    """The days that a question such as "what's on next week" is about."""
    if found := re.search(r"\b(next )?(weekend|week|month)\b(?!.*" + WEEKDAY + ")", words):
        if found[2] == "month":
            first = today + relativedelta(months=1, day=1) if found[1] else today
            return Days(first, first + relativedelta(day=31))
        monday = _monday(today) + timedelta(weeks=1 if found[1] else 0)
        first = monday + timedelta(days=5 if found[2] == "weekend" else 0)
        is_nearly_over = found[2] == "week" and not found[1] and today.weekday() == 6
        return Days(max(first, today), monday + timedelta(days=13 if is_nearly_over else 6))
    named = NAMED.search(words) or re.search(r"\btoday\b", words)
    return Days(one, one) if named and (one := day(named[0], today)) else None


def _monday(today: date) -> date:
    return today - timedelta(days=today.weekday())


def _weekday(weekday: int, rest: str, today: date) -> date | None:
    coming = today + timedelta(days=(weekday - today.weekday() - 1) % 7 + 1)
    if rest == "":
        return coming
    if rest in ("this", "this week"):
        return today if weekday == today.weekday() else coming
    if rest == "next":  # Nobody calls tomorrow "next Friday". Otherwise, too early does less harm than too late.
        return coming + timedelta(weeks=1) if coming == today + timedelta(days=1) else coming
    if rest == "next week":
        return _monday(today) + timedelta(days=7 + weekday)
    if re.fullmatch(r"(in )?(1 )?week|after next", rest):
        return coming + timedelta(weeks=1)
    dated = day(rest, today)
    return dated if dated and dated.weekday() == weekday else None


def _date(words: str, today: date) -> date | None:
    slashed = re.fullmatch(r"(\d\d?)[/-](\d\d?)([/-]\d+)?", words)
    is_either_way = slashed and int(slashed[1]) != int(slashed[2]) and max(int(slashed[1]), int(slashed[2])) <= 12
    if is_either_way or re.fullmatch(rf"(in |next |this )?({MONTH}|\d+)|this {UNIT}", words):
        return None
    if re.search(r"\b\d\d?(st|nd|rd|th)? (\w+ )?\d\d?(st|nd|rd|th)?(?![\d.:])\b", words) and not re.search(UNIT, words):
        return None  # Two days of the month. A library would take one of them for the year.
    if re.search(MONTH, words):
        return _with_its_month(words, today)
    found = _by_library(words, datetime.combine(today, time()))
    return found.date() if found else None


def _with_its_month(words: str, today: date) -> date | None:
    """By dateutil, which is quick to load, since plans are read for every prompt."""
    for year in range(today.year, today.year + _YEARS_TO_A_LEAP_DAY + 1):
        with suppress(ValueError, OverflowError):
            found = parser.parse(
                words, default=datetime.combine(date(year, 1, 1), time()), dayfirst=True, ignoretz=True
            ).date()
            if found >= today or found.year != year:
                return found
    return None


def _by_library(words: str, base: datetime) -> datetime | None:
    from dateparser.date import DateDataParser  # Late: it takes half a second to get ready.

    if len(words) > _LONGEST_WORDS:
        return None
    order = "YMD" if re.match(r"\d{4}-", words) else "MDY" if re.match(r"\d\d?/(1[3-9]|[23]\d)", words) else "DMY"
    for language in _LIBRARY_LANGUAGES:
        reader = DateDataParser(
            [language], settings={"RELATIVE_BASE": base, "PREFER_DATES_FROM": "future", "DATE_ORDER": order}
        )
        if found := reader.get_date_data(words).date_obj:
            return None if found.tzinfo else found
    return None

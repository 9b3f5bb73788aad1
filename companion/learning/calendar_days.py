"""The days of the calendar that a message names, so that "16 July" is neither a price nor lost from a page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from companion.agenda.times import days
from companion.text import words

_DAY_OF_MONTH = re.compile(r"\d{1,2}[^\W\d]{0,2}\.?")
_WITHOUT_SPACES = re.compile(r"\d{1,2}[月월] ?\d{1,2}[日号일]")
# From the number's place: the words that may make a date with it, as in "8 june", "june 8" and "8 de junio".
_AROUND = ((0, 2), (-1, 1), (0, 3))
# A date that comes round later than this is more likely the one that has just gone by.
_FURTHEST_AHEAD = 300
_SHORTEST_MONTH = 3


@dataclass(frozen=True)
class CalendarDay:
    words: str
    number: Decimal
    is_ahead: bool


def named_in(text: str, today: date) -> list[CalendarDay]:
    found = (next(filter(None, (_read(said, today) for said in each)), None) for each in _candidates(text))
    return list(dict.fromkeys(filter(None, found)))


def _candidates(text: str) -> Iterator[list[str]]:
    """For each number that could be a day of the month."""
    yield from ([each] for each in _WITHOUT_SPACES.findall(text))
    language = words.language(text)
    for said in map(str.split, re.split(r"[,;!?()\n]", text)):
        for at in (at for at, word in enumerate(said) if _DAY_OF_MONTH.fullmatch(word)):
            spans = (" ".join(said[at + start : at + end]) for start, end in _AROUND if at + start >= 0)
            yield [each.rstrip(".") for each in spans if _may_be_a_date(each, language)]


def _may_be_a_date(said: str, language: words.Language | None) -> bool:
    """Nearly any short word is a month in one of the languages that can be read, such as the "de" of "de 2"."""
    from babel.dates import get_month_names  # Late: it is slow to import.

    named = [each for each in words.words(said) if each.isalpha() and len(each) >= _SHORTEST_MONTH]
    if language:
        months = [words.fold(each) for code in (language.code, "en") for each in get_month_names(locale=code).values()]
        named = [each for each in named if any(month.startswith(each) for month in months)]
    return bool(named) and len(re.findall(r"\d+", said)) == 1


def _read(said: str, today: date) -> CalendarDay | None:
    """Words that name their month mean the same day whenever they are said. "In 3 days" and "the 3rd" don't."""
    half_a_year_off = date(today.year, (today.month + 5) % 12 + 1, 1)
    one, other = (days.period_in(said, each) for each in (today, half_a_year_off))
    if not (one and other) or (one.first.month, one.first.day) != (other.first.month, other.first.day):
        return None
    return CalendarDay(said, Decimal(one.first.day), (one.first - today).days <= _FURTHEST_AHEAD)

"""Repeats, from respelt words to an RFC 5545 rule."""

import re
from dataclasses import dataclass
from datetime import date

from companion.agenda.times.spelling import UNIT, WEEKDAY, WEEKDAYS
from companion.text.rules import DAY_CODES, FREQUENCIES

_PLACES = {"first_": 1, "second_": 2, "third_": 3, "fourth_": 4, "last ": -1}
_SETS = {"weekday": DAY_CODES[:5], "weekend": DAY_CODES[5:]}
_SHORTEST_MONTH = 28


@dataclass(frozen=True)
class Repeat:
    unit: str
    interval: int = 1
    weekdays: tuple[str, ...] = ()
    day_of_month: int = 0
    """-1 is the last."""

    def rule(self, first: date) -> str:
        """A series on the 31st, or on 29 February, falls on the last day of a shorter month."""
        parts = [f"FREQ={FREQUENCIES[self.unit]}"]
        if self.interval > 1:
            parts.append(f"INTERVAL={self.interval}")
        if self.weekdays or self.unit == "week":
            parts.append(f"BYDAY={','.join(self.weekdays or [DAY_CODES[first.weekday()]])}")
        elif self.unit == "month":
            parts.append(_by_month_day(self.day_of_month or first.day))
        elif self.unit == "year" and (first.month, first.day) == (2, 29):
            parts.append("BYMONTH=2;BYMONTHDAY=-1")
        return ";".join(parts)


def _by_month_day(day: int) -> str:
    if day in (31, -1):
        return "BYMONTHDAY=-1"
    return f"BYMONTHDAY={day}" if day <= _SHORTEST_MONTH else f"BYMONTHDAY={day},-1;BYSETPOS=1"


def take(text: str) -> tuple[Repeat | None, str]:
    """The repeat, if the words have one, and the words that are left. "Starting Monday" is left."""
    if not re.search(r"\bevery\b", text):
        return None, text
    text, *start = re.split(r"\b(?:starting|beginning|from)\b", text, maxsplit=1)
    text, *excepted = re.split(r"\b(?:except|but|ausser)\b", text, maxsplit=1)
    counted = re.search(rf"\bevery (?:(\d+) |(other) )?({UNIT})s?\b", text)
    unit, interval = (counted[3], int(counted[1] or (2 if counted[2] else 1))) if counted else ("week", 1)
    rest = text.replace(counted[0], " ") if counted else text
    weekdays, day_of_month = _weekdays(rest), 0
    placed = re.search(rf"\b({'|'.join(_PLACES)})({WEEKDAY})", rest)
    if placed and placed[1] == "second_" and "month" not in text:
        interval, rest = 2, rest.replace("second_", "")
        weekdays = _weekdays(rest)
    elif placed:
        unit, weekdays = "month", [f"{_PLACES[placed[1]]}{DAY_CODES[WEEKDAYS.index(placed[2])]}"]
        rest = rest.replace(placed[0], " ")
    elif "other" in rest and weekdays:
        interval, rest = 2, rest.replace("other", " ")
    elif "month" in text and (found := re.search(r"\b(?:(\d\d?)(?:st|nd|rd|th)|last day|end)\b", rest)):
        unit, day_of_month, rest = "month", int(found[1] or -1), rest.replace(found[0], " ")
    if excepted:
        if not (left_out := _weekdays(excepted[0])) or unit not in ("day", "week"):
            return None, "except"
        weekdays = [code for code in weekdays or DAY_CODES if code not in left_out]
    if not (counted or weekdays or day_of_month) or interval == 0 or day_of_month > 31:
        return None, text
    rest = re.sub(rf"\b(every|month|{WEEKDAY}|weekday|weekend)\b|[&/+]", " ", rest)
    unit = "week" if weekdays and unit == "day" else unit
    return Repeat(unit, interval, tuple(weekdays), day_of_month), " ".join([rest, *start])


def _weekdays(text: str) -> list[str]:
    named = {DAY_CODES[WEEKDAYS.index(name)] for name in re.findall(rf"\b{WEEKDAY}\b", text)}
    named.update(code for name, codes in _SETS.items() if name in text for code in codes)
    return [code for code in DAY_CODES if code in named]

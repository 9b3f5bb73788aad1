"""Times of day, and which half of the day a bare "at 5" means."""

import re
from dataclasses import dataclass
from datetime import timedelta

from companion.agenda.times.spelling import MONTH, PART_OF_DAY, UNIT

_HOURS_OF_PARTS = {"morning": 9, "midday": 12, "afternoon": 15, "evening": 18, "night": 20}
# When a day is named without an hour.
USUAL = timedelta(hours=9)
_HALF_A_DAY = timedelta(hours=12)
# Before the first, a bare hour is in the afternoon. From the second on, it is in the morning. Between, it is either.
_EITHER_FROM, _MORNING_FROM = 6, 8
_NIGHT_ENDS = 5
# A number is an hour unless it belongs to a date or a length of time.
_CLOCK = re.compile(
    rf"""(?<![\d.:/-]) (?<!every\ ) (?<!\bin\ ) (?P<hour>\d{{1,2}}) (?:[:.h]?(?P<minute>[0-5]\d))?
    (?:-(?P<before>\d\d?))? (?:\ ?(?P<half>am|pm|oclock|h))?
    (?![\w:/-] | \.\d | (?<=\d\.\d\d)\. | \ (?:of\ )?{MONTH}(?<!may)\b | \ {UNIT}s?\b)""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Clock:
    readings: tuple[timedelta, ...]
    """From the start of the day. There are two where the words leave the half of the day open."""

    @property
    def likeliest(self) -> timedelta | None:
        """None if people mean the one as often as the other."""
        first, last = self.readings[0], self.readings[-1]
        if first == last or first >= timedelta(hours=_MORNING_FROM):
            return first
        return last if first < timedelta(hours=_EITHER_FROM) else None


def take(text: str) -> tuple[list[Clock], str]:
    """The times of day in respelt words, and the words that are left."""
    part = found[0] if (found := re.search(rf"\b{PART_OF_DAY}\b", text)) else ""
    clocks = []

    def take_one(match: re.Match[str]) -> str:
        is_bare = not (match["half"] or ":" in match[0])
        before, after = text[: match.start()], text[match.end() :]
        is_a_date = re.search(rf"({MONTH}( \d+\w*)?|\bthe) $", before) or after.startswith(" may")
        if (is_bare and is_a_date) or not (clock := _clock(match, part)):
            return match[0]
        clocks.append(clock)
        return " "

    rest = _CLOCK.sub(take_one, text)
    if "midnight" in rest:
        clocks = [Clock((timedelta(days=1),))]
    elif part and not clocks:
        clocks = [Clock((timedelta(hours=_HOURS_OF_PARTS[part]),))]
    rest = re.sub(rf"\bevery {PART_OF_DAY}\b", "every day", rest)
    return clocks, re.sub(rf"\b(?:(?:in the )?{PART_OF_DAY}|midnight)\b", " ", rest)


def _clock(match: re.Match[str], part: str) -> Clock | None:
    hour, half = int(match["hour"]), match["half"]
    minutes = timedelta(minutes=int(match["minute"] or 0) - int(match["before"] or 0))
    if hour > 24 or (hour > 12 and half == "am"):
        return None
    morning = timedelta(hours=hour % 12) + minutes
    if hour > 12 or hour == 0 or (match["hour"].startswith("0") and half != "pm" and not part):
        return Clock((timedelta(hours=hour) + minutes,))
    if part == "night" and half != "pm" and hour % 12 < _NIGHT_ENDS:
        return Clock((morning + timedelta(days=1),))
    if half == "am" or (half != "pm" and part == "morning"):
        return Clock((morning,))
    if half == "pm" or hour == 12 or (part and not (part == "midday" and hour > 9)):
        return Clock((morning + _HALF_A_DAY,))
    return Clock((morning, morning + _HALF_A_DAY))

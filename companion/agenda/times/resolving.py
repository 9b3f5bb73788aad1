"""The words of a time, as a whole, to a schedule. Where any word isn't understood, nothing is guessed."""

import re
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from typing import Literal

from companion import resources
from companion.agenda.schedule import Schedule, as_shown
from companion.agenda.times import clocks, days, repeats
from companion.agenda.times.clocks import Clock
from companion.agenda.times.repeats import Repeat
from companion.agenda.times.spelling import UNIT, WEEKDAY, spelt
from companion.clock import zoned
from companion.errors import InvalidInput

Doubt = Literal["no_time", "not_understood", "which_half", "what_time", "in_the_past", "too_often", "too_far"]
_LONGEST_WORDS, _FEWEST_MINUTES, _FURTHEST_YEARS = 200, 5, 100
_END = re.compile(rf"\buntil (?P<day>.+?)(?= at | every | starting |$)|\bfor (?:the )?(?:next )?(?P<span>\d+ {UNIT}s?)")
_SHIFT = re.compile(rf"(?:(?:back|forward|by|for|another|at) )*(?P<span>[\d.]+ {UNIT}s?)(?: (?P<way>later|earlier))?")


class UnclearTime(InvalidInput):
    def __init__(self, doubt: Doubt, **details: str) -> None:
        super().__init__(resources.prompt(f"reminders.{doubt}", **details))
        self.doubt, self.details = doubt, details


def resolve(words: str, now: datetime) -> list[Schedule]:
    """One schedule, or one for each time of day in "at 8am and 8pm"."""
    return _resolve(words, zoned(now), None)


def moved(words: str, now: datetime, old: Schedule) -> Schedule:
    """What the words leave out stays as it was: "to 10" keeps the day, and "to Thursday" the hour."""
    text, now = spelt(words), now.astimezone(old.starts.tzinfo)
    if shift := _SHIFT.fullmatch(text):
        is_earlier = shift["way"] == "earlier" or "forward" in text
        return ahead(Schedule(_shifted(old.starts, shift["span"], is_earlier=is_earlier, now=now), old.repeats), now)
    first, *others = _resolve(words, now, old)
    if others:
        raise UnclearTime("not_understood", words=words)
    return first


def _shifted(moment: datetime, span: str, *, is_earlier: bool, now: datetime) -> datetime:
    """One that has rung already is put off from now."""
    if length := days.length(span):
        return _after(moment, -length) if is_earlier else _after(max(moment, now), length)
    if not (day := days.day(f"in {span}", moment.date())):
        raise UnclearTime("not_understood", words=span)
    return moment - (day - moment.date()) if is_earlier else moment + (day - moment.date())


def _resolve(words: str, now: datetime, old: Schedule | None) -> list[Schedule]:
    text, last_day = _without_end(spelt(words[:_LONGEST_WORDS]), now.date(), words)
    if "every" not in text and (length := days.length(text)):
        return [ahead(Schedule(_after(now, length).replace(microsecond=0)), now)]
    times, rest = clocks.take(text)
    repeat, rest = repeats.take(rest)
    rest = days.without_fillers(rest)
    if not (times or repeat or rest):
        raise UnclearTime("no_time")
    day = days.day(rest, now.date()) if rest else None
    has_two_times = len(times) > 1 and " and " not in text
    if (rest and not day) or has_two_times or len(words) > _LONGEST_WORDS:
        raise UnclearTime("not_understood", words=words[:_LONGEST_WORDS])
    if old:
        times = [_nearest(each, old.starts) for each in times] or [Clock((_since_midnight(old.starts),))]
        if not day and (old.repeats or old.starts > now) and not (repeat and repeat.weekdays):
            day = old.starts.date()
        if old.repeats and not repeat:
            return [_moved_series(old, _first(each, day, now), now, names_weekday=rest) for each in times]
    if repeat:
        return [_series(repeat, each, day, last_day, now) for each in times or [_usual_for(repeat, now)]]
    if day == now.date() and not times and _at(day, clocks.USUAL, now) <= now:
        raise UnclearTime("what_time")
    return [ahead(Schedule(_first(each, day, now)), now) for each in times or [Clock((clocks.USUAL,))]]


def _without_end(text: str, today: date, words: str) -> tuple[str, date | None]:
    """A series may have a last day. For a single reminder, "until Friday" just means Friday."""
    if "every" not in text:
        return text.replace("until", " "), None
    if not (end := _END.search(text)):
        return text, None
    times_too = re.search(r" \d\d?(:\d\d ?([ap]m)?| ?[ap]m| oclock)$", end["day"] or "")
    named = end["day"].removesuffix(times_too[0]) if times_too else end["day"]
    if not (day := days.day(named or f"in {end['span']}", today)):
        raise UnclearTime("not_understood", words=words)
    return text.replace(end[0], times_too[0] if times_too else " "), day


def _first(clock: Clock, day: date | None, now: datetime) -> datetime:
    """With no day named, it is the next time that the clock shows it, but not in the small hours."""
    today = now.date()
    if day in (None, today):
        is_night = _since_midnight(now) < timedelta(hours=5)
        awake = [each for each in clock.readings if each >= timedelta(hours=5) or is_night] or clock.readings
        if coming := [moment for each in awake if (moment := _at(today, each, now)) > now]:
            return coming[0]
        if day:
            return _at(day, clock.readings[-1], now)
        if clock.likeliest is None:
            return _at(today + timedelta(days=1), clock.readings[0], now)
    return _at(day or today + timedelta(days=1), _decided(clock), now)


def _decided(clock: Clock) -> timedelta:
    if (likeliest := clock.likeliest) is None:
        early, late = (f"{datetime.combine(date.min, time()) + each:%H:%M}" for each in clock.readings)
        raise UnclearTime("which_half", early=early, late=late)
    return likeliest


def _nearest(clock: Clock, old: datetime) -> Clock:
    waking = [each for each in clock.readings if each >= timedelta(hours=5)] or clock.readings
    if len(waking) > 1 and waking[-1] >= timedelta(hours=21) and _since_midnight(old) < timedelta(hours=18):
        return Clock((waking[0],))
    return Clock((min(waking, key=lambda each: abs(each - _since_midnight(old))),))


def _usual_for(repeat: Repeat, now: datetime) -> Clock:
    if repeat.unit in ("minute", "hour"):
        return Clock((_since_midnight(now) + timedelta(**{f"{repeat.unit}s": repeat.interval}),))
    return Clock((clocks.USUAL,))


def _series(repeat: Repeat, clock: Clock, day: date | None, last_day: date | None, now: datetime) -> Schedule:
    if repeat.unit == "minute" and repeat.interval < _FEWEST_MINUTES:
        raise UnclearTime("too_often", minutes=str(_FEWEST_MINUTES))
    begins = _at(day or now.date(), _decided(clock), now)
    # Without its interval, so that "every other Tuesday" begins with the coming one.
    is_placed = repeat.weekdays or repeat.day_of_month
    search = Schedule(begins, (replace(repeat, interval=1) if is_placed else repeat).rule(begins.date()))
    if repeat.unit == "day" and begins <= now:
        search = Schedule(begins, "FREQ=DAILY")
    first = search.after(max(now, begins - timedelta(seconds=1))) or begins
    rule = repeat.rule(begins.date())
    if last_day:
        rule += f";UNTIL={_at(last_day, timedelta(days=1, seconds=-1), now).astimezone(UTC):%Y%m%dT%H%M%SZ}"
    return ahead(Schedule(datetime.combine(first.date(), _time_of(first, begins, repeat), now.tzinfo), rule), now)


def _time_of(first: datetime, begins: datetime, repeat: Repeat) -> time:
    """A series keeps 02:30 even if the clocks skip that on its first day."""
    return first.time() if repeat.unit in ("minute", "hour") else begins.time()


def _moved_series(old: Schedule, starts: datetime, now: datetime, *, names_weekday: str) -> Schedule:
    rule = old.repeats or ""
    if starts.date() != old.starts.date():
        if re.search(WEEKDAY, names_weekday) and "FREQ=WEEKLY" in rule:
            rule = re.sub(r"FREQ=WEEKLY;?|BYDAY=[A-Z,]+;?", "", rule)
            rule = f"{Repeat('week').rule(starts.date())};{rule}".rstrip(";")
        elif "FREQ=MONTHLY" in rule and "BYMONTHDAY" in rule:
            rule = re.sub(r"FREQ=MONTHLY;?|(BYMONTHDAY|BYSETPOS)=[\d,-]+;?", "", rule)
            rule = f"{Repeat('month').rule(starts.date())};{rule}".rstrip(";")
    return ahead(Schedule(starts, rule), now)


def ahead(schedule: Schedule, now: datetime) -> Schedule:
    if schedule.starts.year > now.year + _FURTHEST_YEARS:
        raise UnclearTime("too_far", years=str(_FURTHEST_YEARS))
    if schedule.after(now) is None:
        raise UnclearTime("in_the_past")
    return schedule


def _at(day: date, since_midnight: timedelta, now: datetime) -> datetime:
    return datetime.combine(day, time(), now.tzinfo) + since_midnight


def _after(moment: datetime, length: timedelta) -> datetime:
    """In real time, whatever the clocks do meanwhile."""
    return (as_shown(moment).astimezone(UTC) + length).astimezone(moment.tzinfo)


def _since_midnight(moment: datetime) -> timedelta:
    return timedelta(hours=moment.hour, minutes=moment.minute)


def is_understood(words: str, now: datetime) -> bool:
    """Whether every word belongs to a time, even if that time needs a question or has passed."""
    try:
        resolve(words, now)
    except UnclearTime as unclear:
        return unclear.doubt not in ("no_time", "not_understood")
    return True


def is_a_move(words: str, now: datetime) -> bool:
    return _SHIFT.fullmatch(spelt(words)) is not None or is_understood(words, now)


def completed(known: str, answer: str, now: datetime) -> str:
    """The words of a time once a question about it has been answered. Empty if the answer isn't one."""
    reply = {"am": "morning", "on": "morning", "pm": "evening"}.get(spelt(answer), answer)
    without_clock = clocks.take(spelt(known))[1]
    tried = (f"{known} {reply}", f"{without_clock} {reply}", reply)
    return next((words for words in tried if is_understood(words, now)), "") if is_understood(reply, now) else ""

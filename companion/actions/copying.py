"""Finding a guided model's copy in the message again. It mends and shortens as it copies, and may make things up."""

import re
from collections.abc import Callable
from datetime import date, datetime
from difflib import SequenceMatcher

from companion.agenda.times import days, resolving
from companion.llm.requests import Json
from companion.text import words
from companion.text.dates import Days

# Below the scripts that have no spaces.
_SPACED_WORD = re.compile(r"[^\s\u0e00-\uffff]+")
_WORD_OR_SIGN = re.compile(rf"{_SPACED_WORD.pattern}|\S")
_FIGURE = re.compile(r"[^\s\u0e00-\uffff]*\d[^\s\u0e00-\uffff]*[時时点點分]?")
_MOST_WORDS_TRIED, _LONGEST_TIME, _GROWS_BY = 30, 7, 3
_EDGE_MARKS = " ,.;:!?"


def reminder_in(typed: str, earlier: str, copied: Json, now: datetime) -> Json:
    time, task = _place_of(copied["when"], typed), _place_of(copied["task"], typed)
    if not time or (task and task.start in time and task.stop - 1 in time):
        time = _longest(typed, lambda said: resolving.is_understood(said, now))
        copied = copied | {"english": ""}
    elif copied["when"].lower() not in typed.lower():
        time = _with_figures_of(copied["when"], typed, now) or time
    has_the_time = bool(time) and time.start in task
    if has_the_time or not (task or _is_told_otherwise(copied["task"], typed, earlier)):
        copied = copied | {"task": _without(typed, time)}
        task = _place_of(copied["task"], typed)
    time = _with_stray_figures(typed, _grown(typed, time, task, now, before=_GROWS_BY), task)
    return copied | {"when": _words_at(typed, time), "task": copied["task"].strip(_EDGE_MARKS)}


def with_own_time(typed: str, copied: Json, now: datetime) -> Json:
    """It grows only at its end: the words before it name the reminder, as in "the vet one"."""
    time = _grown(typed, _place_of(copied["when"], typed), range(0), now, before=0)
    return copied | {
        "when": _words_at(typed, time),
        "english": copied["english"] if time else "",
    }


def period_in(typed: str, copied: Json, today: date) -> Days | None:
    """Words that were made up, or can't be read, give way to the days that the library finds in the message."""
    if _place_of(copied["when"], typed):
        read = days.period_in(copied["when"], today, copied["english"]) or days.period_in(copied["english"], today)
        if read:
            return read
    found = _longest(typed, lambda said: days.period_in(said, today) is not None)
    return days.period_in(_words_at(typed, found), today) if found else None


def _is_told_otherwise(task: str, typed: str, earlier: str) -> bool:
    """In other words, or in the message before "remind me about it at 8"."""
    named = words.content_terms(task)
    return bool(_place_of(task, earlier)) or 2 * len(named & words.content_terms(f"{earlier} {typed}")) > len(named)


def _without(typed: str, time: range) -> str:
    rest = f"{typed[: time.start]} {typed[time.stop :]}"
    return " ".join((words.verbatim_after_cue(rest, "remind") or rest).split()).removeprefix("to ")


def _with_stray_figures(typed: str, time: range, task: range) -> range:
    """A number that is in neither its time nor its task belongs to the time, which would otherwise lose its hour."""
    own = _FIGURE.findall(typed[time.start : time.stop])
    stray = [found for found in _FIGURE.finditer(typed) if found.start() not in task]
    if task and own:  # Then only those on its side of the task.
        stray = [found for found in stray if (found.start() < task.start) == (time.start < task.start)]
    if not (time and stray) or len(own) > 1:
        return time
    return range(min(time.start, stray[0].start()), max(time.stop, stray[-1].end()))


def _words_at(typed: str, place: range) -> str:
    return typed[place.start : place.stop].strip(_EDGE_MARKS)


def _grown(typed: str, time: range, task: range, now: datetime, *, before: int) -> range:
    """A copy may begin a word late or end one early. This is the longest time that holds it, and none of the task."""
    spaced = list(_WORD_OR_SIGN.finditer(typed)) if time else []
    starts = [time.start, *[each.start() for each in reversed(spaced) if each.start() < time.start][:before]]
    stops = [time.stop, *[each.end() for each in spaced if each.end() > time.stop][:_GROWS_BY]]
    spans = (range(start, stop) for start in starts for stop in stops)
    free = sorted((each for each in spans if set(each).isdisjoint(task)), key=len, reverse=True)
    return next((each for each in free if resolving.is_understood(_words_at(typed, each), now)), time)


def _with_figures_of(copy: str, typed: str, now: datetime) -> range:
    """For a copy in another order: "at 10 am on the 14th", of "on the 14th at 10am"."""
    figures = sorted(re.findall(r"\d+", copy))

    def is_it(said: str) -> bool:
        return sorted(re.findall(r"\d+", said)) == figures and resolving.is_understood(said, now)

    return _longest(typed, is_it) if len(figures) > 1 else range(0)


def _longest(typed: str, is_understood: Callable[[str], bool]) -> range:
    found = list(re.finditer(r"\S+", typed))[:_MOST_WORDS_TRIED]
    for count in range(_LONGEST_TIME, 0, -1):
        for first, last in zip(found, found[count - 1 :], strict=False):
            if is_understood(typed[first.start() : last.end()].strip(_EDGE_MARKS)):
                return range(first.start(), last.end())
    return range(0)


def _place_of(copy: str, source: str) -> range:
    """The whole words of `source` that `copy` was taken from. Empty if it was mostly made up."""
    if copy and (at := source.lower().find(copy.lower())) >= 0:
        start, end = at, at + len(copy)
    else:
        blocks = SequenceMatcher(None, source.lower(), copy.lower(), autojunk=False).get_matching_blocks()
        same = [each for each in blocks if len(source[each.a : each.a + each.size].strip().encode()) > 2]
        if not same or 2 * sum(each.size for each in blocks) < len(copy):
            return range(0)
        matched = source[same[0].a : same[-1].a + same[-1].size]
        start, end = same[0].a + len(matched) - len(matched.lstrip()), same[0].a + len(matched.rstrip())
    for word in _SPACED_WORD.finditer(source):
        if word.start() < end and start < word.end():
            start, end = min(start, word.start()), max(end, word.end())
    return range(start, end)

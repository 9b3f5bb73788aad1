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
    """A number that is in neither its time nor its task belongs to the time, which would otherwise lose its hour."""
    time, task = _place_of(copied["when"], typed), _place_of(copied["task"], typed)
    if not time or (task and task.start in time and task.stop - 1 in time):
        time = _longest(typed, lambda said: resolving.is_understood(said, now))
        copied = copied | {"english": ""}
    elif copied["when"].lower() not in typed.lower() and (reordered := _with_figures_of(copied["when"], typed, now)):
        time = reordered
    named = words.content_terms(copied["task"])
    is_from_before = not task and _place_of(copied["task"], earlier)  # "Remind me about it at 8."
    is_reworded = not task and 2 * len(named & words.content_terms(f"{earlier} {typed}")) > len(named)
    if not (is_from_before or is_reworded) and (not task or (time and time.start in task)):
        rest = f"{typed[: time.start]} {typed[time.stop :]}"
        after_cue = words.verbatim_after_cue(rest, "remind")
        copied = copied | {"task": " ".join((after_cue or rest).split()).removeprefix("to ")}
        task = _place_of(copied["task"], typed)
    time = _grown(typed, time, task, now, before=_GROWS_BY)
    left_out = [found for found in _FIGURE.finditer(typed) if found.start() not in task]
    if task and any(map(str.isdigit, typed[time.start : time.stop])):  # Then only those on its side of the task.
        left_out = [found for found in left_out if (found.start() < task.start) == (time.start < task.start)]
    has_day_and_hour = len(_FIGURE.findall(typed[time.start : time.stop])) > 1
    if time and left_out and not has_day_and_hour:
        time = range(min(time.start, left_out[0].start()), max(time.stop, left_out[-1].end()))
    return copied | {
        "when": typed[time.start : time.stop].strip(_EDGE_MARKS),
        "task": copied["task"].strip(_EDGE_MARKS),
    }


def with_own_time(typed: str, copied: Json, now: datetime) -> Json:
    """It grows only at its end: the words before it name the reminder, as in "the vet one"."""
    time = _grown(typed, _place_of(copied["when"], typed), range(0), now, before=0)
    return copied | {
        "when": typed[time.start : time.stop].strip(_EDGE_MARKS),
        "english": copied["english"] if time else "",
    }


def period_in(typed: str, copied: Json, today: date) -> Days | None:
    """Words that were made up, or can't be read, give way to the days that the library finds in the message."""
    if _place_of(copied["when"], typed):
        read = days.period_in(copied["when"], today, copied["english"]) or days.period_in(copied["english"], today)
        if read:
            return read
    found = _longest(typed, lambda said: days.period_in(said, today) is not None)
    return days.period_in(typed[found.start : found.stop].strip(_EDGE_MARKS), today) if found else None


def _grown(typed: str, time: range, task: range, now: datetime, *, before: int) -> range:
    """A copy may begin a word late or end one early. This is the longest time that holds it, and none of the task."""
    spaced = list(_WORD_OR_SIGN.finditer(typed)) if time else []
    starts = [time.start, *[each.start() for each in reversed(spaced) if each.start() < time.start][:before]]
    stops = [time.stop, *[each.end() for each in spaced if each.end() > time.stop][:_GROWS_BY]]
    spans = (range(start, stop) for start in starts for stop in stops)
    free = sorted((each for each in spans if set(each).isdisjoint(task)), key=len, reverse=True)
    return next(
        (each for each in free if resolving.is_understood(typed[each.start : each.stop].strip(_EDGE_MARKS), now)), time
    )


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

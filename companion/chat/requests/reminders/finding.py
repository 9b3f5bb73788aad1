"""Finding a task and the words of its time in a message. The model copies them, and code finds them again."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from difflib import SequenceMatcher, get_close_matches
from itertools import takewhile

from companion import resources
from companion.agenda import plans
from companion.agenda.times import days, resolving
from companion.agenda.times.spelling import PART_OF_DAY, is_time_word, spelt
from companion.errors import BadReply
from companion.jobs.questions import Ask
from companion.llm.replies import structured
from companion.text import words
from companion.text.quoting import one_line

_LONGEST_COPY, _MOST_WORDS_ADDED = 200, 4
_EDGE_MARKS = ' ,.;:!?-–—"“”„'


@dataclass(frozen=True)
class Said:
    """A message as its words, so that a part of it can be kept as their places."""

    tokens: tuple[str, ...]

    @classmethod
    def of(cls, text: str) -> "Said":
        return cls(tuple(text.split()))

    def at(self, places: Collection[int]) -> str:
        return " ".join(self.tokens[place] for place in sorted(places) if place < len(self.tokens))

    def places_of(self, copied: str) -> set[int]:
        """A model mends typing as it copies, so a near miss counts. A copy that is mostly made up has none."""
        own = [_key(token) for token in self.tokens]
        wanted = [next(iter(get_close_matches(key, own, 1, 0.8)), key) for key in map(_key, copied.split())]
        found = set[int]()
        while (run := SequenceMatcher(None, own, wanted, autojunk=False).find_longest_match()).size:
            found.update(range(run.a, run.a + run.size))
            own[run.a : run.a + run.size] = ["\0"] * run.size
            wanted[run.b : run.b + run.size] = ["\1"] * run.size
        return found if 3 * len(found) >= len(wanted) else set()

    def clause_of(self, place: int) -> range:
        ends = [at + 1 for at, token in enumerate(self.tokens) if re.search(r"[,;!?]$|\w\w\.$", token)]
        start = max((end for end in ends if end <= place), default=0)
        return range(start, min((end for end in ends if end > place), default=len(self.tokens)))

    def time_runs(self, within: Collection[int]) -> list[set[int]]:
        """Each stretch of words that belong to a time, such as "every other friday at 5"."""
        runs: list[set[int]] = [set()]
        for place, token in enumerate(self.tokens):
            if place in within and (is_time_word(token) or words.has_cue(token, "joins_times")):
                runs[-1].add(place)
            elif runs[-1]:
                runs.append(set())
        for run in runs:
            while (
                run and not is_time_word(self.tokens[max(run)]) and not words.has_cue(self.at([max(run)]), "ends_time")
            ):
                run.remove(max(run))
        return [run for run in runs if any(is_time_word(self.tokens[place]) for place in run)]


@dataclass(frozen=True)
class Found:
    task: str
    time_places: frozenset[int]


def request(said: Said, earlier: str, ask: Ask, now: datetime) -> Found:
    """`earlier` is the conversation before it, from which "remind me of that" may take its task."""
    task_copy = time_copy = ""
    shape = structured.record(task=structured.string(_LONGEST_COPY), when=structured.string(_LONGEST_COPY))
    with suppress(BadReply):
        copied = ask(resources.prompt("reminders.find", text=one_line(" ".join(said.tokens))), shape)
        task_copy, time_copy = copied["task"][:_LONGEST_COPY], copied["when"][:_LONGEST_COPY]
    task = _without_frame(said, said.places_of(task_copy))
    times = _times(said, time_copy, task, now)
    times -= _what_it_is_for(said, times)
    task = _after_the_request(said, task, times)
    task = _without_frame(said, task - times)
    if not plans.subject(said.at(task)):
        subject = plans.subject(task_copy)
        if subject and subject <= set(words.terms(earlier)):
            return Found(task_copy.strip(_EDGE_MARKS), frozenset(times))
        task = _without_frame(said, set(range(len(said.tokens))) - times)
    if not plans.subject(said.at(task)):
        return Found("", frozenset(times))
    return Found(said.at(_whole_task(said, task, times)).strip(_EDGE_MARKS), frozenset(times))


def new_time(said: Said, task: str, ask: Ask, now: datetime) -> frozenset[int]:
    """The model is asked only if the message has no time that code reads, or several, as in "9 is early, try 10"."""
    subject = plans.subject(task)
    named = {place for place, token in enumerate(said.tokens) if plans.subject(token) & subject}
    named |= {at for at in range(1, len(said.tokens)) if words.has_cue(said.at([at - 1, at]), "that_one")}
    runs = [_without_old_time(said, run) for run in said.time_runs(set(range(len(said.tokens))) - named)]
    runs = [run for run in runs if run and not words.has_cue(said.at([max(0, min(run) - 1)]), "negated")]
    if len(runs) == 1 and resolving.is_a_move(said.at(runs[0]), now):
        return frozenset(runs[0])
    with suppress(BadReply):
        asked = resources.prompt("reminders.find_new_time", text=one_line(" ".join(said.tokens)))
        copied = said.places_of(ask(asked, structured.record(to=structured.string(_LONGEST_COPY)))["to"]) - named
        # The last of them, since the old time comes first.
        return frozenset(next(reversed(said.time_runs(copied)), set()))
    return frozenset()


def _without_old_time(said: Said, run: set[int]) -> set[int]:
    """Of "from 9 to 10", the 10."""
    if not words.has_cue(said.at(run), "old_time"):
        return run
    turn = min((place for place in run if words.has_cue(said.tokens[place], "new_time")), default=max(run))
    return {place for place in run if place > turn}


def _after_the_request(said: Said, task: set[int], times: set[int]) -> set[int]:
    """In "the parking runs out, so remind me at 4 to go back", the first part is only the reason."""
    request = max((at for at, token in enumerate(said.tokens) if words.has_cue(token, "names_reminders")), default=0)
    if not task or max(task) > request:
        return task
    later = _without_frame(said, set(range(request + 1, said.clause_of(request).stop)) - times)
    return later if plans.subject(said.at(later)) else task


def _what_it_is_for(said: Said, times: set[int]) -> set[int]:
    """The second day of "on Saturday for Sunday's lunch"."""
    for place in sorted(times):
        earlier, later = {at for at in times if at < place}, {at for at in times if at >= place}
        if spelt(said.tokens[place]) == "for" and all(
            days.NAMED.search(spelt(said.at(each))) for each in (earlier, later)
        ):
            return later
    return set()


def _whole_task(said: Said, task: set[int], times: set[int]) -> set[int]:
    """A model shortens as it copies: "book a table" for "book a table for Saturday", or "car" for "our car"."""
    first, last = min(task), max(task)
    after = list(takewhile(lambda place: place not in times, range(last + 1, said.clause_of(last).stop)))
    if len(after) <= _MOST_WORDS_ADDED:
        last += len(after)
    earlier = range(first - 1, said.clause_of(first).start - 1, -1)
    before = list(takewhile(lambda place: place not in times and not _opens_task(said, place), earlier))
    if len(before) <= _MOST_WORDS_ADDED and len(before) < first:
        first -= len(before)
    whole = _without_frame(said, set(range(first, last + 1)) - times)
    ends_in_a_particle = max(whole) + 2 == said.clause_of(last).stop and words.has_cue(said.tokens[last], "joins_times")
    return whole | {last} if ends_in_a_particle and last not in times else whole


def _naming_a_thing(said: Said) -> set[int]:
    """The time words of "the weekly report" and "my 7pm class", which say nothing of when to ring."""
    return {
        place
        for place in range(2, len(said.tokens) - 1)
        if is_time_word(said.tokens[place])
        and words.has_cue(said.tokens[place - 1], "determiner")
        and not words.has_cue(said.tokens[place - 2], "joins_times")
        and place + 1 in said.clause_of(place)
        and plans.subject(said.tokens[place + 1])
    }


def _times(said: Said, copied: str, task: set[int], now: datetime) -> set[int]:
    """What the model copied, and any other time in the message that goes with it and isn't inside the task."""
    naming = {each for place in _naming_a_thing(said) for each in (place - 1, place)}
    everywhere = set(range(len(said.tokens))) - naming
    times = said.places_of(copied) - naming
    if not resolving.is_understood(said.at(times), now):  # It may have copied the task along with the time.
        rest = _without_frame(said, times - task)
        times = {place for run in said.time_runs(times) for place in run} | rest
    if not any(map(is_time_word, said.at(times).split())) and words.has_cue(said.at(times) or "-", "no_time_given"):
        times = set()
    if own := _beside_the_request(said, times, task, now):
        return own
    subject = [place for place in task if plans.subject(said.tokens[place])]
    inside = set(range(min(subject), max(subject) + 1)) if subject else set()
    for run in said.time_runs(everywhere - inside):
        if not run <= times and _goes_with(said, run, times, task, now):
            times |= run
    return times


def _beside_the_request(said: Said, times: set[int], task: set[int], now: datetime) -> set[int]:
    """In "it's due on the 20th, remind me on the 13th", the day in the task's own clause is the reminder's."""
    if not task or times <= set(clause := said.clause_of(min(task))):
        return set()
    own = {place for run in said.time_runs(set(clause) - task) for place in run}
    names_a_day = days.NAMED.search(spelt(said.at(own)))
    return own if names_a_day and not resolving.is_understood(said.at(own | times), now) else set()


def _goes_with(said: Said, run: set[int], times: set[int], task: set[int], now: datetime) -> bool:
    """In "tomorrow, to book a table for 7", the 7 belongs to the task."""
    if run <= task and times and not re.search(r"\bevery\b|^at ", spelt(said.at(run))):
        return False
    if times and run.isdisjoint(times) and spelt(said.at(run)).startswith("for ") and min(run) - 1 in task:
        return re.search(r"\bevery\b", spelt(said.at(times))) is not None  # "Daily, to stretch for two weeks".
    if min(run) - 1 in task and re.fullmatch(PART_OF_DAY, spelt(said.at(run))) and re.search(r"\d", said.at(times)):
        return False  # "Quiz night", at an hour that has been given.
    if not times and not days.without_fillers(spelt(said.at(run))):
        return False
    return resolving.is_understood(said.at(times | run), now)


def _without_frame(said: Said, places: set[int]) -> set[int]:
    """Without "can you remind me to" before it and "please" after it."""
    ordered: Sequence[int] = sorted(places)
    while ordered and _opens_task(said, ordered[0]):
        ordered = ordered[1:]
    while ordered and words.has_cue(_key(said.tokens[ordered[-1]]), "closes_task"):
        ordered = ordered[:-1]
    return set(ordered)


def _opens_task(said: Said, place: int) -> bool:
    return words.has_cue(_key(said.tokens[place]), "opens_task")


def _key(token: str) -> str:
    return "".join(words.words(token)) or token

"""Plans that were only mentioned, as in "the dentist is on thursday". They are known by their day, and never ring.

They are read from the transcript when they are wanted, so they follow every edit and forget.
"""

import re
from datetime import date, datetime, timedelta

from companion import resources
from companion.agenda import queries
from companion.agenda.times import days
from companion.agenda.times.spelling import is_time_word, spelt
from companion.store import messages
from companion.store.database import Transaction
from companion.text import pasted, words
from companion.text.dates import spoken
from companion.text.sentences import asks, sentences
from companion.values import MentionedPlan

# Until it is distilled, any message counts. After this long, only one that a claim rests on.
_LATELY, _EARLIEST = timedelta(days=15), timedelta(days=400)
_MOST_MESSAGES, _CHARACTERS_READ = 1000, 2000


def day_in(sentence: str, said_on: date) -> date | None:
    """The one coming day that a statement names. "I retired on Friday" and "I swim on Fridays" name none."""
    if not any(map(is_time_word, sentence.split())):  # Most have none, and this is the quickest check.
        return None
    if asks(sentence) or words.has_cue(sentence, "past_tense") or words.has_cue(sentence, "names_reminders"):
        return None
    text = spelt(_without_false_friends(words.without_cue(sentence, "not_a_day")))
    if len(named := days.NAMED.findall(text)) != 1 or re.search(r"\b(every|since|last)\b", text):
        return None
    day = days.day(named[0], said_on)
    return day if day and day >= said_on else None


def _without_false_friends(sentence: str) -> str:
    """The French "mon" is no Monday."""
    language = words.language(sentence)
    if language is None or language.code == "en":
        return sentence
    return " ".join(each for each in sentence.split() if not (words.fold(each) in language.stop and is_time_word(each)))


def dated(sentence: str, said_on: date, today: date) -> str:
    """For a prompt. A small model can't work out which Thursday was meant, or that it has gone by."""
    if not (day := day_in(sentence, said_on)):
        return ""
    return resources.prompt("case.plan_over" if day < today else "case.plan_ahead", day=spoken(day))


def coming(tx: Transaction, space_id: int, now: datetime) -> list[MentionedPlan]:
    """In order of day, without those that have a reminder. Of two mentions of one thing, the later holds."""
    limits = (now - _LATELY).timestamp(), (now - _EARLIEST).timestamp()
    rows = messages.in_order(tx, queries.may_tell_of_plans(tx, space_id, *limits, _MOST_MESSAGES))
    found: list[MentionedPlan] = []
    for row in sorted(rows, key=lambda row: row.epoch):
        for sentence in sentences(pasted.own_words(row.text[:_CHARACTERS_READ])):
            day = day_in(sentence, row.moment.date())
            if day and not any(each in sentence for each in queries.ended_evidence(tx, row.id)):
                found = [each for each in found if not is_same(each.text, sentence)]
                found.append(MentionedPlan(sentence, day, row.ref))
    tasks = [row.text for row in queries.pending_reminders(tx, space_id) if row.due]
    ahead = (each for each in found if each.day >= now.date() and not any(is_same(each.text, task) for task in tasks))
    return sorted(ahead, key=lambda each: each.day)


def subject(text: str) -> set[str]:
    """The terms that say what a plan or a reminder is about, and not when."""
    said = words.content_words(words.without_cue(text, "reminder_frame"))
    return {words.stem(word) for word in said if not is_time_word(word) and not words.is_stop_word(word)}


def is_same(one: str, other: str) -> bool:
    shorter, longer = sorted((subject(one), subject(other)), key=len)
    return bool(shorter) and shorter <= longer

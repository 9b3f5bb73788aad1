"""What a message wants done about reminders, and which reminder it means."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from enum import StrEnum

from companion import ids, resources
from companion.agenda import plans
from companion.agenda.times import days
from companion.agenda.times.spelling import spelt
from companion.errors import BadReply
from companion.jobs.questions import Ask
from companion.llm.replies import structured
from companion.store.memory_tables import FollowUpRow
from companion.text import tokens, words
from companion.text.quoting import one_line

_MOST_OFFERED, _TASK_TOKENS = 8, 14
_NONE = "none of these"


class Intent(StrEnum):
    TALK = "chat"
    SET = "new"
    LIST = "list"
    MOVE = "reschedule"
    CANCEL = "cancel"
    FINISH = "completed"


def about_existing(text: str, near: Sequence[FollowUpRow], ask: Ask) -> Intent:
    """`near` are the reminders that the message shares a word with, or that were just spoken of."""
    existing = "".join(resources.prompt("reminders.existing", task=task) + "\n" for task in _tasks(near))
    asked = resources.prompt("reminders.change", text=one_line(text), existing=existing)
    offered = (Intent.MOVE, Intent.CANCEL, Intent.FINISH, Intent.SET, Intent.TALK)
    with suppress(BadReply):
        return Intent(ask(asked, structured.record(do=structured.one_of(list(map(str, offered)))))["do"])
    return Intent.TALK


def asks_for_one(text: str, ask: Ask) -> bool:
    """Offered several kinds of request, a small model finds one in any message. It is better at a plain yes or no."""
    asked = resources.prompt("reminders.asks_for_one", text=one_line(text))
    with suppress(BadReply):
        return bool(ask(asked, structured.record(answer=structured.one_of(["yes", "no"])))["answer"] == "yes")
    return False


def named(text: str, rows: Sequence[FollowUpRow]) -> list[FollowUpRow]:
    """Those that it names by their ID, or else those whose task shares most words with it."""
    numbers = {ids.number("F", word) for word in words.words(text)}
    if by_id := [row for row in rows if row.id in numbers]:
        return by_id
    subject = plans.subject(text)
    shared = [len(subject & plans.subject(row.text)) for row in rows]
    most = max(shared, default=0)
    return [row for row, count in zip(rows, shared, strict=True) if count == most > 0]


def on_the_day(text: str, rows: Sequence[FollowUpRow], now: datetime) -> list[FollowUpRow]:
    period = days.period(spelt(text), now.date())
    return [row for row in rows if period and row.due and str(period.first) <= row.due[:10] <= str(period.last)]


def by_meaning(text: str, rows: Sequence[FollowUpRow], ask: Ask) -> list[FollowUpRow]:
    """For "the doctor one", where the task says "ring the GP"."""
    tasks = _tasks(rows)
    asked = resources.prompt("reminders.which", text=one_line(text), tasks="; ".join([*tasks, _NONE]))
    with suppress(BadReply):
        meant = ask(asked, structured.record(means=structured.one_of([_NONE, *dict.fromkeys(tasks)])))["means"]
        return [row for row, task in zip(rows, tasks, strict=False) if task == meant]
    return []


def _tasks(rows: Sequence[FollowUpRow]) -> list[str]:
    return [one_line(tokens.shorten(row.text, _TASK_TOKENS)) for row in rows[:_MOST_OFFERED]]

"""Open threads: raised once at a fitting moment, and closed when they are answered, dismissed or stale."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta

from companion import ids
from companion.agenda import plans, queries, reminders
from companion.clock import stamp
from companion.store.database import Database, Transaction
from companion.store.memory_tables import FollowUpRow
from companion.store.tables import MessageRow, SessionRow, SpaceRow, dated
from companion.text import rules, words
from companion.text.phrasebook import Phrasebook
from companion.text.sentences import is_question, sentences
from companion.values import FollowUp, FollowUpState

_OPEN_FOR, _RAISED_FOR = timedelta(days=30), timedelta(days=7)
# Someone who is back within hours has no news yet.
_TOO_SOON = timedelta(hours=6)
# A thread about a plan is raised from this time on the plan's day.
_MORNING = time(9)


def replace_for(tx: Transaction, session: SessionRow, texts: Sequence[str]) -> None:
    """A session's artifact now has these. One that was raised or closed doesn't come back in other words."""
    queries.drop_open_threads(tx, session.id)
    known, began = queries.texts_known_to(tx, session.id, session.space_id), session.moment
    spoken = [each for text in queries.said_by_user(tx, session.id) for each in sentences(text)] if texts else []
    for text in texts:
        if not plans.subject(text) or any(is_about(other, text) or plans.is_same(other, text) for other in known):
            continue
        known.append(text)
        row = FollowUpRow(space_id=session.space_id, session_id=session.id, text=text, **dated(began))
        row.changed_epoch = began.timestamp()
        # The date is read from the user's own words, since a model makes dates up.
        days = (plans.day_in(each, began.date()) for each in spoken if _shared(each, text))
        if day := next(filter(None, days), None):
            due = datetime.combine(day, _MORNING, began.tzinfo)
            row.due, row.due_epoch = stamp(due), due.timestamp()
        tx.add(row)
        tx.flush()


def is_ripe(row: FollowUpRow, now: datetime) -> bool:
    return now.timestamp() >= (row.due_epoch or row.epoch + _TOO_SOON.total_seconds())


def is_about(text: str, follow_up: str) -> bool:
    subject = _subject(follow_up)
    return bool(subject) and _shared(text, follow_up) >= min(len(subject), max(2, len(subject) / 2))


def after_turn(
    tx: Transaction, space_id: int, asked: MessageRow, reply: str, prompted: str | None, now: datetime
) -> None:
    """Close what the user has answered, and note what the reply has raised."""
    questions = " ".join(filter(is_question, sentences(reply)))
    for row in queries.pressing(tx, space_id, now, queries.PENDING):
        if row.session_id == asked.session_id or (row.is_reminder and row.due and not is_ripe(row, now)):
            continue
        just_asked = row.state == "raised" and now.timestamp() - row.changed_epoch < 3600
        tells = not words.is_small_talk(asked.text) and not is_question(asked.text)
        if just_asked and words.has_cue(asked.text, "dismisses"):
            move(row, "dismissed", now)
        elif tells and (just_asked or (is_ripe(row, now) and is_about(asked.text, row.text))):
            move(row, "answered", now)
        elif row.state == "open" and (row.ref == prompted or (is_ripe(row, now) and is_about(questions, row.text))):
            move(row, "raised", now)


def move(row: FollowUpRow, state: FollowUpState, now: datetime) -> None:
    row.state, row.changed_epoch = state, now.timestamp()


def take_due(tx: Transaction, now: datetime) -> list[FollowUp]:
    """Each is given as it was when it rang."""
    rows = queries.due(tx, now)
    rung = [value(tx, row) for row in rows]
    for row in rows:
        reminders.ring(row, now)
    return rung


def expire(db: Database, now: datetime) -> None:
    """A reminder never goes stale before it has rung."""
    limits = (now - _RAISED_FOR).timestamp(), (now - _OPEN_FOR).timestamp()
    with db.read() as tx:
        if not queries.any_stale(tx, *limits):
            return
    with db.write() as tx:
        queries.mark_stale(tx, *limits)


def value(tx: Transaction, row: FollowUpRow) -> FollowUp:
    source: str = ids.session_id(row.session_id) if row.session_id else ""
    if row.message_id:
        source = tx.get_one(MessageRow, row.message_id).ref
    due = datetime.fromisoformat(row.due) if row.due else None
    space, repeat = (
        tx.get_one(SpaceRow, row.space_id).name,
        rules.in_words(row.repeats, due.tzinfo if due else None, Phrasebook()),
    )
    return FollowUp(row.ref, row.text, row.state, source, due, space, row.repeats, repeat, row.zone, row.is_reminder)


def _subject(follow_up: str) -> set[str]:
    return words.content_terms(words.without_cue(follow_up, "follow_up_frame"))


def _shared(text: str, follow_up: str) -> int:
    return len(_subject(follow_up).intersection(words.terms(text[:5000])))

"""Follow-ups: raised once at a fitting moment, and closed when they are answered, dismissed or stale."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import text as sql
from sqlmodel import col, select

from companion import ids
from companion.clock import stamp
from companion.store.database import Database, Transaction
from companion.store.memory_tables import FollowUpRow
from companion.store.tables import MessageRow, SessionRow, SpaceRow, dated
from companion.text import future, words
from companion.text.sentences import is_question, sentences
from companion.values import FollowUp, FollowUpState

PENDING = ("open", "raised")
_OPEN_FOR, _RAISED_FOR = timedelta(days=30), timedelta(days=7)
# Someone who is back within hours has no news yet.
_TOO_SOON = timedelta(hours=6)
# Of several hundred, the most pressing are the only ones that a turn looks at.
_MOST_WATCHED = 60
_UNHELD = "NOT EXISTS (SELECT 1 FROM messages q WHERE q.session_id = follow_ups.session_id AND q.quiet)"
_KEPT = "(message_id IS NULL OR (SELECT kept FROM messages WHERE id = message_id))"


def remind(tx: Transaction, space_id: int, message: MessageRow, sentence: str) -> None:
    """A reminder that the user asked for, in their words."""
    if not tx.sql("SELECT 1 FROM follow_ups WHERE message_id = ? AND text = ?", [message.id, sentence]):
        due = future.moment(sentence, message.moment)
        _add(tx, space_id, message.session_id, sentence, due, message.moment, message.id)


def replace_for(tx: Transaction, session: SessionRow, texts: Sequence[str]) -> None:
    """A session's artifact now has these. One that was raised or closed doesn't come back in other words."""
    tx.sql("DELETE FROM follow_ups WHERE session_id = ? AND message_id IS NULL AND state = 'open'", [session.id])
    query = (
        "SELECT text FROM follow_ups WHERE session_id = ? OR (space_id = ? AND state = 'open') ORDER BY id DESC LIMIT ?"
    )
    known = [text for (text,) in tx.sql(query, [session.id, session.space_id, _MOST_WATCHED])]
    said = "SELECT text FROM messages WHERE session_id = ? AND role = 'user' AND kept"
    spoken = [sentence for (text,) in tx.sql(said, [session.id]) for sentence in sentences(text)] if texts else []
    for text in texts:
        if not any(is_about(other, text) for other in known):
            known.append(text)
            # The date is read from the user's own words, since a model makes dates up.
            times = (future.moment(s, session.moment) for s in spoken if _shared(s, text) and future.lies_ahead(s))
            _add(tx, session.space_id, session.id, text, next(filter(None, times), None), session.moment)


def pressing(tx: Transaction, space_id: int, now: datetime, states: Sequence[str] = ("open",)) -> list[FollowUpRow]:
    """What is due comes first, then the newest. Those from a session that holds something back are left out."""
    query = (
        select(FollowUpRow)
        .filter_by(space_id=space_id)
        .where(col(FollowUpRow.state).in_(states), sql(_KEPT), sql(_UNHELD))
    )
    is_due = (col(FollowUpRow.due_epoch) <= now.timestamp()).desc()
    return list(
        tx.exec(query.order_by(is_due, col(FollowUpRow.epoch).desc(), col(FollowUpRow.id).desc()).limit(_MOST_WATCHED))
    )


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
    for row in pressing(tx, space_id, now, PENDING):
        if row.session_id == asked.session_id:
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


def due(tx: Transaction, now: datetime) -> list[FollowUpRow]:
    """Dated ones whose time has come, and of which the user hasn't been told."""
    query = select(FollowUpRow).filter_by(notified=False).where(col(FollowUpRow.state).in_(PENDING), sql(_KEPT))
    query = query.where(col(FollowUpRow.due_epoch) <= now.timestamp(), sql(f"(message_id IS NOT NULL OR {_UNHELD})"))
    return list(tx.exec(query.order_by(col(FollowUpRow.due_epoch))))


def take_due(tx: Transaction, now: datetime) -> list[FollowUp]:
    rows = due(tx, now)
    for row in rows:
        row.notified = True
    return [value(tx, row) for row in rows]


def expire(db: Database, now: datetime) -> None:
    """A reminder that the user asked for never goes stale before they have been told."""
    stale = """(state = 'raised' AND changed_epoch < ?1 OR state = 'open' AND max(epoch, coalesce(due_epoch, 0)) < ?2)
        AND (message_id IS NULL OR due IS NULL OR notified)"""
    limits = [(now - _RAISED_FOR).timestamp(), (now - _OPEN_FOR).timestamp()]
    with db.read() as tx:
        if not tx.sql(f"SELECT 1 FROM follow_ups WHERE {stale} LIMIT 1", limits):
            return
    with db.write() as tx:
        tx.sql(f"UPDATE follow_ups SET state = 'stale' WHERE {stale}", limits)


def listed(tx: Transaction, space_id: int, *, closed_too: bool) -> list[FollowUp]:
    query = select(FollowUpRow).filter_by(space_id=space_id).where(sql(_KEPT)).order_by(col(FollowUpRow.id))
    return [
        value(tx, row) for row in tx.exec(query if closed_too else query.where(col(FollowUpRow.state).in_(PENDING)))
    ]


def value(tx: Transaction, row: FollowUpRow) -> FollowUp:
    source = tx.get_one(MessageRow, row.message_id).ref if row.message_id else ids.session_id(row.session_id)
    due = datetime.fromisoformat(row.due) if row.due else None
    return FollowUp(row.ref, row.text, row.state, source, due, tx.get_one(SpaceRow, row.space_id).name)


def _subject(follow_up: str) -> set[str]:
    return words.content_terms(words.without_cue(follow_up, "follow_up_frame"))


def _shared(text: str, follow_up: str) -> int:
    return len(_subject(follow_up).intersection(words.terms(text[:5000])))


def _add(
    tx: Transaction,
    space_id: int,
    session_id: int,
    text: str,
    at: datetime | None,
    said: datetime,
    message_id: int | None = None,
) -> None:
    when = {
        "due": at and stamp(at),
        "due_epoch": at and at.timestamp(),
        "changed_epoch": said.timestamp(),
        **dated(said),
    }
    tx.add(FollowUpRow(space_id=space_id, session_id=session_id, message_id=message_id, text=text, **when))
    tx.flush()

"""Telling when a long session has clearly changed its subject.

By words alone, since this is decided before the message is stored, and no model is called before that.
"""

from companion.store import messages
from companion.store.database import Transaction
from companion.store.tables import SessionRow
from companion.text import words

LONG_MESSAGES = 16
_LOOKED_BACK = 12
# Two unrelated sentences of this many subject words share none about as often as related ones share one.
_SUBJECT_WORDS = 4
# In a chat that leaps about anyway, one more leap is no change.
_HELD_TOGETHER = 0.6


def changes(tx: Transaction, session: SessionRow, text: str) -> bool:
    if (
        session.last_number < LONG_MESSAGES
        or len(recent := messages.tail(tx, session.id, LONG_MESSAGES)) < LONG_MESSAGES
    ):
        return False
    if words.has_cue(text[:200], "new_topic"):
        return True
    subject = words.content_terms(text[:2000])
    if len(subject) < _SUBJECT_WORDS or words.has_cue(text[:30], "leans") or words.has_cue(text[:2000], "recalls"):
        return False
    said = [words.content_terms(row.text[:2000]) for row in recent]
    if any(subject & terms for terms in said[-_LOOKED_BACK:]):
        return False
    users = [at for at, row in enumerate(recent) if row.role == "user" and at > 1 and len(said[at]) > 1]
    linked = sum(any(said[at] & terms for terms in said[:at]) for at in users)
    return bool(users) and linked >= _HELD_TOGETHER * len(users)

"""Opening a session with a follow-up that is due or, now and then, an old moment."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from companion import resources
from companion.agenda import follow_ups, queries
from companion.memory import core
from companion.store import sessions, state
from companion.store.database import Transaction
from companion.store.tables import MessageRow
from companion.text import tokens, words
from companion.text.dates import spoken
from companion.text.quoting import one_line

_OLD, _BETWEEN_MOMENTS = timedelta(days=30), timedelta(days=14)
_TOKENS = 50


@dataclass(frozen=True)
class Opener:
    id: str
    source: str
    text: str


def choose(tx: Transaction, space_id: int, message: MessageRow, now: datetime) -> Opener | None:
    """Only a greeting leaves room for one. Someone who comes with a request gets an answer to it."""
    if message.parent_id is not None or not words.is_small_talk(message.text):
        return None
    for row in queries.pressing(tx, space_id, now):
        if follow_ups.is_ripe(row, now):
            wording = "raise_reminder" if row.is_reminder else "raise_follow_up"
            return _opener(row.ref, follow_ups.value(tx, row).source, wording, row.moment, row.text)
    last_epoch, last_id = (state.get(tx, f"old moment {space_id}") or "0 0").split()
    if now.timestamp() - float(last_epoch) < _BETWEEN_MOMENTS.total_seconds():
        return None
    old = [
        (row, said)
        for row, said in core.listed(tx, space_id, "confirmed")
        if said.role == "user" and now - said.moment > _OLD and not sessions.holds_back(tx, said.session_id)
    ]
    for moment, said in sorted(old, key=lambda pair: pair[0].id <= int(last_id))[:1]:  # Each in its turn.
        return _opener(moment.ref, said.ref, "raise_moment", said.moment, moment.text)
    return None


def note_used(tx: Transaction, space_id: int, opener: Opener, now: datetime) -> None:
    if opener.id.startswith("M"):
        state.put(tx, f"old moment {space_id}", f"{now.timestamp()} {opener.id[1:]}")


def _opener(ref: str, source: str, wording: str, day: datetime, text: str) -> Opener:
    said = one_line(tokens.shorten(text, _TOKENS))
    return Opener(ref, source, resources.prompt(f"chat.{wording}", day=spoken(day), text=said))

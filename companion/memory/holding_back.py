""" "Keep this, but don't bring it up": messages that stay out of prompts unless the user asks about them."""

from collections.abc import Sequence
from datetime import date, datetime

from companion import ids
from companion.memory import digests
from companion.memory.claims import ledger
from companion.store import messages, records, sessions
from companion.store.database import Transaction
from companion.store.memory_tables import ClaimRow
from companion.store.tables import MessageRow, SessionRow


def messages_behind(tx: Transaction, ref: str, space_id: int | None = None) -> list[MessageRow]:
    """A message, all of a session's, or those that a claim rests on."""
    if ids.number("C", ref) is not None:
        claim = records.by_id(tx, ClaimRow, ref, space_id)
        return [tx.get_one(MessageRow, row.message_id) for row in ledger.evidence(tx, claim)]
    session = sessions.by_id(tx, ref, [space_id] if space_id else None)
    return [messages.by_id(tx, ref)] if "." in ref else messages.kept(tx, session.id)


def hold_back(tx: Transaction, rows: Sequence[MessageRow], quiet: bool, now: datetime) -> None:
    for row in rows:
        tx.get_one(MessageRow, row.id).quiet = quiet
    for session in (tx.get_one(SessionRow, number) for number in {row.session_id for row in rows}):
        digests.outdate(tx, session.space_id, date.fromisoformat(session.local_date), now, withdraw=True)
        sessions.refresh_prompts(tx, session.space_id)


def held_back(tx: Transaction) -> frozenset[str]:
    """Those messages, the replies to them, and their sessions' artifacts, which would all tell of it."""
    query = """SELECT q.session_id, q.number, r.number FROM messages q
        LEFT JOIN messages r ON r.parent_id = q.id AND r.role = 'assistant' WHERE q.quiet"""
    return frozenset(
        ids.message_id(session, number) if number else ids.session_id(session)
        for session, *numbers in tx.sql(query)
        for number in (0, *numbers)
    )

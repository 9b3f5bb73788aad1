"""Traces: how each reply's case came about. After 30 days only the reply's source IDs stay."""

import hashlib
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from companion.case import queries
from companion.errors import NotFound
from companion.store import messages
from companion.store.database import Database, Transaction
from companion.store.tables import MessageRow, TracePartRow, TraceRow
from companion.values import Candidate, Trace

if TYPE_CHECKING:
    from companion.case.build import Case

KEPT_FOR = timedelta(days=30)


def save(
    tx: Transaction,
    reply: MessageRow,
    case: "Case",
    *,
    system: str,
    portrait: Mapping[str, str],
    in_prompt: Sequence[str],
    last_message: str,
    tokens: Mapping[str, int],
    working: Mapping[str, int],
) -> None:
    candidates: dict[str, tuple[float, str]] = {}
    included = set(case.ids)
    for each in case.ranked:
        if each.piece.ref not in candidates or any(e.piece.id == each.piece.id for e in case.excerpts):
            candidates[each.piece.ref] = round(each.score, 2), case.verdicts[each.piece.id].value
    body = {
        "kind": case.need.kind,
        "vectors": case.need.meaning is not None,
        "case": case.text,
        "last_message": last_message,
        "excerpts": dict(reversed(case.quoted)),
        "portrait": dict(portrait),
        "in_prompt": list(in_prompt),
        "candidates": [[ref, *about, ref in included] for ref, about in candidates.items()],
        "tokens": dict(tokens),
        "milliseconds": case.milliseconds,
    }
    digest = hashlib.sha256(system.encode()).hexdigest()
    tx.merge(TracePartRow(digest=digest, text=system))
    tx.flush()
    tx.add(TraceRow(message_id=reply.id, epoch=reply.epoch, system_digest=digest, working=dict(working), body=body))


def expire(db: Database, now: datetime) -> None:
    limit = [(now - KEPT_FOR).timestamp()]
    with db.read() as tx:
        if not tx.sql("SELECT 1 FROM traces WHERE epoch < ? LIMIT 1", limit):
            return
    with db.write() as tx:
        tx.sql("DELETE FROM traces WHERE epoch < ?", limit)
        tx.sql("DELETE FROM trace_parts WHERE digest NOT IN (SELECT system_digest FROM traces)")


def working_after(tx: Transaction, hot: Sequence[MessageRow]) -> dict[str, int]:
    """Working memory rides on the replies, so it follows the kept branch and ends with the hot window."""
    last = next((row for row in reversed(hot) if row.role == "assistant"), None)
    row = tx.get(TraceRow, last.id) if last else None
    return row.working if row else {}


def reply_of(tx: Transaction, ref: str) -> MessageRow:
    """The reply with this ID, or the reply to the user's message with it."""
    message = messages.by_id(tx, ref)
    if message.role == "user":
        if (reply := queries.reply_to(tx, message.id)) is None:
            raise NotFound(f"{message.ref} has no reply, so there is nothing to explain.")
        message = tx.get_one(MessageRow, reply)
    return message


def load(tx: Transaction, reply: MessageRow) -> Trace:
    row = tx.get(TraceRow, reply.id)
    if row is None:
        return Trace(reply.ref, tuple(reply.sources), used=tuple(reply.used))
    return Trace(
        reply.ref,
        tuple(reply.sources),
        kind=row.body["kind"],
        used_vectors=row.body["vectors"],
        case=row.body["case"],
        system=tx.get_one(TracePartRow, row.system_digest).text,
        in_prompt=tuple(row.body["in_prompt"]),
        last_message=row.body["last_message"],
        candidates=tuple(Candidate(*candidate) for candidate in row.body["candidates"]),
        tokens=row.body["tokens"],
        milliseconds=row.body["milliseconds"],
        portrait=row.body.get("portrait", {}),  # Traces of earlier releases have none.
        used=tuple(reply.used),
        excerpts=row.body.get("excerpts", {}),
    )

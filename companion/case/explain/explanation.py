"""A trace with the words behind its IDs, its exact prompt, and how prompts have grown up to it."""

import json

from companion import ids
from companion.case.explain import trace
from companion.store import messages
from companion.store.database import Transaction
from companion.store.tables import MessageRow
from companion.text import tokens
from companion.text.quoting import inert
from companion.values import Explanation

_CANDIDATES, _TOKENS_EACH, _TURNS = 40, 45, 100
_SIZES = """SELECT m.session_id, m.number, t.body -> 'tokens' FROM traces t
    CROSS JOIN messages m ON m.id = t.message_id CROSS JOIN sessions s ON s.id = m.session_id
    WHERE t.message_id <= ?1 AND (m.kept OR m.id = ?1) AND s.space_id = ?2 ORDER BY t.message_id DESC LIMIT ?3"""


def explain(tx: Transaction, reply: MessageRow, space_id: int) -> Explanation:
    record = trace.load(tx, reply)
    refs = {*record.sources, *(each.id for each in record.candidates[:_CANDIDATES])}
    texts = messages.source_names(tx, refs) | {ref: row.text for ref in refs if (row := messages.find(tx, ref))}
    texts |= {**record.portrait, **record.excerpts}  # Of a long source, these are the sentences that mattered.
    recent = [(row.role, inert(row.text)) for ref in record.in_prompt if (row := messages.find(tx, ref)) and row.text]
    sizes = reversed(tx.sql(_SIZES, [reply.id, space_id, _TURNS]))
    return Explanation(
        record,
        {ref: tokens.shorten(" ".join(texts[ref][:1000].split()), _TOKENS_EACH) for ref in refs if ref in texts},
        tuple(reply.irrelevant),
        (("system", record.system), *recent, ("user", record.last_message)) if record.kind else (),
        tuple((ids.message_id(session, number), sum(json.loads(parts).values())) for session, number, parts in sizes),
    )

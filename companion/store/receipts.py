"""What a message led to: something remembered or updated, a reminder or a marked moment."""

import json
from collections import defaultdict
from collections.abc import Sequence

from companion.store.database import Transaction
from companion.values import Receipt

_THESE = "message_id IN (SELECT value FROM json_each(?1))"
_QUERY = f"""
    SELECT message_id, 'C' || c.id, 'remembered', e.text, NULL, NULL FROM evidence e JOIN claims c ON c.id = e.claim_id
        WHERE {_THESE} AND c.pinned AND c.status != 'retracted'
    UNION ALL SELECT message_id, 'C' || c.id, 'updated', c.object, NULL, NULL FROM evidence e
        JOIN claims c ON c.id = e.claim_id WHERE {_THESE} AND c.status = 'current' AND c.ruling IS NULL
        AND EXISTS (SELECT 1 FROM relations r WHERE r.claim_id = c.id AND r.kind = 'changes')
    UNION ALL SELECT message_id, 'F' || id, 'reminder', text, due, repeats FROM follow_ups
        WHERE {_THESE} AND state != 'dismissed'
    UNION ALL SELECT changed_by, 'F' || id, 'reminder changed', text, iif(state = 'open', due, NULL), repeats
        FROM follow_ups WHERE changed_by IN (SELECT value FROM json_each(?1))
    UNION ALL SELECT message_id, 'M' || id, 'marked', text, NULL, NULL FROM moments
        WHERE {_THESE} AND state IN ('marked', 'nominated')"""


def of(tx: Transaction, message_ids: Sequence[int]) -> dict[int, list[Receipt]]:
    found = defaultdict(list)
    for message_id, *about in tx.sql(_QUERY, [json.dumps(list(message_ids))]):
        found[message_id].append(Receipt(*about))
    return found

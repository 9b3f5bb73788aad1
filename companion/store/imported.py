"""What an imported message is known by on any machine. Its UUID is its space's own, and so differs between them."""

import json
from collections.abc import Mapping
from typing import Any

from companion.store import state
from companion.store.database import Transaction
from companion.store.tables import LIVED, SpaceRow
from companion.text import attached

_MESSAGES = f"""SELECT json_object('space', p.name, 'source_key', s.source_key, 'id', m.id, 'uuid', m.uuid,
    'session_uuid', s.uuid, 'origin', m.origin, 'role', m.role, 'source_id', m.source_id, 'number', m.number,
    'epoch', m.epoch, 'text', m.text, 'attachments', json(m.attachments))
    FROM messages m JOIN sessions s ON s.id = m.session_id JOIN spaces p ON p.id = s.space_id
    WHERE m.origin != '{LIVED}' AND s.source_key NOT NULL"""


def source(space: str, source_key: str, message: Mapping[str, Any]) -> str:
    """It has none of its words, since a tombstone is made of it."""
    place = message["source_id"] or [message["number"], len(attached.words_of(message["text"]))]
    return json.dumps([space, source_key, message["origin"], message["role"], int(message["epoch"]), place])


def source_of(tx: Transaction, message_id: int) -> str | None:
    return next(iter(_by_source(tx.sql(f"{_MESSAGES} AND m.id = ?", [message_id]))), None)


def in_sessions(tx: Transaction, session_ids: list[int]) -> dict[str, dict[str, Any]]:
    """By their sources."""
    return _by_source(tx.sql(f"{_MESSAGES} AND s.id IN (SELECT value FROM json_each(?))", [json.dumps(session_ids)]))


def namespaces(tx: Transaction, space: SpaceRow) -> list[str]:
    """The space's UUID, and then those that it has on the machines whose archives were merged into it."""
    return [space.uuid, *state.starting_with(tx, f"space {space.id} is also ").values()]


def add_namespace(tx: Transaction, space_id: int, uuid: str) -> None:
    state.put(tx, f"space {space_id} is also {uuid}", uuid)


def _by_source(rows: list[Any]) -> dict[str, dict[str, Any]]:
    found = (json.loads(each) for (each,) in rows)
    return {source(each["space"], each["source_key"], each): each for each in found}

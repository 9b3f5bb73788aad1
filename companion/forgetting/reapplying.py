"""Forgetting once more what a backup or an archive has brought back."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any

from companion import ids
from companion.forgetting import owed, planning
from companion.forgetting.echoes import GAP
from companion.forgetting.erase import erase
from companion.forgetting.plan import Choices
from companion.store import messages, tombstones
from companion.store.database import Transaction
from companion.text.sentences import fragments, sentences


def put_back(tx: Transaction, message_id: int, older: Mapping[str, Any]) -> None:
    """Let a message have its forgotten sentences again until `forget_again`, which traces what else came of them."""
    (text,) = tx.sql("SELECT text FROM messages WHERE id = ?", [message_id])[0]
    if GAP in text and text != older["text"]:
        dropped = set(sentences(older["text"])).difference(sentences(text))
        if any(tombstones.has(tx, "sentence", older["uuid"], part) for each in dropped for part in _forms(each)):
            tx.sql("UPDATE messages SET text = ? WHERE id = ?", [older["text"], message_id])


def forget_again(tx: Transaction, now: datetime, is_unseen: Callable[[str], bool] | None = None) -> None:
    """A session at a time, as each has a secret of its own. What the user chose to keep then is kept now.

    `is_unseen` tells by its UUID a reply that the forget never saw, since only this copy has it.
    """
    if not (gone := tombstones.every(tx)):
        return
    for session, (refs, cuts) in _marked(tx, gone).items():
        said = [*(messages.by_id(tx, ref) for ref in refs), *messages.in_order(tx, list(cuts))]
        follows_echoes = any(tombstones.digest("echoes", row.uuid) in gone for row in said)
        erase(tx, planning.remake(tx, session, refs, cuts, is_unseen if follows_echoes else None), now)
    for number, uuid in tx.sql("SELECT id, uuid FROM notes"):
        if tombstones.digest("attachment", uuid) in gone:
            tx.sql("DELETE FROM notes WHERE id = ?", [number])
            owed.require_scrub(tx)
    evidence = "SELECT DISTINCT claim_id, m.uuid, e.text FROM evidence e JOIN messages m ON m.id = e.message_id"
    for claim, uuid, text in tx.sql(evidence):
        if tombstones.digest("claim", uuid, text, _value(tx, claim)) in gone:
            erase(tx, planning.make(tx, [f"C{claim}"], Choices(echoes=False, evidence=False)), now)


def _is_gone(uuid: str, sentence: str, gone: set[str]) -> bool:
    return any(tombstones.digest("sentence", uuid, form) in gone for form in _forms(sentence))


def _forms(sentence: str) -> set[str]:
    return {sentence, *fragments(sentence)}


def _value(tx: Transaction, claim_id: int) -> str:
    return next((value for (value,) in tx.sql("SELECT value_key FROM claims WHERE id = ?", [claim_id])), "\0")


def _marked(tx: Transaction, gone: set[str]) -> dict[int, tuple[list[str], dict[int, list[str]]]]:
    """By session: the messages to go, and the sentences to cut out of others."""
    found: dict[int, tuple[list[str], dict[int, list[str]]]] = defaultdict(lambda: ([], {}))
    query = "SELECT id, session_id, number, uuid, state FROM messages ORDER BY epoch, id"
    for row_id, session, number, uuid, state in tx.sql(query):
        if tombstones.digest("message", uuid) in gone:
            found[session][0].append(ids.message_id(session, number))
        elif tombstones.digest("cut", uuid) in gone:
            texts = tx.sql(_TEXTS, [row_id])
            said = (each for (text,) in texts for each in sentences(text))
            is_unfinished = state == "streaming"  # Half a sentence has no tombstone.
            cut = [each for each in said if is_unfinished or _is_gone(uuid, each, gone)]
            if cut:
                found[session][1][row_id] = cut
    return found


_TEXTS = """SELECT text FROM messages WHERE id = ?1 UNION ALL SELECT thinking FROM messages WHERE id = ?1
    UNION ALL SELECT value FROM messages m, json_each(m.activity) WHERE m.id = ?1"""

"""Forgetting once more what a backup or an archive has brought back."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any

from companion import ids
from companion.forgetting import owed, planning, queries
from companion.forgetting.echoes import GAP
from companion.forgetting.erase import erase
from companion.forgetting.plan import Choices
from companion.store import messages, tombstones
from companion.store.database import Transaction
from companion.store.memory_tables import ClaimRow
from companion.text.sentences import fragments, sentences


def put_back(tx: Transaction, message_id: int, older: Mapping[str, Any]) -> None:
    """Let a message have its forgotten sentences again until `forget_again`, which traces what else came of them."""
    text = queries.text_of(tx, message_id)
    if GAP in text and text != older["text"]:
        dropped = set(sentences(older["text"])).difference(sentences(text))
        if any(tombstones.has(tx, "sentence", older["uuid"], part) for each in dropped for part in _forms(each)):
            queries.set_text(tx, message_id, older["text"])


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
    for number, uuid in queries.note_uuids(tx):
        if tombstones.digest("attachment", uuid) in gone:
            queries.delete_row(tx, "notes", number)
            owed.require_scrub(tx)
    for claim, uuid, text, value_key in queries.all_evidence(tx):
        if tombstones.digest("claim", uuid, text, value_key) in gone and tx.get(ClaimRow, claim) is not None:
            erase(tx, planning.make(tx, [f"C{claim}"], Choices(echoes=False, evidence=False)), now)


def _is_gone(uuid: str, sentence: str, gone: set[str]) -> bool:
    return any(tombstones.digest("sentence", uuid, form) in gone for form in _forms(sentence))


def _forms(sentence: str) -> set[str]:
    return {sentence, *fragments(sentence)}


def _marked(tx: Transaction, gone: set[str]) -> dict[int, tuple[list[str], dict[int, list[str]]]]:
    """By session: the messages to go, and the sentences to cut out of others."""
    found: dict[int, tuple[list[str], dict[int, list[str]]]] = defaultdict(lambda: ([], {}))
    for row_id, session, number, uuid, state in queries.message_identities(tx):
        if tombstones.digest("message", uuid) in gone:
            found[session][0].append(ids.message_id(session, number))
        elif tombstones.digest("cut", uuid) in gone:
            said = (each for text in queries.every_text_of(tx, row_id) for each in sentences(text))
            is_unfinished = state == "streaming"  # Half a sentence has no tombstone.
            cut = [each for each in said if is_unfinished or _is_gone(uuid, each, gone)]
            if cut:
                found[session][1][row_id] = cut
    return found

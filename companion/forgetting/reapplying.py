"""Forgetting once more what a backup or an archive has brought back."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from datetime import datetime

from companion import ids
from companion.forgetting import owed, planning, queries
from companion.forgetting.erase import erase
from companion.forgetting.plan import Choices, Copy
from companion.forgetting.planning import Marked
from companion.store import attachments, messages, records, tombstones
from companion.store.database import Transaction
from companion.store.memory_tables import ClaimRow
from companion.store.migrations.m012_sentences import whole_sentence_tombstones
from companion.store.tables import MessageRow, NoteRow, SessionRow
from companion.store.tombstones import GAP
from companion.text.sentences import sentences


def forget_after_merge(
    tx: Transaction, now: datetime, arrived: Collection[str], older: Mapping[int, str], theirs: Collection[int]
) -> None:
    """`arrived` has the UUIDs that an archive brought, and `older` its text for each message that was cut here.

    Those have their sentences again for a moment, so that what the archive made of them can be traced. `theirs` has
    the rows of all the archive's messages.
    """
    present = {number: queries.text_of(tx, number) for number in older}
    for number, text in older.items():
        queries.set_text(tx, number, text)
    tx.expire_all()
    forget_again(tx, now, Copy(arrived.__contains__, arrived.__contains__), brought_back=older)
    for number, text in present.items():
        queries.set_text(tx, number, text)
    tx.expire_all()

    def is_only_here(uuid: str) -> bool:
        number = queries.message_with(tx, uuid)
        return number is not None and number not in theirs

    # An archive may also bring a forget, of something that was still here, and that replies here have retold.
    forget_again(tx, now, Copy(is_only_here))


def forget_again(tx: Transaction, now: datetime, copy: Copy, brought_back: Collection[int] = ()) -> None:
    """A session at a time, as each has a secret of its own. What the user chose to keep then is kept now."""
    if not (gone := tombstones.every(tx)):
        return
    for marked in _marked(tx, gone):
        said = [*(_record(tx, ref) for ref in marked.refs), *messages.in_order(tx, [*marked.cuts, *marked.blanked])]
        if any(copy.is_older(row.uuid) or (isinstance(row, MessageRow) and row.id in brought_back) for row in said):
            follows_echoes = any(tombstones.digest("echoes", row.uuid) in gone for row in said)
            erase(tx, planning.remake(tx, marked, copy if follows_echoes else replace(copy, is_unseen=_never)), now)
    for table, mark in (("follow_ups", "reminder"), ("entries", "entry")):
        for number, uuid in queries.uuids_of(tx, table):
            if tombstones.digest(mark, uuid) in gone:
                queries.delete_row(tx, table, number)
                owed.require_scrub(tx)
    for claim, uuid, text, value_key in queries.all_evidence(tx):
        is_gone = _has_words(gone, "evidence", uuid, text) and _has_words(gone, "claim", uuid, text, value_key)
        if is_gone and tx.get(ClaimRow, claim) is not None:
            erase(tx, planning.make(tx, [f"C{claim}"], Choices(echoes=False, evidence=False)), now)


def _has_words(gone: set[str], kind: str, uuid: str, *said: str) -> bool:
    return not gone.isdisjoint(tombstones.of_words(kind, uuid, *said))


def _never(_: str) -> bool:
    return False


def _record(tx: Transaction, ref: str) -> MessageRow | NoteRow:
    return messages.by_id(tx, ref) if "." in ref else records.by_id(tx, NoteRow, ref)


def _marked(tx: Transaction, gone: set[str]) -> Iterator[Marked]:
    """By session. A file counts with the first that holds it."""
    found: dict[int, Marked] = {}

    def of(session: int) -> Marked:
        if session not in found:
            found[session] = Marked(tx.get_one(SessionRow, session).space_id)
        return found[session]

    for row_id, session, number, uuid, state in queries.message_identities(tx):
        if tombstones.digest("message", uuid) in gone:
            of(session).refs.append(ids.message_id(session, number))
        elif tombstones.digest("reply", uuid) in gone:
            if queries.text_of(tx, row_id) != GAP:
                of(session).blanked.append(row_id)
        elif tombstones.digest("cut", uuid) in gone:
            texts = queries.every_text_of(tx, row_id)
            gone.update([each for text in texts for each in whole_sentence_tombstones("sentence", uuid, text, gone)])
            said = (each for text in texts for each in sentences(text))
            is_unfinished = state == "streaming"  # Half a sentence has no tombstone.
            if cut := [each for each in said if is_unfinished or _has_words(gone, "sentence", uuid, each)]:
                of(session).cuts[row_id] = cut
    for number, uuid in queries.uuids_of(tx, "notes"):
        if tombstones.digest("attachment", uuid) in gone:
            if holders := attachments.holders(tx, uuid):
                of(holders[0].session_id).refs.append(f"N{number}")
            else:
                yield Marked(tx.get_one(NoteRow, number).space_id, [f"N{number}"])
    yield from found.values()

"""What forgetting reads and deletes. It reads the messages themselves, since the indexes leave out old branches."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from sqlmodel import col, select

from companion import ids
from companion.store.database import Transaction
from companion.store.memory_tables import AnnotationRow, ClaimRow, DigestRow, FollowUpRow, MomentRow
from companion.store.project_tables import ProjectRow
from companion.store.tables import LIVED, ArtifactRow, MessageRow, SessionRow
from companion.text import words

InSpace = TypeVar("InSpace", MomentRow, FollowUpRow, AnnotationRow, DigestRow, SessionRow, ProjectRow)
_LISTED = "(SELECT value FROM json_each(?))"


class Said(NamedTuple):
    """As much of a message as it takes to see whether it is worth loading."""

    id: int
    uuid: str
    space_id: int
    session_id: int
    parent_id: int | None
    kept: bool
    text: str
    shown: str
    """As JSON."""


def said(tx: Transaction, role: str, since: float = float("-inf")) -> Iterator[Said]:
    """In every space, in order of time."""
    query = """SELECT m.id, m.uuid, s.space_id, m.session_id, m.parent_id, m.kept, m.text, m.shown
        FROM messages m JOIN sessions s ON s.id = m.session_id
        WHERE m.role = ? AND m.epoch >= ? ORDER BY m.epoch, m.id"""
    return map(Said._make, tx.sql(query, [role, since]))


def on_every_branch(tx: Transaction, session_id: int) -> list[MessageRow]:
    return list(tx.exec(select(MessageRow).filter_by(session_id=session_id).order_by(col(MessageRow.number))))


def edited_away(tx: Transaction, message: MessageRow) -> list[MessageRow]:
    query = """SELECT id FROM messages INDEXED BY messages_by_parent
        WHERE parent_id IS ? AND session_id = ? AND role = 'user' AND NOT kept AND id != ?"""
    found = tx.sql(query, [message.parent_id, message.session_id, message.id]) if message.role == "user" else []
    return [tx.get_one(MessageRow, number) for (number,) in found]


def replies_by_code(tx: Transaction, space_id: int) -> list[MessageRow]:
    """Those to a request to forget, and to its confirmation."""
    query = select(MessageRow).filter_by(role="assistant", model=None, origin=LIVED)
    in_space = select(SessionRow.id).filter_by(space_id=space_id)
    return list(tx.exec(query.where(col(MessageRow.session_id).in_(in_space))))


def sessions_of_same_chats(tx: Transaction, session_ids: Collection[int]) -> set[int]:
    """An imported chat that spans days is several sessions, whose keys differ only in a last number."""
    chat = "rtrim(source_key, '0123456789')"
    query = f"""SELECT id FROM sessions WHERE origin != 'jsonl' AND (space_id, {chat}) IN (
        SELECT space_id, {chat} FROM sessions WHERE id IN {_LISTED})"""
    return {*session_ids, *(number for (number,) in tx.sql(query, [json.dumps(list(session_ids))]))}


def spaces_shown_any_of(tx: Transaction, space_id: int) -> list[int]:
    """A permission may have been withdrawn since, so what replies were shown counts."""
    query = """SELECT DISTINCT s.space_id FROM sessions s JOIN messages m ON m.session_id = s.id, json_each(m.shown) j
        WHERE s.space_id != ?1 AND substr(j.value, 1, 1) || CAST(substr(j.value, 2) AS INTEGER) IN (
            SELECT 'S' || id FROM sessions WHERE space_id = ?1 UNION SELECT 'N' || id FROM notes WHERE space_id = ?1)"""
    return [number for (number,) in tx.sql(query, [space_id])]


def has_picture(tx: Transaction, note_id: int) -> bool:
    return bool(tx.sql("SELECT 1 FROM pictures WHERE note_id = ?", [note_id]))


def quiet_by_space(tx: Transaction) -> dict[int, list[str]]:
    """The IDs of the messages that the user has held back."""
    query = """SELECT s.space_id, json_group_array('S' || s.id || '.' || m.number)
        FROM messages m JOIN sessions s ON s.id = m.session_id WHERE m.quiet GROUP BY 1"""
    return {space_id: json.loads(refs) for space_id, refs in tx.sql(query)}


def activity_of_replies(tx: Transaction, message_id: int) -> list[list[str]]:
    return [json.loads(each) for (each,) in tx.sql("SELECT activity FROM messages WHERE parent_id = ?", [message_id])]


def replies_to_quiet(tx: Transaction) -> list[str]:
    query = """SELECT 'S' || r.session_id || '.' || r.number FROM messages q
        JOIN messages r ON r.parent_id = q.id AND r.role = 'assistant' WHERE q.quiet"""
    return [ref for (ref,) in tx.sql(query)]


def notes(tx: Transaction, space_id: int) -> Iterator[tuple[int, str, str, str]]:
    return tx.stream("SELECT id, name, text, local_date FROM notes WHERE space_id = ?", [space_id])


def in_spaces(tx: Transaction, kind: type[InSpace], space_ids: Sequence[int]) -> list[InSpace]:
    return list(tx.exec(select(kind).where(col(kind.space_id).in_(space_ids))))


def artifacts_in(tx: Transaction, space_ids: Sequence[int]) -> list[ArtifactRow]:
    in_space = select(SessionRow.id).where(col(SessionRow.space_id).in_(space_ids))
    return list(tx.exec(select(ArtifactRow).where(col(ArtifactRow.session_id).in_(in_space))))


def claims_resting_on(tx: Transaction, message_ids: Iterable[int]) -> list[ClaimRow]:
    query = f"SELECT DISTINCT claim_id FROM evidence WHERE message_id IN {_LISTED}"
    return [tx.get_one(ClaimRow, number) for (number,) in tx.sql(query, [json.dumps(list(message_ids))])]


def evidence_in(tx: Transaction, message_id: int) -> list[tuple[int, str]]:
    return tx.sql("SELECT claim_id, text FROM evidence WHERE message_id = ?", [message_id])


def claimed_in(tx: Transaction, message_id: int) -> list[tuple[str, str]]:
    """The words of each claim that rests on it, and the claim's value key."""
    query = "SELECT e.text, c.value_key FROM evidence e JOIN claims c ON c.id = e.claim_id WHERE e.message_id = ?"
    return tx.sql(query, [message_id])


def all_evidence(tx: Transaction) -> list[tuple[int, str, str, str]]:
    """Each one's claim, its message's UUID, its words, and the claim's value key."""
    return tx.sql("""SELECT c.id, m.uuid, e.text, c.value_key FROM evidence e
        JOIN messages m ON m.id = e.message_id JOIN claims c ON c.id = e.claim_id""")


def message_identities(tx: Transaction) -> list[tuple[int, int, int, str, str]]:
    """Each one's row, session, number, UUID and state, in order of time."""
    return tx.sql("SELECT id, session_id, number, uuid, state FROM messages ORDER BY epoch, id")


def uuids_of(tx: Transaction, table: str) -> list[tuple[int, str]]:
    return tx.sql(f"SELECT id, uuid FROM {table}")


def text_of(tx: Transaction, message_id: int) -> str:
    return str(tx.sql("SELECT text FROM messages WHERE id = ?", [message_id])[0][0])


def every_text_of(tx: Transaction, message_id: int) -> list[str]:
    """Its words, its thinking, and what it looked up."""
    query = """SELECT text FROM messages WHERE id = ?1 UNION ALL SELECT thinking FROM messages WHERE id = ?1
        UNION ALL SELECT value FROM messages m, json_each(m.activity) WHERE m.id = ?1"""
    return [text for (text,) in tx.sql(query, [message_id])]


def set_text(tx: Transaction, message_id: int, text: str) -> None:
    tx.sql("UPDATE messages SET text = ? WHERE id = ?", [text, message_id])


def delete_evidence(tx: Transaction, claim_id: int, message_id: int) -> None:
    tx.sql("DELETE FROM evidence WHERE claim_id = ? AND message_id = ?", [claim_id, message_id])


def delete_mentions_that_were_cut(tx: Transaction, message_id: int, text: str) -> None:
    query = "SELECT e.id, e.name FROM mentions k JOIN entities e ON e.id = k.entity_id WHERE k.message_id = ?"
    for number, name in tx.sql(query, [message_id]):
        if not set(words.words(name)) <= set(words.words(text)):
            tx.sql("DELETE FROM mentions WHERE entity_id = ? AND message_id = ?", [number, message_id])


def delete_claims_without_evidence(tx: Transaction) -> None:
    tx.sql("DELETE FROM claims WHERE id NOT IN (SELECT claim_id FROM evidence)")


def delete_messages(tx: Transaction, message_ids: Iterable[int]) -> None:
    """Each one's children are handed to its parent. Going from the last, no child is handed on twice."""
    hand_on = "UPDATE messages SET parent_id = (SELECT parent_id FROM messages WHERE id = ?1) WHERE parent_id = ?1"
    for number in sorted(message_ids, reverse=True):
        tx.sql(hand_on, [number])
        tx.sql("DELETE FROM messages WHERE id = ?", [number])


def delete_row(tx: Transaction, table: str, row_id: int) -> None:
    tx.sql(f"DELETE FROM {table} WHERE id = ?", [row_id])


def delete_traces_that_may_hold(tx: Transaction, refs: Collection[str], space_ids: Sequence[int]) -> None:
    query = f"""SELECT t.message_id, m.session_id, m.shown FROM traces t JOIN messages m ON m.id = t.message_id
        JOIN sessions s ON s.id = m.session_id WHERE s.space_id IN {_LISTED}"""
    for message_id, session_id, shown in tx.sql(query, [json.dumps(space_ids)]):
        if any(ref in refs or ref.startswith("D") for ref in (ids.session_id(session_id), *json.loads(shown))):
            tx.sql("DELETE FROM traces WHERE message_id = ?", [message_id])
    tx.sql("DELETE FROM trace_parts WHERE digest NOT IN (SELECT system_digest FROM traces)")


def delete_jobs_of_lost_moments(tx: Transaction) -> None:
    tx.sql("DELETE FROM jobs WHERE kind = 'nominate' AND subject NOT IN (SELECT 'M' || id FROM moments)")


def held_back_by(tx: Transaction, request: MessageRow) -> list[MessageRow]:
    return list(tx.exec(select(MessageRow).filter_by(quiet=True, held_back_by=request.id)))


def message_with(tx: Transaction, uuid: str) -> int | None:
    return tx.number("SELECT id FROM messages WHERE uuid = ?", uuid)

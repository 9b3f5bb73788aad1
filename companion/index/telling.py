"""The index of how much each of the user's sentences tells about their life. The portrait is chosen by it."""

import json
from collections.abc import Sequence

from companion.index import schema
from companion.index.pieces import MESSAGE, PASTED, Piece
from companion.index.profile import Profile
from companion.llm.embedder import Vectors
from companion.store.database import Transaction
from companion.text import words
from companion.text.sentences import asks

# The weight of a sentence that has no vector yet.
_UNREAD = 0.45
# The classifier decides. Telling phrases, in a language that has a table, move its weight by this much.
_VITAL, _STANDING, _PASSING, _ASKS = 0.3, 0.08, -0.15, -0.35


def weigh(sentence: str, by_meaning: float = _UNREAD) -> float:
    """Near 1 for health, constraints, people and who they are; lower for news; near 0 for a question or chatter."""
    if words.is_small_talk(sentence):
        return 0
    weight = by_meaning
    if words.has_cue(sentence, "vital"):
        weight += _VITAL
    elif words.has_cue(sentence, "standing"):
        weight += _STANDING
    if words.has_cue(sentence, "passing"):
        weight += _PASSING
    if asks(sentence):
        weight += _ASKS
    return weight


def store(tx: Transaction, piece: Piece, rows: Vectors, profile: Profile) -> None:
    if piece.role == "user" and piece.source == MESSAGE:
        weights = map(weigh, piece.sentences, map(float, profile.telling(rows)))
        own = [[piece.id, at, weight] for at, weight in enumerate(weights) if piece.marks[at] != PASTED]
        tx.sql_many("INSERT INTO telling VALUES (?, ?, ?)", own)


def weightiest(tx: Transaction, space_id: int, limit: int) -> list[int]:
    """The row IDs of the messages that hold the weightiest sentences."""
    query = """SELECT p.row_id FROM telling t INDEXED BY telling_by_weight CROSS JOIN pieces p ON p.id = t.id
        WHERE t.id BETWEEN ? AND ? ORDER BY t.weight DESC LIMIT ?"""
    return [row_id for (row_id,) in tx.sql(query, [*schema.id_range(space_id), limit])]


def of_messages(tx: Transaction, row_ids: Sequence[int]) -> dict[str, float]:
    """Each indexed sentence of these messages, with its weight."""
    query = """SELECT p.sentences, t.sentence, t.weight FROM pieces p INDEXED BY pieces_by_row
        CROSS JOIN telling t ON t.id = p.id WHERE p.source = ? AND p.row_id IN (SELECT value FROM json_each(?))"""
    return {text.split("\n")[at]: weight for text, at, weight in tx.sql(query, [MESSAGE, json.dumps(list(row_ids))])}

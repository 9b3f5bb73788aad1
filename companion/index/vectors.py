"""The vector index. Each sentence has a vector, in eight bits a dimension, and each piece is found by its `signs`."""

import json
from collections.abc import Sequence
from datetime import date
from functools import lru_cache

import numpy as np

from companion.index import pieces, schema, signs, standing, telling
from companion.index.pieces import Piece
from companion.index.profile import Profile
from companion.llm.embedder import Vectors, unit
from companion.store.database import Transaction


def profile_for(tx: Transaction, tag: str) -> Profile | None:
    """None unless the stored vectors are this embedder's. Vectors of two embedders never meet."""
    rows = tx.sql("SELECT profile FROM embedder WHERE tag = ?", [tag])
    return _parsed(rows[0][0]) if rows else None


def start_over(tx: Transaction, tag: str, profile: Profile) -> None:
    for table in ("embedder", "sign_blocks", *schema.VECTOR_TABLES):
        tx.sql(f"DELETE FROM {table}")
    tx.sql("INSERT INTO embedder VALUES (?, ?)", [tag, profile.to_bytes()])
    tx.sql("INSERT OR IGNORE INTO unembedded SELECT id FROM pieces")


def disown(tx: Transaction) -> None:
    """Recall goes by keywords until the job has learnt the embedder again and started over."""
    tx.sql("DELETE FROM embedder")
    tx.sql("INSERT OR IGNORE INTO unembedded SELECT id FROM pieces")


def waiting(tx: Transaction, limit: int = -1) -> int:
    return int(tx.sql("SELECT count(*) FROM (SELECT 1 FROM unembedded LIMIT ?)", [limit])[0][0])


def next_batch(tx: Transaction, size: int) -> list[Piece]:
    newest = [piece for (piece,) in tx.sql("SELECT id FROM unembedded ORDER BY id DESC LIMIT ?", [size])]
    return pieces.load(tx, newest, with_vectors=False)


def waiting_among(tx: Transaction, piece_ids: Sequence[int]) -> list[int]:
    """In the order given."""
    query = "SELECT value FROM json_each(?) WHERE value IN (SELECT id FROM unembedded) ORDER BY key"
    return [piece for (piece,) in tx.sql(query, [json.dumps(list(piece_ids))])]


def latest_of(tx: Transaction, session_id: int, size: int) -> list[Piece]:
    query = "SELECT id FROM pieces JOIN unembedded USING (id) WHERE session_id = ? ORDER BY number DESC LIMIT ?"
    return pieces.load(tx, [piece for (piece,) in tx.sql(query, [session_id, size])], with_vectors=False)


def store(tx: Transaction, batch: Sequence[Piece], centred: Vectors, profile: Profile) -> None:
    unchanged = set(pieces.load(tx, [piece.id for piece in batch], with_vectors=False))
    means = {}
    for piece, rows in zip(batch, np.split(centred, np.cumsum([len(piece.marks) for piece in batch])), strict=False):
        if piece in unchanged and tx.sql("DELETE FROM unembedded WHERE id = ? RETURNING id", [piece.id]):
            means[piece.id] = np.sqrt([len(sentence) for sentence in piece.sentences], dtype=np.float32) @ rows
            tx.sql("INSERT INTO piece_vectors VALUES (?, ?)", [piece.id, _quantise(rows)])
            standing.store(tx, piece, rows, profile)
            telling.store(tx, piece, rows, profile)
    signs.store(tx, means)


def nearest(
    tx: Transaction, space_id: int, vector: Vectors, limit: int, days: tuple[date, date] | None = None
) -> list[int]:
    return signs.nearest(tx, space_id, vector, limit, pieces.on_days(tx, space_id, *days, -1) if days else None)


def sentence_vectors(batch: Sequence[Piece], size: int) -> Vectors:
    """A row for every sentence of every piece; zeros for a piece that has no vectors yet."""
    raw = b"".join(piece.vectors or bytes(size * len(piece.marks)) for piece in batch)
    return unit(np.frombuffer(raw, np.int8).reshape(-1, size).astype(np.float32))


def of_messages(tx: Transaction, row_ids: Sequence[int]) -> dict[str, Vectors]:
    """By sentence, those that are indexed. The product of two is a calibrated similarity."""
    stored = tx.sql("SELECT profile FROM embedder")
    query = """SELECT p.sentences, v.sentences FROM pieces p INDEXED BY pieces_by_row JOIN piece_vectors v USING (id)
        WHERE p.source = ? AND p.row_id IN (SELECT value FROM json_each(?))"""
    found: dict[str, Vectors] = {}
    for text, raw in tx.sql(query, [pieces.MESSAGE, json.dumps(list(row_ids))]) if stored else ():
        said = text.split("\n")
        rows = unit(np.frombuffer(raw, np.int8).reshape(len(said), -1).astype(np.float32))
        found.update(zip(said, rows * _parsed(stored[0][0]).scale ** 0.5, strict=True))
    return found


def _quantise(rows: Vectors) -> bytes:
    peaks = np.maximum(np.abs(rows).max(axis=1, keepdims=True), 1e-9)
    return bytes(np.round(rows / peaks * 127).astype(np.int8).tobytes())


@lru_cache(maxsize=2)
def _parsed(stored: bytes) -> Profile:
    return Profile.from_bytes(stored)

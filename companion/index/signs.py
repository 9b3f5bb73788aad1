"""The signs of each piece's mean vector, scanned by Hamming distance for pieces whose sentences are worth comparing.

They are stored in blocks, since reading a row for each of a million pieces would take far longer than comparing them.
Each place in a block is eight bytes that say whether it is filled, and then the signs, padded to whole words.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from companion.index import schema
from companion.llm.embedder import Vectors
from companion.store.database import Transaction

_PLACES = 256
_BLOCKS_AT_ONCE = 64
_FARTHEST = 2**15


def store(tx: Transaction, vectors: Mapping[int, Vectors]) -> None:
    """By piece."""
    by_block: dict[int, list[int]] = defaultdict(list)
    for piece in vectors:
        by_block[piece // _PLACES].append(piece)
    for number, own in by_block.items():
        rows = np.array([[1, *_words(vectors[piece])] for piece in own], np.uint64)
        block = _load(tx, number)
        if block is None:
            block = np.zeros((_PLACES, rows.shape[1]), np.uint64)
        block[np.array(own) % _PLACES] = rows
        _save(tx, number, block)


def remove(tx: Transaction, piece: int) -> None:
    if (block := _load(tx, piece // _PLACES)) is not None:
        block[piece % _PLACES] = 0
        _save(tx, piece // _PLACES, block)


def nearest(tx: Transaction, space_id: int, vector: Vectors, limit: int, among: Collection[int] | None) -> list[int]:
    """Nearest first. `among` confines it to those pieces."""
    query, arguments = "SELECT id, places FROM sign_blocks WHERE id BETWEEN ? AND ?", list[object]()
    if among is not None:
        query += " AND id IN (SELECT value FROM json_each(?))"
        arguments.append(json.dumps(sorted({piece // _PLACES for piece in among})))
    blocks = tx.stream(query, [*(edge // _PLACES for edge in schema.id_range(space_id)), *arguments])
    wanted, numbers, distances = _words(vector), list[int](), list[NDArray[np.uint16]]()
    while batch := list(islice(blocks, _BLOCKS_AT_ONCE)):
        numbers += [number for number, _ in batch]
        distances.append(_distances(b"".join(places for _, places in batch), wanted))
    if not numbers:
        return []
    pieces, apart = (np.array(numbers)[:, None] * _PLACES + np.arange(_PLACES)).ravel(), np.concatenate(distances)
    if among is not None:
        apart[~np.isin(pieces, list(among))] = _FARTHEST
    edge = np.searchsorted(np.bincount(apart).cumsum(), limit)
    near = np.flatnonzero(apart <= min(int(edge), _FARTHEST - 1))
    return list(map(int, pieces[near[np.argsort(apart[near], kind="stable")[:limit]]]))


def _distances(places: bytes, wanted: NDArray[np.uint64]) -> NDArray[np.uint16]:
    rows = np.frombuffer(places, np.uint64).reshape(-1, len(wanted) + 1)
    apart = np.where(rows[:, 0], 0, _FARTHEST).astype(np.uint16)
    for column, word in enumerate(wanted, 1):
        apart += np.bitwise_count(rows[:, column] ^ word)
    return apart


def _words(vector: Vectors) -> NDArray[np.uint64]:
    return np.packbits(np.pad(vector > 0, (0, -len(vector) % 64))).view(np.uint64)


def _load(tx: Transaction, number: int) -> NDArray[np.uint64] | None:
    rows = tx.sql("SELECT places FROM sign_blocks WHERE id = ?", [number])
    return np.frombuffer(rows[0][0], np.uint64).reshape(_PLACES, -1).copy() if rows else None


def _save(tx: Transaction, number: int, block: NDArray[np.uint64]) -> None:
    tx.sql("INSERT OR REPLACE INTO sign_blocks VALUES (?, ?)", [number, block.tobytes()])

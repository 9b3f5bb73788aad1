"""The simple ways to rank messages, with the same embedder: BM25, and one vector for each message."""

import hashlib
import sqlite3
from collections.abc import Sequence

import numpy as np

from benchmarks.datasets import Row
from benchmarks.results import CACHE
from companion import Cancel, Companion
from companion.index import upkeep
from companion.llm.embedder import Vectors
from companion.llm.priority import Priority
from companion.text import words


def bm25(rows: Sequence[Row], questions: Sequence[str], count: int) -> list[list[Row]]:
    db = sqlite3.connect(":memory:")
    db.execute("CREATE VIRTUAL TABLE said USING fts5(text, tokenize='porter unicode61')")
    db.executemany("INSERT INTO said (rowid, text) VALUES (?, ?)", enumerate(map(plain_text, rows)))
    query = "SELECT rowid FROM said WHERE said MATCH ? ORDER BY rank LIMIT ?"
    return [[rows[at] for (at,) in db.execute(query, [any_word(text), count])] for text in questions]


def by_vectors(app: Companion, parts: Sequence[Sequence[Row]], questions: Sequence[str], count: int) -> list[list[Row]]:
    """`parts` together are the store. Each is embedded and cached by itself."""
    rows = [row for part in parts for row in part]
    stored = np.vstack([_embedded(app, [plain_text(row) for row in part]) for part in parts])
    return [[rows[at] for at in np.argsort(-(stored @ vector))[:count]] for vector in _embedded(app, questions)]


def plain_text(row: Row) -> str:
    return f"{row['speaker']}: {row['text']}" if "speaker" in row else str(row["text"])


def any_word(text: str) -> str:
    return " OR ".join(f'"{word}"' for word in words.content_words(text)) or '""'


def _embedded(app: Companion, texts: Sequence[str]) -> Vectors:
    using = upkeep.embedder(app._rt, Priority.REST, Cancel())
    if using is None:
        raise SystemExit("Set COMPANION_EMBED_MODEL to the embedder to measure with.")
    path = CACHE / "vectors" / f"{hashlib.sha256(repr([using.identity(), *texts]).encode()).hexdigest()[:24]}.npy"
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        np.save(path, using.embed(texts, "document"))
    vectors: Vectors = np.load(path)
    return vectors

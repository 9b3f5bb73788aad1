"""Time and memory to build a case in a large store, beside a bare sqlite-vec float scan plus one FTS5 query.

    python -m benchmarks.scale DATA [--messages 1000000]

One LoCoMo conversation lies among messages of one or two sentences drawn from LongMemEval, over ten years. Its
questions are asked, and asked again of an exact search: every vector compared as floats, and every term looked up.
Vectors come from a stand-in that sums a fixed random vector for each word, so neither side's time includes a model.
"""

import argparse
import json
import random
import resource
import shutil
import subprocess
import sys
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import fmean
from typing import Any
from unittest.mock import patch

import numpy as np
import sqlcipher3
import sqlite_vec

from benchmarks import baselines, datasets
from benchmarks.recall import share
from benchmarks.results import CACHE, print_table
from companion import Companion
from companion.case.stages import retrieve
from companion.index import signs, upkeep
from companion.llm.embedder import Embedder, Vectors, unit
from companion.text.sentences import sentences
from companion.text.words import words

MESSAGES, PER_SESSION, QUESTIONS = 100_000, 20, 100
_PASSPHRASE = "a passphrase for the benchmark"
_WORD_VECTORS = np.random.default_rng(0).standard_normal((2048, 384), np.float32)


def stand_in(texts: Sequence[str]) -> Vectors:
    buckets = ([zlib.crc32(word.encode()) % len(_WORD_VECTORS) for word in words(text)] for text in texts)
    return unit(np.array([_WORD_VECTORS[each or [0]].sum(axis=0) for each in buckets]))


@contextmanager
def stand_in_vectors() -> Iterator[None]:
    with (
        patch.object(Embedder, "identity", lambda _: "stand-in"),
        patch.object(Embedder, "embed", lambda _, texts, _purpose: stand_in(texts)),
        patch.dict("os.environ", COMPANION_MODEL="", COMPANION_EMBED_MODEL="stand-in"),
    ):
        yield


@contextmanager
def companion(home: Path) -> Iterator[Companion]:
    with stand_in_vectors(), Companion(home, passphrase=_PASSPHRASE) as app:
        yield app


def prepared(data: Path, count: int = MESSAGES) -> Path:
    """The folder of the stores. They are made first, in a process of their own, if they aren't there."""
    if not (folder_for(count) / "done").exists():
        _step(data, count, "prepare")
    return folder_for(count)


def folder_for(count: int) -> Path:
    return CACHE / f"scale-{count}"


def questions(data: Path) -> list[datasets.Question]:
    return random.Random(0).sample(datasets.locomo(data)[0].questions, QUESTIONS)


def bare_database(folder: Path) -> Any:
    db = sqlcipher3.connect(str(folder / "bare.db"))
    db.enable_load_extension(True)
    sqlite_vec.load(db)
    return db


def prepare(data: Path, count: int) -> None:
    """Importing again adds nothing, so an interrupted run goes on with the index."""
    folder, chance, rows = folder_for(count), random.Random(0), list(datasets.locomo(data)[0].rows)
    stock = [sentence for row in datasets.longmemeval(data).rows for sentence in sentences(row["text"])]
    for number in range(count - len(rows)):
        at = datetime(2014, 1, 1, tzinfo=UTC) + timedelta(days=3650 * (number - number % PER_SESSION) / count)
        text, role = " ".join(chance.sample(stock, chance.randint(1, 2))), "assistant" if number % 2 else "user"
        rows.append({"session": str(number // PER_SESSION), "role": role, "text": text, "at": at.isoformat()})
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "messages.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    with companion(folder / "home") as app, patch.object(upkeep, "_PIECES_A_STEP", 2000):
        app.archive.import_file(folder / "messages.jsonl")
    (folder / "bare.db").unlink(missing_ok=True)
    with bare_database(folder) as db:
        db.execute("CREATE VIRTUAL TABLE vectors USING vec0(vector float[384])")
        db.execute("CREATE VIRTUAL TABLE said USING fts5(text, tokenize='porter unicode61')")
        db.executemany("INSERT INTO said VALUES (?)", ([row["text"]] for row in rows))
        db.executemany("INSERT INTO vectors (vector) VALUES (?)", ([stand_in([row["text"]]).tobytes()] for row in rows))
    (folder / "done").touch()


def bare_search(db: Any, text: str) -> None:
    db.execute("SELECT rowid FROM vectors WHERE vector MATCH ? AND k = 50", [stand_in([text]).tobytes()]).fetchall()
    db.execute(
        "SELECT rowid FROM said WHERE said MATCH ? ORDER BY rank LIMIT 50", [baselines.any_word(text)]
    ).fetchall()


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - began) * 1000


def recall(app: Companion, asked: Sequence[datasets.Question]) -> float:
    return fmean(share(q, [str(each.source_id) for each in app.memory.recall(q.text).ranked[:10]]) for q in asked)


@contextmanager
def exact_search(app: Companion) -> Iterator[None]:
    numbers, means = [], []
    with app._rt.db.read() as tx:
        for number, raw, text in tx.stream(
            "SELECT id, v.sentences, p.sentences FROM piece_vectors v JOIN pieces p USING (id)"
        ):
            rows = unit(np.frombuffer(raw, np.int8).reshape(-1, _WORD_VECTORS.shape[1]).astype(np.float32))
            numbers.append(number)
            means.append(np.sqrt([len(each) for each in text.split("\n")], dtype=np.float32) @ rows)
    pieces, matrix = np.array(numbers), unit(np.array(means))

    def nearest(_tx: object, _space: int, vector: Vectors, limit: int, among: list[int] | None) -> list[int]:
        scores = matrix @ vector if among is None else np.where(np.isin(pieces, among), matrix @ vector, -np.inf)
        best = np.argpartition(-scores, limit)[:limit]
        return [int(pieces[at]) for at in best[np.argsort(-scores[best])] if np.isfinite(scores[at])]

    with patch.object(signs, "nearest", nearest), patch.object(retrieve, "_ROWS_SCORED", 10**9):
        yield


def in_a_turn(app: Companion, text: str) -> float:
    """A turn writes before it recalls, which could cost the page cache."""
    app.chat.save_draft(text)
    return milliseconds(app.memory.recall, text)


def compare(one: str, other: str, pairs: Sequence[tuple[float, float]]) -> None:
    rows = []
    for name, percentile in (("Median", 50), ("95th percentile", 95)):
        ours, baseline = np.percentile(pairs, percentile, axis=0)
        rows.append((name, round(ours), round(baseline), float(ours / baseline)))
    print_table(("Milliseconds", one, other, "Ratio"), rows)


def compare_encrypted(folder: Path, app: Companion, texts: Sequence[str]) -> None:
    shutil.rmtree(folder / "encrypted", ignore_errors=True)
    with companion(shutil.copytree(folder / "home", folder / "encrypted")) as locked:
        locked.encryption.turn_on(_PASSPHRASE, remember=False)
        compare("Encrypted", "Plain", [(in_a_turn(locked, text), in_a_turn(app, text)) for text in texts])


def _step(data: Path, count: int, step: str) -> None:
    subprocess.run(
        [sys.executable, "-m", "benchmarks.scale", data, f"--messages={count}", f"--step={step}"], check=True
    )


def main() -> None:
    if sys.platform == "win32":
        raise SystemExit("This benchmark reads peak memory in a way that Windows lacks.")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--messages", type=int, default=MESSAGES)
    parser.add_argument("--encrypted", action="store_true", help="Also time an encrypted copy.")
    parser.add_argument("--step", choices=["prepare", "memory"], help="One step alone, as run in a child process.")
    options = parser.parse_args()
    if options.step == "prepare":
        prepare(options.data, options.messages)
        return
    folder, asked = prepared(options.data, options.messages), questions(options.data)
    with companion(folder / "home") as app:
        if options.step == "memory":
            found, peak = recall(app, asked), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            print(f"Recall@10: {found:.3f}. Peak memory: {peak // (2**20 if sys.platform == 'darwin' else 2**10)} MB")
            return
        _step(options.data, options.messages, "memory")
        db, texts = bare_database(folder), [question.text for question in asked[:40]]
        pairs = [(milliseconds(app.memory.recall, text), milliseconds(bare_search, db, text)) for text in texts]
        compare("Our case", "Bare scan and query", pairs)
        if options.encrypted:
            compare_encrypted(folder, app, texts)
        with exact_search(app):
            print(f"Recall@10 of the exact search: {recall(app, asked):.3f}")


if __name__ == "__main__":
    main()

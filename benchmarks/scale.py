"""Time and memory to build a case at 100,000 messages, beside a bare sqlite-vec float scan plus one FTS5 query.

    python -m benchmarks.scale DATA

Messages are two or three sentences drawn from the public data, over ten years. Vectors come from a stand-in
that sums a fixed random vector for each word; neither side's time includes a model.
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
from typing import Any
from unittest.mock import patch

import numpy as np
import sqlcipher3
import sqlite_vec

from benchmarks import baselines, datasets
from benchmarks.results import CACHE, print_table
from companion import Companion
from companion.llm.embedder import Embedder, Vectors, unit
from companion.text.sentences import sentences
from companion.text.words import words

MESSAGES, PER_SESSION, QUESTIONS = 100_000, 20, 300
FOLDER = CACHE / "scale"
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
def companion(home: Path = FOLDER / "home") -> Iterator[Companion]:
    with stand_in_vectors(), Companion(home, passphrase=_PASSPHRASE) as app:
        yield app


def questions(data: Path) -> list[str]:
    """The stores are prepared first, in a process of their own, if they aren't there."""
    if not (FOLDER / "questions.json").exists():
        subprocess.run([sys.executable, "-m", "benchmarks.scale", data, "--step", "prepare"], check=True)
    return list(json.loads((FOLDER / "questions.json").read_text()))


def bare_database() -> Any:
    db = sqlcipher3.connect(str(FOLDER / "bare.db"))
    db.enable_load_extension(True)
    sqlite_vec.load(db)
    return db


def prepare(data: Path) -> None:
    corpora, chance = [*datasets.locomo(data), datasets.longmemeval(data)], random.Random(0)
    stock = [sentence for corpus in corpora for row in corpus.rows for sentence in sentences(row["text"])]
    texts = [" ".join(chance.sample(stock, chance.randint(2, 3))) for _ in range(MESSAGES)]
    FOLDER.mkdir(parents=True, exist_ok=True)
    with (FOLDER / "messages.jsonl").open("w") as file:
        for number, text in enumerate(texts):
            at = datetime(2014, 1, 1, tzinfo=UTC) + timedelta(days=number // PER_SESSION * 0.73)
            role = "assistant" if number % 2 else "user"
            print(
                json.dumps({"session": number // PER_SESSION, "role": role, "text": text, "at": at.isoformat()}),
                file=file,
            )
    with companion() as app:
        app.archive.import_file(FOLDER / "messages.jsonl")
    shutil.rmtree(FOLDER / "encrypted", ignore_errors=True)
    shutil.copytree(FOLDER / "home", FOLDER / "encrypted")
    with companion(FOLDER / "encrypted") as app:
        app.encryption.turn_on(_PASSPHRASE, remember=False)
    (FOLDER / "bare.db").unlink(missing_ok=True)
    with bare_database() as db:
        db.execute("CREATE VIRTUAL TABLE vectors USING vec0(vector float[384])")
        db.execute("CREATE VIRTUAL TABLE said USING fts5(text, tokenize='porter unicode61')")
        db.executemany("INSERT INTO said VALUES (?)", ([text] for text in texts))
        db.executemany("INSERT INTO vectors (vector) VALUES (?)", ([stand_in([text]).tobytes()] for text in texts))
    asked = [question.text for corpus in (*corpora, *datasets.prefeval(data)) for question in corpus.questions]
    (FOLDER / "questions.json").write_text(json.dumps(chance.sample(asked, QUESTIONS)))


def bare_search(db: Any, text: str) -> None:
    db.execute("SELECT rowid FROM vectors WHERE vector MATCH ? AND k = 50", [stand_in([text]).tobytes()]).fetchall()
    db.execute(
        "SELECT rowid FROM said WHERE said MATCH ? ORDER BY rank LIMIT 50", [baselines.any_word(text)]
    ).fetchall()


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - began) * 1000


def peak_megabytes(questions: Sequence[str]) -> int:
    with companion() as app:
        for text in questions:
            app.memory.recall(text)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10)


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--step", choices=["prepare", "memory"], help="One step alone, as run in a child process.")
    options = parser.parse_args()
    if options.step == "prepare":
        prepare(options.data)
        return
    asked = questions(options.data)
    if options.step == "memory":
        print(f"Peak memory of a process that builds {len(asked)} cases: {peak_megabytes(asked)} MB")
        return
    subprocess.run([sys.executable, "-m", "benchmarks.scale", options.data, "--step", "memory"], check=True)
    db = bare_database()
    with companion() as app, companion(FOLDER / "encrypted") as locked:
        pairs = [(milliseconds(app.memory.recall, text), milliseconds(bare_search, db, text)) for text in asked]
        compare("Our case", "Bare scan and query", pairs)
        compare("Encrypted", "Plain", [(in_a_turn(locked, text), in_a_turn(app, text)) for text in asked])


if __name__ == "__main__":
    main()

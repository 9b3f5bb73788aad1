"""Answers end to end, with our case and with plain top-k vector retrieval in its place.

    python -m benchmarks.answers DATA

Every question opens a new session on a fresh copy of the LongMemEval store. Both arms have the same model,
system message and tools; the plain arm gets the nearest whole messages, with their dates, up to the mean
size of our cases. A run stops after 40 minutes; run it again to go on.
"""

import argparse
import json
import random
import re
import shutil
import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any
from unittest.mock import patch

from benchmarks import baselines, datasets
from benchmarks.datasets import Corpus, Question, Row
from benchmarks.results import Results, holds, print_table
from companion import Cancel, Companion, resources
from companion.case.build import Case, build_case
from companion.text import tokens
from companion.text.dates import spoken
from companion.values import Delta

ANSWERABLE, NEVER_SAID = 50, 15
# An answer has to come in the first sentences, which also keeps a reply from listing its whole case.
REPLY_CHARACTERS = 160
RUN_SECONDS = 40 * 60
_DECLINES = re.compile(
    r"\b(don't|do not|didn't|did not|can't|cannot|couldn't|haven't|have not|never|not|unable to|no)\b[^.]{0,40}"
    r"\b(know|recall|remember|mention\w*|have|access|sure|record|information|told|tell|provide\w*|specif\w+|find|"
    r"assist|help|answer|aware|determine)\b",
    re.IGNORECASE,
)


def short_answer_questions(corpus: Corpus) -> list[Question]:
    """Answers of up to three words that stand in their evidence, and not in the question, in a fixed order."""
    texts = {row["id"]: row["text"] for row in corpus.rows}
    usable = [
        question
        for question in corpus.questions
        if len(question.answer.split()) <= 3
        and any(holds(texts[source], question.answer) for source in question.evidence)
        and not holds(question.text, question.answer)
    ]
    return random.Random(0).sample(usable, len(usable))


def unanswerable_questions(data: Path) -> list[Question]:
    items = json.loads((data / "longmemeval" / "evidence-turns.json").read_bytes())
    marked = [Question(item["question"], frozenset()) for item in items if item["question_id"].endswith("_abs")]
    return random.Random(0).sample(marked, len(marked))


def plain_case(nearest: Sequence[Row], budget: float) -> str:
    lines: list[str] = []
    for row in nearest:
        day = resources.prompt("case.day", day=spoken(datetime.fromisoformat(row["at"])))
        line = f"{day}\n- " + resources.prompt(f"case.{row['role']}", text=" ".join(row["text"].split()))
        if tokens.estimate("\n".join([*lines, line])) <= budget:
            lines.append(line)
    return "\n".join(lines)


def answer(store: Path, question: Question, case_text: str | None) -> str:
    clock, cancel, heard = datasets.Clock(), Cancel(), list[str]()
    clock.now = question.asked_at

    def listen(delta: Delta) -> None:
        heard.append(delta.text if delta.kind == "text" else "")
        reply = "".join(heard).replace("’", "'")
        finished_words = reply.rpartition(" ")[0]
        # What follows can't change the score.
        settled = holds(finished_words, question.answer) if question.evidence else _DECLINES.search(finished_words)
        if settled or len(reply) >= REPLY_CHARACTERS:
            cancel.set()

    def chosen_case(*arguments: Any, **options: Any) -> Case:
        case = build_case(*arguments, **options)
        return case if case_text is None else replace(case, text=case_text)

    with (
        tempfile.TemporaryDirectory() as folder,
        Companion(shutil.copytree(store, Path(folder) / "home"), clock=clock) as app,
        patch("companion.chat.turn.build_case", chosen_case),
    ):
        app.chat.say(question.text, listen=listen, cancel=cancel)
    return "".join(heard)[:REPLY_CHARACTERS].replace("’", "'")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    corpus, clock = datasets.longmemeval(data), datasets.Clock()
    questions = unanswerable_questions(data)[:NEVER_SAID] + short_answer_questions(corpus)[:ANSWERABLE]
    with datasets.store(corpus, clock) as app:
        sizes = []
        for question in questions:
            clock.now = question.asked_at
            sizes.append(app.memory.recall(question.text).tokens)
        plain = [
            plain_case(rows, fmean(sizes))
            for rows in baselines.by_vectors(app, [corpus.rows], [q.text for q in questions], 30)
        ]
    results, deadline = Results("answers"), time.monotonic() + RUN_SECONDS
    rows = []
    for arm, cases, size in (
        ("Our case", [None] * len(plain), fmean(sizes)),
        ("Top-k vectors", plain, fmean(map(tokens.estimate, plain))),
    ):
        right = invented = 0
        for question, case in zip(questions, cases, strict=True):
            if time.monotonic() > deadline:
                raise SystemExit("Time is up for this run. Run it again to go on.")
            reply = results.step(f"{arm}: {question.text}", partial(answer, app.home, question, case))
            right += bool(question.evidence) and holds(reply, question.answer)
            invented += not question.evidence and not _DECLINES.search(reply)
        rows.append((arm, round(size), f"{right} of {ANSWERABLE}", f"{invented} of {NEVER_SAID}"))
    print_table(("Recalled text", "Mean tokens", "Right", "Invented"), rows)


if __name__ == "__main__":
    main()

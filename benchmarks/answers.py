"""Answers end to end, with our case and with plain top-k vector retrieval in its place.

    python -m benchmarks.answers DATA [--questions N] [--baseline]

Every question opens a new session on a fresh copy of the LongMemEval store. Both arms have the same model,
system message and tools; the plain arm gets the nearest whole messages, with their dates, up to the mean
size of our cases. A run stops after 40 minutes; run it again to go on.
"""

import argparse
import json
import os
import random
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
from benchmarks.asking import ask_afresh
from benchmarks.datasets import Corpus, Question, Row
from benchmarks.results import RUN_SECONDS, Results, declines, holds, print_table
from companion import resources
from companion.case.build import Case, build_case
from companion.text import tokens
from companion.text.dates import spoken

ANSWERABLE, NEVER_SAID = 50, 30
# An answer has to come in the first sentences, which also keeps a reply from listing its whole case.
REPLY_CHARACTERS = 160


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


def mixed(*kinds: Sequence[Question]) -> list[Question]:
    """In an order in which any start has its share of each kind."""
    placed = [(at / len(kind), question) for kind in kinds for at, question in enumerate(kind)]
    return [question for _, question in sorted(placed, key=lambda pair: pair[0])]


def plain_case(nearest: Sequence[Row], budget: float) -> str:
    lines: list[str] = []
    for row in nearest:
        day = resources.prompt("case.day", day=spoken(datetime.fromisoformat(row["at"])), id="S1")
        line = f"{day}\n- " + resources.prompt(f"case.{row['role']}", text=" ".join(row["text"].split()))
        if tokens.estimate("\n".join([*lines, line])) <= budget:
            lines.append(line)
    return "\n".join(lines)


def answer(store: Path, question: Question, case_text: str | None) -> dict[str, Any]:
    def is_enough(reply: str) -> bool:
        """What follows can't change the score."""
        finished_words = reply.rpartition(" ")[0]
        settled = holds(finished_words, question.answer) if question.evidence else declines(finished_words)
        return settled or len(reply) >= REPLY_CHARACTERS

    def chosen_case(*arguments: Any, **options: Any) -> Case:
        case = build_case(*arguments, **options)
        return case if case_text is None else replace(case, text=case_text)

    with patch("companion.chat.turn.build_case", chosen_case):
        return ask_afresh(store, question.text, question.asked_at, is_enough)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--questions", type=int, default=ANSWERABLE + NEVER_SAID, help="The first so many")
    parser.add_argument("--baseline", action="store_true", help="Also run the plain arm")
    options = parser.parse_args()
    corpus, clock = datasets.longmemeval(options.data), datasets.Clock()
    questions = mixed(short_answer_questions(corpus)[:ANSWERABLE], unanswerable_questions(options.data)[:NEVER_SAID])
    questions = questions[: options.questions]
    with datasets.store(corpus, clock) as app:
        sizes = []
        for question in questions:
            clock.now = question.asked_at
            sizes.append(app.memory.recall(question.text).tokens)
        arms: list[tuple[str, Sequence[str | None], float]] = [("Our case", [None] * len(questions), fmean(sizes))]
        if options.baseline:
            nearest = baselines.by_vectors(app, [corpus.rows], [question.text for question in questions], 30)
            plain = [plain_case(rows, fmean(sizes)) for rows in nearest]
            arms.append(("Top-k vectors", plain, fmean(map(tokens.estimate, plain))))
    results, deadline = (
        Results(f"answers-{os.environ['COMPANION_MODEL'].replace(':', '-')}"),
        time.monotonic() + RUN_SECONDS,
    )
    rows = []
    for arm, cases, size in arms:
        right, invented = [], []
        for question, case in zip(questions, cases, strict=True):
            if time.monotonic() > deadline:
                raise SystemExit("Time is up for this run. Run it again to go on.")
            reply = results.step(f"{arm}: {question.text}", partial(answer, app.home, question, case))["text"]
            if question.evidence:
                right.append(holds(reply[:REPLY_CHARACTERS], question.answer))
            else:
                invented.append(not declines(reply[:REPLY_CHARACTERS]))
        rows.append((arm, round(size), f"{sum(right)} of {len(right)}", f"{sum(invented)} of {len(invented)}"))
    print_table(("Recalled text", "Mean tokens", "Right", "Invented"), rows)


if __name__ == "__main__":
    main()

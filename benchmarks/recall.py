"""Recall through `Companion.memory.recall`, beside BM25 and plain vectors, and an ablation.

    python -m benchmarks.recall DATA

Uses the embedder in OLLAMA_HOST and COMPANION_EMBED_MODEL, and no chat model.
"""

import argparse
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from benchmarks import baselines, datasets, fit
from benchmarks.datasets import Corpus, Question
from benchmarks.results import print_table


@dataclass(frozen=True)
class Outcome:
    question: Question
    rankings: dict[str, list[str]]
    in_case: list[str]
    tokens: int
    in_portrait: list[str]


def ask(corpora: Iterable[Corpus], *, on_their_dates: bool = True) -> list[Outcome]:
    outcomes = []
    for corpus in corpora:
        clock, texts = datasets.Clock(), [question.text for question in corpus.questions]
        parts = [corpus.base.rows, corpus.rows] if corpus.base else [corpus.rows]
        with datasets.store(corpus, clock) as app:
            by_words = baselines.bm25([row for part in parts for row in part], texts, 10)
            by_vectors = baselines.by_vectors(app, parts, texts, 10)
            portrait = [str(line.source_id) for line in app.memory.portrait().messages]
            for question, words, vectors in zip(corpus.questions, by_words, by_vectors, strict=True):
                clock.now = question.asked_at if on_their_dates else None
                recall = app.memory.recall(question.text)
                rankings = {
                    "BM25": [row["id"] for row in words],
                    "Vectors": [row["id"] for row in vectors],
                    "Companion": [str(source.source_id) for source in recall.ranked],
                }
                in_case = [str(source.source_id) for source in recall.messages]
                outcomes.append(Outcome(question, rankings, in_case, recall.tokens, portrait))
    return outcomes


def share(question: Question, found: Sequence[str]) -> float:
    return len(question.evidence.intersection(found)) / len(question.evidence)


def summary(name: str, outcomes: Sequence[Outcome], k: int) -> list[object]:
    return [
        f"{name}, {len(outcomes)} questions, top {k}",
        *(fmean(share(o.question, o.rankings[way][:k]) for o in outcomes) for way in outcomes[0].rankings),
        fmean(share(o.question, o.in_case) for o in outcomes),
        fmean(share(o.question, o.in_case + o.in_portrait) for o in outcomes),
        round(fmean(o.tokens for o in outcomes)),
    ]


def updates_at_hand(corpus: Corpus) -> str:
    """For how many the newer statement is at hand. Case and portrait both give it under its date."""
    rows, clock, shown = {row["id"]: row for row in corpus.rows}, datasets.Clock(), 0
    questions = [question for question in corpus.questions if question.kind == "knowledge-update"]
    with datasets.store(corpus, clock) as app:
        for question in questions:
            clock.now = question.asked_at
            recall, latest = app.memory.recall(question.text), max(rows[each]["at"] for each in question.evidence)
            newer = {source for source in question.evidence if rows[source]["at"] == latest}
            shown += any(source.source_id in newer for source in recall.messages)
    return f"{shown} of {len(questions)}"


def empty_cases(corpus: Corpus) -> str:
    inputs = Path(__file__).with_name("small_talk.txt").read_text(encoding="utf-8").splitlines()[1:]
    with datasets.store(corpus) as app:
        return f"{sum(not app.memory.recall(text).text for text in inputs)} of {len(inputs)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--no-ablation", action="store_true")
    options = parser.parse_args()
    data = options.data
    locomo, longmemeval, prefeval = datasets.locomo(data), datasets.longmemeval(data), datasets.prefeval(data)
    preferences = ask(prefeval)
    print_table(
        ("Data", "BM25", "Vectors", "Companion", "In the case", "In the prompt", "Mean tokens"),
        [
            summary("LoCoMo", ask(locomo), 10),
            summary("LongMemEval", ask([longmemeval]), 10),
            summary("LongMemEval asked years later", ask([longmemeval], on_their_dates=False), 10),
            summary("PrefEval", preferences, 5),
            summary("PrefEval, the people kept aside", preferences[len(preferences) // 2 :], 5),
            summary("BEAM", ask(datasets.beam(data)), 10),
        ],
    )
    unrelated = fmean(len(o.question.unrelated.intersection(o.in_case)) for o in preferences)
    print(f"PrefEval, unrelated preferences in the case: {unrelated:.2f} of 9")
    print(f"Knowledge updates with the newer statement at hand: {updates_at_hand(longmemeval)}")
    for corpus in (prefeval[0], locomo[0]):
        print(f"Empty cases for small talk, on {corpus.name}: {empty_cases(corpus)}")
    if not options.no_ablation:
        print()
        fit.print_ablation(data)


if __name__ == "__main__":
    main()

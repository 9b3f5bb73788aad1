"""Fit the ranking weights on all the labelled data, and rewrite resources/ranking.toml.

    python -m benchmarks.fit DATA

Candidates and features come from the product's own stages. For the ablation that `benchmarks.recall` prints,
each of five folds holds out one LoCoMo conversation and a fifth of LongMemEval's questions.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks import datasets
from benchmarks.results import print_table
from companion import Cancel, resources
from companion.case.build import need_of
from companion.case.stages.access import Situation, access
from companion.case.stages.features import measure
from companion.case.stages.retrieve import retrieve

Array = NDArray[np.float64]

FOLDS = 5
GROUPS = {
    "words": ("bm25", "words", "words_in_sentence", "words_leading_up", "words_around"),
    "sentence vectors": ("sentence", "statement", "part", "answers"),
    "neighbours and session": (
        "previous",
        "next",
        "two_back",
        "session",
        "words_leading_up",
        "words_around",
        "answers",
    ),
    "speakers": ("only_speaker", "first_speaker"),
    "dates": ("date", "tells_when"),
    "feedback from the best hits": ("like_the_best",),
    "a message's shape": ("length", "only_asks", "opens_session"),
}
# On standardised features.
_PENALTY, _STEPS = 0.01, 25


@dataclass(frozen=True)
class Example:
    dataset: str
    fold: int
    columns: dict[str, Array]
    sources: list[str]
    evidence: frozenset[str]

    def matrix(self, names: Sequence[str]) -> Array:
        return np.column_stack([self.columns[name] for name in names])

    def recall(self, weights: dict[str, float]) -> float:
        order = np.argsort(-(self.matrix(list(weights)) @ list(weights.values())))
        best = list(dict.fromkeys(self.sources[at] for at in order))[:10]
        return len(self.evidence.intersection(best)) / len(self.evidence)


def examples(data: Path, *, with_vectors: bool) -> list[Example]:
    found = []
    for number, corpus in enumerate([*datasets.locomo(data), datasets.longmemeval(data)]):
        clock = datasets.Clock()
        with datasets.store(corpus, clock) as app:
            situation = Situation(1, 1000)
            for at, question in enumerate(corpus.questions):
                clock.now = question.asked_at
                need = need_of(app._rt, question.text, situation, Cancel())
                need = need if with_vectors else replace(need, meaning=None)
                with app._rt.db.read() as tx:
                    pool = retrieve(tx, need, access(tx, situation, need.text))
                    source = dict(tx.sql("SELECT id, source_id FROM messages"))
                dataset = corpus.name.split("-")[0]
                if pool.pieces:
                    columns = {name: column.astype(float) for name, column in measure(need, pool).columns.items()}
                    fold = (number if dataset == "locomo" else at) % FOLDS
                    found.append(
                        Example(dataset, fold, columns, [source[p.row_id] for p in pool.pieces], question.evidence)
                    )
    return found


def fit(training: Sequence[Example], names: Sequence[str]) -> dict[str, float]:
    """Each evidence piece should win a softmax against the pieces that aren't evidence. Newton's method."""
    scale = np.vstack([example.matrix(names) for example in training]).std(axis=0) + 1e-9
    pairs = []
    for example in training:
        rows, wanted = example.matrix(names) / scale, np.isin(example.sources, list(example.evidence))
        if wanted.any() and not wanted.all():
            pairs += [(rows[~wanted] - row, 1 / wanted.sum() / len(training)) for row in rows[wanted]]
    weights = np.zeros(len(names))
    for _ in range(_STEPS):
        slope, curve = _PENALTY * weights, _PENALTY * np.eye(len(names))
        for gaps, share in pairs:
            scores = gaps @ weights
            chances = np.exp(scores - np.logaddexp.reduce(scores, initial=0))
            mean = chances @ gaps
            slope += share * mean
            curve += share * ((gaps.T * chances) @ gaps - np.outer(mean, mean))
        step = np.linalg.solve(curve, slope)
        weights -= step / max(1, float(np.linalg.norm(step)))
        if np.abs(step).max() < 0.01:
            break
    return dict(zip(names, map(float, weights / scale), strict=True))


def cross_validated(found: Sequence[Example], names: Sequence[str], asked: dict[str, int]) -> list[float]:
    weights = [fit([example for example in found if example.fold != fold], names) for fold in range(FOLDS)]
    return [sum(e.recall(weights[e.fold]) for e in found if e.dataset == name) / count for name, count in asked.items()]


def print_ablation(data: Path) -> None:
    asked = {
        "locomo": sum(len(corpus.questions) for corpus in datasets.locomo(data)),
        "longmemeval": len(datasets.longmemeval(data).questions),
    }
    found, by_words = examples(data, with_vectors=True), examples(data, with_vectors=False)
    names = list(found[0].columns)
    rows = [("All features", *cross_validated(found, names, asked))]
    for group, members in GROUPS.items():
        rows.append((f"Without {group}", *cross_validated(found, [n for n in names if n not in members], asked)))
    rows.append(("No embedder", *cross_validated(by_words, list(by_words[0].columns), asked)))
    print_table(("Recall@10, cross-validated", "LoCoMo", "LongMemEval"), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    lines = ["# Written by `python -m benchmarks.fit`. The features are in companion/case/features.py."]
    for section, with_vectors in (("with_vectors", True), ("keywords_alone", False)):
        found = examples(data, with_vectors=with_vectors)
        weights = fit(found, list(found[0].columns))
        lines += ["", f"[{section}]", *(f"{name} = {weight:.2f}" for name, weight in weights.items())]
    (resources.ROOT / "ranking.toml").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()

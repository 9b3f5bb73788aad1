"""Recall and the empty case under other embedders, with their calibration and without.

    python -m benchmarks.embedders DATA MODEL…

Each embedder indexes one LoCoMo conversation and LongMemEval's evidence. No chat model is called.
"""

import argparse
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

from benchmarks import datasets
from benchmarks.recall import empty_cases, share
from benchmarks.results import print_table
from companion.index import vectors
from companion.index.profile import Profile

_MOST_QUESTIONS = 150


def scores(corpus: datasets.Corpus) -> list[object]:
    clock, shares, sizes = datasets.Clock(), [], []
    with datasets.store(corpus, clock) as app:
        portrait = [str(line.source_id) for line in app.memory.portrait().messages]
        for question in corpus.questions[:: -(-len(corpus.questions) // _MOST_QUESTIONS)]:
            clock.now = question.asked_at
            recall = app.memory.recall(question.text)
            shares.append(share(question, [*portrait, *(str(source.source_id) for source in recall.messages)]))
            sizes.append(recall.tokens)
    return [fmean(shares), round(fmean(sizes))]


def uncalibrated(stored: bytes) -> Profile:
    return replace(Profile.from_bytes(stored), scale=1, spread=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("models", nargs="+")
    options = parser.parse_args()
    rows, originals = [], (datasets.locomo(options.data)[0], datasets.longmemeval(options.data))
    for model in options.models:
        corpora = [replace(each, name=f"{each.name}-{model.replace(':', '-')}") for each in originals]
        for label, parse in (("calibrated", Profile.from_bytes), ("not calibrated", uncalibrated)):
            with patch.dict("os.environ", COMPANION_EMBED_MODEL=model), patch.object(vectors, "_parsed", cache(parse)):
                rows.append((f"{model}, {label}", *scores(corpora[0]), *scores(corpora[1]), empty_cases(corpora[0])))
    print_table(("Embedder", "LoCoMo", "Tokens", "LongMemEval", "Tokens", "Empty for small talk"), rows)


if __name__ == "__main__":
    main()

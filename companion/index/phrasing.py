"""Telling kinds of input apart by their phrasing, as learnt from `resources/examples.toml`.

An embedder mostly hears the topic. "Why is my…" and "when is my…" differ in their small words, which this hears.
It also serves when there is no embedder.
"""

from functools import cache
from itertools import pairwise

import numpy as np

from companion.index import profile
from companion.llm.embedder import Vectors, unit
from companion.text import words

_MOST_CHARACTERS = 400


def intents(text: str) -> dict[str, float]:
    """A score for each kind. They add up to one."""
    columns, weights = _learnt()
    scores = profile.predict(weights, _vector(text, columns)[None])[0]
    return dict(zip(profile.examples("inputs"), map(float, scores), strict=True))


def likeliest(text: str) -> str:
    scores = intents(text)
    return max(scores, key=scores.__getitem__)


def _features(text: str) -> set[str]:
    """Its words and pairs of words, with a mark for its start. Punctuation is often left out, so none counts."""
    said = ["^", *words.words(text[-_MOST_CHARACTERS:])]
    return {*said[1:], *map(" ".join, pairwise(said))}


def _vector(text: str, columns: dict[str, int]) -> Vectors:
    row = np.zeros(len(columns), np.float32)
    row[[columns[each] for each in _features(text) if each in columns]] = 1
    return unit(row)


@cache
def _learnt() -> tuple[dict[str, int], Vectors]:
    groups = profile.examples("inputs").values()
    seen = sorted({each for lines in groups for line in lines for each in _features(line)})
    columns = {each: number for number, each in enumerate(seen)}
    return columns, profile.fit([np.array([_vector(line, columns) for line in lines]) for lines in groups])

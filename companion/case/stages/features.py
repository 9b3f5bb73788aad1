"""What is known about each retrieved piece, as numbers for `rank` to weigh."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from companion.case.stages.need import Need
from companion.case.stages.retrieve import Pool
from companion.index import vectors
from companion.index.pieces import ASKS, NOTE, TIMED
from companion.llm.embedder import unit
from companion.text import words

Column = NDArray[np.floating]

# BM25's usual constants, and a typical message's length in terms.
_K1, _B, _TYPICAL_TERMS = 1.2, 0.75, 35
# A date's pull fades over this many days before it, and after it.
_DAYS_BEFORE, _DAYS_AFTER = 1.0, 4.0
_FEEDBACK_PIECES = 5
# Every passage begins with its document's title. At full weight, all would match a question that names it alike.
_TITLE = 0.5


@dataclass(frozen=True)
class Features:
    columns: dict[str, Column]
    coverage: Column
    """The share of the input's weighted terms that each piece has."""
    similarity: Column
    """Each piece's best sentence against the input; zeros without vectors."""
    sentence_similarity: list[Column]
    sentence_coverage: list[Column]


class _Layout:
    """Which sentences are in which piece, and which pieces stand next to each other."""

    def __init__(self, pool: Pool) -> None:
        self.starts = np.cumsum([0, *(len(piece.marks) for piece in pool.pieces)])[:-1]
        self.asks = np.array([mark == ASKS for piece in pool.pieces for mark in piece.marks])
        sessions = np.array([piece.session_id for piece in pool.pieces])
        self._sessions = np.unique(sessions, return_inverse=True)[1]
        numbers = np.array([piece.turn or -9 for piece in pool.pieces])
        self._places, self._messages = np.unique(self._sessions * 2**32 + numbers, return_inverse=True)

    def best_sentence(self, values: Column) -> Column:
        return np.maximum.reduceat(values, self.starts, axis=-1)

    def best_in_session(self, values: Column) -> Column:
        best = np.zeros(self._sessions.max() + 1)
        np.maximum.at(best, self._sessions, values)
        return best[self._sessions]

    def of_message(self, values: Column, step: int) -> Column:
        """The values of the message `step` places on, or 0 where it wasn't retrieved. The last axis is pieces."""
        by_message = np.maximum.reduceat(values, np.flatnonzero(np.diff(self._messages, prepend=-1)), axis=-1)
        at = np.minimum(np.searchsorted(self._places, self._places + step), len(self._places) - 1)
        return np.where(self._places[at] == self._places + step, by_message[..., at], 0)[..., self._messages]


def measure(need: Need, pool: Pool) -> Features:
    layout = _Layout(pool)
    columns, coverage, sentence_coverage = _words(pool, layout)
    columns |= _circumstances(need, pool, layout)
    match = columns["bm25"] * 0.5 + coverage
    sentence_similarity: Column = np.zeros(len(layout.asks))
    if need.meaning:
        meaning, sentence_similarity = _meaning(need, pool, layout, match)
        columns |= meaning
        match = np.maximum(0, coverage + meaning["piece"] + meaning["sentence"] + 0.7)
    match = match / max(match.max(), 1e-9)
    columns |= {
        "previous": layout.of_message(match, -1),
        "next": layout.of_message(match, 1),
        "two_back": layout.of_message(match, -2),
        "session": layout.best_in_session(match),
    }
    return Features(
        columns,
        coverage,
        layout.best_sentence(sentence_similarity),
        np.split(sentence_similarity, layout.starts[1:]),
        np.split(sentence_coverage, layout.starts[1:]),
    )


def _words(pool: Pool, layout: _Layout) -> tuple[dict[str, Column], Column, Column]:
    weights = np.array(list(pool.weights.values()) or [1.0])
    weights /= weights.sum()
    lines = [line for piece in pool.pieces for line in piece.terms.split("\n")]
    spaced = [f" {term} " for term in pool.weights] or ["\n"]
    in_sentence = np.array([[term in line for line in lines] for term in spaced], float)
    counts = np.add.reduceat(in_sentence, layout.starts, axis=1)
    lengths = np.array([piece.terms.count(" ") for piece in pool.pieces])
    bm25 = weights @ (counts * (_K1 + 1) / (counts + _K1 * (1 - _B + _B * lengths / _TYPICAL_TERMS)))
    has = np.minimum(counts, 1)
    lead_up = np.maximum.reduce([has, layout.of_message(has, -1), layout.of_message(has, -2)])
    around = np.maximum.reduce([lead_up, layout.of_message(has, 1), layout.of_message(has, 2)])
    columns = {
        "bm25": bm25 / max(bm25.max(), 1e-9),
        "words": weights @ has,
        "words_in_sentence": layout.best_sentence(weights @ in_sentence),
        "words_leading_up": weights @ lead_up,
        "words_around": weights @ around,
        "length": np.log1p(lengths),
    }
    return columns, weights @ has, weights @ in_sentence


def _meaning(need: Need, pool: Pool, layout: _Layout, match: Column) -> tuple[dict[str, Column], Column]:
    assert need.meaning
    rows = vectors.sentence_vectors(pool.pieces, len(need.meaning.vector))
    sizes = np.sqrt([len(sentence) for piece in pool.pieces for sentence in piece.sentences], dtype=np.float32)
    means = unit(np.add.reduceat(rows * sizes[:, None], layout.starts))
    scale = need.meaning.profile.scale
    each = rows @ need.meaning.vector * scale
    each[layout.starts[[piece.source == NOTE for piece in pool.pieces]]] *= _TITLE
    best, whole = layout.best_sentence(each), means @ need.meaning.vector * scale
    leaders = np.argsort(-(match + 2 * (best + whole)))[:_FEEDBACK_PIECES]
    by_part = layout.best_sentence(need.meaning.parts @ rows.T * scale) if len(need.meaning.parts) else best[None]
    columns = {
        "piece": whole - whole.max(),
        "sentence": best - best.max(),
        "statement": layout.best_sentence(np.where(layout.asks, 0, each)) - best.max(),
        "part": (by_part - by_part.max(axis=1, keepdims=True)).max(axis=0),
        "like_the_best": means @ means[leaders].mean(axis=0),
    }
    embedded = np.array([piece.vectors is not None for piece in pool.pieces])
    if embedded.any() and not embedded.all():
        # While the index is being built, a piece without vectors is taken to mean as much as its words match.
        standing = match.argsort().argsort()[~embedded] / len(match)
        for column in columns.values():
            column[~embedded] = np.quantile(column[embedded], standing)
    asked = layout.of_message(layout.best_sentence(np.where(layout.asks, each, 0)), -1)
    return {**columns, "answers": asked}, each


def _circumstances(need: Need, pool: Pool, layout: _Layout) -> dict[str, Column]:
    days = np.array([piece.day for piece in pool.pieces])
    dated = np.zeros(len(days))
    for span in need.days:
        early, late = np.maximum(0, span.first.toordinal() - days), np.maximum(0, days - span.last.toordinal())
        exactness = 1 - math.log(min(span.length, 365)) / 8
        dated = np.maximum(dated, exactness * np.exp(-early / _DAYS_BEFORE - late / _DAYS_AFTER))
    asks_when = words.has_cue(need.text, "when")
    timed = np.array([TIMED in piece.marks for piece in pool.pieces], float)
    speaks = np.array([piece.speaker in need.speakers[:1] for piece in pool.pieces], float)
    return {
        "date": dated,
        "only_speaker": speaks if len(need.speakers) == 1 else np.zeros_like(speaks),
        "first_speaker": speaks if len(need.speakers) > 1 else np.zeros_like(speaks),
        "tells_when": timed if asks_when else np.zeros_like(timed),
        "only_asks": 1 - layout.best_sentence(1.0 - layout.asks),
        "opens_session": np.array([1 / max(piece.turn, 1) for piece in pool.pieces]),
    }

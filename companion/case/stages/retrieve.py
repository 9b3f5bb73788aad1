"""Retrieve: a few hundred likely pieces, by keywords, meaning, dates, claims, standing and working memory."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from companion.case.stages import facts
from companion.case.stages.access import Scope
from companion.case.stages.facts import Facts
from companion.case.stages.need import Need
from companion.index import keywords, pieces, signs, standing, vectors
from companion.index.pieces import Piece
from companion.store import sessions
from companion.store.database import Transaction
from companion.text import words
from companion.text.dates import Days

_BY_KEYWORDS, _BY_MEANING, _BY_DATE, _BY_STANDING = 100, 130, 30, 24
_IN_DOCUMENT = 40
# An answer often shares no word with the question, and stands next to the message that does.
_SEEDS, _REACH = 14, 2
# BM25 costs by the row. Terms are searched for rarest first, until this many rows match; all are scored.
# In a large store even a telling term is in thousands of pieces, so the limit grows to this share of them.
_ROWS_SCORED, _SHARE_SCORED = 4000, 0.05
# People tell of a thing in the days after it.
TOLD_WITHIN = timedelta(days=7)


@dataclass(frozen=True)
class Standing:
    sentence: int
    strength: float
    overlap: float


@dataclass(frozen=True)
class Pool:
    pieces: tuple[Piece, ...]
    weights: Mapping[str, float]
    """How telling each of the input's terms is in this space."""
    counts: Mapping[str, int]
    """How many of the space's `size` pieces have each term."""
    size: int
    standing: Mapping[int, Standing]
    quoted: frozenset[str]
    period: Days | None
    """The time that "before I moved" or "since my operation" means."""
    facts: Facts
    held_back: frozenset[str]
    dismissed: frozenset[str]


def retrieve(tx: Transaction, need: Need, scope: Scope) -> Pool:
    own = pieces.load(tx, scope.own, with_vectors=False)
    counts = {
        term: sum(keywords.frequency(tx, space, term) for space in scope.spaces)
        - sum(f" {term} " in piece.terms for piece in own)
        for term in need.terms
    }
    lasting = {piece: about for space in scope.spaces for piece, about in _standing(tx, need, space).items()}
    terms = _affordable(counts, scope.size)
    found = [piece for space in scope.spaces for piece in _likely(tx, need, space, terms, scope.own)]
    found += [piece for document in scope.searched for piece in _in_document(tx, need, scope, document)]
    loaded, known = _with_facts(tx, need, scope, {*found, *lasting, *scope.in_play})
    size = max(scope.size, 1)
    return Pool(
        tuple(sorted(loaded, key=lambda piece: (piece.session_id, piece.number, piece.id))),
        {term: need.terms[term] * math.log(1 + (size + 1) / (count + 1)) for term, count in counts.items()},
        counts,
        size,
        lasting,
        sessions.quoted(tx, {piece.session_id for piece in loaded}),
        next(filter(None, (_period(tx, need, space) for space in scope.spaces)), None),
        known,
        scope.held_back,
        scope.dismissed,
    )


def _likely(tx: Transaction, need: Need, space: int, terms: list[str], own: tuple[int, ...]) -> list[int]:
    by_words = keywords.best(tx, space, terms, _BY_KEYWORDS)
    by_meaning = vectors.nearest(tx, space, need.meaning.vector, _BY_MEANING) if need.meaning else []
    seeds = pieces.load(tx, list({*by_words[:_SEEDS], *by_meaning[:_SEEDS]}.difference(own)), with_vectors=False)
    beside = (near for seed in seeds for near in pieces.around(tx, seed, _REACH))
    return [*by_words, *by_meaning, *_by_date(tx, need, space, terms), *beside]


def _in_document(tx: Transaction, need: Need, scope: Scope, document: list[int]) -> list[int]:
    """Its start is among them, so that there is something to read when nothing matches."""
    found = [*document[:1], *keywords.best_among(tx, document, list(need.terms), _IN_DOCUMENT)]
    if need.meaning:
        for space in scope.spaces:
            found += signs.nearest(tx, space, need.meaning.vector, _IN_DOCUMENT, document)
    return found


def _with_facts(tx: Transaction, need: Need, scope: Scope, found: set[int]) -> tuple[list[Piece], Facts]:
    """The pieces found, those that claims lead to, and those that tell what has changed since any of them."""

    def load(wanted: set[int]) -> list[Piece]:
        return pieces.load(tx, list(wanted.difference(scope.own)), with_vectors=need.meaning is not None)

    def pieces_of(refs: Iterable[str]) -> set[int]:
        return {piece for ref in refs for space in scope.spaces for piece in pieces.of_ref(tx, space, ref)}

    asked = {ref: said for space in scope.spaces for ref, said in facts.asked_for(tx, need, space).items()}
    loaded = load(found := found | pieces_of(asked))
    known = facts.behind(tx, loaded, asked)
    if more := load(pieces_of({ref for each in known.changed.values() for f in each for ref in f.related}) - found):
        return loaded + more, facts.behind(tx, loaded + more, asked)
    return loaded, known


def _affordable(counts: Mapping[str, int], size: int) -> list[str]:
    chosen: list[str] = []
    rows = 0
    for term in sorted((term for term in counts if counts[term]), key=counts.__getitem__):
        rows += counts[term]
        if chosen and rows > max(_ROWS_SCORED, _SHARE_SCORED * size):
            break
        chosen.append(term)
    return chosen


def _by_date(tx: Transaction, need: Need, space: int, terms: list[str]) -> list[int]:
    found: list[int] = []
    # Of a date's possible years, the latest few in which anything was said.
    for days in [days for days in need.days if pieces.on_days(tx, space, days.first, days.last + TOLD_WITHIN, 1)][:3]:
        span = days.first, days.last + TOLD_WITHIN
        found += keywords.best(tx, space, terms, _BY_DATE, span)
        found += vectors.nearest(tx, space, need.meaning.vector, _BY_DATE, span) if need.meaning else []
        found += pieces.on_days(tx, space, days.first, days.last, _BY_DATE)
    return found


def _standing(tx: Transaction, need: Need, space: int) -> dict[int, Standing]:
    if need.kind == "chatter":
        return {}
    if need.meaning:
        areas = need.meaning.profile.areas(need.meaning.vector)
        rows = standing.nearest(tx, space, areas, _BY_STANDING)
    else:
        rows = standing.by_keywords(tx, space, set(need.terms), _BY_KEYWORDS)
    return {piece: Standing(sentence, strength, overlap) for piece, sentence, strength, overlap in reversed(rows)}


def _period(tx: Transaction, need: Need, space: int) -> Days | None:
    for side in ("before", "after") if need.kind == "past" else ():
        event = words.content_terms(words.after_cue(need.text, side)[:200])
        for piece in pieces.load(tx, keywords.best(tx, space, sorted(event), 1), with_vectors=False):
            return Days(date.min, piece.date) if side == "before" else Days(piece.date, date.max)
    return None

"""The index of what the user has stated as lasting: preferences and constraints, by area of life."""

from functools import cache

import numpy as np

from companion.index import keywords, pieces, schema
from companion.index.pieces import ASKS, PASTED, Piece
from companion.index.profile import Profile, area_words
from companion.llm.embedder import Vectors
from companion.store.database import Transaction
from companion.text import words

# The classifier decides; a telling phrase, in a language that has a table, adds this much.
_CUE_BONUS = 0.25
# Below this a sentence isn't worth keeping as a candidate.
_KEPT_FROM = 0.4
# More strength than this says nothing more.
SUREST = 1.3


def store(tx: Transaction, piece: Piece, rows: Vectors, profile: Profile) -> None:
    if piece.role != "user":
        return
    strengths = profile.standing(rows)
    for number, sentence in enumerate(piece.sentences):
        strength = float(strengths[number]) + (_CUE_BONUS if words.has_cue(sentence, "standing") else 0)
        if strength >= _KEPT_FROM and piece.marks[number] not in (ASKS, PASTED) and not words.is_small_talk(sentence):
            areas = profile.areas(rows[number]).astype(np.float32).tobytes()
            tx.sql("INSERT INTO standing VALUES (?, ?, ?, ?)", [piece.id, number, strength, areas])


def nearest(tx: Transaction, space_id: int, areas: Vectors, limit: int) -> list[tuple[int, int, float, float]]:
    """Each one's piece, sentence, strength, and how far it is about the same area."""
    query = f"""SELECT id, sentence, strength, 1 - vec_distance_cosine(areas, ?) AS overlap FROM standing
        WHERE id BETWEEN ? AND ? ORDER BY overlap + min(strength, {SUREST}) DESC, id DESC LIMIT ?"""
    return tx.sql(query, [areas.astype(np.float32).tobytes(), *schema.id_range(space_id), limit])


def by_keywords(tx: Transaction, space_id: int, terms: set[str], limit: int) -> list[tuple[int, int, float, float]]:
    """As `nearest` with no embedder: sentences with a telling phrase, and a word from one of the input's areas."""
    related = {term for area in _area_terms() if area & terms for term in area}
    found = pieces.load(tx, keywords.best(tx, space_id, sorted(related), limit), with_vectors=False)
    return [
        (piece.id, number, SUREST, 1.0)
        for piece in found
        for number, sentence in enumerate(piece.sentences)
        if piece.role == "user" and piece.marks[number] not in (ASKS, PASTED)
        if words.has_cue(sentence, "standing") and related.intersection(words.terms(sentence))
    ]


@cache
def _area_terms() -> list[set[str]]:
    return [set(map(words.stem, area)) for area in area_words().values()]

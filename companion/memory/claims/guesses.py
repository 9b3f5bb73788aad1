"""Readings for a sentence that no pattern takes apart, such as "Six years at the Tarn office now".

Code finds the predicates that the sentence hints at, and the spans that could be their values. Each is only a
guess until a model has chosen it.
"""

import re
from collections.abc import Iterator

from companion.memory.claims import vocabulary
from companion.memory.claims.statement import SPEAKER, Statement
from companion.memory.claims.vocabulary import Predicate, pattern
from companion.text import words

_LONGEST_SENTENCE, _LONGEST_SPAN = 40, 3
_MOST = 10


def guesses(sentence: str) -> list[Statement]:
    if len(sentence.split()) > _LONGEST_SENTENCE or sentence.rstrip(" !").endswith("?"):
        return []
    found = (
        Statement(SPEAKER, predicate.name, value)
        for predicate in vocabulary.predicates().values()
        for value in _values(predicate, sentence)
    )
    return list(dict.fromkeys(found))[:_MOST]


def _values(predicate: Predicate, sentence: str) -> Iterator[str]:
    """From the clause that has the hint."""
    for clause in re.split(r"[,;:]| [-–—] | (?:and|but|so) ", sentence):
        if hint := pattern(predicate.hint).search(clause):
            said = list(re.finditer(r"[\w'&-]+", clause))
            # Any words could be a liking, so they have to follow the hint. A capital that opens a sentence is no name.
            earliest = (
                hint.end()
                if predicate.name == "likes"
                else int(predicate.value == "{name}" and sentence.startswith(clause))
            )
            for at, first in enumerate(said):
                for last in said[at : at + _LONGEST_SPAN]:
                    span = clause[first.start() : last.end()]
                    telling = words.content_words(first[0]) and words.content_words(last[0])
                    if telling and first.start() >= earliest and pattern(predicate.value).fullmatch(span):
                        yield span

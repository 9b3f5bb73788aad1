"""Which of the memories in its prompt a reply used, told by the words that it took from them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from companion.text import provenance, words
from companion.text.sentences import sentences

# With fewer subject words than this in common with a sentence of the reply, or a smaller share of the shorter of the
# two, a memory meets it by chance. Chosen on the replies to the lives that the `conversation` benchmark tunes on.
_IN_COMMON, _SHARE = 2, 0.34
# A sentence with no more new words than this is a bare answer, such as "Biscuit.", and one of them is enough.
_BARE_ANSWER = 2
# A reply gives its answer in so many sentences, and then elaborates.
_ANSWER_SENTENCES = 2
_LIST_NUMBER = re.compile(r"^\W*\d{1,2}[.)] ")


def used(reply: str, question: str, offered: Sequence[tuple[str, str]]) -> list[str]:
    """`offered` has each memory's ID and words. A word that the question has too shows no use by itself."""
    asked, memories = words.content_terms(question), [(ref, words.content_terms(text)) for ref, text in offered]
    holders = Counter(term for _, terms in memories for term in terms)
    found: list[str] = []
    for sentence in sentences(reply):
        said = words.content_terms(sentence)
        unexplained = said - asked
        at_odds = {ref for ref, text in offered if _differs(sentence, question, text)} if said - asked else set()
        # The rarer a word is among the memories, the surer it is that it came from the one that has it.
        for ref, terms in sorted(memories, key=lambda each: -sum(1 / holders[term] for term in each[1] & said)):
            shared = terms & said
            is_plain = len(shared) >= max(_IN_COMMON, _SHARE * min(len(terms), len(said)))
            if ref not in at_odds and terms & unexplained and (is_plain or len(said - asked) <= _BARE_ANSWER):
                found.append(ref)
                unexplained -= terms
    return list(dict.fromkeys(found))


def best_passage(reply: str, question: str, passages: Sequence[tuple[str, str]]) -> list[str]:
    """The ID of the one that the answer most likely stands in, if any. The first wins a tie.

    An answer from a document may be all in the question's words, or a paraphrase that another passage meets by chance.
    So the words of both count here, and their order too.
    """
    opening = " ".join(sentences(reply)[:_ANSWER_SENTENCES])
    said, wanted = words.content_terms(opening), _terms_and_pairs(opening) | _terms_and_pairs(question)
    having = [(ref, _terms_and_pairs(text)) for ref, text in passages if not _differs(opening, question, text)]
    holders = Counter(term for _, terms in having for term in terms)
    scored = [
        (sum(1 / holders[term] for term in terms & wanted), ref)
        for ref, terms in having
        if len(terms & said) >= max(_IN_COMMON, _SHARE * len(said))
    ]
    return [max(scored, key=lambda each: each[0])[1]] if scored else []


def _differs(said: str, question: str, source: str) -> bool:
    """Whether what was said gives figures of its own, of which the source has none."""
    given = provenance.figures(_LIST_NUMBER.sub("", said)) - provenance.figures_meant(question)
    return bool(given) and bool(provenance.figures(source)) and given.isdisjoint(provenance.figures_meant(source))


def _terms_and_pairs(text: str) -> set[str]:
    telling = words.content_terms(text)
    pairs = (pair for pair in pairwise(words.terms(text)) if not telling.isdisjoint(pair))
    return telling | set(map(" ".join, pairs))

"""Which of the memories in its prompt a reply used, told by the words that it took from them."""

from collections import Counter
from collections.abc import Sequence

from companion.text import words
from companion.text.sentences import sentences

# With fewer subject words than this in common with a sentence of the reply, or a smaller share of the shorter of the
# two, a memory meets it by chance. Chosen on the replies to the lives that the `conversation` benchmark tunes on.
_IN_COMMON, _SHARE = 2, 0.34
# A sentence with no more new words than this is a bare answer, such as "Biscuit.", and one of them is enough.
_BARE_ANSWER = 2


def used(reply: str, question: str, offered: Sequence[tuple[str, str]]) -> list[str]:
    """`offered` has each memory's ID and words. A word that the question has too shows no use by itself."""
    asked, memories = words.content_terms(question), [(ref, words.content_terms(text)) for ref, text in offered]
    holders = Counter(term for _, terms in memories for term in terms)
    found: list[str] = []
    for sentence in sentences(reply):
        said = words.content_terms(sentence)
        unexplained = said - asked
        # The rarer a word is among the memories, the surer it is that it came from the one that has it.
        for ref, terms in sorted(memories, key=lambda each: -sum(1 / holders[term] for term in each[1] & said)):
            shared = terms & said
            is_plain = len(shared) >= max(_IN_COMMON, _SHARE * min(len(terms), len(said)))
            if terms & unexplained and (is_plain or len(said - asked) <= _BARE_ANSWER):
                found.append(ref)
                unexplained -= terms
    return list(dict.fromkeys(found))

"""Telling whether a sentence gives away something that is being forgotten."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from companion.text import words
from companion.text.sentences import spans

GAP = "[forgotten]"
# The less is forgotten, the likelier each of its words is the secret itself. A long session has everyday ones.
# Up to these numbers of terms, an echo is: any of them; any long one; any in a reply that had it in its prompt.
_VERY_FEW, _FEW, _SOME = 3, 10, 25
_LONG_TERM = 6
# A sentence this long is no coincidence inside another. A shorter one has to be nearly all of it.
_LONG_SENTENCE, _NEARLY_ALL = 6, 0.75
_NAME_OR_CODE = re.compile(r"(?<=\w )[^\W\da-z]\w+|\w*\d\w\w+|\w\w+\d\w*")
_LONG_NUMBER = re.compile(r"\d(?:[ ,.()-]{0,2}\d){4,}")


@dataclass(frozen=True)
class Secret:
    verbatim: tuple[str, ...]
    subjects: tuple[frozenset[str], ...]
    """What each forgotten sentence is about."""
    own: frozenset[str]
    """Terms that the user has used nowhere else."""
    marks: frozenset[str]
    """Of those, the ones that give it away by themselves: names, numbers and rare words."""
    numbers: frozenset[str]
    """Long ones, without the spaces and commas by which a reply may group them otherwise."""

    @classmethod
    def of(cls, told: Sequence[str], replied: Sequence[str], said_elsewhere: Collection[str]) -> "Secret":
        """`told` are the sentences that matter in themselves, and `replied` those that go along with them."""
        told = [each for each in told if not words.is_small_talk(each)]
        telling = [each for each in told if not _only_asks(each)] or told
        subjects = tuple(frozenset(words.content_terms(each)) for each in telling)
        own = frozenset().union(*subjects).difference(said_elsewhere)
        marks = {term for each in telling for word in _NAME_OR_CODE.findall(each) for term in words.terms(word)}
        marks |= {
            term
            for term in own
            if not term.isdigit() and len(term) > 1
            if len(own) <= _VERY_FEW or (len(own) <= _FEW and (len(term) >= _LONG_TERM or not term.isascii()))
        }
        long_enough = [each for each in told if len(words.content_words(each)) > 1]
        long_enough += [each for each in replied if len(words.content_words(each)) >= _LONG_SENTENCE]
        numbers = frozenset(number for each in telling for number in numbers_in(each))
        return cls(tuple(map(words.spaced, long_enough)), subjects, own, own & marks, numbers)

    def is_repeated(self, sentence: str) -> bool:
        said = words.spaced(sentence)
        return any(
            each in said and (len(each.split()) >= _LONG_SENTENCE or len(each) >= _NEARLY_ALL * len(said))
            for each in self.verbatim
        )

    def is_echoed(self, sentence: str, *, closely: bool = False) -> bool:
        """`closely`: it was written with the forgotten words before it, so one of them is enough."""
        terms = set(words.terms(sentence))
        if terms & (self.own if closely and len(self.own) <= _SOME else self.marks) or self.numbers & numbers_in(
            sentence
        ):
            return True
        return self.is_repeated(sentence) or any(self._retells(subject, terms, closely) for subject in self.subjects)

    def _retells(self, subject: frozenset[str], terms: set[str], closely: bool) -> bool:
        shared = subject & terms
        share = 1 / 3 if shared & self.own else 1 if subject & self.own else _NEARLY_ALL
        return len(shared) >= max(2 - closely, len(subject) * share)


def numbers_in(text: str) -> set[str]:
    return {re.sub(r"\D", "", number) for number in _LONG_NUMBER.findall(text)}


def _only_asks(sentence: str) -> bool:
    """ "Please explain decorators" beside a secret is not part of it."""
    asks = words.has_cue(re.sub(r"(?i)^please,? ", "", sentence), "asks") or words.has_cue(sentence, "request")
    return asks and not words.has_cue(sentence, "personal") and not any(map(str.isdigit, sentence))


def cut(text: str, goes: Callable[[str], bool], gap: str = GAP) -> tuple[str, list[str]]:
    """`text` without the sentences that go, and those sentences."""
    kept, gone, at = "", [], 0
    for start, end in spans(text):
        if goes(sentence := text[start:end]):
            gone.append(sentence)
            between = text[at:start]
            kept += "" if gap and kept.endswith(gap) and not between.strip() else between + gap
            at = end
    return (kept + text[at:]).strip() if gone else text, gone

"""Telling whether a sentence gives away something that is being forgotten."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from companion.text import words
from companion.text.sentences import spans

GAP = "[forgotten]"
# When little is forgotten, each of its longer words may be the secret itself. A long session has everyday ones.
_FEW_TERMS, _LONG_TERM = 10, 6
_NEARLY_ALL = 0.8
_NAME_OR_CODE = re.compile(r"(?<=\w )[^\W\da-z]\w+|\w*\d\w\w+|\w\w+\d\w*")


def plain(text: str) -> str:
    return f" {' '.join(words.words(text))} "


@dataclass(frozen=True)
class Secret:
    verbatim: tuple[str, ...]
    subjects: tuple[frozenset[str], ...]
    """What each forgotten sentence is about."""
    own: frozenset[str]
    """Terms that the user has used nowhere else."""
    marks: frozenset[str]
    """Of those, the ones that give it away by themselves: names, numbers and rare words."""

    @classmethod
    def of(cls, told: Sequence[str], replied: Sequence[str], said_elsewhere: Collection[str]) -> "Secret":
        """`told` are the sentences that matter in themselves, and `replied` those that go along with them."""
        subjects = tuple(frozenset(words.content_terms(each)) for each in told if not words.is_small_talk(each))
        own = frozenset().union(*subjects).difference(said_elsewhere)
        marks = {term for each in told for word in _NAME_OR_CODE.findall(each) for term in words.terms(word)}
        marks |= {term for term in own if len(own) <= _FEW_TERMS and (len(term) >= _LONG_TERM or not term.isascii())}
        long_enough = [each for each in told if len(words.content_words(each)) > 1 and not words.is_small_talk(each)]
        long_enough += [each for each in replied if len(words.content_words(each)) > 5]
        return cls(tuple(map(plain, long_enough)), subjects, own, own & marks)

    def is_repeated(self, sentence: str) -> bool:
        said = plain(sentence)
        return any(each in said for each in self.verbatim)

    def is_echoed(self, sentence: str, *, closely: bool = False) -> bool:
        """`closely`: it was written with the forgotten words right before it, so one of them is enough."""
        terms = set(words.terms(sentence))
        if terms & (self.own if closely and len(self.own) <= _FEW_TERMS else self.marks):
            return True
        return self.is_repeated(sentence) or any(
            len(shared := subject & terms) >= 2
            and len(shared) >= len(subject) * (1 / 3 if shared & self.own else 1 if subject & self.own else _NEARLY_ALL)
            for subject in self.subjects
        )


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

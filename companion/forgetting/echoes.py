"""Telling whether a sentence retells something that is being forgotten.

Sharing a word is not enough: "The capital of England is London" retells no operation in London. A sentence has to
repeat a code, or most of what was said, or apply a part of it to the user.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from companion.llm.embedder import Vectors
from companion.store.tombstones import GAP
from companion.text import dates, words
from companion.text.particulars import particulars
from companion.text.sentences import spans

# Of a forgotten sentence's subject words, the share that retells it whoever the sentence is about.
_MOST_OF_IT = 0.6
# Similarity by meaning. From the first, one shared word is no coincidence. From the second, none is needed.
_RELATED, _PARAPHRASE = 0.3, 0.6
# A word in more of the forgotten sentences than this points to none of them.
_COMMON = 25
# A sentence this long is no coincidence inside another. A shorter one has to be nearly all of it.
_LONG_SENTENCE, _NEARLY_ALL = 6, 0.75
_NAME = re.compile(r"(?<=\w )[^\W\da-z]\w+")
_LETTERS_AND_DIGITS = re.compile(r"\b(?=\w*\d)(?=(?:\w*[^\W\d]){3})\w{5,}")
_LONG_NUMBER = re.compile(r"\d(?:[ ,.()-]{0,2}\d){3,}")
_YEAR = re.compile(r"(19|20)\d\d")


@dataclass(frozen=True)
class Setting:
    """What is known of where a sentence stands."""

    is_answer: bool = False
    """It is in the reply to the forgotten message itself."""
    is_about_user: bool = False
    """As notes and digests always are."""
    prompted: Collection[str] = ()
    """Terms that it could have taken from the user's other words, such as the question that it answers."""
    goes_on: Collection[str] = ()
    """Sentences whose "he" or "she" is someone of the user's, from the sentence before."""
    meanings: Mapping[str, Vectors] | None = None
    """By sentence, where the index has them."""


@dataclass(frozen=True)
class _Told:
    spaced: str
    terms: frozenset[str]
    meaning: Vectors | None


class Forgotten:
    def __init__(self, told: Sequence[str], meanings: Mapping[str, Vectors] | None = None) -> None:
        self._told: list[_Told] = []
        self._with_term: dict[str, list[int]] = defaultdict(list)
        self._codes, self._verbatim, self._names = set[str](), set[str](), set[str]()
        self._elsewhere, self._codes_elsewhere = set(_calendar_terms()), set[str]()
        self.own = set[str]()
        """Terms that the user has used nowhere else."""
        told = [each for each in dict.fromkeys(told) if not words.is_small_talk(each)]
        for sentence in [each for each in told if not _only_asks(each)] or told:
            self._add(sentence, (meanings or {}).get(sentence))

    def add_retold(self, retold: Sequence[str]) -> None:
        """Sentences of replies. One that repeats a code of the user's that stays, or only their words, is no secret."""
        for sentence in dict.fromkeys(retold):
            codes = codes_in(sentence)
            is_theirs = codes <= self._codes_elsewhere if codes else _subject(sentence) <= self._elsewhere
            if not (is_theirs or words.is_small_talk(sentence) or _only_asks(sentence)):
                self._add(sentence, None)
        self._codes -= self._codes_elsewhere

    def was_said_elsewhere(self, sentence: str) -> None:
        """In a message of the user's that stays."""
        self._elsewhere.update(terms := words.terms(sentence))
        self._codes_elsewhere |= codes_in(sentence)
        self.own.difference_update(terms)

    def leaves_a_mark_on(self, text: str) -> bool:
        """The loosest test: it has a code, or any word that the user has used nowhere else."""
        return not (self.own.isdisjoint(words.content_terms(text)) and self._codes.isdisjoint(codes_in(text)))

    def names_in(self, text: str) -> bool:
        """Whether it has a name or a number that the user has used nowhere else."""
        return not self.own.isdisjoint(words.terms(" ".join(particulars(f"… {text}"))))

    def may_be_in(self, text: str) -> bool:
        """A quick test of a whole text, before its sentences are looked at."""
        return not (self._with_term.keys().isdisjoint(words.terms(text)) and self._codes.isdisjoint(codes_in(text)))

    def is_held_by(self, sentence: str) -> bool:
        """Whether it has the very thing: a code, or a whole sentence word for word."""
        if not self._codes.isdisjoint(codes_in(sentence)) or (said := words.spaced(sentence)) in self._verbatim:
            return True
        return any(
            len(told.terms) > 1
            and told.spaced in said
            and (len(told.spaced.split()) >= _LONG_SENTENCE or len(told.spaced) >= _NEARLY_ALL * len(said))
            for told in self._sharing(set(words.terms(sentence)))
        )

    def is_retold_by(self, sentence: str, setting: Setting) -> bool:
        if self.is_held_by(sentence):
            return True
        terms, meaning = set(words.terms(sentence)), (setting.meanings or {}).get(sentence)
        applied = terms if setting.is_about_user or sentence in setting.goes_on else _said_of_the_user(sentence)
        if any(self._retells(told, terms, applied, meaning, setting) for told in self._sharing(terms)):
            return True
        if meaning is None or not applied or len(self._told) > _COMMON:
            return False
        return any(told.meaning is not None and told.meaning @ meaning >= _PARAPHRASE for told in self._told)

    def is_reworded_by(self, sentence: str) -> bool:
        terms = set(words.terms(sentence))
        is_alike = any(len(told.terms & terms) >= _MOST_OF_IT * len(told.terms) for told in self._sharing(terms))
        return is_alike or self.is_held_by(sentence)

    def is_touched_by(self, sentence: str) -> bool:
        """A looser test, for the user's own words, which are only offered."""
        has_name = not self._names.isdisjoint(words.terms(sentence))
        return has_name or self.is_retold_by(sentence, Setting(is_about_user=True))

    def _add(self, sentence: str, meaning: Vectors | None) -> None:
        told = _Told(words.spaced(sentence), _subject(sentence), meaning)
        for term in told.terms:
            self._with_term[term].append(len(self._told))
        self._told.append(told)
        self._codes |= codes_in(sentence)
        self._verbatim |= {told.spaced} if len(told.terms) > 1 else set()
        self._names |= set(words.terms(" ".join(_NAME.findall(sentence)))) - _calendar_terms()
        self.own |= told.terms - self._elsewhere

    def _sharing(self, terms: set[str]) -> list[_Told]:
        places = (self._with_term.get(term, ()) for term in terms)
        return [self._told[at] for at in Counter(at for own in places if len(own) <= _COMMON for at in own)]

    def _retells(
        self, told: _Told, terms: set[str], applied: set[str], meaning: Vectors | None, setting: Setting
    ) -> bool:
        shared = told.terms & terms
        if not (new := shared.difference(setting.prompted)):
            return False
        telling = new.difference(_calendar_terms())
        if not (setting.is_answer or self.own.isdisjoint(told.terms)) and self.own.isdisjoint(shared):
            return False  # It has only what the user has also said elsewhere, and nothing of what sets this apart.
        if len(shared) >= max(2, _MOST_OF_IT * len(told.terms)):
            return True
        if setting.is_answer:
            return bool(telling) or len(new) > 1
        if (len(telling) > 1 and telling & self._names) or (applied and telling and len(new) > 1):
            return True
        if not telling & applied:
            return False
        if meaning is not None and told.meaning is not None:
            return bool(told.meaning @ meaning >= _RELATED)
        return not self.own.isdisjoint(telling)


def codes_in(text: str) -> set[str]:
    """Long numbers, however they are grouped, and words such as `heron42`. A year or a round price is no code."""
    numbers = {re.sub(r"\D", "", number) for number in _LONG_NUMBER.findall(text)}
    telling = {each for each in numbers if not _YEAR.fullmatch(each) and len(each.rstrip("0")) > 1}
    return telling | {code.casefold() for code in _LETTERS_AND_DIGITS.findall(text)}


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


def _said_of_the_user(sentence: str) -> set[str]:
    """The terms of its clauses that speak to them. The "you" of advice, as in "you can pin it", is anyone's."""
    clauses = (words.without_cue(each, "anyones_you") for each in re.split(r"[,;:]\s", sentence))
    return {term for each in clauses if words.has_cue(each, "addresses") for term in words.terms(each)}


def _subject(sentence: str) -> frozenset[str]:
    return frozenset(term for term in words.content_terms(sentence) if len(term) > 1 or not term.isascii())


@cache
def _calendar_terms() -> set[str]:
    return {words.stem(name.lower()) for name in (*dates.MONTHS, *dates.WEEKDAYS, "day", "week", "month", "year")}


def _only_asks(sentence: str) -> bool:
    """A request such as "Please explain decorators", beside a secret, is no part of it."""
    asks = words.has_cue(re.sub(r"(?i)^please,? ", "", sentence), "asks") or words.has_cue(sentence, "request")
    return asks and not words.has_cue(sentence, "personal") and not any(map(str.isdigit, sentence))

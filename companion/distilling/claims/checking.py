"""Checking the facts that a model wrote against the user's words. A fact that fails is dropped, and the rest stay."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher, get_close_matches

from companion import resources
from companion.memory.claims import vocabulary
from companion.memory.claims.statement import SPEAKER, Proposal, Who
from companion.store.tables import MessageRow
from companion.text import particulars, words
from companion.text.quoting import storable
from companion.text.sentences import asks
from companion.values import TOPICS

PASSING, PRETEND = "passing", "pretend"
# Of a fact's subject words, the share that the user has to have said: for a suggestion, and for a stated claim.
_SUGGESTS, _STATES = 0.25, 0.33
# How alike a typo is to its word, and how much of a word its short form has ("feb", "tues").
_TYPO, _SHORTEST_START = 0.8, 3
_MISSPELT_NAME = 0.75
# So many of the user's words state a claim, however many the model has put around them.
_ENOUGH_WORDS = 2
# From "thought so", a model makes "You thought so". Two words can still tell of "diabetes" or "im Dana".
_SCRAP_WORDS, _WORTH_A_SCRAP = 2, ("health", "identity", "people")
# Whom a fact is about stands among its first words: "Your younger sister…".
_SUBJECT_WORDS = 3
# "Your doctor says…" and "Your dentist appointment…" are about the user.
_AT_A_DISTANCE = ("doctor", "dentist", "therapist", "landlord", "coach")
_WORD_AFTER_NUMBER = re.compile(r"(?<=\d) ?([^\W\d_]+)")
_LAST_THREE_WORDS = re.compile(r"\b(\w+\.? (\w+)) (\w+)$")
_NAMES_APART = re.compile(r"\s*[,&/]\s*|\s+(?:and|und|y|et)\s+")


@dataclass(frozen=True)
class UserSentence:
    message: MessageRow
    sentence: str


@dataclass(frozen=True)
class Written:
    line: int
    """Counted from 1. It may be wrong."""
    text: str
    tag: str


class _Said:
    """Words of the user's, as typed: with typos, short forms and other words for a role."""

    def __init__(self, text: str) -> None:
        self._text, self._words = text, set(words.words(text))
        self._stems = set(map(words.stem, self._words))
        self._roles = set(map(vocabulary.role_called, self._words)) - {None}
        self._numbers = {*particulars.numbers(text), *re.findall(r"\d+", text)}

    def has(self, word: str) -> bool:
        if word[0].isdigit():
            return self._numbers.issuperset(re.findall(r"\d+", word))
        if words.stem(word) in self._stems or vocabulary.role_called(word) in self._roles:
            return True
        return any(_is_like(word, own) for own in self._words)

    def has_name(self, name: str) -> bool:
        return bool(parts := words.words(name)) and all(map(self.has, parts))

    def respelt(self, text: str, people: Collection[str]) -> str:
        """With the user's spelling of a name that the model turned into a commoner one: "Mats", and not "Matt"."""

        def own_spelling(found: re.Match[str]) -> str:
            name = words.fold(found[0])
            is_as_said = name in self._words if name in people else self.has(name)
            if is_as_said or not (found[0].istitle() and particulars.is_name(found[0])):
                return found[0]
            typed = [word for word in re.findall(r"[^\W\d_]+", self._text) if words.fold(word)[:2] == name[:2]]
            near = get_close_matches(found[0].lower(), [word.lower() for word in typed], 1, _MISSPELT_NAME)
            return near[0].title() if near and words.content_words(near[0]) else found[0]

        def joined_as_said(found: re.Match[str]) -> str:
            """Otherwise "Wi-Fi" would be two names that weren't said."""
            return found[1] + found[2] if words.fold(found[1] + found[2]) in self._words else found[0]

        return re.sub(r"[^\W\d_]{4,}", own_spelling, re.sub(r"(\w+)-(\w+)", joined_as_said, text))

    def without_longer_name(self, text: str) -> str:
        """A closing "St James Hospital" is cut back to the user's "st james", where it would otherwise be dropped."""

        def as_said(found: re.Match[str]) -> str:
            is_added = found[2].istitle() and found[3].istitle() and not self.has(words.fold(found[3]))
            return found[1] if is_added and words.spaced(found[1]) in words.spaced(self._text) else found[0]

        return _LAST_THREE_WORDS.sub(as_said, text)

    def has_numbers_of(self, text: str) -> bool:
        return self._numbers.issuperset(particulars.numbers(text))

    def has_sign(self, sign: str) -> bool:
        return sign in self._text


def check(
    facts: Sequence[Written],
    people: Sequence[str],
    part: Sequence[UserSentence],
    language: words.Language | None,
    known: Sequence[Who] = (),
) -> list[Proposal]:
    """`people` are as the model listed them, and `known` those whom earlier claims name."""
    whole = _Said(" ".join(each.sentence for each in part))
    facts = [replace(fact, text=whole.respelt(fact.text, _listed(people))) for fact in facts]
    people = [whole.respelt(entry, _listed(people)) for entry in people]
    named = list(_people(people, whole))
    named += [who for who in known if all(who.name != each.name for each in named)]
    sourced = list(zip(facts, cited(facts, part), strict=True))
    # A model that sees the game in one sentence of a message often misses it in the next.
    pretended = {source.message.id for fact, source in sourced if fact.tag == PRETEND}
    proposals: dict[str, Proposal] = {}
    for fact, source in sourced:
        topic = next((each for each in TOPICS if each == fact.tag), None)
        text = _supported_part(_without_added_units(fact.text, whole), whole, people, language)
        subject_words = words.content_words(text)
        if topic is None or source.message.id in pretended or not subject_words or "?" in text:
            continue
        share = sum(map(whole.has, subject_words)) / len(subject_words)
        if share >= _SUGGESTS and any(map(_Said(source.sentence).has, subject_words)):
            subject, others = _about(text, named)
            is_about_someone = subject != SPEAKER or bool(others) or words.has_cue(text, "addresses")
            if asks(source.sentence) and not is_about_someone:
                continue  # The model has answered the question.
            is_doubtful = _is_doubtful(text, source.sentence, topic, whole)
            if subject == SPEAKER and words.has_cue(text.split()[0], "points_back") and not words.has_cue(text, "you"):
                subject = next((each.subject for each in reversed(proposals.values())), SPEAKER)
                is_doubtful = is_doubtful or subject == SPEAKER
            predicate = vocabulary.predicate_for(topic)
            proposal = Proposal(source.message, source.sentence, predicate, text, subject, others, is_doubtful)
            proposals.setdefault(words.spaced(text), proposal)
    return list(proposals.values())


def _is_doubtful(text: str, sentence: str, topic: str, said: _Said) -> bool:
    """Then it is only suggested: it rests on a question or a scrap, or has few of the user's words."""
    subject_words = words.content_words(text)
    shared = sum(map(said.has, subject_words))
    tells = topic in _WORTH_A_SCRAP or bool(particulars.numbers(text)) or words.has_cue(sentence, "personal")
    is_scrap = len(sentence.split()) <= _SCRAP_WORDS and not tells
    is_bare_question = asks(sentence) and words.has_cue(sentence, "asks") and "," not in sentence
    is_far = shared < min(_STATES * len(subject_words), _ENOUGH_WORDS) or _has_only_other_nouns(text, said)
    return is_scrap or is_bare_question or is_far


def cited(facts: Sequence[Written], part: Sequence[UserSentence]) -> list[UserSentence]:
    """For each fact, the sentence that it rests on."""
    said = [_Said(each.sentence) for each in part]
    return [part[_citation(fact, said)] for fact in facts]


def is_left_out(clause: str, facts: str) -> bool:
    """Whether it has subject words, and the facts have none of them."""
    subject_words = words.content_words(clause)
    return bool(subject_words) and not any(map(_Said(facts).has, subject_words))


def retells(fact: str, earlier: str, people: Sequence[str]) -> bool:
    """Whether it has no other names or numbers than the earlier fact, and mostly the same words besides."""
    told, listed, subject_words = _Said(earlier), _listed(people), words.content_words(fact)
    others = [word for word in subject_words if word not in listed]
    has_no_more = told.has_numbers_of(fact) and all(told.has(word) for word in subject_words if word in listed)
    return has_no_more and 2 * sum(map(told.has, others)) > len(others)


def _citation(fact: Written, said: Sequence[_Said]) -> int:
    """The sentence that has most of the fact's words. Among equals, the one nearest to what the model cited."""
    subject_words = words.content_words(fact.text)
    return max(range(len(said)), key=lambda at: (sum(map(said[at].has, subject_words)), -abs(at + 1 - fact.line)))


def _without_added_units(text: str, said: _Said) -> str:
    units = resources.table("prompts/claims")["units"].split()
    text = "".join(each for each in text if unicodedata.category(each) != "Sc" or said.has_sign(each))

    def unit_if_said(found: re.Match[str]) -> str:
        word = words.fold(found[1])
        return "" if word in units and not said.has(word) else found[0]

    return _WORD_AFTER_NUMBER.sub(unit_if_said, text)


def _supported_part(text: str, said: _Said, people: Sequence[str], language: words.Language | None) -> str:
    """The fact up to the first clause with a name or number that the user didn't say."""
    listed = _listed(people)
    nouns_have_capitals = bool(language and resources.table(f"languages/{language.code}").get("capital_nouns"))
    text, kept = " ".join(storable(text).split()).rstrip(" .,;"), ""
    if not nouns_have_capitals:
        text = said.without_longer_name(text)
    for end in [*(found.start() for found in re.finditer("[,;] ", text)), len(text)]:
        so_far = text[:end]
        names = [word for word in words.content_words(so_far) if word in listed]
        if not nouns_have_capitals:
            names += particulars.names(so_far)
        if not (said.has_numbers_of(so_far) and all(map(said.has_name, names))):
            break
        kept = so_far
    is_a_scrap = kept != text and len(kept.split()) <= _SUBJECT_WORDS
    if not kept or is_a_scrap:
        return ""
    return kept + "." if kept[-1].isalnum() else kept


def _listed(people: Sequence[str]) -> set[str]:
    return {word for entry in people for word in words.words(entry.partition(":")[0])}


def _has_only_other_nouns(text: str, said: _Said) -> bool:
    """For German, whose nouns aren't held to the rule for names. With none of the user's, it may be another fact."""
    nouns = particulars.names(text)
    return bool(nouns) and not any(map(said.has_name, nouns))


def _people(entries: Sequence[str], said: _Said) -> Iterator[Who]:
    """From entries such as "Arlo, Nell: twins". A role that the user didn't say is left out."""
    for entry in entries:
        names, _, relation = storable(entry).partition(":")
        told = [word for word in re.findall(r"\b[^\W\d_][\w-]*", relation.lower()) if said.has_name(word)]
        known = [role for word in told if (role := vocabulary.role_called(words.fold(word)))]
        role = next(iter(known or [word for word in reversed(told) if words.content_words(f"{word} .")]), "")
        for name in _NAMES_APART.split(names.strip()):
            if said.has_name(name) and particulars.is_name(name) and not vocabulary.role_called(words.fold(name)):
                yield Who(role, name)


def _about(text: str, people: Sequence[Who]) -> tuple[Who, tuple[Who, ...]]:
    """Whom a fact is about, and whom else it names."""
    named = [who for who in people if words.spaced(who.name) in words.spaced(text)]
    subject = SPEAKER
    for word in [] if words.has_cue(text, "you") else words.words(text)[:_SUBJECT_WORDS]:
        role = vocabulary.role_called(word)
        meant = [who for who in named if word in words.words(who.name) or words.fold(who.role) in (word, role)]
        if meant or (role and role not in _AT_A_DISTANCE):
            subject = meant[0] if meant else Who(role or "")
            break
    return subject, tuple(who for who in named if who != subject)


def _is_like(word: str, own: str) -> bool:
    if len(own) < _SHORTEST_START or own in words.languages()["en"].stop:
        return False
    return word.startswith(own) or (len(word) > _SHORTEST_START and SequenceMatcher(None, word, own).ratio() >= _TYPO)

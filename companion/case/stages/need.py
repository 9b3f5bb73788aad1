"""Reading the input: what kind it is, what it is about, and whom and when it names."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Literal, cast

from companion.index import phrasing
from companion.index.profile import Profile
from companion.llm.embedder import Vectors, unit
from companion.text import dates, tokens, words
from companion.text.sentences import is_question, sentences

Kind = Literal["chatter", "general", "past", "request", "news"]
"""It shifts weights and chooses the reminder beside the input. All but chatter get what matches them strongly."""
Embed = Callable[[Sequence[str]], tuple[Vectors, Profile] | None]
"""Centred query vectors, or None while there is no embedder to use."""
Frequency = Callable[[str], int]
"""How many pieces have a term."""

_MOST_TERMS = 40
_MOST_PARTS = 4
_SUBJECT_TOKENS = 200
# A follow-up has at most this many words of its own, and a borrowed word counts for this much.
_FOLLOW_UP_WORDS, _BORROWED = 3, 0.6
# Chatter is short; a longer message that merely sounds like it is of another kind.
_CHATTER_WORDS = 4
# Chatter gets an empty case, so a message that only leans that way is taken for its next likeliest kind.
_SURELY_CHATTER = 0.45
# From this score by meaning alone, a question may be a general one, whichever kind scores highest.
_MAY_BE_GENERAL = 0.28
# Where a question compares or adds up several things, each is looked for by itself.
_PARTS = re.compile(r",? (?:or|and) (?=the |my |a |an |I )|[,;:] (?=the |my )")


@dataclass(frozen=True)
class Meaning:
    vector: Vectors
    parts: Vectors
    profile: Profile


@dataclass(frozen=True)
class Need:
    text: str
    kind: Kind
    terms: Mapping[str, float]
    meaning: Meaning | None = None
    speakers: tuple[str, ...] = ()
    days: tuple[dates.Days, ...] = ()
    follows_up: bool = False
    is_foreign: bool = False
    """Whether it is in a language that the embedder doesn't read, so that only shared words are evidence."""

    @cached_property
    def likeness(self) -> dict[str, float]:
        """To each kind of example in `resources/requests.toml`. Empty without an embedder."""
        return self.meaning.profile.likeness(self.meaning.vector) if self.meaning else {}

    @cached_property
    def may_be_general(self) -> bool:
        """By its subject, however it is phrased: "was I supposed to soak lentils first?" """
        meaning = self.meaning
        return meaning is not None and meaning.profile.intents(meaning.vector)["general"] >= _MAY_BE_GENERAL


def read_need(
    text: str, earlier: Sequence[str], today: date, known_speakers: Sequence[str], embed: Embed, frequency: Frequency
) -> Need:
    """`earlier` is the user's side of the hot window."""
    if words.is_small_talk(text):
        return Need(text, "chatter", {})
    speakers = _named(text, known_speakers)
    subject = _as_speaker(_ends(text), speakers)
    lender = _lender(text, earlier)
    parts = _parts(subject)
    embedded = embed([subject, *parts, *([_ends(lender)] if lender else [])])
    kind = _kind(text, embedded and embedded[1].intents(embedded[0][0]), names_speaker=bool(speakers))
    if lender and kind != "past":
        lent = _kind(lender, embedded and embedded[1].intents(embedded[0][-1]), names_speaker=False)
        is_news = kind == "news" and len(words.content_words(text)) > 1
        kind = kind if kind == "request" or is_news or lent == "chatter" else lent
    mentions = dates.mentions(subject, today) if kind in ("past", "general") else []
    terms = dict.fromkeys(_terms(_ends(lender), frequency), _BORROWED)
    terms |= dict.fromkeys(_terms(subject, frequency, mentions), 1.0)
    meaning = None
    if embedded:
        rows, profile = embedded
        meaning = Meaning(unit(rows[0] + rows[-1]) if lender else rows[0], rows[1 : 1 + len(parts)], profile)
    return Need(
        text,
        kind,
        terms,
        meaning,
        tuple(speakers or _named(lender, known_speakers)),
        tuple(days for mention in mentions for days in mention.readings),
        follows_up=bool(lender),
    )


def _kind(text: str, by_meaning: Mapping[str, float] | None, *, names_speaker: bool) -> Kind:
    """By two classifiers, one for phrasing and one for meaning. A long message is judged by how it ends."""
    if names_speaker or words.has_cue(text, "recalls"):
        return "past"
    scores = phrasing.intents(text)
    if by_meaning:
        scores = {kind: (score + by_meaning[kind]) / 2 for kind, score in scores.items()}
    if len(words.content_words(text)) > _CHATTER_WORDS or scores["chatter"] < _SURELY_CHATTER:
        del scores["chatter"]
    if any(map(is_question, sentences(text[-2000:]))):
        del scores["news"]
    return cast(Kind, max(scores, key=scores.__getitem__))


def _lender(text: str, earlier: Sequence[str]) -> str:
    """For a follow-up, the latest earlier message that has a subject of its own."""
    if not _leans(text):
        return ""
    telling = [said for said in earlier if not words.is_small_talk(said)]
    return next((said for said in reversed(telling) if not _leans(said)), telling[-1] if telling else "")


def _leans(text: str) -> bool:
    size = sum(len(word) > 1 for word in words.content_words(text[:500]))
    if words.has_cue(text, "follow_up"):
        return size <= _FOLLOW_UP_WORDS
    return len(text.split()) <= 2 and size <= 2 and not words.has_cue(text, "personal")


def _ends(text: str) -> str:
    """In a long paste, what is wanted stands at the start or the end."""
    parts = tokens.split(text[:20_000], _SUBJECT_TOKENS // 2)
    return text if len(parts) <= 2 else f"{parts[0]} {text[-len(parts[0]) :]}"


def _parts(subject: str) -> list[str]:
    parts = [part for sentence in sentences(subject) for part in _PARTS.split(sentence)]
    telling = [part for part in parts if len(words.content_words(part)) > 1]
    return telling[-_MOST_PARTS:] if len(telling) > 1 else []


def _named(text: str, known: Sequence[str]) -> dict[str, str]:
    """Speakers in order of mention, each with what they were called: the first name, or a short form of it."""
    called: dict[str, str] = {}
    for word in re.findall(r"\w+", text[:5000]) if known else ():
        said, capital = words.fold(word), not word[0].islower()
        for name in known:
            first = words.fold(name.split()[0])
            # A name that is also a common word, such as Will, needs its capital and can't open the sentence.
            common = not words.content_words(word) and not (capital and f" {word}" in text)
            if not common and (said == first or (capital and len(said) >= 3 and first.startswith(said))):
                called.setdefault(name, word)
    return {name: word for name, word in called.items() if not words.has_cue(name, "role")}


def _as_speaker(text: str, called: Mapping[str, str]) -> str:
    """People don't say their own names. What Ana said is found by "my trip", not by "Ana's trip"."""
    for name, word in called.items():
        either = rf"\b(?:{re.escape(name)}|{re.escape(word)})"
        text = re.sub(rf"{either}\b", "I", re.sub(rf"{either}['’]s\b", "my", text))
    return text


def _terms(text: str, frequency: Frequency, mentions: Sequence[dates.Mention] = ()) -> list[str]:
    text, language = words.fold(text), words.language(text)
    for mention in mentions:
        text = text.replace(mention.words, " ")
    said = list(dict.fromkeys(words.content_words(words.without_cue(text, "framing"))))[:_MOST_TERMS]
    return list(dict.fromkeys(_commonest(words.stems(word, language), frequency) for word in said))


def _commonest(stems: Sequence[str], frequency: Frequency) -> str:
    """A word's stem in its own language finds its other forms too. The English stem serves where that finds less."""
    *native, english = stems
    counts = {stem: count for stem in native if (count := frequency(stem))}
    if not counts or frequency(english) > max(counts.values()):
        return english
    return max(counts, key=counts.__getitem__)

"""Reading the input: what kind it is, what it is about, and whom and when it names."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from companion.index.profile import Profile
from companion.llm.embedder import Vectors, unit
from companion.text import dates, tokens, words
from companion.text.sentences import is_question, sentences

Kind = Literal["chatter", "general", "past", "request", "news"]
Embed = Callable[[Sequence[str]], tuple[Vectors, Profile] | None]
"""Centred query vectors, or None while there is no embedder to use."""

_MOST_TERMS = 40
_MOST_PARTS = 4
_SUBJECT_TOKENS = 200
# A follow-up has at most this many words of its own, and a borrowed word counts for this much.
_FOLLOW_UP_WORDS, _BORROWED = 3, 0.6
# Chatter is short; a longer message that merely sounds like it is treated as news.
_CHATTER_WORDS = 4
# Where a question compares or adds up several things, each is looked for by itself.
_PARTS = re.compile(r",? (?:or|and) (?=the |my |a |an |I )|[,;:] (?=the |my )")
_NAME = re.compile(r"(?<=[^\s.!?] )[^\W\d_]{2,}")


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
    names: frozenset[str] = frozenset()
    """Terms that were written with a capital in mid-sentence."""
    meaning: Meaning | None = None
    speakers: tuple[str, ...] = ()
    days: tuple[dates.Days, ...] = ()
    follows_up: bool = False


def read_need(text: str, earlier: Sequence[str], today: date, known_speakers: Sequence[str], embed: Embed) -> Need:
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
        kind = kind if kind == "request" or lent == "chatter" else lent
    mentions = dates.mentions(subject, today) if kind == "past" else []
    terms = dict.fromkeys(_terms(_ends(lender)), _BORROWED) | dict.fromkeys(_terms(subject, mentions), 1.0)
    meaning = None
    if embedded:
        rows, profile = embedded
        meaning = Meaning(unit(rows[0] + rows[-1]) if lender else rows[0], rows[1 : 1 + len(parts)], profile)
    return Need(
        text,
        kind,
        terms,
        frozenset(term for word in _NAME.findall(subject) if word[0].isupper() for term in words.content_terms(word)),
        meaning,
        speakers or _named(lender, known_speakers),
        tuple(days for mention in mentions for days in mention.readings),
        follows_up=bool(lender),
    )


def _kind(text: str, scores: Mapping[str, float] | None, *, names_speaker: bool) -> Kind:
    """Telling phrases are trusted where there are any; the classifier covers other wordings and languages."""
    asks = any(is_question(sentence) for sentence in sentences(text)) or words.has_cue(text, "asks")
    personal = words.has_cue(text, "personal")
    recalls, requests = words.has_cue(text, "recalls"), words.has_cue(text, "request")
    if names_speaker or recalls or (asks and not requests and words.has_cue(text, "past")):
        return "past"
    if requests:
        return "request"
    if not scores:
        return "news" if not asks else "past" if personal else "general"
    order = sorted(scores, key=lambda label: -scores[label])
    if order[0] == "chatter" and len(words.content_words(text)) <= _CHATTER_WORDS:
        return "chatter"
    if asks and personal:
        return "request" if scores["request"] > scores["past"] else "past"
    if order[0] == "request":
        return "request"
    # In a language with a table, a question about the user's past would have said "I" or "my".
    if order[0] == "past" and asks and not words.has_cues(words.language(text)):
        return "past"
    return "general" if asks or order[0] == "general" else "news"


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


def _named(text: str, known: Sequence[str]) -> tuple[str, ...]:
    """In order of mention. A name that is also a common word, such as Will, needs its capital."""
    said = words.words(text)
    places = {}
    for name in known:
        first = next(iter(name.split()), "")
        found = words.words(first)[-1:]
        if found and found[0] in said and (words.content_words(first) or f" {first}" in text):
            places[name] = said.index(found[0])
    return tuple(sorted((name for name in places if not words.has_cue(name, "role")), key=places.__getitem__))


def _as_speaker(text: str, speakers: Sequence[str]) -> str:
    """People don't say their own names. What Ana said is found by "my trip", not by "Ana's trip"."""
    for name in speakers:
        called = rf"\b(?:{re.escape(name)}|{re.escape(name.split()[0])})"
        text = re.sub(rf"{called}\b", "I", re.sub(rf"{called}['’]s\b", "my", text, flags=re.I), flags=re.I)
    return text


def _terms(text: str, mentions: Sequence[dates.Mention] = ()) -> list[str]:
    text = words.fold(text)
    for mention in mentions:
        text = text.replace(mention.words, " ")
    return list(dict.fromkeys(map(words.stem, words.content_words(words.without_cue(text, "framing")))))[:_MOST_TERMS]

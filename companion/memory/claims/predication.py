"""What one clause says of its subject. Values are the speaker's own words, cut out and never rephrased."""

import re
from dataclasses import replace

from companion.memory.claims import vocabulary
from companion.memory.claims.clauses import Clause
from companion.memory.claims.statement import Modality, Statement
from companion.memory.claims.vocabulary import FAVOURITE, pattern
from companion.text import words

# A longer value is a story, which the transcript tells better.
_LONGEST_VALUE = 14
# Ends a clause of a message that has no capitals, where a name can't be told by them.
_UNCASED = "¶"
_NEGATION = r"""^(?:(?:do|does|did)_not_ | (be_|have_|has_|will_|was_)(?:not|never|no_longer)_
    | (?:never|no_longer)_ | (have_|has_)no_)"""
_PARTICLES = r"(?:_(?:to|in|at|for|on|from|with|about|up|out|off|away|of|as)\b)*"


def statements(clause: Clause, message: str, *, dated: bool) -> list[Statement]:
    """Those of the vocabulary if any fits, or else one with the clause's own verb. `dated`: it names a past day."""
    rest, uncased = pattern(r"\b{adverb}_").sub("", clause.rest), message.replace("I", "").islower()
    if clause.owned:
        return _owned(clause, re.sub(r" (?:is|are) ", " be ", rest, count=1), uncased=uncased)
    rest = pattern(r"^(?:am|is|are|ha(?:ve|s)_been(?!_to\b|_playing))\b").sub("be", rest)
    rest = pattern(r"^(ha(?:ve|s))_(not_)?got\b_?").sub(r"\1 \2", rest)
    denial = pattern(_NEGATION).match(rest)
    rest = f"{denial[1] or denial[2] or ''}{rest[denial.end() :]}" if denial else rest
    blank = Statement(clause.subject, "", "", positive=not denial)
    modalities: tuple[Modality, ...] = ("plan", "wish")
    for modality in modalities:
        if intent := pattern(f"{{{modality}}}").match(rest):
            return _intended(replace(blank, modality=modality), rest[intent.end() :], intent[0], clause)
    if pattern(r"^be_\w+ing\b").match(rest) and pattern("{coming}").search(clause.whole):
        return _intended(replace(blank, modality="plan"), rest.removeprefix("be "), "", clause)
    if rest.startswith("used to ") and (ended := _known(replace(blank, positive=False), rest[8:], uncased=uncased)):
        return ended
    # "I lived in Leeds" is over, and "I have lived in Leeds for years" is not.
    over = pattern(r"^(?:lived|worked|had|used_to)_").match(rest)
    rest = pattern(r"^ha(?:ve|s)_(?=(?:always_)?(?:\w+ed|quit|left|become|had)_)(?:always_)?").sub("", rest)
    known = [] if over else _known(blank, rest, uncased=uncased)
    # "I moved to Aberdeen" is about a home, unless the message speaks of work.
    if len(known) > 1 and known[0].predicate == "lives_in" and pattern("{at_work}").search(message):
        known.reverse()
    return known or _free(blank, rest, clause, dated=dated)


def _known(blank: Statement, rest: str, *, uncased: bool) -> list[Statement]:
    found = []
    for predicate in vocabulary.predicates().values():
        for source, positive in ((predicate.said, blank.positive), (predicate.against, False)):
            if (value := _value(source, rest, uncased=uncased)) and (blank.positive or source == predicate.said):
                parts = re.split(r",? (?:and|or) |, ", value) if predicate.list else [value]
                values = (
                    [_trimmed(part) for part in parts] if max(len(p.split()) for p in parts) < 3 else [_trimmed(value)]
                )
                found += [replace(blank, predicate=predicate.name, object=v, positive=positive) for v in values if v]
    return found


def _owned(clause: Clause, rest: str, *, uncased: bool) -> list[Statement]:
    if favourite := pattern(
        r"^(?:all-time_|absolute_)?fav(?:ou?rite|e)?_(\w+(?:_\w+)?)_(?:be|has_to_be)_(not_)?(.+)"
    ).match(rest):
        value = _trimmed(favourite[3])
        return [Statement(clause.subject, f"{FAVOURITE} {favourite[1].lower()}", value, not favourite[2])] * bool(value)
    plain = rest.replace(" be not ", " be ")
    return [
        Statement(clause.subject, predicate.name, value, plain == rest)
        for predicate in vocabulary.predicates().values()
        if (value := _trimmed(_value(predicate.owned, plain, uncased=uncased)))
    ]


def _value(source: str, rest: str, *, uncased: bool) -> str:
    found = (uncased and "{place}" in source and pattern(source).match(rest + _UNCASED)) or pattern(source).match(rest)
    return next(filter(None, found.groups()), "").rstrip(_UNCASED) if found else ""


def _trimmed(value: str) -> str:
    return _if_telling(pattern("{circumstance}").split(value, 1)[0])


def _if_telling(value: str) -> str:
    value = value.strip(" ,.!")
    telling = words.content_words(value) or value[:1].isupper()
    return value if telling and len(value.split()) <= _LONGEST_VALUE and not pattern("{pointing}").match(value) else ""


def _verb_and_value(rest: str) -> tuple[str, str, str]:
    """The verb alone, the verb with the words that belong to it, and what follows."""
    found = pattern(
        rf"^(?:(?:be|was|were|have|can_not|can|always|usually|often|only|used_to)_(?!(?:an?|the|my|some)_))*([a-z]+){_PARTICLES}"
    ).match(rest)
    if not found:
        return "", "", ""
    value = re.split(r"[,;(]| [-–—] | (?:because|but|so|which|lol) ", rest[found.end() :], maxsplit=1)[0]
    return found[1].lower(), found[0].lower().removeprefix("be "), pattern("{relative_day}").sub("", value.strip())


def _intended(blank: Statement, rest: str, intent: str, clause: Clause) -> list[Statement]:
    verb, predicate, value = _verb_and_value(rest)
    is_dated = pattern("{coming}").search(clause.whole)
    idle = verb in vocabulary.listed("idle") and verb not in ("go", "start", "get", "take", "have", "be", "do")
    # "I'll try that" and "I'm going to bed" are said in passing.
    passing = pattern("{momentary}").search(clause.whole) or (intent.strip() == "will" and not is_dated)
    asks = pattern(r"^(?:wants?|would_like)_to|^wanna").match(intent) and verb not in vocabulary.listed("ambition")
    if (
        idle
        or passing
        or (asks and not is_dated)
        or not _if_telling(value)
        or (verb == "go" and len(words.content_words(rest)) < 2)
    ):
        return []
    return [replace(blank, predicate=predicate, object=_if_telling(value))]


def _free(blank: Statement, rest: str, clause: Clause, *, dated: bool) -> list[Statement]:
    verb, predicate, value = _verb_and_value(rest)
    base = words.stem(verb)
    if rest.startswith(("be ", "was ", "were ")):
        worth = (
            rest.startswith("be ") and verb in vocabulary.listed("ongoing") and not pattern("{momentary}").search(rest)
        )
    elif verb in vocabulary.listed("event") or rest.startswith("used to "):
        worth = verb not in ("got", "left") or bool(
            pattern(r"^(?:married|engaged|divorced|promoted|accepted|into|an?_new)\b").match(value)
        )
    elif verb.endswith("ed") or (base != verb and not verb.endswith("s") and words.is_irregular(verb)):
        worth = (dated or verb in ("lived", "worked")) and base not in (
            "say",
            "tell",
            "talk",
            "speak",
            "think",
            "feel",
            "want",
            "forget",
        )
    else:
        habitual = pattern(r"\b(?:every|each|always|usually|daily|weekly|on_\w+days|twice|once_a)\b").search(rest)
        idle = {verb, verb.removesuffix("s"), base} & vocabulary.listed("idle") and not (
            habitual and base in ("go", "take", "do")
        )
        worth = (
            not idle
            and not (rest.startswith("can ") and not rest.startswith("can not "))
            and clause.subject.role not in vocabulary.listed("pet")
            and not pattern("{momentary}").search(clause.whole)
            and verb not in words.languages()["en"].stop
        )
    stands_alone = not value and (not blank.positive or predicate in ("died", "passed away", "retired", "graduated"))
    if verb and worth and (stands_alone or _if_telling(value) or value in ("anymore", "at all")):
        return [replace(blank, predicate=predicate, object=_if_telling(value))]
    return []

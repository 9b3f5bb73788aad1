"""Readings for wordings that no clause pattern takes apart, such as "Six years at Tarn now" or "Mum's arthritis".

Code finds a value by the looser patterns in `resources/claims/hints.toml`, and takes the subject, a negation and
the modality from the words around it. Each is only a guess until a model has confirmed it.
"""

from collections.abc import Iterator
from dataclasses import replace

from companion import resources
from companion.memory.claims import clauses
from companion.memory.claims.statement import SPEAKER, Modality, Statement, Who
from companion.memory.claims.vocabulary import pattern
from companion.text import words

_LONGEST_SENTENCE = 45
_PHRASES = r"[,;:!]_?|\.$|_[-–—]_|[()]|_(?:but|so|though|because|while|and(?=_(?:i|we|my|our|he|she|her|his|now|it)_))_"
_NAMED_FIRST = r"""^(?!(?:home|name|life|work|birthday|fav\w*)\b)({name})(?:'s)?_
    (?=(?:is|has|was|(?!years|months|weeks|days)\w+s)_(?!my|home|been|not|where|{adverb}))"""
_PERSON = r"""\b(?:(?:my|our)_(?P<how>{describing})(?P<role>{role})\b
    | (?P<parent>mum|mom|dad|grandma|grandpa|gran)\b(?!_(?:of|to)\b)
    | (?P<speaker>i|we|my|our|me)\b | (?P<same>he|she|his|her)\b
    | (?:they|their|you(?!_know)|your|people|everyone|someone|the_\w+_who)\b)"""


def guesses(sentence: str, last_named: Who | None) -> list[Statement]:
    """`last_named` is whom "he" or "she" would mean."""
    phrases = [each.strip() for each in pattern(_PHRASES).split(sentence) if each.strip()]
    if len(sentence.split()) > _LONGEST_SENTENCE:
        return []
    found: list[Statement] = []
    subject: Who | None = SPEAKER
    for at, whole in enumerate(phrases[:-1] if sentence.rstrip(" !").endswith("?") else phrases):
        phrase = pattern(r"^(?:(?!as\b|no\b|originally){lead_in}_)*").sub("", whole)
        people = list(_people(phrase, last_named))
        taken_back = any(pattern("{bare_denial}").match(each) for each in phrases[at + 1 : at + 2])
        for place, said in _values(phrase, sentence):
            before = [who for start, who in people if start <= place]
            about = before[-1] if before else people[0][1] if people else subject
            if about and (taken_back or not pattern("{hearsay}").search(phrase[:place])):
                found.append(replace(said, subject=about, positive=said.positive and not taken_back))
        subject = people[-1][1] if people else subject
        last_named = next((who for _, who in reversed(people) if who != SPEAKER), last_named)
    return list(dict.fromkeys(found))


def _people(phrase: str, last_named: Who | None) -> Iterator[tuple[int, Who | None]]:
    """Each mention of someone, and where it is. None is someone unknown."""
    if (opening := pattern(_NAMED_FIRST).match(phrase)) and words.content_words(opening[1]):
        yield 0, last_named if last_named and last_named.name == opening[1] else None
    for found in pattern(_PERSON).finditer(phrase):
        if role := found["role"] or found["parent"]:
            yield found.start(), clauses.who(found["how"] or "", role, None)
        elif found[0].lower() != "me" or found.start() < 2:
            yield found.start(), SPEAKER if found["speaker"] else last_named if found["same"] else None


def _values(phrase: str, sentence: str) -> Iterator[tuple[int, Statement]]:
    modality: Modality = (
        "wish" if pattern("{wishing}").search(phrase) else "plan" if pattern("{planning}").search(phrase) else "fact"
    )
    negated = bool(pattern("{negation}").search(phrase))
    for predicate, hints in resources.table("claims/hints").items():
        if "needs" in hints and not pattern(hints["needs"]).search(sentence):
            continue
        over = modality == "fact" and predicate not in ("from", "birthday") and bool(pattern("{over}").search(phrase))
        for key, positive in (("affirmed", True), ("denied", False), ("said", not (negated or over))):
            if matches := list(pattern(hints.get(key, "")).finditer(phrase)):
                for found in matches:
                    group = next(number for number, value in enumerate(found.groups(), 1) if value)
                    if words.content_words(value := found[group]) and not pattern("{pointing}").match(value):
                        kind = "fact" if predicate == "birthday" else modality
                        yield found.start(group), Statement(SPEAKER, predicate, value, positive, kind)
                break

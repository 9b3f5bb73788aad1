"""What a claim says, apart from how it is stored, and how that is put into words."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from companion.memory.claims import vocabulary
from companion.text import words

Modality = Literal["fact", "plan", "wish"]
USER = "user"


@dataclass(frozen=True)
class Who:
    """Someone as a sentence names them. With neither a role nor a name, it is the speaker."""

    role: str = ""
    name: str = ""
    another: bool = False
    """As in "my other cat"."""


SPEAKER = Who()


@dataclass(frozen=True)
class Statement:
    subject: Who
    predicate: str
    object: str
    positive: bool = True
    modality: Modality = "fact"
    about: Who | None = None
    """Whom the object names, if it is someone with claims of their own."""
    day: date | None = None
    """When it happened or is planned for."""


def value_key(value: str) -> str:
    """What two wordings of one value have in common: "the oboe" and "Oboe"."""
    said = words.words(value)
    return " ".join(words.stem(word) for word in said if word not in ("a", "an", "the") or len(said) == 1) or value


def in_words(subject: str, predicate: str, value: str, *, positive: bool = True, modality: str = "fact") -> str:
    who = "The user" if subject == USER else subject[:1].upper() + subject[1:]
    if modality != "fact":
        intends = {"plan": ("plans", "doesn't plan"), "wish": ("wishes", "doesn't wish")}[modality][not positive]
        return f"{who} {intends}: {predicate.replace('_', ' ')} {value}".strip()
    if known := vocabulary.predicates().get(predicate):
        return f"{who} {known.wording if positive else known.denied} {value}"
    if vocabulary.is_known(predicate):
        return f"{who}'s {predicate} {'is' if positive else 'is not'} {value}"
    return f"{who}: {'' if positive else 'not '}{predicate} {value}".strip()

"""The topics of claims, and the tables in `resources/claims`."""

from dataclasses import dataclass
from functools import cache

from companion import resources
from companion.text.words import fold
from companion.values import TOPICS, Topic

# The predicate of something that the user asked to have remembered, in their words.
REMEMBERED = "asked to remember"
# The same for a sentence of theirs that the spectator offers them to keep.
NOTED = "noted"
_FAVOURITE = "favourite "


@dataclass(frozen=True)
class Predicate:
    topic: Topic
    wording: str
    denied: str
    single: bool = False


def predicate_for(topic: Topic) -> str:
    return f"about_{topic}"


def is_sentence(predicate: str) -> bool:
    """Whether a claim's object is all of its words. Otherwise the predicate is part of them."""
    return predicate in (REMEMBERED, NOTED, *map(predicate_for, TOPICS))


def topic_of(predicate: str, modality: str) -> Topic:
    if named := next((topic for topic in TOPICS if predicate == predicate_for(topic)), None):
        return named
    if modality != "fact":
        return "plans"
    if known := predicates().get(predicate):
        return known.topic
    if predicate.startswith(_FAVOURITE):
        return "tastes"
    return "people" if predicate in roles() else "other"


@cache
def predicates() -> dict[str, Predicate]:
    return {name: Predicate(**entry) for name, entry in resources.table("claims/predicates")["predicates"].items()}


@cache
def roles() -> dict[str, str]:
    """Every word for a role, folded, with the role's own name."""
    groups = (group.split() for listed in resources.table("claims/roles").values() for group in listed.split(","))
    return {fold(word): group[0] for group in groups for word in group}


def role_called(word: str) -> str | None:
    return roles().get(word) or roles().get(word.removesuffix("s"))


def is_single(predicate: str) -> bool:
    if known := predicates().get(predicate):
        return known.single
    only_one = (group.split()[0] for group in resources.table("claims/roles")["one"].split(","))
    return predicate.startswith(_FAVOURITE) or predicate in only_one


def is_known(predicate: str) -> bool:
    return predicate in predicates() or predicate in roles().values() or is_single(predicate)

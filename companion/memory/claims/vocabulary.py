"""The predicates, roles and patterns in `resources/claims`."""

import re
from dataclasses import dataclass, field
from functools import cache

from companion import resources

# The predicate of something that the user asked to have remembered, and that no other predicate fits.
REMEMBERED = "asked to remember"
# The same for a note in the model's own words.
NOTED = "noted"
FAVOURITE = "favourite"


@dataclass(frozen=True)
class Predicate:
    name: str
    wording: str
    denied: str
    single: bool = False
    list: bool = False
    said: str = ""
    against: str = ""
    owned: str = ""
    asked: str = ""
    kinds: dict[str, str] = field(default_factory=dict)

    def answering(self, question: str) -> re.Pattern[str] | None:
        """The values that answer it, or None if it doesn't ask for this predicate."""
        values = [value for asks, value in {self.asked: "^", **self.kinds}.items() if pattern(asks).search(question)]
        return pattern("|".join(values)) if values else None


@cache
def predicates() -> dict[str, Predicate]:
    return {name: Predicate(name, **entry) for name, entry in resources.table("claims/predicates").items()}


@cache
def roles() -> dict[str, str]:
    """Every word for a role, with the role's own name."""
    groups = (group.split() for listed in _grammar("roles").values() for group in listed.split(","))
    return {word: group[0] for group in groups for word in group}


def is_single(predicate: str) -> bool:
    if known := predicates().get(predicate):
        return known.single
    only_one = (group.split()[0] for group in _grammar("roles")["one"].split(","))
    return predicate.startswith(f"{FAVOURITE} ") or predicate in only_one


def is_known(predicate: str) -> bool:
    return predicate in predicates() or predicate in roles() or is_single(predicate)


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(_grammar("lists")[name].split())


@cache
def pattern(source: str) -> re.Pattern[str]:
    """`source` in the notation of `resources/claims`. An empty one matches nothing."""
    return re.compile(_expanded(source) or "(?!)", re.IGNORECASE)


def _expanded(source: str) -> str:
    parts = re.split(r"\{([a-z_]+)\}", source)
    return "".join(
        f"(?:{_named(part)})" if at % 2 else "".join(part.split()).replace("_", " ") for at, part in enumerate(parts)
    )


def _named(name: str) -> str:
    if name in _grammar("patterns"):
        return _expanded(_grammar("patterns")[name])
    return "|".join(map(re.escape, sorted(roles() if name == "role" else listed(name), key=lambda w: (-len(w), w))))


def _grammar(section: str) -> dict[str, str]:
    return dict(resources.table("claims/grammar")[section])

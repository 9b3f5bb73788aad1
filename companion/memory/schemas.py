"""Artifact schemas, which are data in `resources/schemas`."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from companion import resources
from companion.errors import InvalidInput


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    kind: Literal["text", "list", "quotes"]
    most: int
    ask: str


@dataclass(frozen=True)
class Schema:
    name: str
    label: str
    fields: tuple[Field, ...]


@cache
def load(name: str) -> Schema:
    known = resources.names("schemas")
    if name not in known:
        raise InvalidInput(f"There is no schema called {name!r}. There are: {', '.join(known)}.")
    table = resources.table(f"schemas/{name}")
    return Schema(name, table["label"], tuple(Field(key, **field) for key, field in table["fields"].items()))

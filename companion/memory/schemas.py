"""Artifact schemas: those in `resources/schemas`, and files of the user's in the same form."""

import re
import tomllib
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from companion import resources
from companion.errors import InvalidInput
from companion.store.tables import ArtifactRow, SpaceRow

CUSTOM = "custom"
MOST_FIELDS, LONGEST = 10, 20_000
# Characters of a text and items of the others, which together have to fit the room for a reply.
_MOST = {"text": 1000, "list": 10, "quotes": 10}
# An artifact's JSON has these keys beside its fields.
_TAKEN = ("title", "schema", "version", "model", "by_participant", "edited")
_FIXED_KINDS = {"summary": "text", "quotes": "quotes", "follow_ups": "list"}
_NAME = re.compile("[a-z][a-z0-9_]{0,39}")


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
    fields: tuple[Field, ...]

    @property
    def labels(self) -> dict[str, str]:
        """What an artifact has to keep, if this schema may not be there when it is read."""
        return {field.name: field.label for field in self.fields if self.name == CUSTOM}


def shipped() -> tuple[str, ...]:
    return resources.names("schemas")


def load(name: str) -> Schema:
    if name not in shipped():
        raise InvalidInput(f"There is no schema called {name!r}. Give a TOML file, or one of: {', '.join(shipped())}.")
    return parse(resources.text(f"schemas/{name}.toml"), name)


def of_space(space: SpaceRow) -> Schema:
    return parse(space.definition) if space.schema_name == CUSTOM else load(space.schema_name)


def of_artifact(row: ArtifactRow) -> Schema:
    """Enough to read and correct it."""
    if row.schema_name != CUSTOM:
        return load(row.schema_name)

    def field(name: str, label: str) -> Field:
        is_list = isinstance(row.body.get(name), list)
        return Field(name, label, "quotes" if name == "quotes" else "list" if is_list else "text", 0, "")

    return Schema(CUSTOM, tuple(field(*each) for each in row.labels.items()))


@lru_cache(maxsize=32)
def parse(text: str, name: str = CUSTOM) -> Schema:
    """A summary and quotes are added to one that lacks them."""
    try:
        if len(text) > LONGEST:
            raise ValueError(f"it has more than {LONGEST:,} characters")
        tables = tomllib.loads(text).get("fields")
        if not isinstance(tables, dict) or not 0 < len(tables) <= MOST_FIELDS:
            raise ValueError(f"it needs 1 to {MOST_FIELDS} tables such as [fields.decisions]")
        usual = resources.table("schemas/companion")["fields"]
        tables = {key: usual[key] for key in ("summary", "quotes") if key not in tables} | tables
        return Schema(name, tuple(_field(*each) for each in tables.items()))
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"That is not a usable schema: {error}. The manual has an example.") from None


def _field(name: str, table: object) -> Field:
    if not _NAME.fullmatch(name) or name in _TAKEN or not isinstance(table, dict):
        raise ValueError(f"{name[:50]!r} can't be a field; use a table with another name, in small letters and _")
    kind = table.get("kind", _FIXED_KINDS.get(name, "list"))
    usual = {"label": name.replace("_", " ").capitalize(), "kind": kind, "most": 300 if kind == "text" else 3}
    try:
        field = TypeAdapter(Field).validate_python(usual | table | {"name": name})
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"{first['loc'][0]} of {name}: {first['msg'].lower()}") from None
    if field.kind != _FIXED_KINDS.get(name, "list" if field.kind == "quotes" else field.kind):
        raise ValueError(f"{name} can't be of the kind {field.kind}")
    if not 0 < field.most <= _MOST[field.kind]:
        raise ValueError(f"most of {name} has to be from 1 to {_MOST[field.kind]}")
    return field

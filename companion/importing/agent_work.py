"""Storing another agent's session and artifact. Every word of it is that agent's, even what it reports of the user."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from uuid import uuid4

from companion.errors import InvalidInput
from companion.memory import artifacts, schemas
from companion.memory.artifacts import ArtifactBody
from companion.memory.corrections import checked_correction
from companion.store import messages
from companion.store.database import Transaction
from companion.store.tables import AGENT, SessionRow, SpaceRow, dated
from companion.text import words
from companion.text.quoting import one_line, storable

MOST_MESSAGES, MOST_CHARACTERS, MOST_ITEMS = 2000, 2_000_000, 50
_LONGEST_NAME, _LONGEST_TITLE = 60, 200
_NOT_AGENTS = frozenset(["the", "user", "you", "me", "i", "human", "companion"])

Fields = Mapping[str, str | Sequence[str]]


def store(
    tx: Transaction, space: SpaceRow, agent: str, title: str, fields: Fields, said: Sequence[str], now: datetime
) -> SessionRow:
    name, schema = one_line(storable(agent)), schemas.of_space(space)
    if len(name) > _LONGEST_NAME or _NOT_AGENTS.issuperset(words.words(name)):
        raise InvalidInput(f"An agent needs a name of its own, of up to {_LONGEST_NAME} characters.")
    if len(said) > MOST_MESSAGES or sum(map(len, said)) > MOST_CHARACTERS or len(title) > _LONGEST_TITLE:
        raise InvalidInput(
            f"A session has up to {MOST_MESSAGES:,} messages and {MOST_CHARACTERS:,} characters, and a title of up to "
            f"{_LONGEST_TITLE}. Hand it in in parts."
        )
    name = f"Agent {name}"  # Whatever it calls itself, it can't be taken for the user or for a model here.
    notes = _notes(schema, fields) | {"title": one_line(checked_correction(title))}
    about = {"origin": AGENT, "source_key": str(uuid4()), "participant": name, **dated(now)}
    tx.add(session := SessionRow(space_id=space.id, state="closed", last_epoch=0, **about))
    tx.flush()
    for text in [each for each in said if each.strip()] or [notes["summary"]]:
        messages.append(tx, session, "assistant", storable(text), now, origin=AGENT, speaker=name)
    artifacts.add_version(tx, session, schema, notes, now, model=name)
    return session


def _notes(schema: schemas.Schema, fields: Fields) -> ArtifactBody:
    """Quotes are the user's own words, so an agent has none."""
    kinds = {field.name: field.kind for field in schema.fields if field.kind != "quotes"}
    if unknown := set(fields).difference(kinds):
        raise InvalidInput(
            f"This space's artifacts have no field {min(unknown)[:60]!r}. They have: {', '.join(kinds)}."
        )
    notes: ArtifactBody = {"quotes": []}
    for name, kind in kinds.items():
        given = fields.get(name, ())
        if len(items := [given] if isinstance(given, str) else given) > MOST_ITEMS:
            raise InvalidInput(f"A field has up to {MOST_ITEMS} items. Shorten {name}.")
        texts = [text for each in items if (text := checked_correction(each, required=False))]
        notes[name] = texts if kind == "list" else checked_correction(" ".join(texts), required=name == "summary")
    return notes

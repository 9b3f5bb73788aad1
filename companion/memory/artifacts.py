"""Storing artifacts, and reading them back as values or as text for a prompt."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from companion.ids import MessageId
from companion.memory import schemas
from companion.store import sessions
from companion.store.database import Transaction
from companion.store.tables import ArtifactRow, SessionRow, dated
from companion.text.quoting import one_line
from companion.values import Artifact, ArtifactField, Quote

Notes = dict[str, Any]
"""A title and a schema's fields, as they are stored."""


def add_version(
    tx: Transaction,
    session: SessionRow,
    schema: str,
    notes: Notes,
    now: datetime,
    *,
    model: str | None,
    shown: Sequence[str] = (),
    edited: bool = False,
) -> ArtifactRow:
    withdraw(tx, session)
    (latest,) = tx.sql("SELECT coalesce(max(version), 0) FROM artifacts WHERE session_id = ?", [session.id])[0]
    row = ArtifactRow(
        session_id=session.id,
        version=latest + 1,
        schema_name=schema,
        title=notes["title"],
        body={key: value for key, value in notes.items() if key != "title"},
        model=model,
        by_participant=model is not None and model == session.participant,
        edited=edited,
        shown=list(shown),
        **dated(now),
    )
    tx.add(row)
    session.state, session.system = "distilled", None
    tx.flush()
    return row


def withdraw(tx: Transaction, session: SessionRow) -> None:
    """The session goes back to standing under its opening words."""
    if current := sessions.artifact(tx, session.id):
        current.current = False
        session.state = "closed"
        tx.flush()


def value(row: ArtifactRow) -> Artifact:
    quotes = tuple(Quote(q["text"], MessageId(q["message"]), q["context"]) for q in row.body["quotes"])
    fields = []
    for field in schemas.load(row.schema_name).fields:
        stored = row.body.get(field.name, "")
        content = quotes if field.kind == "quotes" else tuple(stored) if field.kind == "list" else stored
        fields.append(ArtifactField(field.name, field.label, content))
    return Artifact(
        row.title,
        row.schema_name,
        row.version,
        row.model,
        row.by_participant,
        row.edited,
        row.body["summary"],
        quotes,
        tuple(fields),
    )


def prose(row: ArtifactRow) -> str:
    """The whole artifact on one line, what matters most first, so that shortening it loses least."""
    parts = []
    for field in value(row).fields:
        items = [field.value] if isinstance(field.value, str) else field.value
        said = " ".join(f'"{item.text}"' if isinstance(item, Quote) else item for item in items)
        if said:
            label = {"summary": "", "quotes": "The user said: "}.get(field.name, f"{field.label}: ")
            parts.append(label + said)
    return one_line(" ".join(parts))

"""Finding a claim, subject, core memory, follow-up, annotation, note or project by its short ID."""

from typing import Any, TypeVar

from companion import ids
from companion.errors import NotFound
from companion.store.database import Transaction
from companion.store.memory_tables import AnnotationRow, ClaimRow, EntityRow, FollowUpRow, MomentRow
from companion.store.project_tables import ProjectRow
from companion.store.tables import NoteRow

Row = TypeVar("Row", AnnotationRow, ClaimRow, EntityRow, FollowUpRow, MomentRow, NoteRow, ProjectRow)
# Each kind's letter, what it is called, and the command that lists it.
_KINDS = {
    AnnotationRow: ("A", "annotation", "show S12"),
    ClaimRow: ("C", "claim", "claims --all"),
    EntityRow: ("E", "subject", "subjects list"),
    FollowUpRow: ("F", "follow-up", "follow-ups list"),
    MomentRow: ("M", "core memory", "core list"),
    NoteRow: ("N", "note", "notes list"),
    ProjectRow: ("P", "project", "projects list"),
}


def by_id(tx: Transaction, kind: type[Row], ref: str, space_id: int | None = None) -> Row:
    """With `space_id`, another space's record is not found."""
    letter, called, command = _KINDS[kind]
    number = ids.number(letter, ref)
    row = tx.get(kind, number) if number is not None else None
    if row is None or space_id not in (None, row.space_id):
        raise NotFound(f"There is no {called} {ref[:60]!r}. IDs look like {letter}2; `companion {command}` lists them.")
    return row


def space_of(tx: Transaction, ref: str) -> int:
    kind: Any = next((kind for kind, (letter, *_) in _KINDS.items() if ids.number(letter, ref) is not None), ClaimRow)
    return int(by_id(tx, kind, ref).space_id)


def has_uuid(tx: Transaction, uuid: str) -> bool:
    tables = ("messages", "follow_ups", "sessions", "notes", "projects")
    return bool(tx.sql(" UNION ALL ".join(f"SELECT 1 FROM {each} WHERE uuid = ?1" for each in tables), [uuid]))

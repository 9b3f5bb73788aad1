"""Another product's projects become projects here. One that the user has since changed or merged is left as it is."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID, uuid5

from companion.documents import attaching
from companion.importing.entries import Attachment, Project
from companion.projects import changes
from companion.store import attachments, records, sessions, state, tombstones
from companion.store.database import Transaction
from companion.store.project_tables import ProjectRow
from companion.store.tables import NoteRow, SpaceRow, dated


@dataclass
class ProjectWriter:
    space: SpaceRow
    namespaces: list[str]
    now: datetime
    new: set[int] = field(default_factory=set)
    documents: int = 0

    def join(self, tx: Transaction, project: Project, session_id: int) -> None:
        if row := self._row(tx, project):
            changes.join(tx, row.id, session_id)

    def add_all(self, tx: Transaction, projects: Iterable[Project]) -> None:
        for project in projects:
            row, documents = self._row(tx, project), dict(project.documents)
            instructions = " ".join(project.instructions.split())
            if len(instructions) > changes.LONGEST_INSTRUCTIONS:
                documents["instructions"] = Attachment("Instructions, in full", project.instructions)
            if row and row.id in self.new and project.name:
                row.name, row.is_users = project.name[: changes.LONGEST_NAME], True
                row.instructions = instructions[: changes.LONGEST_INSTRUCTIONS]
            for key, document in documents.items():
                self._add_document(tx, row, self._uuid(tx, f"{project.key} {key}"), document, project.at or self.now)
        if self.new:
            sessions.refresh_prompts(tx, self.space.id)

    def _row(self, tx: Transaction, project: Project) -> ProjectRow | None:
        """None if an earlier import made it, and it has gone."""
        uuid = self._uuid(tx, project.key)
        if number := tx.number("SELECT id FROM projects WHERE uuid = ?", uuid):
            return tx.get_one(ProjectRow, number)
        if state.get(tx, mark := f"imported project {uuid}"):
            return None
        state.put(tx, mark, "1")
        row = changes.add(tx, self.space.id, "Imported", project.at or self.now, is_users=bool(project.documents))
        row.uuid, row.name = uuid, project.name[: changes.LONGEST_NAME] or f"Imported project {row.id}"
        tx.flush()
        self.new.add(row.id)
        return row

    def _add_document(self, tx: Transaction, row: ProjectRow | None, uuid: str, file: Attachment, at: datetime) -> None:
        if file.text.strip() and not (attachments.row_of(tx, uuid) or tombstones.has(tx, "attachment", uuid)):
            about = {"uuid": uuid, "space_id": self.space.id, "path": "", "origin": attaching.ORIGIN, **dated(at)}
            number = tx.insert("notes", NoteRow(name=file.name, text=file.text, **about).model_dump())
            self.documents += 1
            if row:
                tx.sql("INSERT INTO project_notes VALUES (?, ?)", [row.id, number])

    def _uuid(self, tx: Transaction, key: str) -> str:
        """The one under which it came in another machine's archive, or else this space's own."""
        own, *others = (str(uuid5(UUID(each), f"project {key}")) for each in self.namespaces)
        met = (each for each in others if records.has_uuid(tx, each) or tombstones.has(tx, "attachment", each))
        return next(met, own)

from dataclasses import replace
from pathlib import Path

from companion.archive import bringing_in
from companion.cancel import Cancel
from companion.documents import library, queries
from companion.runtime import Runtime
from companion.store import records
from companion.store.spaces import DEFAULT
from companion.store.tables import NoteRow
from companion.values import Note, NotesAdded, Report


class Notes:
    def __init__(self, rt: Runtime) -> None:
        self._rt = rt

    def add(
        self, path: str | Path, *, space: str = DEFAULT, report: Report = lambda _: None, cancel: Cancel | None = None
    ) -> NotesAdded:
        """A text or Markdown file, or a folder of them. From now on, memory follows what is on the disk."""
        added = library.add(self._rt, self._rt.space(space).id, Path(path), report, cancel := cancel or Cancel())
        problem = bringing_in.index(self._rt, report, cancel)
        return replace(added, problems=(*added.problems, *filter(None, [problem])))

    def peek(self, path: str | Path) -> str:
        """A file's text, if it could be a note. Nothing is stored."""
        return library.read(Path(path))

    def remove(self, target: str | Path, *, space: str = DEFAULT) -> None:
        """A path that was added, or a note's ID. The files stay where they are."""
        library.remove(self._rt, self._rt.space(space).id, str(target))

    def read(self, ref: str, *, space: str | None = None) -> tuple[str, str]:
        """Its name and its text."""
        with self._rt.db.read() as tx:
            row = records.by_id(tx, NoteRow, ref, self._rt.scope(space))
        return row.name, row.text

    def sources(self, *, space: str = DEFAULT) -> tuple[str, ...]:
        """The files and folders that were added."""
        with self._rt.db.read() as tx:
            return tuple(queries.followed(tx, self._rt.space(space).id))

    def list(self, *, space: str = DEFAULT) -> list[Note]:
        library.keep_up(self._rt, space_id := self._rt.space(space).id)
        with self._rt.db.read() as tx:
            return queries.listed(tx, space_id)

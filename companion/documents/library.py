"""The user's own text and Markdown files, kept in step with the disk so that they can be recalled."""

import os
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from companion.cancel import Cancel
from companion.documents import queries
from companion.errors import InvalidInput, NotFound, StorageError
from companion.runtime import Runtime
from companion.store import records
from companion.store.database import Transaction
from companion.store.tables import NoteRow, dated
from companion.text import attached
from companion.text.decoding import decode
from companion.text.quoting import storable
from companion.values import Note, NotesAdded, Progress, Report

ENDINGS = (".md", ".markdown", ".txt", ".text")
LARGEST, MOST_NOTES, MOST_LOOKED_AT = 5_000_000, 20_000, 200_000
MOST_ATTACHED = 3
ORIGIN = "file"
_BATCH, _LOOK_SECONDS = 100, 60
# Part of each file's signature. Raise it when files are read differently, and all are read again.
_READER = 2
_FRONT_MATTER = re.compile(r"---\n(.{0,5000}?)\n---", re.DOTALL)
_DATE_FIELD = re.compile(r"(?im)^(?:date|created):(.*)")
_DATE = re.compile(r"(?<!\d)(19[7-9]\d|20\d\d)[-_./\\]?([01]\d)[-_./\\]?([0-3]\d)(?!\d)")


def add(rt: Runtime, space_id: int, path: Path, report: Report, cancel: Cancel) -> NotesAdded:
    path = Path(os.path.abspath(os.path.expanduser(path)))
    if storable(str(path)) != str(path):
        raise InvalidInput(f"The name of {storable(str(path))} is not valid text. Rename it first.")
    if not os.path.isdir(path):
        read(path)
    elif not any(_files(path)):
        raise InvalidInput(f"{path} has no text or Markdown files ({', '.join(ENDINGS)}).")
    with rt.db.write() as tx:
        queries.follow(tx, space_id, str(path))
    problems = refresh(rt, space_id, report, cancel)
    with rt.db.read() as tx:
        return NotesAdded(
            tuple(n for n in queries.listed(tx, space_id) if Path(n.path).is_relative_to(path)), tuple(problems)
        )


def _attach(rt: Runtime, space_id: int, name: str, text: str) -> Note:
    """A copy of a file as it is now."""
    with rt.db.write() as tx:
        about = {"space_id": space_id, "name": name, "path": "", "text": text, "origin": ORIGIN, **dated(rt.clock())}
        number = queries.same_attachment(tx, space_id, name, text) or tx.insert("notes", NoteRow(**about).model_dump())
    return Note(f"N{number}", name, "", rt.clock().date(), followed=False)


def with_attachments(rt: Runtime, space_id: int, text: str, paths: Sequence[Path]) -> str:
    """The message with a line for each file, by whose ID its prompt gets the file. One bad file stores none."""
    if len(paths) > MOST_ATTACHED:
        raise InvalidInput(f"A message takes up to {MOST_ATTACHED} files. Add a folder of notes for more.")
    files = [(storable(path.name), read(path)) for path in paths]
    kept = (_attach(rt, space_id, *file) for file in files)
    lines = "\n".join(attached.line(note.name, note.id) for note in kept)
    return f"{text}\n\n{lines}".strip() if lines else text


def remove(rt: Runtime, space_id: int, target: str) -> None:
    """A path that was added, or a note's ID. The files themselves are never touched."""
    with rt.db.write() as tx:
        path, followed = os.path.abspath(os.path.expanduser(storable(target))), queries.followed(tx, space_id)
        if path not in followed and os.sep not in target:
            row = records.by_id(tx, NoteRow, target, space_id)
            if row.signature is not None and row.path not in followed:
                raise InvalidInput(f"{row.ref} is in a folder that was added. Remove the folder, or move the file out.")
            path = row.path
            tx.delete(row)
        elif path not in followed:
            raise NotFound(f"{path} was not added to this space. `companion notes list` shows what was.")
        queries.unfollow(tx, space_id, path)
    refresh(rt, space_id)


def keep_up(rt: Runtime, space_id: int) -> None:
    """Before recall, which goes on with what it has if the notes can't be stored."""
    with suppress(StorageError, InvalidInput):
        refresh(rt, space_id)


def keep_up_now_and_then(rt: Runtime) -> None:
    """So that a changed note is embedded before it is asked about."""
    with rt.db.read() as tx:
        spaces = queries.spaces_that_follow(tx)
    mark = rt.home.locks / "notes-seen"
    with suppress(OSError):
        if spaces and not (mark.exists() and abs(time.time() - mark.stat().st_mtime) < _LOOK_SECONDS):
            mark.touch(mode=0o600)
            for space_id in spaces:
                keep_up(rt, space_id)


def refresh(rt: Runtime, space_id: int, report: Report = lambda _: None, cancel: Cancel | None = None) -> list[str]:
    """Reads only what has changed. Returns why any file couldn't be read; it then counts as empty."""
    with rt.db.read() as tx:
        followed = queries.followed(tx, space_id)
        known = queries.signatures(tx, space_id)
    found = {path: about for source in reversed(followed) for path, about in _files(Path(source))}
    changed = [path for path, (_, signature) in found.items() if known.get(path) != signature]
    problems: list[str] = []
    if gone := [path for path in known if path not in found]:
        with rt.db.write() as tx:
            queries.drop_followed(tx, space_id, gone)
    for start in range(0, len(changed), _BATCH):
        (cancel or Cancel()).check()
        report(Progress("Reading notes", start, len(changed)))
        with rt.db.write() as tx:
            for path in changed[start : start + _BATCH]:
                _store(tx, space_id, path, *found[path], _text_or_problem(Path(path), problems))
    return problems


def read(path: Path) -> str:
    try:
        if path.stat().st_size > LARGEST or not path.is_file():
            raise InvalidInput(f"{path} is not a file of up to {LARGEST // 10**6} MB. Add a text or Markdown file.")
        text = decode(path.read_bytes())
    except OSError as error:
        raise InvalidInput(f"Can't read {path}: {error.strerror}.") from error
    except UnicodeError:
        text = "\0"
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise InvalidInput(f"{path} is not plain text. Save it as text or Markdown.")
    if not text.strip():
        raise InvalidInput(f"{path} is empty.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _text_or_problem(path: Path, problems: list[str]) -> str:
    try:
        return read(path)
    except InvalidInput as problem:
        problems.append(str(problem))
        return ""


def _store(tx: Transaction, space_id: int, path: str, name: str, signature: str, text: str) -> None:
    modified = datetime.fromtimestamp(min(max(int(signature.split()[0]) / 1e9, 86_400), 7e9)).astimezone()
    written = _own_date(name, text) or modified
    values: dict[str, Any] = {"name": name, "text": text, "signature": signature, **dated(written)}
    if not queries.update(tx, space_id, path, values):
        tx.insert("notes", NoteRow(space_id=space_id, path=path, origin=ORIGIN, **values).model_dump())


def _own_date(name: str, text: str) -> datetime | None:
    """From its front matter, or else from its name, as a daily note has it."""
    front = _FRONT_MATTER.match(text)
    stated = _DATE_FIELD.findall(front[1]) if front else []
    for year, month, day in (found for place in (*stated, name) for found in _DATE.findall(place)):
        with suppress(ValueError):
            return datetime(int(year), int(month), int(day), 12).astimezone()
    return None


def unreadable(tx: Transaction) -> list[str]:
    """Why each followed file that has no text couldn't be read. One that is merely empty is no fault."""
    problems: list[str] = []
    for path in queries.followed_without_text(tx):
        _text_or_problem(Path(path), problems)
    return [each for each in problems if not each.endswith(" is empty.")]


def _files(source: Path) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each one's path, with its name and signature. Hidden files and folders are left out."""
    paths, seen = [] if source.is_dir() else [str(source)], 0
    for folder, folders, names in os.walk(source):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths += [os.path.join(folder, n) for n in names if n.lower().endswith(ENDINGS) and not n.startswith(".")]
        if (seen := seen + len(names) + 1) > MOST_LOOKED_AT or len(paths) > MOST_NOTES:
            raise InvalidInput(
                f"{source} has more than {MOST_NOTES:,} notes or {MOST_LOOKED_AT:,} files. Add a folder inside it."
            )
    for path in (path for path in paths if storable(path) == path):
        with suppress(OSError):
            about, name = os.stat(path), path.removeprefix(str(source)).lstrip(os.sep) or source.name
            yield path, (name, f"{about.st_mtime_ns} {about.st_size} {about.st_ctime_ns} {_READER}")

"""Storing what a reader found.

The file is read to its end before anything is written, so one that can't be read changes nothing. A
message's UUID comes from its content, so importing again, or after an interruption, adds only what is new.
"""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import islice
from pathlib import Path
from uuid import UUID, uuid5

from companion.archive import jsonl
from companion.archive.entries import Entry, Skipped
from companion.cancel import Cancel
from companion.chat.boundaries import queue_distil
from companion.errors import InvalidInput, ModelError
from companion.events import SessionsChanged
from companion.index import upkeep
from companion.llm.priority import Priority
from companion.runtime import Runtime
from companion.store import messages, tombstones
from companion.store.database import Transaction
from companion.store.tables import SessionRow, SpaceRow, dated
from companion.values import Imported, Progress, Skips

ORIGIN = "jsonl"
# Each transaction is short, so that a chat in another window is never locked out.
_BATCH = 500
# A model takes a minute or so for each session, so only recent ones are distilled unasked.
_RECENT, _MOST_DISTILLED = timedelta(days=30), 20


def import_file(rt: Runtime, space: SpaceRow, path: Path, report: upkeep.Report, cancel: Cancel) -> Imported:
    total, skips = _survey(path, cancel)
    writer = _Writer(space, rt.clock())
    entries = (entry for entry in jsonl.read(path) if isinstance(entry, Entry))
    with rt.locks.hold("import", 0, "Another import is running. Try again when it has finished."):
        for done in range(0, total, _BATCH):
            cancel.check()
            report(Progress("Importing", done, total))
            with rt.db.write() as tx:
                writer.add_all(tx, islice(entries, _BATCH))
    rt.events.announce(SessionsChanged())
    problem = None
    try:
        upkeep.index_all(rt, report, cancel)
    except ModelError as error:
        problem = f"It can be found by keywords, but not yet by meaning. {error} `companion work` then finishes."
    return Imported(writer.new_sessions, writer.new_messages, total - writer.new_messages, skips, problem)


def _survey(path: Path, cancel: Cancel) -> tuple[int, tuple[Skips, ...]]:
    if path.exists() and not path.is_file():
        raise InvalidInput(f"{path} is not a file. Give the path of a JSON Lines file.")
    total, counts, first_lines = 0, Counter[str](), dict[str, int]()
    for entry in jsonl.read(path):
        cancel.check()
        if isinstance(entry, Skipped):
            counts[entry.reason] += 1
            first_lines.setdefault(entry.reason, entry.line)
        else:
            total += 1
    skips = tuple(Skips(reason, count, first_lines[reason]) for reason, count in counts.items())
    if not total:
        why = f"line {skips[0].first_line}: {skips[0].reason}" if skips else "it is empty"
        raise InvalidInput(
            f"{path} holds no messages ({why}). JSON Lines has one object on each line, with session, role and text."
        )
    return total, skips


@dataclass
class _Writer:
    space: SpaceRow
    now: datetime
    new_sessions: int = 0
    new_messages: int = 0
    _ends: dict[str, tuple[int, int, datetime]] = field(default_factory=dict)
    """By the file's name for it: a session's ID, and its last message's ID and time."""
    _seen: Counter[UUID] = field(default_factory=Counter)
    _recent: set[int] = field(default_factory=set)

    def add_all(self, tx: Transaction, entries: Iterable[Entry]) -> None:
        touched: dict[int, SessionRow] = {}
        for entry in entries:
            self._add(tx, entry, touched)
        for session in touched.values():
            tx.add(session)
            recent = self.now.timestamp() - session.last_epoch <= _RECENT.total_seconds()
            if recent and len(self._recent) < _MOST_DISTILLED:
                self._recent.add(session.id)
            if session.id in self._recent or session.state == "distilled":
                queue_distil(tx, session.ref, self.now, Priority.BULK)

    def _add(self, tx: Transaction, entry: Entry, touched: dict[int, SessionRow]) -> None:
        uuid = self._identity(entry)
        if tombstones.has(tx, "message", uuid):
            return
        if known := tx.sql("SELECT session_id FROM messages WHERE uuid = ?", [uuid]):
            if entry.session not in self._ends and (last := messages.last(tx, known[0][0])):
                self._ends[entry.session] = last.session_id, last.id, last.moment
            return
        session_id, parent_id, previous = self._ends.get(entry.session, (None, None, self.now))
        at = entry.at or previous
        if session_id is None or (session := touched.get(session_id)) is None:
            session = tx.get_one(SessionRow, session_id) if session_id else self._begin(tx, entry, at)
            touched[session.id] = session
            tx.expunge(session)  # So that it is written once for the batch, and not for every message.
        about = {"uuid": uuid, "origin": ORIGIN, "speaker": entry.speaker, "source_id": entry.source_id}
        message = messages.new(session, entry.role, entry.text, at, parent_id=parent_id, **about)
        self._ends[entry.session] = session.id, tx.insert(message), at
        self.new_messages += 1

    def _identity(self, entry: Entry) -> str:
        """The same words can be said twice in a session, so each repeat is counted."""
        content = [entry.session, entry.role, entry.text, entry.source_id or (entry.at and entry.at.timestamp())]
        said = uuid5(UUID(self.space.uuid), json.dumps(content))
        self._seen[said] += 1
        return str(uuid5(said, str(self._seen[said])))

    def _begin(self, tx: Transaction, entry: Entry, at: datetime) -> SessionRow:
        session = SessionRow(
            space_id=self.space.id, origin=ORIGIN, source_key=entry.session, state="closed", last_epoch=0, **dated(at)
        )
        tx.add(session)
        tx.flush()
        self.new_sessions += 1
        return session

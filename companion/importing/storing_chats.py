"""Storing what the readers found, in one transaction: all of it, or after a refusal or a crash none.

A message's UUID comes from what it is known by in its source, so importing again adds only what is new.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import islice
from typing import NamedTuple
from uuid import UUID, uuid5

from companion.cancel import Cancel
from companion.chat.boundaries import queue_distil
from companion.documents import attaching
from companion.documents.files import File
from companion.importing.chat_files import ChatFiles
from companion.importing.entries import Entry
from companion.importing.storing_projects import ProjectWriter
from companion.llm.priority import Priority
from companion.memory.claims import ledger, vocabulary
from companion.memory.claims.statement import Proposal
from companion.runtime import Runtime
from companion.store import attachments, imported, messages, tombstones
from companion.store.attachments import Link
from companion.store.database import Transaction
from companion.store.tables import MessageRow, NoteRow, SessionRow, SpaceRow, dated
from companion.text import tokens
from companion.values import Imported, Preview, Report

# So many messages' sessions are held in memory at a time.
_BATCH = 500
# A model takes a minute or so for each session, so only recent ones are distilled unasked.
_RECENT, _MOST_DISTILLED = timedelta(days=30), 20
TITLES_SHOWN = 8
# Rows are written without the ORM, which would take most of the time.
_DEFAULTS = MessageRow.model_construct().model_dump()


def import_chats(rt: Runtime, space: SpaceRow, reading: ChatFiles, report: Report, cancel: Cancel) -> Imported:
    entries = reading.entries("Importing", report, cancel)
    with rt.db.long_write() as tx:
        namespaces = imported.namespaces(tx, space)
        writer = _Writer(space, namespaces, rt.clock(), reading, ProjectWriter(space, namespaces, rt.clock()), cancel)
        while writer.add_all(tx, islice(entries, _BATCH)):
            pass
        writer.projects.add_all(tx, reading.projects)
        writer.queue_recent(tx)
    return Imported(
        writer.new_sessions,
        writer.new_messages,
        writer.known,
        reading.skips,
        None,
        reading.label,
        writer.attachments + writer.projects.documents,
        len(writer.projects.new),
        writer.suggestions,
    )


def preview(rt: Runtime, space: SpaceRow, reading: ChatFiles, report: Report, cancel: Cancel) -> Preview:
    titles, days, begun, new, known = dict[str, str](), set(), set[str](), 0, 0
    seen, projects = set[str](), set[str]()
    with rt.db.read() as tx:
        namespaces = imported.namespaces(tx, space)
        for _, entry in reading.entries("Reading", report, cancel):
            stored = _stored(tx, uuids := _uuids(namespaces, entry))
            if stored or _was_forgotten(tx, uuids) or uuids[0] in seen:
                known += 1
                if stored and _is_its_session(stored, entry):
                    begun.add(entry.session)
                continue
            if entry.may_be_shared:
                seen.add(uuids[0])
            new += 1
            projects.update([entry.project.key] if entry.project else [])
            days.add((entry.at or rt.clock()).date())
            if entry.session not in begun and entry.session not in titles:
                titles[entry.session] = entry.title or tokens.shorten(" ".join(entry.text[:200].split()), 12)
    shown = tuple(islice(dict.fromkeys(titles.values()), TITLES_SHOWN))
    span = min(days, default=None), max(days, default=None)
    return Preview(
        reading.label,
        len(titles),
        new,
        known,
        reading.skips,
        *span,
        shown,
        len({each.key for each in reading.projects} | projects),
    )


class _Stored(NamedTuple):
    id: int
    uuid: str
    session_id: int
    source_key: str


def _uuids(namespaces: list[str], entry: Entry) -> list[str]:
    """The one that it gets now, and any that an earlier release or another machine gave it."""
    identities = list(filter(None, [entry.identity, entry.former_identity]))
    return [
        str(uuid5(uuid5(UUID(each), identity), str(entry.repeat))) for each in namespaces for identity in identities
    ]


def _stored(tx: Transaction, uuids: list[str]) -> _Stored | None:
    query = """SELECT m.id, m.uuid, s.id, coalesce(s.source_key, '') FROM messages m
        JOIN sessions s ON s.id = m.session_id WHERE m.uuid = ?"""
    return next((_Stored(*row) for uuid in uuids for row in tx.sql(query, [uuid])), None)


def _was_forgotten(tx: Transaction, uuids: list[str]) -> bool:
    return any(tombstones.has(tx, "message", uuid) for uuid in uuids)


def _is_its_session(stored: _Stored, entry: Entry) -> bool:
    """Not if it was stored with the chat that this one branched from. Keys end in the number of a chat's part."""
    return not entry.may_be_shared or stored.source_key.rpartition(" ")[0] == entry.session.rpartition(" ")[0]


@dataclass
class _Writer:
    space: SpaceRow
    namespaces: list[str]
    now: datetime
    reading: ChatFiles
    projects: ProjectWriter
    cancel: Cancel
    new_sessions: int = 0
    new_messages: int = 0
    known: int = 0
    attachments: int = 0
    suggestions: int = 0
    _ends: dict[str, tuple[int, int, datetime]] = field(default_factory=dict)
    """By the file's name for it: a session's ID, and its last message's ID and time."""
    _recent: dict[str, float] = field(default_factory=dict)
    _not_chats: set[str] = field(default_factory=set)

    def add_all(self, tx: Transaction, entries: Iterable[tuple[str, Entry]]) -> bool:
        """Returns whether there were any."""
        touched, before = dict[int, SessionRow](), self.new_messages + self.known
        for origin, entry in entries:
            self._add(tx, origin, entry, touched)
        for session in touched.values():
            tx.add(session)
            if session.state == "distilled":
                queue_distil(tx, session.ref, self.now, Priority.BULK)
            elif self.now.timestamp() - session.last_epoch <= _RECENT.total_seconds():
                self._recent[session.ref] = session.last_epoch
        tx.flush()
        return self.new_messages + self.known > before

    def queue_recent(self, tx: Transaction) -> None:
        for ref in sorted(self._recent.keys() - self._not_chats, key=lambda ref: -self._recent[ref])[:_MOST_DISTILLED]:
            queue_distil(tx, ref, self.now, Priority.BULK)

    def _add(self, tx: Transaction, origin: str, entry: Entry, touched: dict[int, SessionRow]) -> None:
        uuids = _uuids(self.namespaces, entry)
        if (stored := _stored(tx, uuids)) or _was_forgotten(tx, uuids):
            self.known += 1
            if stored:
                self._meet_again(tx, stored, entry)
            return
        uuid = uuids[0]
        session_id, parent_id, previous = self._ends.get(entry.session, (None, None, self.now))
        at = entry.at or previous
        if session_id is None or (session := touched.get(session_id)) is None:
            session = tx.get_one(SessionRow, session_id) if session_id else self._begin(tx, origin, entry, at)
            touched[session.id] = session
            tx.expunge(session)  # So that it is written once for the batch, and not for every message.
        about = {"uuid": uuid, "origin": origin, "speaker": entry.speaker, "source_id": entry.source_id}
        links = self._attach(tx, uuid, entry, at)
        names = (self.reading.uploads.name_of(each) if each.upload else each.name for each in entry.attachments)
        text = attachments.labelled(tx, entry.text, links) or ", ".join(names)
        columns = _DEFAULTS | about | {"attachments": links} | messages.next_columns(session, entry.role, text, at)
        self._ends[entry.session] = session.id, tx.insert("messages", columns | {"parent_id": parent_id}), at
        self.new_messages += 1
        if entry.suggestions:
            self._suggest(tx, session, tx.get_one(MessageRow, self._ends[entry.session][1]), entry.suggestions)

    def _suggest(self, tx: Transaction, session: SessionRow, message: MessageRow, said: Iterable[str]) -> None:
        proposals = (Proposal(message, each, vocabulary.predicate_for("other"), each, doubtful=True) for each in said)
        for claim in ledger.record(tx, self.space.id, proposals, self.now):
            if claim.status == "suggested":
                claim.kind = "assistant"
                self.suggestions += 1
        self._not_chats.add(session.ref)

    def _meet_again(self, tx: Transaction, stored: _Stored, entry: Entry) -> None:
        """New messages carry on from its session's end, and it gains the attachments that it lacks."""
        carries_on = entry.session not in self._ends and _is_its_session(stored, entry)
        if carries_on and (last := messages.last(tx, stored.session_id)):
            self._ends[entry.session] = last.session_id, last.id, last.moment
        if links := self._attach(tx, stored.uuid, entry, entry.at or self.now):
            message = tx.get_one(MessageRow, stored.id)
            message.text = attachments.labelled(tx, message.text, links)
            message.attachments = [*message.attachments, *links]
            message.tokens = tokens.estimate(message.text)

    def _attach(self, tx: Transaction, message_uuid: str, entry: Entry, at: datetime) -> list[Link]:
        """Store those that are neither here nor forgotten."""
        links = []
        for place, each in enumerate(entry.attachments):
            uuid = str(uuid5(UUID(message_uuid), f"attachment {each.upload or place}"))
            if attachments.row_of(tx, uuid) or tombstones.has(tx, "attachment", uuid):
                continue
            if file := self.reading.uploads.read(each, self.cancel) if each.upload else File(each.name, each.text):
                about = {"uuid": uuid, "space_id": self.space.id, "path": "", "origin": attaching.ORIGIN, **dated(at)}
                number = tx.insert("notes", NoteRow(name=file.name, text=file.text, **about).model_dump())
                attaching.keep_beside_text(tx, number, file)
                links.append(attachments.link(uuid, file.name))
            else:
                self.reading.note_unread(self.reading.uploads.name_of(each))
        self.attachments += len(links)
        return links

    def _begin(self, tx: Transaction, origin: str, entry: Entry, at: datetime) -> SessionRow:
        about = {"origin": origin, "source_key": entry.session, "name": entry.title, **dated(at)}
        tx.add(session := SessionRow(space_id=self.space.id, state="closed", last_epoch=0, **about))
        tx.flush()
        self.new_sessions += 1
        if entry.project:
            self.projects.join(tx, entry.project, session.id)
        return session

"""Records that both machines took from the same export of another product, each under a UUID of its own."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from uuid import UUID

from companion.archive import records, upgrading
from companion.archive.records import Json
from companion.archive.unpacking import Unpacked
from companion.cancel import Cancel
from companion.forgetting import queries
from companion.store import imported, tombstones
from companion.store.database import Transaction
from companion.store.records import has_uuid
from companion.store.tables import LIVED
from companion.store.tombstones import GAP
from companion.text import attached
from companion.text.sentences import sentences

_MARKS = ("message", "reply", "cut", "echoes", "attachment")
_SESSIONS = """SELECT p.name, s.source_key, s.id FROM sessions s JOIN spaces p ON p.id = s.space_id
    WHERE s.source_key NOT NULL"""
_PROJECTS = "SELECT j.uuid FROM projects j JOIN spaces p ON p.id = j.space_id WHERE p.name = ? AND j.name = ?"
_DOCUMENTS = """SELECT n.uuid FROM project_notes d JOIN notes n ON n.id = d.note_id JOIN spaces p ON p.id = n.space_id
    WHERE p.name = ? AND n.name = ? AND n.text = ?"""


class Twins:
    def __init__(self, tx: Transaction, archive: Unpacked, cancel: Cancel) -> None:
        self._tx, self._archive, self._cancel = tx, archive, cancel
        self.ours: dict[str, str] = {}
        """By a record's UUID in the archive."""
        self._spaces = {each["id"]: each["name"] for each in self._read("spaces")}
        self._here: dict[tuple[str, str], list[int]] = defaultdict(list)
        for space, source_key, number in tx.sql(_SESSIONS):
            self._here[space, source_key].append(number)
        if self._here:
            self._pair_messages()
        self._pair_by_name("projects", _PROJECTS, "name")
        self._pair_by_name("notes", _DOCUMENTS, "name", "text")

    def as_ours(self, record: Json) -> Json:
        if "uuid" in record:
            record["uuid"] = self.ours.get(record["uuid"], record["uuid"])
        for link in record.get("attachments") or ():
            link["uuid"] = self.ours.get(link["uuid"], link["uuid"])
        return record

    def share_forgets(self) -> None:
        """After the merge: what either side forgot under its own UUID gets a tombstone under the other's."""
        tx = self._tx
        if not (gone := tombstones.every(tx)):
            return
        for (number,) in tx.sql("SELECT id FROM sessions WHERE source_key NOT NULL"):
            for source, message in imported.in_sessions(tx, [number]).items():
                if tombstones.digest("imported", source) in gone:
                    tombstones.add(tx, "message", message["uuid"])
                    tombstones.add(tx, "echoes", message["uuid"])
                    for link in message["attachments"]:
                        tombstones.add(tx, "attachment", link["uuid"])
        for theirs, ours in self.ours.items():
            pairs = [(tombstones.digest(kind, theirs), tombstones.digest(kind, ours)) for kind in _MARKS]
            for kind, *said in self._parts(ours, is_cut=tombstones.digest("cut", theirs) in gone):
                pairs += zip(
                    tombstones.of_words(kind, theirs, *said), tombstones.of_words(kind, ours, *said), strict=True
                )
            tombstones.add_digests(tx, (here for there, here in pairs if there in gone))

    def _parts(self, uuid: str, *, is_cut: bool) -> Iterator[tuple[str, ...]]:
        if (number := queries.message_with(self._tx, uuid)) is None:
            return
        for text in queries.every_text_of(self._tx, number) if is_cut else ():
            yield from (("sentence", each) for each in sentences(text))
        for text, value_key in queries.claimed_in(self._tx, number):
            yield from (("evidence", text), ("claim", text, value_key))

    def _read(self, name: str) -> Iterator[Json]:
        for record in upgrading.records_of(self._archive, records.BY_NAME[name]):
            self._cancel.check()
            yield record

    def _pair_messages(self) -> None:
        sessions = {each["id"]: each for each in self._read("sessions") if each["source_key"]}
        stored = lru_cache(maxsize=16)(self._stored)
        for record in self._read("messages") if sessions else ():
            session = sessions.get(record["session_id"])
            if session is None or record["origin"] == LIVED or has_uuid(self._tx, record["uuid"]):
                continue
            place = self._spaces.get(session["space_id"], ""), session["source_key"]
            twin = stored(place).get(imported.source(*place, record))
            if twin and _say_the_same(twin["text"], record["text"]):
                self.ours[record["uuid"]] = twin["uuid"]
                if not has_uuid(self._tx, session["uuid"]):
                    self.ours.setdefault(session["uuid"], twin["session_uuid"])
                for theirs, ours in zip(record["attachments"], twin["attachments"], strict=False):
                    self.ours |= {theirs["uuid"]: ours["uuid"]} if theirs["name"] == ours["name"] else {}

    def _stored(self, place: tuple[str, str]) -> dict[str, Json]:
        return imported.in_sessions(self._tx, self._here[place])

    def _pair_by_name(self, kind: str, query: str, *columns: str) -> None:
        for record in (each for each in self._read(kind) if _is_imported(each["uuid"])):
            found = self._tx.sql(query, [self._spaces.get(record["space_id"]), *(record[each] for each in columns)])
            alike = [uuid for (uuid,) in found if _is_imported(uuid)]
            if len(alike) == 1 and not has_uuid(self._tx, record["uuid"]):
                self.ours.setdefault(record["uuid"], alike[0])


def _say_the_same(one: str, other: str) -> bool:
    return GAP in one or GAP in other or attached.words_of(one) == attached.words_of(other)


def _is_imported(uuid: str) -> bool:
    """An import derives its UUIDs, where all others are random."""
    return UUID(uuid).version == 5

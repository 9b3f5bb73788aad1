"""Importing an archive, in one transaction. Records match by UUID, and where both have one, this store's stands."""

import json
from collections.abc import Callable
from datetime import date, datetime

import sqlcipher3

from companion import ids
from companion.archive import records, unpacking, upgrading
from companion.archive.records import Json, Kind
from companion.archive.renumbering import Renumbering
from companion.archive.twins import Twins
from companion.archive.unpacking import Unpacked
from companion.cancel import Cancel
from companion.chat import personas
from companion.chat.boundaries import queue_distil
from companion.errors import InvalidInput
from companion.forgetting import holding_back, reapplying
from companion.importing.storing_chats import TITLES_SHOWN
from companion.llm.priority import Priority
from companion.memory import artifacts, digests, periods, schemas
from companion.memory.claims import ledger, relations, timeline
from companion.projects import changes
from companion.projects import queries as project_queries
from companion.runtime import Runtime
from companion.store import attachments, imported, messages, sessions, spaces, tombstones
from companion.store.database import Transaction
from companion.store.tables import LIVED, MessageRow, SessionRow, SpaceRow
from companion.text import attached
from companion.values import ARCHIVE_LABEL, Imported, Preview, Progress, Report

_REPORT_EVERY = 500
# These may point forward, or outside a partial archive, so they are filled in last.
_LATE = ("follows_id", "owner_id", "option_id", "ended_by")
_SKIP = 0


def import_archive(rt: Runtime, archive: Unpacked, report: Report, cancel: Cancel) -> Imported:
    total, done = sum(archive.manifest.counts.values()), 0
    with rt.db.long_write() as tx:
        merge, twins = _Merge(tx, archive, rt.clock()), Twins(tx, archive, cancel)
        for kind in records.KINDS:
            for record in upgrading.records_of(archive, kind):
                if (done := done + 1) % _REPORT_EVERY == 1:
                    cancel.check()
                    report(Progress("Importing", done, total))
                merge.take(kind, twins.as_ours(record))
        merge.finish()
        twins.share_forgets()
        theirs = set(merge.ids.landed["messages"].values())
        reapplying.forget_after_merge(tx, rt.clock(), merge.arrived, merge.put_back, theirs)
        holding_back.settle(tx, rt.clock())
        new_sessions, new_messages = merge.count("sessions"), merge.count("messages")
    return Imported(
        new_sessions, new_messages, len(merge.ids.landed["messages"]) - new_messages, (), None, ARCHIVE_LABEL
    )


def preview(rt: Runtime, archive: Unpacked, cancel: Cancel) -> Preview:
    def is_new(table: str, gone_as: str, record: Json) -> bool:
        cancel.check()
        return not (_by_uuid(tx, table, twins.as_ours(record)) or tombstones.has(tx, gone_as, record["uuid"]))

    with rt.db.read() as tx:
        twins = Twins(tx, archive, cancel)
        new = [r for r in archive.records(records.BY_NAME["sessions"]) if is_new("sessions", "session", r)]
        said = [is_new("messages", "message", r) for r in archive.records(records.BY_NAME["messages"])]
    days = sorted(date.fromisoformat(each["local_date"]) for each in new)
    titles = tuple(each["name"] or each["opening"] for each in new[:TITLES_SHOWN])
    span = min(days, default=None), max(days, default=None)
    return Preview(ARCHIVE_LABEL, len(new), sum(said), len(said) - sum(said), (), *span, titles)


def _by_uuid(tx: Transaction, table: str, record: Json) -> int | None:
    return tx.number(f"SELECT id FROM {table} WHERE uuid = ?", record["uuid"])


class _Merge:
    """Each kind's method readies a record that is new here. It may return its twin in this store, or `_SKIP`."""

    def __init__(self, tx: Transaction, archive: Unpacked, now: datetime) -> None:
        self.ids = Renumbering(tx, archive.manifest.highest_ids)
        self._tx, self._label, self._now = tx, archive.label, now
        self._used = {space for (space,) in tx.sql("SELECT space_id FROM sessions UNION SELECT space_id FROM notes")}
        self._late: list[tuple[Kind, int, str, int]] = []
        self._citing: list[tuple[str, int]] = []
        self._grown: dict[int, int | None] = {}
        """Sessions that were here and gained messages, each with the end of its kept path."""
        self._reread: set[int] = set()
        """Sessions that were here and took the archive's artifact."""
        self._changed_claims: set[int] = set()
        self._brought: set[str] = set()
        self._read_there: set[int] = set()
        self._with_files: list[int] = []
        self.arrived: set[str] = set()
        """The UUIDs of the records that are new here."""
        self.put_back: dict[int, str] = {}
        """The messages that were cut here, each with the archive's text."""

    def take(self, kind: Kind, record: Json) -> None:
        try:
            self._take(kind, record)
        except KeyError:
            raise unpacking.damaged(self._label, f"one of its {kind.name} points at nothing, or lacks a part") from None
        except sqlcipher3.IntegrityError:
            raise unpacking.damaged(self._label, f"two of its {kind.name} have the same place") from None

    def finish(self) -> None:
        tx = self._tx
        for kind, number, column, old in self._late:
            target = self.ids.landed[kind.links[column]].get(old)
            tx.sql(f"UPDATE {kind.name} SET {column} = ? WHERE id = ?", [target, number])
        for table, number in self._citing:
            for column in ("shown", "sources", "irrelevant", "used", "cited") if table == "messages" else ("shown",):
                refs = json.loads(tx.sql(f"SELECT {column} FROM {table} WHERE id = ?", [number])[0][0])
                if (moved := self.ids.refs(refs)) != refs:
                    tx.sql(f"UPDATE {table} SET {column} = ? WHERE id = ?", [json.dumps(moved), number])
        for message in messages.in_order(tx, self._with_files):
            self._relabel(message)
        for table, highest in self.ids.highest.items():
            if highest and not tx.sql(
                "UPDATE sqlite_sequence SET seq = ? WHERE name = ? RETURNING 1", [highest, table]
            ):
                tx.sql("INSERT INTO sqlite_sequence VALUES (?, ?)", [table, highest])
        self._follow_on()

    def count(self, kind: str) -> int:
        query = f"SELECT count(*) FROM {kind} WHERE id IN (SELECT value FROM json_each(?))"
        return self._tx.number(query, json.dumps(list(self.ids.new[kind]))) or 0

    def _take(self, kind: Kind, record: Json) -> None:
        name, tx = kind.name, self._tx
        if "uuid" in record and (known := _by_uuid(tx, name, record)):
            self.ids.landed[name][record["id"]] = known
            if name == "messages" and tombstones.has(tx, "cut", record["uuid"]):
                self.put_back[known] = record["text"]
            return
        late = [(column, record[column]) for column in _LATE if record.get(column) is not None]
        for column, target in kind.links.items():
            record[column] = (
                None if column in _LATE or record[column] is None else self.ids.landed[target][record[column]]
            )
        ready: Callable[[Json], int | None] = getattr(self, f"_{name}", lambda _: None)
        if name == "entities" and late:
            record["owner_id"] = self.ids.landed[name].get(late[0][1])
        if (same := ready(record)) is not None:
            self.ids.landed[name] |= {record["id"]: same} if same else {}
            if name == "spaces" and same not in self._used:
                self._late += [(kind, same, *each) for each in late]
        elif "id" in record:
            number = tx.insert(name, record | {"id": self.ids.place(name, record["id"])})
            self._late += [(kind, number, *each) for each in late]
            self._citing += [(name, number)] if record.get("shown") or record.get("sources") else []
            self._with_files += [number] if record.get("attachments") else []
            self.arrived.add(record["uuid"])
            self._alias(number, record["text"]) if name == "messages" else None
        else:
            tx.insert(name, record)

    def _relabel(self, message: MessageRow) -> None:
        """A file that has another ID here is named by that, since the old one would open another file."""
        for (name, written), held in zip(attached.named_in(message.text), message.attachments, strict=False):
            if name == held["name"]:
                number = attachments.row_of(self._tx, held["uuid"])
                ref = f"N{number}" if number else self.ids.ref(written) or "N0"
                message.text = message.text.replace(attached.line(name, written), attached.line(name, ref))

    def _personas(self, record: Json) -> int | None:
        same = personas.find(self._tx, record["name"])
        return _SKIP if same and (same.edited or same.name != record["name"]) else None

    def _spaces(self, record: Json) -> int | None:
        if not spaces.is_name(record["name"]):
            raise unpacking.damaged(self._label, "a space has a name that no space can have")
        self._check_schema(record)
        self._brought.add(record["uuid"])
        if (same := spaces.find(self._tx, record["name"])) is None:
            return None
        if same.id in self._used:
            imported.add_namespace(self._tx, same.id, record["uuid"])
            return same.id
        for column, value in record.items():  # An empty one becomes the archive's.
            if column not in ("id", "draft") or (column == "draft" and not same.draft):
                setattr(same, column, value)
        return same.id

    def _sessions(self, record: Json) -> None:
        if record["state"] == "open" and record["space_id"] in self._used:
            record |= {"state": "closed", "close_reason": "quit"}

    def _messages(self, record: Json) -> None:
        if (session := record["session_id"]) in self.ids.new["sessions"]:
            return
        row = self._tx.get_one(SessionRow, session)
        if session not in self._grown:
            self._grown[session] = last.id if (last := messages.last(self._tx, session)) else None
        if record["number"] <= row.last_number:
            self.ids.numbers[session, record["number"]] = record["number"] = row.last_number + 1
        row.last_number, row.last_epoch = record["number"], max(row.last_epoch, record["epoch"])
        record["kept"] = record["kept"] and record["parent_id"] == self._grown[session]
        if record["kept"]:  # It carries on from what was kept here. Any other is a branch to switch to.
            self._grown[session] = self.ids.peek("messages", record["id"])

    def _alias(self, message_id: int, text: str) -> None:
        for written, _ in filter(None, map(ids.parse_session, ids.mentioned(text))):
            if (landed := self.ids.landed["sessions"].get(written, written)) != written:
                self._tx.sql("INSERT OR IGNORE INTO aliases VALUES (?, ?, ?)", [message_id, written, landed])

    def _aliases(self, record: Json) -> int:
        self._tx.sql("INSERT OR REPLACE INTO aliases VALUES (:message_id, :written, :session_id)", record)
        return _SKIP

    def _artifacts(self, record: Json) -> None:
        self._check_schema(record)
        body, session = record["body"], record["session_id"]
        if not isinstance(body["summary"], str) or not all(isinstance(each, dict) for each in body["quotes"]):
            raise KeyError
        body["quotes"] = [each | {"message": ref} for each in body["quotes"] if (ref := self.ids.ref(each["message"]))]
        if session in self.ids.new["sessions"]:
            return
        latest = self._tx.number("SELECT max(version) FROM artifacts WHERE session_id = ?", session) or 0
        own, row = sessions.artifact(self._tx, session), self._tx.get_one(SessionRow, session)
        record["version"] = max(record["version"], latest + 1)
        record["current"] &= row.state != "open" and (own is None or (not own.edited and own.epoch <= record["epoch"]))
        if record["current"]:
            artifacts.withdraw(self._tx, row, self._now)
            row.state = "distilled"
            self._reread.add(session)
            self._tx.sql("DELETE FROM jobs WHERE kind = 'distil' AND subject = ?", [row.ref])

    def _entities(self, record: Json) -> int | None:
        query = "SELECT id FROM entities WHERE space_id = ? AND name = ? AND role = ? AND owner_id IS ?"
        same = self._tx.number(query, *(record[key] for key in ("space_id", "name", "role", "owner_id")))
        return None if same in self.ids.new["entities"] else same

    def _claims(self, record: Json) -> int | None:
        keys = (*ledger.IDENTITY, "object")
        query = f"SELECT id FROM claims WHERE {' AND '.join(f'{key} IS ?' for key in keys)}"
        same = self._tx.number(query, *(record[key] for key in keys))
        if same is None or same in self.ids.new["claims"]:
            return None
        self._tx.sql("UPDATE claims SET pinned = pinned OR ? WHERE id = ?", [record["pinned"], same])
        return same

    def _evidence(self, record: Json) -> int:
        query = "INSERT OR IGNORE INTO evidence VALUES (:claim_id, :message_id, :text, :firm) RETURNING claim_id"
        self._changed_claims.update(number for (number,) in self._tx.sql(query, record))
        return _SKIP

    def _relations(self, record: Json) -> int:
        relations.add(self._tx, record["claim_id"], record["other_id"], relations.Relation(record["kind"]))
        self._changed_claims.add(record["claim_id"])
        return _SKIP

    def _moments(self, record: Json) -> int | None:
        return self._tx.number("SELECT id FROM moments WHERE message_id = ?", record["message_id"])

    def _follow_ups(self, record: Json) -> int | None:
        is_reminder = record["message_id"] or record["starts"] or not record["session_id"]
        return None if is_reminder or self._has_their_artifact(record) else _SKIP

    def _digests(self, record: Json) -> int | None:
        """A model's is taken only where it tells of all the period's sessions, and none replaces the user's own."""
        period, space = periods.parse(record["period"]), record["space_id"]
        assert period
        if space not in self._used:
            return None
        own = digests.written(self._tx, space, period)
        mixed = any(
            number not in self.ids.new["sessions"] for number, *_ in digests.sessions_in(self._tx, space, period)
        )
        if (own and own.edited and own.id not in self.ids.new["digests"]) or (mixed and not record["edited"]):
            return _SKIP
        record["version"] = max(record["version"], own.version + 1 if own else 0)
        return None

    def _annotations(self, record: Json) -> int | None:
        record["numbers"] = [self.ids.numbers.get((record["session_id"], n), n) for n in record["numbers"]]
        return None if record["family"] != "audit" or self._has_their_artifact(record) else _SKIP

    def _notes(self, record: Json) -> int | None:
        if not record["path"]:  # An attachment is known by its UUID alone.
            return None
        query = "SELECT id FROM notes WHERE space_id = ? AND path = ? AND name = ? AND (text = ? OR signature NOT NULL)"
        same = self._tx.number(query, *(record[key] for key in ("space_id", "path", "name", "text")))
        return None if same in self.ids.new["notes"] else same

    def _pictures(self, record: Json) -> int | None:
        return None if record["note_id"] in self.ids.new["notes"] else _SKIP

    _originals = _pictures

    def _mentions(self, record: Json) -> int:
        self._tx.sql("INSERT OR IGNORE INTO mentions VALUES (:entity_id, :message_id)", record)
        return _SKIP

    def _entries(self, record: Json) -> int | None:
        """A message that was read on both sides keeps this store's lines, as the user may have mended them.

        The lines of a session that the user has placed here go where the session is.
        """
        if (record["amount"] is None) != (record["role"] is None):
            raise KeyError
        message = self._tx.get(MessageRow, record["message_id"] or 0)
        if message and message.session_id not in self.ids.new["sessions"]:
            is_read_here = message.id not in self.ids.new["messages"] and message.id not in self._read_there
            if message.read_for_projects and is_read_here:
                return _SKIP
            if self._tx.get_one(SessionRow, message.session_id).placed_by_user:
                if not (own := project_queries.of_sessions(self._tx, [message.session_id])):
                    return _SKIP
                record["project_id"] = own[0][1]
            changes.join(self._tx, record["project_id"], message.session_id)
            message.read_for_projects = True
            self._read_there.add(message.id)
        return None

    def _project_sessions(self, record: Json) -> int:
        session = self._tx.get_one(SessionRow, record["session_id"])
        is_placed = session.placed_by_user or project_queries.of_sessions(self._tx, [session.id])
        if session.id in self.ids.new["sessions"] or not is_placed:
            changes.join(self._tx, record["project_id"], session.id)
        return _SKIP

    def _project_notes(self, record: Json) -> int:
        self._tx.sql("INSERT OR IGNORE INTO project_notes VALUES (:project_id, :note_id)", record)
        return _SKIP

    def _tombstones(self, record: Json) -> int:
        tombstones.add_digests(self._tx, [record["digest"]])
        return _SKIP

    def _has_their_artifact(self, record: Json) -> bool:
        return record["session_id"] in self._reread or record["session_id"] in self.ids.new["sessions"]

    def _check_schema(self, record: Json) -> None:
        try:
            if record["schema_name"] != schemas.CUSTOM:
                schemas.load(record["schema_name"])
            elif "definition" in record:
                schemas.parse(record["definition"])
        except InvalidInput:
            raise unpacking.damaged(self._label, "it names a schema that it doesn't have") from None

    def _follow_on(self) -> None:
        """What must be worked out again, now that two histories are one."""
        tx, now = self._tx, self._now
        for number in sorted({*self.ids.new["sessions"], *self._grown}):
            row = tx.get_one(SessionRow, number)
            outgrown = number in self._grown and number not in self._reread and row.state == "distilled"
            if outgrown or (row.state == "closed" and row.origin == LIVED):
                queue_distil(tx, row.ref, now, Priority.BULK)
            day = date.fromisoformat(row.local_date)
            if row.state == "distilled" and not digests.written(tx, row.space_id, periods.week_of(day)):
                digests.outdate(tx, row.space_id, day, now, withdraw=False)
        query = "SELECT id, space_id FROM claims WHERE id IN (SELECT value FROM json_each(?))"
        changed = tx.sql(query, [json.dumps(list(self._changed_claims))])
        timeline.settle(tx, [number for number, space in changed if space in self._used])
        changes.remove_empty(tx)
        self._limit_permissions()
        for space in self.ids.landed["spaces"].values():
            sessions.refresh_prompts(tx, space)

    def _limit_permissions(self) -> None:
        """An archive's permissions hold among the spaces that it brought, and never open one that was in use here."""
        for space in (row for row in spaces.every(self._tx) if row.uuid in self._brought):
            others = (self._tx.get_one(SpaceRow, n) for n in self.ids.landed["spaces"].values() if n not in self._used)
            space.reads = sorted({other.name for other in others if other is not space}.intersection(space.reads))

"""Rewriting backups and snapshots without what was forgotten. Each stays under its name, and still restores."""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from companion.backup import making, register
from companion.errors import DatabaseDamaged, DatabaseTooNew
from companion.forgetting import owed, reapplying
from companion.forgetting.plan import Copy
from companion.index import keywords, schema
from companion.runtime import Runtime
from companion.store import files, records, state, tombstones
from companion.store.database import writing_copy

_FORMAT_WITH_NOTES = 5
_IDENTITIES = "SELECT uuid FROM messages UNION ALL SELECT uuid FROM notes UNION ALL SELECT uuid FROM follow_ups"
_MARKS = ("message", "cut", "reply", "attachment", "reminder")
_EVIDENCE = "SELECT m.uuid, e.text FROM evidence e JOIN messages m ON m.id = e.message_id"


@dataclass
class Copies:
    holding: list[str] = field(default_factory=list)
    unopened: list[str] = field(default_factory=list)
    """Backups that are damaged, or under another passphrase."""


def look(rt: Runtime, uuids: Sequence[str], gives_away: Callable[[str], bool]) -> Copies:
    """Which have one of these messages or files, or a draft that gives it away."""
    found, query = Copies(), f"SELECT 1 FROM ({_IDENTITIES}) WHERE uuid IN (SELECT value FROM json_each(?))"
    for path in making.every_copy(rt.home, rt.settings.current()):
        if _is_wreck(rt, path):
            found.holding.append(str(path))
            continue
        try:
            with files.connected(path, _key(rt, path)) as copy:
                drafts = [draft for (draft,) in copy.execute("SELECT draft FROM spaces")]
                is_unsearchable = files.version(copy, path) < _FORMAT_WITH_NOTES
                if (
                    is_unsearchable
                    or any(map(gives_away, drafts))
                    or copy.execute(f"SELECT 1 {state.OF_DRAFT_FILES}").fetchall()
                    or copy.execute(query, [json.dumps(uuids)]).fetchall()
                ):
                    found.holding.append(str(path))
        except (DatabaseDamaged, DatabaseTooNew):
            found.unopened.append(str(path))
    return found


def rewrite_owed(rt: Runtime, tokens: Mapping[str, str], forgotten: set[str]) -> None:
    """A folder that is out of reach stays owed. The lock waits for a backup that began before the forget."""
    in_reach = {label: folder for label, folder in register.in_reach(rt.home, rt.settings.current()).items() if label}
    for label in (label for label in tokens if not label or label in in_reach):
        with making.exclusive(rt.home), rt.db.in_use():
            for path in making.every_copy(rt.home, rt.settings.current()):
                is_there = path.parent == in_reach[label] if label else path.is_relative_to(rt.home.root)
                if is_there:
                    _clear(rt, path, forgotten)
            if label:
                tombstones.save(in_reach[label], forgotten)
        with rt.db.write() as tx:
            owed.settle_folder(tx, label, tokens[label])


def _clear(rt: Runtime, path: Path, forgotten: set[str]) -> None:
    if _is_wreck(rt, path):
        files.wipe(path)
        return
    with suppress(DatabaseDamaged, DatabaseTooNew):  # The forget has named it. It may be all that someone has.
        if _may_hold_any(path, key := _key(rt, path), forgotten):
            _rewrite(rt, path, key, forgotten)


def _is_wreck(rt: Runtime, path: Path) -> bool:
    """A damaged database that a restore set aside, or what a kill left unfinished. Neither can be restored."""
    return path.parent == rt.home.damaged or ".partial" in path.name


def _key(rt: Runtime, path: Path) -> files.Key:
    if (key := rt.db.secret.for_copy(path)) is None:
        raise files.damaged(path, "it doesn't open")
    return key


def _may_hold_any(path: Path, key: files.Key, forgotten: Collection[str]) -> bool:
    with files.connected(path, key) as copy:
        if files.version(copy, path) < _FORMAT_WITH_NOTES:
            return True
        if copy.execute("SELECT 1 FROM state WHERE key = ? AND value != ''", [owed.SCRUB]).fetchall():
            return True
        if not (new := set(forgotten).difference(each for (each,) in copy.execute("SELECT digest FROM tombstones"))):
            return False
        if copy.execute(f"SELECT 1 FROM spaces WHERE draft != '' UNION SELECT 1 {state.OF_DRAFT_FILES}").fetchall():
            return True
        said = (uuid for (uuid,) in copy.execute(_IDENTITIES))
        # A second cut in a message, or a claim alone, adds a tombstone that no UUID shows.
        return any(tombstones.digest(kind, uuid) in forgotten for uuid in said for kind in _MARKS) or any(
            new.intersection(tombstones.of_words("evidence", *each)) for each in copy.execute(_EVIDENCE)
        )


def _rewrite(rt: Runtime, path: Path, key: files.Key, forgotten: set[str]) -> None:
    """On a checked copy, which then takes its place. So a kill leaves the old file or the new one."""

    def is_unseen(uuid: str) -> bool:
        with rt.db.read() as live:
            return not records.has_uuid(live, uuid)

    with files.copying(path, key, path, key) as copy:
        with writing_copy(copy, key) as tx:
            if not schema.is_current(tx):
                schema.recreate(tx)
            tombstones.add_digests(tx, forgotten)
            reapplying.forget_again(tx, rt.clock(), Copy(is_unseen=is_unseen))
            # A draft can't be matched to the message that it became. A restore keeps today's drafts anyway.
            tx.sql("UPDATE spaces SET draft = ''")
            tx.sql(f"DELETE {state.OF_DRAFT_FILES}")
            keywords.drop_outdated(tx)
            keywords.compact(tx)
            state.put(tx, owed.SCRUB, "")
        files.replace_and_wipe(copy, path)

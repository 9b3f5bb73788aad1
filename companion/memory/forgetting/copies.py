"""Which copies of the database hold what is forgotten. A folder that is out of reach is asked once it is back."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from companion.errors import StorageError
from companion.runtime import Runtime
from companion.store import backups, files, register, state, tombstones
from companion.store.database import Transaction
from companion.store.register import UNSWEPT
from companion.store.tables import MessageRow

# A backup from this long before a message may have it as a draft.
_DRAFTED_SECONDS = 3600


def holding(rt: Runtime, said_in: Sequence[MessageRow], gives_away: Callable[[str], bool]) -> list[str]:
    """Those with one of these messages, or a draft that gives it away, and our own that can't be asked."""
    uuids, found = [row.uuid for row in said_in], []
    for path in backups.every_copy(rt.home, rt.settings.current()):
        answer = _ask(rt, path, uuids, gives_away)
        if answer or (answer is None and not backups.is_inherited(rt.home, path)):
            found.append(str(path))
    return found


def owe(rt: Runtime, tx: Transaction, said_in: Sequence[MessageRow]) -> None:
    """Note for each folder that is out of reach which messages to look for, and from when to when they were there."""
    now = rt.clock().timestamp()
    for label in register.out_of_reach(rt.home, rt.settings.current()):
        uuids, since, _ = json.loads(state.get(tx, UNSWEPT + label) or "null") or ([], now, now)
        uuids, since = [*uuids, *(row.uuid for row in said_in)], min([since, *(row.epoch for row in said_in)])
        state.put(tx, UNSWEPT + label, json.dumps([uuids, since, now]))


def sweep(rt: Runtime) -> None:
    """The secret's words are gone by now, so any draft from its time counts against a backup."""
    with rt.db.read() as tx:
        owed = dict(tx.sql("SELECT key, value FROM state WHERE key LIKE ?", [UNSWEPT + "%"]))
    for label, folder in register.in_reach(rt.home, rt.settings.current()).items() if owed else ():
        if debt := owed.get(UNSWEPT + label):
            with suppress(StorageError):  # It stays owed.
                _clear(rt, folder, *json.loads(debt))
                with rt.db.write() as tx:
                    tombstones.save(folder, tombstones.every(tx))
                    tx.sql("DELETE FROM state WHERE key = ? AND value = ?", [UNSWEPT + label, debt])


def _clear(rt: Runtime, folder: Path, uuids: Sequence[str], since: float, until: float) -> None:
    made = {Path(each.path): each.made.timestamp() for each in backups.listed(folder)}
    for path in backups.every_copy(rt.home, rt.settings.current()):
        # One that has had the forget has its messages' UUIDs still, where only a sentence was cut.
        if path.parent == folder and made.get(path, until) <= until + _DRAFTED_SECONDS:
            is_of_its_time = made.get(path, until) >= since - _DRAFTED_SECONDS
            answer = _ask(rt, path, uuids, bool if is_of_its_time else lambda _: False)
            if answer or (answer is None and is_of_its_time and not backups.is_inherited(rt.home, path)):
                files.remove(path)


def _ask(rt: Runtime, path: Path, uuids: Sequence[str], gives_away: Callable[[str], bool]) -> bool | None:
    """None if it is damaged, unfinished, or under another passphrase."""
    query = "SELECT 1 FROM messages WHERE uuid IN (SELECT value FROM json_each(?))"
    with suppress(StorageError):
        if path.suffix == ".db" and path.parent != rt.home.damaged and (key := rt.db.secret.for_copy(path)) is not None:
            with files.connected(path, key) as copy:
                drafts = [draft for (draft,) in copy.execute("SELECT draft FROM spaces")]
                return any(map(gives_away, drafts)) or bool(copy.execute(query, [json.dumps(uuids)]).fetchall())
    return None

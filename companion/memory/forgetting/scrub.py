"""Clearing deleted text out of the files: index segments, free pages, the write-ahead log, and copies.

That a scrub is owed is committed with the forget, so one that is interrupted is finished later.
"""

import json
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from companion.cancel import Cancel
from companion.errors import StorageError
from companion.index import keywords, upkeep
from companion.runtime import Runtime
from companion.store import backups, files, register, state, tombstones
from companion.store.database import Transaction

_OWED, _COPIES = "scrub owed", "copies to delete"


def require(tx: Transaction) -> None:
    state.put(tx, _OWED, uuid4().hex)


def condemn(rt: Runtime, tx: Transaction, copies: Sequence[str], message_uuids: Sequence[str]) -> None:
    """Backups that are out of reach can't be asked now, so `sweep` asks them when they are back."""
    with register.changing(rt.home) as known:
        for folder in backups.out_of_reach(rt.home):
            known.unswept[folder] = sorted({*known.unswept.get(folder, ()), *message_uuids})
    state.put(tx, _COPIES, json.dumps([*json.loads(state.get(tx, _COPIES) or "[]"), *copies]))


def sweep(rt: Runtime) -> None:
    for folder in set(register.read(rt.home).unswept).difference(backups.out_of_reach(rt.home)):
        with register.changing(rt.home) as known:
            uuids = known.unswept.pop(folder, [])
            there = [path for path in backups.every_copy(rt.home, rt.settings.current()) if path.parent == Path(folder)]
            for path in (path for path in there if uuids and _may_hold(rt, path, uuids, bool)):
                files.remove(path)
            with rt.db.read() as tx:
                tombstones.save(Path(folder), tombstones.every(tx))


def finish(rt: Runtime) -> None:
    with suppress(StorageError):  # It stays owed, and the next backup reports the fault.
        sweep(rt)
    with rt.db.read() as tx:
        if not state.get(tx, _OWED):
            return
    with rt.locks.hold("scrub", 600, "Another Companion is clearing forgotten text out of the files. Try again."):
        with rt.db.read() as tx:
            forgotten, condemned = tombstones.every(tx), json.loads(state.get(tx, _COPIES) or "[]")
            owed = state.get(tx, _OWED)
        settings = rt.settings.current()
        tombstones.save(rt.home.root, forgotten)
        for folder in backups.folders(rt.home, settings):
            with suppress(StorageError):  # The data folder's list is enough while that folder lasts.
                tombstones.save(folder, forgotten) if os.path.isdir(folder) else None
        while upkeep.index_keywords(rt):
            pass
        with rt.db.write() as tx:
            keywords.compact(tx)
        rt.db.rewrite()
        with rt.db.write() as tx:
            if state.get(tx, _OWED) == owed:  # Else another forget came meanwhile, and its scrub is still to run.
                state.put(tx, _COPIES, "")
                state.put(tx, _OWED, "")
            for path in condemned:
                files.remove(Path(path))
    for folder in (backups.folder_for(rt.home, settings), rt.home.backups) if condemned and settings.backups else ():
        with suppress(StorageError):  # The backup job meets the same fault, and reports it.
            backups.make(rt.db, rt.home, folder, rt.clock(), Cancel())
            return


def copies_holding(rt: Runtime, message_uuids: Sequence[str], gives_away: Callable[[str], bool]) -> list[str]:
    copies = backups.every_copy(rt.home, rt.settings.current())
    return [str(path) for path in copies if _may_hold(rt, path, message_uuids, gives_away)]


def _may_hold(rt: Runtime, path: Path, message_uuids: Sequence[str], gives_away: Callable[[str], bool]) -> bool:
    """It has one of these messages, or a draft that gives one away, or it can't be asked."""
    query = "SELECT 1 FROM messages WHERE uuid IN (SELECT value FROM json_each(?))"
    with suppress(StorageError):
        if path.suffix == ".db" and path.parent != rt.home.damaged and (key := rt.db.secret.for_copy(path)) is not None:
            with files.connected(path, key) as copy:
                drafts = [draft for (draft,) in copy.execute("SELECT draft FROM spaces")]
                return any(map(gives_away, drafts)) or bool(copy.execute(query, [json.dumps(message_uuids)]).fetchall())
    return True

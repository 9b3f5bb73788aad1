"""Clearing deleted text out of the files: index segments, free pages, the write-ahead log, and copies.

That a scrub is owed is committed with the forget, so one that is interrupted is finished later.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from companion.cancel import Cancel
from companion.errors import StorageError
from companion.index import keywords, upkeep
from companion.runtime import Runtime
from companion.store import backups, files, state, tombstones
from companion.store.database import Transaction

_OWED, _COPIES = "scrub owed", "copies to delete"


def require(tx: Transaction) -> None:
    state.put(tx, _OWED, uuid4().hex)


def condemn(tx: Transaction, copies: Sequence[str]) -> None:
    state.put(tx, _COPIES, json.dumps([*json.loads(state.get(tx, _COPIES) or "[]"), *copies]))


def finish(rt: Runtime) -> None:
    with rt.db.read() as tx:
        if not state.get(tx, _OWED):
            return
    with rt.locks.hold("scrub", 600, "Another Companion is clearing forgotten text out of the files. Try again."):
        with rt.db.read() as tx:
            forgotten, condemned = tombstones.every(tx), json.loads(state.get(tx, _COPIES) or "[]")
            owed = state.get(tx, _OWED)
        settings = rt.settings.current()
        tombstones.save(rt.home.root, forgotten)
        for folder in backups.folders(rt.db, rt.home, settings):
            with suppress(StorageError):  # The data folder's list is enough while that folder lasts.
                tombstones.save(folder, forgotten) if folder.is_dir() else None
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
    if condemned and settings.backups:
        with suppress(StorageError):  # The backup job meets the same fault, and reports it.
            backups.make(rt.db, rt.home, backups.folder_for(rt.home, settings), rt.clock(), Cancel())


def copies_holding(rt: Runtime, message_uuids: Sequence[str]) -> list[str]:
    """Those that have one of these messages, or a draft that may have become one, or can't be asked."""
    query = """SELECT 1 FROM messages WHERE uuid IN (SELECT value FROM json_each(?))
        UNION ALL SELECT 1 FROM spaces WHERE draft != ''"""
    holding = []
    for path in backups.every_copy(rt.db, rt.home, rt.settings.current()):
        with suppress(StorageError):
            if (
                path.suffix == ".db"
                and path.parent != rt.home.damaged
                and (key := rt.db.secret.for_copy(path)) is not None
            ):
                with files.connected(path, key) as copy:
                    if not copy.execute(query, [json.dumps(list(message_uuids))]).fetchall():
                        continue
        holding.append(str(path))
    return holding

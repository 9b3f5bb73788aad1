"""Clearing deleted text out of the files: index segments, free pages, the write-ahead log, and copies.

That a scrub is owed is committed with the forget, so one that is interrupted is finished later.
"""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from companion.cancel import Cancel
from companion.errors import StorageError
from companion.index import keywords, upkeep
from companion.memory.forgetting import copies
from companion.runtime import Runtime
from companion.store import backups, files, register, state, tombstones
from companion.store.database import Transaction

_OWED, _COPIES = "scrub owed", "copies to delete"


def require(tx: Transaction) -> None:
    state.put(tx, _OWED, uuid4().hex)


def condemn(tx: Transaction, paths: Sequence[str]) -> None:
    state.put(tx, _COPIES, json.dumps([*json.loads(state.get(tx, _COPIES) or "[]"), *paths]))


def finish(rt: Runtime) -> None:
    copies.sweep(rt)
    with rt.db.read() as tx:
        if not state.get(tx, _OWED):
            return
    with rt.locks.hold("scrub", 600, "Another Companion is clearing forgotten text out of the files. Try again."):
        with rt.db.read() as tx:
            forgotten, condemned = tombstones.every(tx), json.loads(state.get(tx, _COPIES) or "[]")
            owed = state.get(tx, _OWED)
        settings = rt.settings.current()
        tombstones.save(rt.home.root, forgotten)
        for folder in register.folders(rt.home, settings):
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
    if condemned and settings.backups:
        with suppress(StorageError):  # The backup job meets the same fault, and reports it.
            backups.make_somewhere(rt.db, rt.home, settings, rt.clock(), Cancel())

"""Clearing deleted text out of the files: index segments, free pages, the write-ahead log, and then the backups."""

import os
from contextlib import suppress

from companion.backup import register, rewriting
from companion.errors import StorageError
from companion.forgetting import owed
from companion.index import keywords, upkeep
from companion.runtime import Runtime
from companion.store import state, tombstones


def finish(rt: Runtime) -> None:
    with rt.db.read() as tx:
        if not (state.get(tx, owed.SCRUB) or owed.folders(tx)):
            return
    with rt.locks.hold("scrub", 600, "Another Companion is clearing forgotten text out of the files. Try again."):
        with rt.db.read() as tx:
            forgotten, token, folders = tombstones.every(tx), state.get(tx, owed.SCRUB), owed.folders(tx)
        if token:
            _save_tombstones(rt, forgotten)
            while upkeep.index_keywords(rt):
                pass
            with rt.db.write() as tx:
                keywords.compact(tx)
            rt.db.rewrite()
            with rt.db.write() as tx:
                owed.settle_scrub(tx, token)
        # The database is clean by now, and so is any backup that begins after this.
        rewriting.rewrite_owed(rt, folders, forgotten)


def _save_tombstones(rt: Runtime, forgotten: set[str]) -> None:
    tombstones.save(rt.home.root, forgotten)
    for folder in filter(os.path.isdir, register.folders(rt.home, rt.settings.current())):
        with suppress(StorageError):  # The data folder's list is enough while that folder lasts.
            tombstones.save(folder, forgotten)

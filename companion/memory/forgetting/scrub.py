"""Clearing deleted text out of the files: index segments, free pages, the write-ahead log and snapshots.

That a scrub is owed is committed with the forget, so one that is interrupted is finished later.
"""

from pathlib import Path

from companion.home import Home, writing
from companion.index import keywords, upkeep
from companion.runtime import Runtime
from companion.store import state
from companion.store.database import Transaction

_OWED = "scrub owed"


def require(tx: Transaction) -> None:
    state.put(tx, _OWED, "yes")


def finish(rt: Runtime) -> None:
    with rt.db.read() as tx:
        if not state.get(tx, _OWED):
            return
    with rt.locks.hold("scrub", 600, "Another Companion is clearing forgotten text out of the files. Try again."):
        while upkeep.index_keywords(rt):
            pass
        with rt.db.write() as tx:
            keywords.compact(tx)
        rt.db.rewrite()
        with rt.db.write() as tx:
            state.put(tx, _OWED, "")


def copies(home: Home) -> list[Path]:
    return sorted(home.snapshots.glob("*"))


def delete_copies(home: Home) -> None:
    for path in copies(home):
        with writing(path):
            path.unlink(missing_ok=True)

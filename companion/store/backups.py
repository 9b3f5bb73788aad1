"""Backups: checked copies of the database, thinned by day, week and month.

A folder may be shared, so each name says which store it is from, and a store changes only its own.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from companion.cancel import Cancel
from companion.errors import StorageError
from companion.home import Home, put_in_place
from companion.settings import Settings
from companion.store import files, state, tombstones
from companion.store.database import Database
from companion.store.locks import Locks
from companion.values import Backup

EVERY = timedelta(days=1)
_STAMP = "%Y-%m-%d-%H%M%S%z"
_NAME = re.compile(r"companion-(\d{4}-\d\d-\d\d-\d{6}[+-]\d{4})-([0-9a-f]{8})\.db")
_FOLDERS = "backup folders"
# The newest backup of each of the latest so many days, weeks and months that have one.
_KEPT: tuple[tuple[int, Callable[[datetime], object]], ...] = (
    (7, datetime.date),
    (5, lambda made: made.isocalendar()[:2]),
    (12, lambda made: (made.year, made.month)),
)
# And the latest few, however close together, so that restoring can be undone.
_LATEST = 3


def folder_for(home: Home, settings: Settings) -> Path:
    return Path(settings.backup_folder) if settings.backup_folder else home.backups


def listed(folder: Path, store: str | None = None) -> list[Backup]:
    """Newest first."""
    found = []
    for path in folder.glob("companion-*.db"):
        if (name := _NAME.fullmatch(path.name)) and store in (None, name[2]):
            with suppress(OSError, ValueError):
                found.append(Backup(str(path), datetime.strptime(name[1], _STAMP), path.stat().st_size))  # noqa: DTZ007
    return sorted(found, key=lambda each: each.made, reverse=True)


def own(db: Database, folder: Path) -> list[Backup]:
    with db.read() as tx:
        return listed(folder, state.get(tx, "store"))


def folders(db: Database, home: Home, settings: Settings) -> list[Path]:
    """Every one that has been used: choosing another leaves the old backups where they are."""
    with db.read() as tx:
        used = (state.get(tx, _FOLDERS) or "").split("\0")
    return list(dict.fromkeys([folder_for(home, settings), home.backups, *map(Path, filter(None, used))]))


def every_copy(db: Database, home: Home, settings: Settings) -> list[Path]:
    """Backups, snapshots from upgrades and damaged files, with any that a crash left unfinished."""
    with db.read() as tx:
        store = state.get(tx, "store")
    backups = (path for folder in folders(db, home, settings) for path in folder.glob(f"*companion-*-{store}.db*"))
    return sorted({*backups, *home.snapshots.glob("*"), *home.damaged.glob("*")})


def make(db: Database, home: Home, folder: Path, now: datetime, cancel: Cancel) -> Backup:
    if not folder.parent.is_dir():  # Making it would put the backups on the wrong disk.
        raise StorageError(f"The backup folder {folder} isn't there. Connect its disk, or choose another.")
    with Locks(home).hold("backup", 600, "Another backup is being made. Try again."), db.in_use():
        with db.read() as tx:
            store, forgotten = state.get(tx, "store"), tombstones.every(tx)
            used = set(filter(None, (state.get(tx, _FOLDERS) or "").split("\0")))
        if folder != home.backups and str(folder) not in used:
            with db.write() as tx:
                state.put(tx, _FOLDERS, "\0".join([*used, str(folder)]))
        for leftover in folder.glob(f".companion-*-{store}.db.partial"):
            files.remove(leftover)
        while (path := folder / f"companion-{now:{_STAMP}}-{store}.db").exists():
            now += timedelta(seconds=1)
        with files.copying(db.path, db.secret.key, path, db.secret.key, cancel) as copy:
            tombstones.save(folder, forgotten)
            put_in_place(copy, path)
    return Backup(str(path), now.replace(microsecond=0), path.stat().st_size)


def thin(backups: Sequence[Backup], spare: Backup) -> None:
    """`backups` are newest first. The one just made is spared, whatever a wrong clock called the others."""
    kept = {spare.path, *(each.path for each in backups[:_LATEST])}
    for count, period in _KEPT:
        newest = {period(each.made): each.path for each in reversed(backups)}
        kept.update(list(newest.values())[-count:])
    for each in backups:
        if each.path not in kept:
            files.remove(Path(each.path))

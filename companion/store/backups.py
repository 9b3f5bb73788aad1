"""Backups: checked copies of the database, thinned by day, week and month.

A folder may be shared, so each name says which store it is from, and a store changes only its own.
"""

import os
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from companion.cancel import Cancel
from companion.errors import DatabaseDamaged, StorageError
from companion.home import Home, put_in_place, writing
from companion.settings import Settings
from companion.store import files, register, state, tombstones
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


def enrol(db: Database, home: Home, folder: Path | None = None) -> str:
    """Enter the store's mark and its folders in the register, with one more if it is given. Returns the mark."""
    with db.read() as tx:
        store, used = str(state.get(tx, "store")), list(filter(None, (state.get(tx, _FOLDERS) or "").split("\0")))
    if folder and folder != home.backups and str(folder) not in used:
        with db.write() as tx:
            state.put(tx, _FOLDERS, "\0".join(used := [*used, str(folder)]))
    with register.changing(home) as known:
        known.stores, known.folders = sorted({*known.stores, store}), sorted({*known.folders, *used})
    return store


def listed(folder: Path, stores: Collection[str] | None = None) -> list[Backup]:
    """Newest first."""
    found = []
    for path in _inside(folder):
        if (name := _NAME.fullmatch(path.name)) and (stores is None or name[2] in stores):
            with suppress(OSError, ValueError):
                found.append(Backup(str(path), datetime.strptime(name[1], _STAMP), path.stat().st_size))  # noqa: DTZ007
    return _newest_first(found)


def own(home: Home, *places: Path) -> list[Backup]:
    stores = register.read(home).stores
    return _newest_first(
        each for folder in places for each in listed(folder, None if folder == home.backups else stores)
    )


def on_offer(home: Home, settings: Settings) -> list[Backup]:
    """Its own, wherever they are. With none, as on a new machine, whatever the chosen folder holds."""
    return own(home, *folders(home, settings)) or listed(folder_for(home, settings))


def folders(home: Home, settings: Settings) -> list[Path]:
    """Every one that has been used: choosing another leaves the old backups where they are."""
    return list(dict.fromkeys([folder_for(home, settings), home.backups, *map(Path, register.read(home).folders)]))


def out_of_reach(home: Home) -> list[str]:
    """Folders that have been used and can't be read now, as on a disk that is unplugged."""
    return [each for each in register.read(home).folders if not os.access(each, os.R_OK | os.X_OK)]


def every_copy(home: Home, settings: Settings) -> list[Path]:
    """Backups, snapshots from upgrades and damaged files, with any that a crash left unfinished."""
    stores = register.read(home).stores
    backups = (
        path
        for folder in folders(home, settings)
        for path in _inside(folder)
        if (name := _NAME.search(path.name)) and (name[2] in stores or folder == home.backups)
    )
    return sorted({*backups, *_inside(home.snapshots), *_inside(home.damaged)})


def refuse_if_lost(home: Home) -> None:
    """A database that is empty or gone would otherwise pass for a first start."""
    is_lost = not (home.database.exists() and home.database.stat().st_size)
    if is_lost and (known := register.read(home)).stores and (known.folders or listed(home.backups)):
        raise DatabaseDamaged(
            f"{home.database} is empty or gone, though it has been backed up. To start afresh, delete "
            f"{home.backup_register}. `companion restore` brings back a backup."
        )


def make(db: Database, home: Home, folder: Path, now: datetime, cancel: Cancel) -> Backup:
    if not os.path.isdir(folder.parent):  # Making it would put the backups on the wrong disk.
        raise StorageError(f"The backup folder {folder} isn't there. Connect its disk, or choose another.")
    with Locks(home).hold("backup", 600, "Another backup is being made. Try again."), db.in_use():
        with writing(folder):
            folder.mkdir(mode=0o700, exist_ok=True)
        store = enrol(db, home, folder)
        with db.read() as tx:
            forgotten = tombstones.every(tx)
        for leftover in folder.glob(f".companion-*-{store}.db.partial"):
            files.remove(leftover)
        while os.path.exists(path := folder / f"companion-{now:{_STAMP}}-{store}.db"):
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


def _inside(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []


def _newest_first(found: Iterable[Backup]) -> list[Backup]:
    return sorted(found, key=lambda each: each.made, reverse=True)

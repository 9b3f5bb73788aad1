"""Backups: making checked copies of the database, and finding those that there are.

A folder may be shared, so each name says which data folder it is from. Another's backups are never thinned
there, and forgetting and encrypting reach them only if the present memory came from them.
"""

import os
import re
from collections.abc import Collection, Iterable
from contextlib import AbstractContextManager, suppress
from datetime import datetime, timedelta
from pathlib import Path

from companion.backup import register
from companion.cancel import Cancel
from companion.errors import DatabaseDamaged, StorageError
from companion.home import Home, put_in_place, writing
from companion.settings import Settings
from companion.store import files, tombstones
from companion.store.database import Database
from companion.store.locks import Locks
from companion.values import Backup

EVERY = timedelta(days=1)
_STAMP = "%Y-%m-%d-%H%M%S%z"
_NAME = re.compile(r"companion-(\d{4}-\d\d-\d\d-\d{6}[+-]\d{4})-([0-9a-f]{8})\.db")


def listed(folder: Path, marks: Collection[str] | None = None) -> list[Backup]:
    """Newest first."""
    found = []
    for path in _inside(folder):
        if (name := _NAME.fullmatch(path.name)) and (marks is None or name[2] in marks):
            with suppress(OSError, ValueError):
                found.append(Backup(str(path), datetime.strptime(name[1], _STAMP), path.stat().st_size))  # noqa: DTZ007
    return _newest_first(found)


def own(home: Home, folder: Path) -> list[Backup]:
    """Inherited ones count only inside the data folder. Elsewhere their maker may still be in use."""
    known = register.read(home)
    marks = [known.mark, *known.inherited] if folder == home.backups else [known.mark]
    return _last_made_first(home, listed(folder, marks))


def of_this_memory(home: Home, settings: Settings) -> list[Backup]:
    """Its own wherever they are, newest first, and then the inherited ones."""
    folders, inherited = register.folders(home, settings), register.read(home).inherited
    first = _last_made_first(home, (each for folder in folders for each in own(home, folder)))
    return list(dict.fromkeys(first + _newest_first(each for folder in folders for each in listed(folder, inherited))))


def on_offer(home: Home, settings: Settings) -> list[Backup]:
    """With none of this memory, as on a new machine, whatever the chosen folder holds."""
    return _last_made_first(home, of_this_memory(home, settings)) or listed(register.chosen_folder(home, settings))


def every_copy(home: Home, settings: Settings) -> list[Path]:
    """This memory's backups, with any that a crash left unfinished, and every copy inside the data folder."""
    known = register.read(home)
    backups = (
        path
        for folder in register.folders(home, settings)
        for path in _inside(folder)
        if (name := _NAME.search(path.name)) and (name[2] in (known.mark, *known.inherited) or folder == home.backups)
    )
    return sorted({*backups, *_inside(home.snapshots), *_inside(home.damaged)})


def refuse_if_lost(home: Home) -> None:
    """A database that is empty or gone would otherwise pass for a first start."""
    is_lost = not (home.database.exists() and home.database.stat().st_size)
    if is_lost and (known := register.read(home)).mark and (known.folders or listed(home.backups)):
        raise DatabaseDamaged(
            f"{home.database} is empty or gone, though it has been backed up. To start afresh, delete "
            f"{home.backup_register}. `companion restore` brings back a backup."
        )


def exclusive(home: Home) -> AbstractContextManager[None]:
    """Held while a backup is made, rewritten, encrypted or deleted."""
    return Locks(home).hold("backup", 600, "A backup is being made or rewritten. Try again.")


def make(db: Database, home: Home, folder: Path, now: datetime, cancel: Cancel) -> Backup:
    if not os.path.isdir(folder.parent):  # Making it would put the backups on the wrong disk.
        raise StorageError(f"The backup folder {folder} isn't there. Connect its disk, or choose another.")
    with exclusive(home), db.in_use():
        with writing(folder):
            folder.mkdir(mode=0o700, exist_ok=True)
        mark = register.before_backup(db, home, folder)
        with db.read() as tx:
            forgotten = tombstones.every(tx)
        for leftover in folder.glob(f".companion-*-{mark}.db.partial"):
            files.remove(leftover)
        while os.path.exists(path := folder / f"companion-{now:{_STAMP}}-{mark}.db"):
            now += timedelta(seconds=1)
        with files.copying(db.path, db.secret.key, path, db.secret.key, cancel) as copy:
            tombstones.save(folder, forgotten)
            register.note_made(home, path.name)
            put_in_place(copy, path)
    return Backup(str(path), now.replace(microsecond=0), path.stat().st_size)


def make_somewhere(db: Database, home: Home, settings: Settings, now: datetime, cancel: Cancel) -> Backup:
    """For a backup that can't wait: inside the data folder, if the chosen one fails."""
    if settings.backup_folder:
        with suppress(StorageError):  # The daily backup meets the same fault, and reports it.
            return make(db, home, Path(settings.backup_folder), now, cancel)
    return make(db, home, home.backups, now, cancel)


def _inside(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []


def _newest_first(found: Iterable[Backup]) -> list[Backup]:
    return sorted(found, key=lambda each: each.made, reverse=True)


def _last_made_first(home: Home, found: Iterable[Backup]) -> list[Backup]:
    """By the register's order, since a name has the time of a clock that may have been wrong. Others come after."""
    order = {name: place for place, name in enumerate(register.read(home).made)}
    return sorted(_newest_first(found), key=lambda each: -order.get(Path(each.path).name, -1))

"""Putting a backup in the database's place. Call while no one has the database open."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from companion.cancel import Cancel
from companion.errors import DatabaseDamaged, DatabaseLocked, InvalidInput, NotFound, PassphraseNeeded
from companion.home import Home, put_in_place, writing
from companion.store import files, keys, tombstones
from companion.store.keys import Secret
from companion.values import PASSPHRASE_VARIABLE, Backup

RESTORED = "restored"
"""In the state table until what was forgotten since the backup has been forgotten again."""


@dataclass(frozen=True)
class Source:
    path: Path
    key: str = field(repr=False)
    after: Secret
    """The restored database's: it is encrypted if the old one was, or else if the backup is."""


def latest_sound(backups: Iterable[Backup], secret: Secret, cancel: Cancel) -> Path:
    for path in (Path(each.path) for each in backups):
        with suppress(DatabaseDamaged):
            if (key := secret.for_copy(path)) is not None and _is_sound(path, key, cancel):
                return path
    raise NotFound("There is no backup that opens. If you keep one elsewhere, give its path.")


def source(home: Home, backup: Path, secret: Secret, passphrase: str | None) -> Source:
    if not backup.is_file() or (home.database.exists() and backup.samefile(home.database)):
        raise InvalidInput(f"{backup} is not a backup. `companion restore --list` shows those that there are.")
    passphrase = passphrase or os.environ.get(PASSPHRASE_VARIABLE, "")
    if (key := secret.for_copy(backup)) is None and (key := Secret(passphrase).for_copy(backup)) is None:
        raise PassphraseNeeded(
            f"{backup} doesn't open: it has another passphrase, is damaged, or is not a backup. Nothing was changed.",
            wrong=bool(passphrase),
        )
    with files.connected(backup, key) as connection:
        if not files.version(connection, backup):
            raise InvalidInput(f"{backup} is empty. Choose another backup.")
    return Source(backup, key, Secret(passphrase, files.salt_of(backup)) if key and not secret.key else secret)


def restore(
    home: Home, secret: Secret, backup: Source, now: datetime, cancel: Cancel, *, keep: bool = False
) -> str | None:
    """The old file is kept if it is damaged, or with `keep`. Returns where."""
    with files.copying(backup.path, backup.key, home.database, backup.after.key, cancel) as copy:
        tombstones.save(home.root, tombstones.in_folder(backup.path.parent))
        with files.connected(copy, backup.after.key) as connection:
            connection.execute("INSERT OR REPLACE INTO state VALUES (?, 'yes')", [RESTORED])
            _carry_over(home, secret, connection)
        kept = None
        if home.database.exists() and (keep or not _is_sound(home.database, secret.key, cancel)):
            kept = _set_aside(home, secret, now)
        elif home.database.exists() and any(log.exists() for log in files.with_logs(home.database)[1:]):
            raise DatabaseLocked(f"{home.database} is open in another program. Close that program and try again.")
        if backup.after != secret:
            keys.keep(home, backup.after, remember=True)
        with writing(home.database):
            for log in files.with_logs(home.database)[1:]:
                log.unlink(missing_ok=True)
        put_in_place(copy, home.database)
    return kept


def _carry_over(home: Home, secret: Secret, restored: Any) -> None:
    """What was forgotten, and the IDs that have been given out, as far as the old file can still tell."""
    if not home.database.exists():
        return
    with suppress(DatabaseDamaged), files.connected(home.database, secret.key) as old:
        if files.version(old, home.database):
            tombstones.save(home.root, {each for (each,) in old.execute("SELECT digest FROM tombstones")})
            for table, highest in old.execute("SELECT name, seq FROM sqlite_sequence").fetchall():
                restored.execute("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", [highest, table])


def _set_aside(home: Home, secret: Secret, now: datetime) -> str:
    """Copied and not moved, so that a crash never leaves the folder without a database."""
    names = (f"companion-{now:%Y-%m-%d}-{number}{'-encrypted' * bool(secret.key)}.db" for number in count(1))
    kept = next(home.damaged / name for name in names if not (home.damaged / name).exists())
    with writing(kept):
        kept.parent.mkdir(mode=0o700, exist_ok=True)
        for path, place in zip(files.with_logs(home.database), files.with_logs(kept), strict=True):
            if path.exists():
                shutil.copy(path, place)
    return str(kept)


def _is_sound(path: Path, key: str, cancel: Cancel) -> bool:
    with suppress(DatabaseDamaged), files.connected(path, key, cancel) as connection:
        files.version(connection, path)
        return bool(connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok")
    return False

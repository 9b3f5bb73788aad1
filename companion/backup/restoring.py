"""Putting a backup in the database's place. Call while no one has the database open."""

import json
import os
import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from companion.backup import making, register
from companion.cancel import Cancel
from companion.errors import DatabaseDamaged, DatabaseLocked, InvalidInput, NotFound, PassphraseNeeded
from companion.home import Home, put_in_place, writing
from companion.settings import Settings
from companion.store import files, keys, restrictions, state, tombstones
from companion.store.database import Transaction
from companion.store.keys import Secret
from companion.store.migrations import MIGRATIONS
from companion.values import PASSPHRASE_VARIABLE

RESTORED = "restored"
"""In the state table until `finish`. It holds what the database that was replaced passes on."""
# By a key of that value: how to read it from the old database, and how to apply it to the restored one.
_PASSED_ON = {
    "numbers": (
        "SELECT uuid, last_number FROM sessions",
        "UPDATE sessions SET last_number = max(last_number, ?2) WHERE uuid = ?1",
    ),
    "unswept": (
        f"SELECT key, value FROM state WHERE key LIKE '{register.UNSWEPT}%'",
        "INSERT OR REPLACE INTO state VALUES (?, ?)",
    ),
    "drafts": ("SELECT uuid, draft FROM spaces", "UPDATE spaces SET draft = ?2 WHERE uuid = ?1"),
    "draft files": (f"SELECT key, value {state.OF_DRAFT_FILES}", "INSERT OR REPLACE INTO state VALUES (?, ?)"),
    **restrictions.QUERIES,
}
# Undoing a restore brings the rest back as it was.
_EVEN_ON_UNDO = ("numbers", "unswept")


@dataclass(frozen=True)
class Source:
    path: Path
    key: str = field(repr=False)
    after: Secret
    """The restored database's: it is encrypted if the old one was, or else if the backup is."""


def latest_sound(home: Home, settings: Settings, secret: Secret, cancel: Cancel) -> Path:
    """Never another store's, which may be another person's."""
    for path in (Path(each.path) for each in making.of_this_memory(home, settings)):
        with suppress(DatabaseDamaged):
            if (key := secret.for_copy(path)) is not None and _is_sound(path, key, cancel):
                return path
    raise NotFound(
        "I know of no backup of this memory that opens. Choose one, or give its path: `companion restore --list`."
    )


def source(home: Home, backup: Path, secret: Secret, passphrase: str | None) -> Source:
    if not os.path.isfile(backup) or (home.database.exists() and backup.samefile(home.database)):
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
            passed_on = _carry_over(home, secret, connection)
            if os.path.abspath(backup.path) == register.read(home).undo:
                passed_on = {key: rows for key, rows in passed_on.items() if key in _EVEN_ON_UNDO}
            else:  # An old draft may have been sent and forgotten.
                connection.execute("UPDATE spaces SET draft = ''")
                connection.execute(f"DELETE {state.OF_DRAFT_FILES}")
            connection.execute("INSERT OR REPLACE INTO state VALUES (?, ?)", [RESTORED, json.dumps(passed_on)])
        register.add_folder(home, backup.path.parent)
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


def finish(tx: Transaction) -> None:
    """Once the restored database has today's format. A permission that was withdrawn after the backup stays so."""
    for key, rows in json.loads(state.get(tx, RESTORED) or "{}").items():
        tx.sql_many(_PASSED_ON[key][1], rows)
    tx.sql("UPDATE sessions SET system = NULL WHERE system IS NOT NULL")
    state.put(tx, RESTORED, "")


def _carry_over(home: Home, secret: Secret, restored: Any) -> dict[str, list[Any]]:
    """What was forgotten or withheld, and the IDs that have been given out, as far as the old file can still tell."""
    passed_on = restrictions.saved(home.root)
    if not home.database.exists():
        return passed_on
    with suppress(DatabaseDamaged), files.connected(home.database, secret.key) as old:
        if version := files.version(old, home.database):
            tombstones.save(home.root, {each for (each,) in old.execute("SELECT digest FROM tombstones")})
            for table, highest in old.execute("SELECT name, seq FROM sqlite_sequence").fetchall():
                restored.execute("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", [highest, table])
        for key, (query, _) in _PASSED_ON.items() if version == len(MIGRATIONS) else ():
            with suppress(DatabaseDamaged), files.failures(home.database):
                passed_on[key] = old.execute(query).fetchall()
    return passed_on


def _set_aside(home: Home, secret: Secret, now: datetime) -> str:
    """Copied and not moved, so that a crash never leaves the folder without a database."""
    names = (f"companion-{now:%Y-%m-%d}-{number}{'-encrypted' if secret.key else ''}.db" for number in count(1))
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

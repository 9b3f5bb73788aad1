"""Turning encryption on and off.

A checked copy is renamed over the database, so after a crash there is the old file or the new one. Backups are
encrypted after the database and decrypted before it, so the key is there for whichever step is left.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from companion.cancel import Cancel
from companion.errors import DatabaseDamaged, DatabaseLocked, DatabaseTooNew, InvalidInput
from companion.home import Home, put_in_place, writing
from companion.store import files, keys
from companion.store.database import Database
from companion.store.files import Key
from companion.store.keys import Secret
from companion.values import SHORTEST_PASSPHRASE, Progress, Report

LONGEST_PASSPHRASE = 1000


def encrypt(db: Database, home: Home, passphrase: str, cancel: Cancel, *, remember: bool) -> None:
    if db.secret.key:
        raise InvalidInput("Your memory is encrypted already. To change the passphrase, decrypt it first.")
    if not SHORTEST_PASSPHRASE <= len(passphrase) <= LONGEST_PASSPHRASE:
        raise InvalidInput(
            f"A passphrase has {SHORTEST_PASSPHRASE} to {LONGEST_PASSPHRASE:,} characters. A few words work well."
        )
    secret = Secret(passphrase, os.urandom(16).hex())
    with db.let_go(secret):
        keys.keep(home, secret, remember=remember)
        _convert(db.path, "", secret.key, cancel)


def decrypt(db: Database, copies: Sequence[Path], report: Report, cancel: Cancel) -> None:
    if not db.secret.key:
        raise InvalidInput("Your memory is not encrypted, so there is nothing to decrypt.")
    with db.let_go(Secret()):
        for done, path in enumerate(copies):
            report(Progress("Decrypting backups", done, len(copies)))
            with suppress(DatabaseDamaged, DatabaseTooNew):
                if path.suffix == ".db" and (key := db.secret.for_copy(path)):
                    _convert(path, key, "", cancel)
        report(Progress("Decrypting"))
        _convert(db.path, db.secret.key, "", cancel)


def protect(home: Home, copies: Sequence[Path], secret: Secret, report: Report) -> None:
    """Encrypt the copies that are plain. One that is damaged or unfinished can't be, and is wiped."""
    for done, path in enumerate(copies):
        if path.suffix == ".partial" or (path.parent == home.damaged and "encrypted" not in path.name):
            files.wipe(path)
        elif path.suffix == ".db" and path.parent != home.damaged and files.opens(path, ""):
            report(Progress("Encrypting backups", done, len(copies)))
            try:
                _convert(path, "", secret.key, Cancel())
            except DatabaseDamaged:
                files.wipe(path)


def _convert(path: Path, key: Key, new_key: Key, cancel: Cancel) -> None:
    with files.copying(path, key, path, new_key, cancel) as copy, writing(path):
        if any(log.exists() for log in files.with_logs(path)[1:]):  # The last connection to close removes them.
            raise DatabaseLocked(f"{path} is open in another program. Close that program and try again.")
        if key:
            put_in_place(copy, path)
        else:
            files.replace_and_wipe(copy, path)

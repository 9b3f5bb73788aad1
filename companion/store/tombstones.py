"""Hashes of what was forgotten, by which it is known if it comes again."""

import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import Path

from companion.errors import StorageError
from companion.home import replace_file
from companion.store.database import Transaction

DIGEST = "[0-9a-f]{64}"
_FILE = "companion-forgotten.txt"


def digest(*identity: str) -> str:
    return hashlib.sha256(json.dumps(identity).encode()).hexdigest()


def add(tx: Transaction, *identity: str) -> None:
    tx.sql("INSERT OR IGNORE INTO tombstones VALUES (?)", [digest(*identity)])


def has(tx: Transaction, *identity: str) -> bool:
    return bool(tx.sql("SELECT 1 FROM tombstones WHERE digest = ?", [digest(*identity)]))


def every(tx: Transaction) -> set[str]:
    return {each for (each,) in tx.sql("SELECT digest FROM tombstones")}


def add_digests(tx: Transaction, digests: Iterable[str]) -> None:
    tx.sql_many("INSERT OR IGNORE INTO tombstones VALUES (?)", [[each] for each in digests])


def in_folder(folder: Path) -> set[str]:
    """They are kept outside the database too, which may be damaged or lost when a backup is restored."""
    try:
        return set(re.findall(DIGEST, (folder / _FILE).read_text(errors="replace")))
    except (FileNotFoundError, NotADirectoryError):
        return set()
    except OSError as error:
        raise StorageError(f"Can't read {folder / _FILE}: {error.strerror}. Check its permissions.") from error


def save(folder: Path, digests: set[str]) -> None:
    if not digests <= (saved := in_folder(folder)):
        replace_file(folder / _FILE, "".join(f"{each}\n" for each in sorted(digests | saved)))

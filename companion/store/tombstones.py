"""Hashes of what was forgotten, by which it is known if it comes again."""

import hashlib
import json

from companion.store.database import Transaction


def digest(*identity: str) -> str:
    return hashlib.sha256(json.dumps(identity).encode()).hexdigest()


def add(tx: Transaction, *identity: str) -> None:
    tx.sql("INSERT OR IGNORE INTO tombstones VALUES (?)", [digest(*identity)])


def has(tx: Transaction, *identity: str) -> bool:
    return bool(tx.sql("SELECT 1 FROM tombstones WHERE digest = ?", [digest(*identity)]))

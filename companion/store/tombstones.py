"""Hashes of what was forgotten, by which it is known if it comes again."""

import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from companion.errors import StorageError
from companion.home import replace_file
from companion.store.database import Transaction

DIGEST = "[0-9a-f]{64}"
GAP = "[forgotten]"
_FILE = "companion-forgotten.txt"
_MOST_BITS = 24


def digest(*identity: str) -> str:
    return hashlib.sha256(json.dumps(identity).encode()).hexdigest()


def add(tx: Transaction, *identity: str) -> None:
    tx.sql("INSERT OR IGNORE INTO tombstones VALUES (?)", [digest(*identity)])


def has(tx: Transaction, *identity: str) -> bool:
    return bool(tx.sql("SELECT 1 FROM tombstones WHERE digest = ?", [digest(*identity)]))


def add_words(tx: Transaction, kind: str, uuid: str, said: Sequence[str], others: Iterable[Sequence[str]]) -> None:
    """For a part of a message. A hash of its words would confirm a guess at them, such as a PIN.

    So it is known by its length, and by as few bits of that hash as tell it from `others` of the same length.
    """
    own = _clues(said)
    rivals = [clues for each in others if (clues := _clues(each)) != own]
    taken = {clue for clues in rivals for clue in clues}
    add(tx, f"{kind} like", uuid, next((clue for clue in own if clue not in taken), own[-1]))


def of_words(kind: str, uuid: str, *said: str) -> list[str]:
    """Each digest that may stand for these words. The last is of the words themselves, as up to database 10."""
    return [*(digest(f"{kind} like", uuid, clue) for clue in _clues(said)), digest(kind, uuid, *said)]


def has_words(tx: Transaction, kind: str, uuid: str, *said: str) -> bool:
    query = "SELECT 1 FROM tombstones WHERE digest IN (SELECT value FROM json_each(?))"
    return bool(tx.sql(query, [json.dumps(of_words(kind, uuid, *said))]))


def _clues(said: Sequence[str]) -> list[str]:
    """Each tells one bit more. A gap joins the sentence after it, which an older copy has without the gap."""
    bare = [each.replace(GAP, "").strip() for each in said]
    bits = f"{int(digest(*bare), 16):0256b}"
    return [f"{[len(each) for each in bare]} {bits[:count]}" for count in range(_MOST_BITS + 1)]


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

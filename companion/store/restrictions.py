"""What the user has held back, and which spaces may read which, as UUIDs alone.

They are kept beside the database too, so that they outlast a restore over one that can't be read.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.errors import StorageError
from companion.home import replace_file

CHANGED = "restrictions"
"""Among a transaction's changed tables, it has the file written after the commit."""
# How to read each from one database, and how to apply it to another.
QUERIES = {
    "held back": ("SELECT uuid FROM messages WHERE quiet", "UPDATE messages SET quiet = 1 WHERE uuid = ?"),
    "permissions": (
        """SELECT s.uuid, (SELECT json_group_array(o.uuid) FROM json_each(s.reads) r JOIN spaces o ON o.name = r.value)
            FROM spaces s""",
        """UPDATE spaces SET reads = (SELECT json_group_array(r.value) FROM json_each(spaces.reads) r
            JOIN spaces o ON o.name = r.value WHERE o.uuid IN (SELECT value FROM json_each(?2))) WHERE uuid = ?1""",
    ),
}
_FILE = "restrictions.json"


def save(folder: Path, sql: Callable[[str], list[Any]]) -> None:
    rows = {key: sql(query) for key, (query, _) in QUERIES.items()}
    with suppress(StorageError):  # The database has them, and the next change tries again.
        replace_file(folder / _FILE, json.dumps(rows))


def saved(folder: Path) -> dict[str, list[Any]]:
    with suppress(OSError, ValueError, KeyError, TypeError):
        rows = json.loads((folder / _FILE).read_bytes())
        return {key: rows[key] for key in QUERIES}
    return {}

"""Which backups belong to this data folder, and where they are.

The database says so too, but it may be damaged, or replaced by an older one, just when that is needed.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import BaseModel, ValidationError

from companion.home import Home, replace_file
from companion.store.locks import Locks


class Register(BaseModel):
    stores: list[str] = []
    """The marks in its backups' names. Restoring another folder's backup adds one."""
    folders: list[str] = []
    unswept: dict[str, list[str]] = {}
    """By a folder that was out of reach, the UUIDs of the messages that were forgotten meanwhile."""


def read(home: Home) -> Register:
    try:
        return Register.model_validate_json(home.backup_register.read_bytes())
    except (FileNotFoundError, ValidationError):  # What the database knows is entered again at each start.
        return Register()


@contextmanager
def changing(home: Home) -> Iterator[Register]:
    with Locks(home).hold("backup-register", 30, "Another Companion is noting a backup. Try again."):
        before = (register := read(home)).model_dump()
        yield register
        if register.model_dump() != before:
            replace_file(home.backup_register, json.dumps(register.model_dump(), indent=2) + "\n")

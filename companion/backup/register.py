"""Which backups are this data folder's, and where they are.

It is a file beside the database, which may be damaged, or replaced by an older one, just when this is needed.
"""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from companion.errors import NotFound
from companion.home import Home, replace_file
from companion.settings import Settings
from companion.store import state
from companion.store.database import Database
from companion.store.locks import Locks

# A path doesn't tell a disk from the empty folder that it is mounted on, and a disk can come back under another.
_LABEL = "companion-folder.txt"
_MARKS = "store"
_NAMES_KEPT = 500
UNSWEPT = "unswept "
"""Before a folder's label, the key in the state table of what a forget still owes that folder."""


class Register(BaseModel):
    mark: str = ""
    """In the names of the backups that this data folder makes."""
    root: str = ""
    """Where it was when it got its mark. A copy of it takes another."""
    inherited: list[str] = []
    """The marks under which the present memory was backed up elsewhere, as on an earlier machine."""
    folders: dict[str, str] = {}
    """Each folder outside the data folder, by its label."""
    made: list[str] = []
    """The names of the latest backups, in the order in which they were made."""
    undo: str = ""
    """The copy that the last restore made."""


def read(home: Home) -> Register:
    try:
        return Register.model_validate_json(home.backup_register.read_bytes())
    except (OSError, ValidationError):
        return Register()


@contextmanager
def changing(home: Home) -> Iterator[Register]:
    with Locks(home).hold("backup-register", 30, "Another Companion is noting a backup. Try again."):
        before = (known := read(home)).model_dump()
        yield known
        if known.model_dump() != before:
            replace_file(home.backup_register, known.model_dump_json(indent=2) + "\n")


def enrol(db: Database, home: Home) -> Register:
    """At each start, and after a restore."""
    with db.read() as tx:
        marks = (state.get(tx, _MARKS) or "").split()
    with changing(home) as known:
        if known.root != (root := ascii(os.path.realpath(home.root))):
            known.mark, known.root = secrets.token_hex(4), root
        known.inherited = [mark for mark in marks if mark != known.mark]
    return known


def before_backup(db: Database, home: Home, folder: Path) -> str:
    """Returns the mark, which the backup then holds too, for whichever data folder restores it."""
    known = enrol(db, home)
    with db.write() as tx:
        state.put(tx, _MARKS, " ".join([*known.inherited, known.mark]))
    if folder != home.backups and not _label(folder):
        replace_file(folder / _LABEL, secrets.token_hex(8) + "\n")
    add_folder(home, folder)
    return known.mark


def note_made(home: Home, name: str) -> None:
    with changing(home) as known:
        known.made = [*known.made, name][-_NAMES_KEPT:]


def labels(home: Home, settings: Settings) -> set[str]:
    """Of every folder, in reach or not. The data folder's is empty."""
    return {"", *read(home).folders, *in_reach(home, settings)}


def add_folder(home: Home, folder: Path) -> None:
    """If Companion has ever kept backups in it."""
    if label := _label(folder):
        with changing(home) as known:
            known.folders[label] = os.path.abspath(folder)


def chosen_folder(home: Home, settings: Settings) -> Path:
    return Path(settings.backup_folder) if settings.backup_folder else home.backups


def folders(home: Home, settings: Settings) -> list[Path]:
    """Every one that has been used: choosing another leaves the old backups where they are."""
    return list(dict.fromkeys([chosen_folder(home, settings), home.backups, *map(Path, read(home).folders.values())]))


def in_reach(home: Home, settings: Settings) -> dict[str, Path]:
    """By their labels, the folders that can be changed now."""
    return {_label(folder): folder for folder in folders(home, settings) if os.access(folder, os.W_OK)}


def out_of_reach(home: Home, settings: Settings) -> dict[str, str]:
    """By their labels, the folders that can't, as on a disk that is unplugged."""
    there = in_reach(home, settings)
    return {label: folder for label, folder in read(home).folders.items() if label not in there}


def give_up(home: Home, settings: Settings, folder: str) -> None:
    lost = [label for label, path in out_of_reach(home, settings).items() if path == os.path.abspath(folder)]
    if not lost:
        raise NotFound(f"{folder} is not a backup folder that is out of reach.")
    with changing(home) as known:
        known.folders = {label: path for label, path in known.folders.items() if label not in lost}


def _label(folder: Path) -> str:
    with suppress(OSError, ValueError):
        return (folder / _LABEL).read_text()[:64].strip()
    return ""

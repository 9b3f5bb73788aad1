"""Database files, the live one and its copies alike: connecting, checking, copying, and the names of failures."""

import hashlib
import os
import shutil
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

import sqlcipher3
from sqlalchemy.exc import DBAPIError

from companion.cancel import Cancel
from companion.errors import (
    Cancelled,
    CompanionError,
    DatabaseDamaged,
    DatabaseLocked,
    DatabaseTooNew,
    DiskFull,
    StorageError,
)
from companion.home import put_in_place, writing
from companion.store.migrations import MIGRATIONS

APPLICATION_ID = 0x434D504E  # "CMPN"
BUSY_SECONDS = 5.0
# SQLCipher 4's own derivation, so that its shell opens the file with the passphrase. It is done here, once,
# because SQLCipher would spend a fifth of a second on it for every connection.
_KDF, _KDF_ROUNDS, _KEY_BYTES = "sha512", 256_000, 32
# A page that leaves the cache has to be decrypted again. This holds what recall reads of 100,000 messages.
_ENCRYPTED_CACHE_KB = 64_000
_STEPS_BETWEEN_LOOKS = 20_000
_BLOCK = _LEAST_ROOM = 1 << 20

_BUSY, _LOCKED, _READONLY, _INTERRUPT, _IOERR, _CORRUPT, _FULL, _CANTOPEN, _NOTADB = 5, 6, 8, 9, 10, 11, 13, 14, 26

Key = str
"""A raw key and its salt, as SQLCipher spells them. Empty for a plain file."""


@lru_cache(maxsize=8)
def derive(passphrase: str, salt: str) -> Key:
    typed = unicodedata.normalize("NFC", passphrase).encode(errors="replace")
    return f"x'{hashlib.pbkdf2_hmac(_KDF, typed, bytes.fromhex(salt), _KDF_ROUNDS, _KEY_BYTES).hex()}{salt}'"


def salt_of(path: Path) -> str:
    """Asked of SQLite: opening and closing the file ourselves would drop this process's locks on it."""
    with failures(path), closing(_open(path, "any key")) as connection:
        return str(connection.execute("PRAGMA cipher_salt").fetchone()[0])


def opens(path: Path, key: Key) -> bool:
    try:
        with failures(path), closing(_open(path, key, read_only=_is_disk_full(path))) as connection:
            connection.execute("PRAGMA user_version")
    except DatabaseDamaged as error:
        return _code(error.__cause__) != _NOTADB
    return True


def has_no_room_to_open(path: Path, key: Key) -> bool:
    """Even reading needs a small file beside the database, unless that is opened read-only."""
    if not (path.exists() and _is_disk_full(path)):
        return False
    with suppress(StorageError), failures(path), closing(_open(path, key)) as connection:
        connection.execute("PRAGMA user_version")
        return False
    with failures(path), closing(_open(path, key, read_only=True)) as connection:
        return version(connection, path) == len(MIGRATIONS)


def _is_disk_full(path: Path) -> bool:
    with suppress(OSError):
        return shutil.disk_usage(path.parent).free < _LEAST_ROOM
    return False


def connect(path: Path, key: Key, *, read_only: bool = False) -> Any:
    connection = _open(path, key, read_only=read_only)
    try:
        connection.enable_load_extension(True)
        connection.load_extension(_vector_extension())
        connection.enable_load_extension(False)
        for pragma in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON", "temp_store = MEMORY"):
            connection.execute(f"PRAGMA {pragma}")
        if key:
            connection.execute(f"PRAGMA cache_size = -{_ENCRYPTED_CACHE_KB}")
    except sqlcipher3.Error:
        connection.close()
        raise
    return connection


@contextmanager
def connected(path: Path, key: Key, cancel: Cancel | None = None) -> Iterator[Any]:
    with failures(path), closing(connect(path, key)) as connection:
        if cancel:
            connection.set_progress_handler(cancel.is_set, _STEPS_BETWEEN_LOOKS)
        yield connection


def version(connection: Any, path: Path) -> int:
    number, application, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if tables and application != APPLICATION_ID:
        raise DatabaseDamaged(
            f"{path} is not a Companion database. It was left untouched. Move it away, or set "
            "COMPANION_HOME to another folder."
        )
    if number > len(MIGRATIONS):
        raise DatabaseTooNew(
            f"{path} was written by a newer version of Companion (format {number}; this one reads "
            f"up to {len(MIGRATIONS)}). It was left untouched. Update Companion to open it."
        )
    return int(number)


@contextmanager
def copying(source: Path, key: Key, target: Path, new_key: Key, cancel: Cancel | None = None) -> Iterator[Path]:
    """A checked copy, beside `target`, for the block to move into place. What isn't moved is removed."""
    partial = unfinished(target)
    try:
        with writing(target):
            target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            remove(partial)
            partial.touch(mode=0o600)
        with connected(source, key, cancel) as connection, failures(source, written=target):
            _copy(connection, version(connection, source), partial, new_key, same_key=key == new_key)
        with connected(partial, new_key, cancel) as connection:
            if (fault := connection.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise damaged(source, fault)
        with writing(target), partial.open("r+b") as file:
            os.fsync(file.fileno())
        yield partial
    finally:
        remove(partial)


def unfinished(target: Path) -> Path:
    return target.with_name(f".{target.name}.partial")


def replaced(path: Path) -> Path:
    return path.with_name(f".{path.name}.old.partial")


def replace_and_wipe(finished: Path, path: Path) -> None:
    """Windows can't replace a file that is open, so the old content is reached through a second name."""
    old = replaced(path)
    wipe(old)
    with suppress(OSError):  # Some file systems have no links.
        os.link(path, old)
    try:
        put_in_place(finished, path)
    finally:
        wipe(old)


def wipe(path: Path) -> None:
    """Overwrite it, unless it has another name too. Solid-state and copy-on-write storage may keep it all the same."""
    with suppress(OSError), path.open("r+b") as file:
        if (about := os.fstat(file.fileno())).st_nlink == 1:
            for start in range(0, about.st_size, _BLOCK):
                file.write(bytes(min(_BLOCK, about.st_size - start)))
            file.flush()
            os.fsync(file.fileno())
    remove(path)


def remove(path: Path) -> None:
    with writing(path):
        for each in with_logs(path):
            each.unlink(missing_ok=True)


def with_logs(path: Path) -> list[Path]:
    return [path, *(path.with_name(path.name + ending) for ending in ("-wal", "-shm", "-journal"))]


def damaged(path: Path, fault: object) -> DatabaseDamaged:
    return DatabaseDamaged(
        f"{path} is damaged ({fault}). It was left untouched. `companion restore` brings back a backup."
    )


@contextmanager
def failures(path: Path, written: Path | None = None) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlcipher3.Error) as error:
        if named := _name(error.orig if isinstance(error, DBAPIError) else error, path, written or path):
            raise named from error
        raise


def uri_of(path: PurePath) -> str:
    """SQLite allows no host in a URI, so a Windows share goes into its path: `file:////nas/share/…`."""
    text = path.as_posix()
    return "file://" + quote(os.fsencode(text if text.startswith("/") else f"/{text}"), safe="/:")


def _open(path: Path, key: Key, *, read_only: bool = False) -> Any:
    """Read-only, it takes no locks and keeps the log's index in memory, so it needs no room on the disk."""
    mode = f"ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none" if read_only else "rw"
    connection = sqlcipher3.connect(
        f"{uri_of(path.absolute())}?mode={mode}",
        uri=True,
        timeout=BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    if key:
        connection.execute("PRAGMA cipher_log_level = NONE")  # It would report a wrong key on standard error.
        connection.execute(f'PRAGMA key = "{key}"')
    if read_only:
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection


@cache
def _vector_extension() -> str:
    """Found without importing `sqlite_vec`, which would import NumPy for every command."""
    package = find_spec("sqlite_vec")
    assert package
    assert package.origin
    return os.fspath(Path(package.origin).with_name("vec0"))


def _copy(connection: Any, number: int, target: Path, key: Key, *, same_key: bool) -> None:
    if same_key:
        connection.execute("VACUUM INTO ?", [os.fspath(target)])
        return
    connection.execute("PRAGMA foreign_keys = OFF")
    connection.execute("ATTACH ? AS copy KEY ?", [os.fspath(target), key])
    connection.execute("PRAGMA copy.journal_mode = OFF")
    connection.execute("PRAGMA copy.synchronous = OFF")
    connection.execute("SELECT sqlcipher_export('copy')")
    connection.execute(f"PRAGMA copy.application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA copy.user_version = {number}")


def _code(error: BaseException | None) -> int:
    return int(getattr(error, "sqlite_errorcode", 0) & 0xFF)


def _name(error: BaseException | None, path: Path, written: Path) -> CompanionError | None:
    # sqlcipher_export reports every failure under one code, with the real one's words.
    by_words = {"interrupted": _INTERRUPT, "disk is full": _FULL, "disk I/O": _IOERR, "malformed": _CORRUPT}
    code = _code(error) if _code(error) > 1 else next((n for text, n in by_words.items() if text in str(error)), 0)
    if code == _INTERRUPT:
        return Cancelled()
    if code in (_BUSY, _LOCKED):
        return DatabaseLocked(f"{path} is locked by another program. Close that program and try again.")
    if code in (_CORRUPT, _NOTADB):
        return damaged(path, error)
    if code == _FULL or (code in (_IOERR, _CANTOPEN) and _is_disk_full(written)):
        return DiskFull(f"The disk that holds {written} is full. Free some space and try again.")
    if code in (_READONLY, _IOERR, _CANTOPEN):
        return StorageError(
            f"Can't write to {written} ({error}). The disk may be full, read-only or failing. Check it and try again."
        )
    return None

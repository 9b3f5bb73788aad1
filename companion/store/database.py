"""The SQLite file: opening, migrating, transactions, and the names of its failures.

A file that is newer, damaged, locked or someone else's is refused before anything is written to it.
"""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

import sqlcipher3
import sqlite_vec
import sqlmodel
from sqlalchemy import QueuePool, create_engine
from sqlalchemy.exc import DBAPIError

from companion.errors import DatabaseDamaged, DatabaseLocked, DatabaseTooNew, DiskFull, StorageError
from companion.home import Home, writing
from companion.store.locks import Locks
from companion.store.migrations import MIGRATIONS

APPLICATION_ID = 0x434D504E  # "CMPN"
BUSY_SECONDS = 5.0

_BUSY, _LOCKED, _READONLY, _IOERR, _CORRUPT, _FULL, _CANTOPEN, _NOTADB = 5, 6, 8, 10, 11, 13, 14, 26


class Transaction(sqlmodel.Session):
    def sql(self, statement: str, parameters: Sequence[Any] = ()) -> list[Any]:
        """Rows straight from the driver, for virtual tables and for paths where the ORM is too slow."""
        return list(self._driver().execute(statement, parameters).fetchall())

    def sql_many(self, statement: str, rows: Sequence[Sequence[Any]]) -> None:
        self._driver().executemany(statement, rows)

    def insert(self, row: sqlmodel.SQLModel) -> int:
        """Store a row without tracking it, which is several times faster than `add`. Returns its ID."""
        values = {
            key: json.dumps(value) if isinstance(value, list | dict) else value
            for key, value in row.model_dump().items()
        }
        statement = f"INSERT INTO {row.__tablename__} ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
        return int(self._driver().execute(statement, list(values.values())).lastrowid)

    def _driver(self) -> Any:
        self.flush()
        return self.connection().connection.driver_connection


class Database:
    def __init__(self, home: Home) -> None:
        self._home = home
        self.path = home.database
        with writing(self.path):
            if not self.path.exists():
                self.path.touch(mode=0o600)
        with self._failures(), closing(self._connect()) as connection:
            if self._version(connection) < len(MIGRATIONS):
                with Locks(home).hold("migrate", 600, "Another Companion is upgrading the database. Try again."):
                    self._migrate(connection)
        self._engine = create_engine(
            "sqlite://",
            module=sqlcipher3.dbapi2,
            creator=self._connect,
            poolclass=QueuePool,
            pool_use_lifo=True,  # The connection used last has the warm page cache.
            max_overflow=-1,
            hide_parameters=True,  # No one's words in a traceback.
        )

    @contextmanager
    def read(self) -> Iterator[Transaction]:
        """One consistent view. Rows stay readable after the block."""
        with self._failures(), Transaction(self._engine) as tx:
            tx.sql("BEGIN")
            yield tx

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        """All of the block or none of it. Never call a model inside one."""
        with self._failures(), Transaction(self._engine, expire_on_commit=False) as tx:
            tx.sql("BEGIN IMMEDIATE")
            yield tx
            tx.commit()

    def rewrite(self) -> None:
        """Write the file afresh and empty its log, so that nothing deleted is left in either."""
        with self._failures(), closing(self._connect()) as connection:
            connection.execute("VACUUM")
            if connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise DatabaseLocked(
                    f"Another program is reading {self.path}, so deleted text is still in its log. "
                    "Close that program and run `companion work`."
                )

    def close(self) -> None:
        self._engine.dispose()

    def _connect(self) -> Any:
        connection = sqlcipher3.connect(
            os.fspath(self.path), timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            connection.enable_load_extension(True)
            sqlite_vec.load(connection)
            connection.enable_load_extension(False)
            for pragma in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON", "temp_store = MEMORY"):
                connection.execute(f"PRAGMA {pragma}")
        except sqlcipher3.Error:
            connection.close()
            raise
        return connection

    def _version(self, connection: Any) -> int:
        version, application, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if tables and application != APPLICATION_ID:
            raise DatabaseDamaged(
                f"{self.path} is not a Companion database. It was left untouched. Move it away, or set "
                "COMPANION_HOME to another folder."
            )
        if version > len(MIGRATIONS):
            raise DatabaseTooNew(
                f"{self.path} was written by a newer version of Companion (format {version}; this one reads "
                f"up to {len(MIGRATIONS)}). It was left untouched. Update Companion to open it."
            )
        return int(version)

    def _migrate(self, connection: Any) -> None:
        version = self._version(connection)
        if version == len(MIGRATIONS):
            return
        if version:
            snapshot = self._home.snapshots / f"format-{version}.db"
            with writing(snapshot):
                snapshot.parent.mkdir(mode=0o700, exist_ok=True)
                snapshot.unlink(missing_ok=True)
                snapshot.touch(mode=0o600)
            connection.execute("VACUUM INTO ?", [os.fspath(snapshot)])
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("BEGIN IMMEDIATE")
        for statements in MIGRATIONS[version:]:
            for statement in statements:
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
        connection.execute("COMMIT")

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlcipher3.Error) as error:
            if named := self._name(error.orig if isinstance(error, DBAPIError) else error):
                raise named from error
            raise

    def _name(self, error: BaseException | None) -> StorageError | None:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (_BUSY, _LOCKED):
            return DatabaseLocked(f"{self.path} is locked by another program. Close that program and try again.")
        if code in (_CORRUPT, _NOTADB):
            return DatabaseDamaged(
                f"{self.path} is damaged ({error}). It was left untouched. Put a copy of it in its place, "
                "or move it away to start afresh."
            )
        if code == _FULL:
            return DiskFull(f"The disk that holds {self.path} is full. Free some space and try again.")
        if code in (_READONLY, _IOERR, _CANTOPEN):
            return StorageError(
                f"Can't write to {self.path} ({error}). The disk may be full, read-only or failing. "
                "Check it and try again."
            )
        return None

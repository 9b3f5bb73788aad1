"""The live database: opening, migrating and transactions.

A file that is newer, damaged, locked or someone else's is refused before anything is written to it.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import sqlcipher3
import sqlmodel
from sqlalchemy import Engine, QueuePool, StaticPool, create_engine

from companion.errors import DatabaseLocked, DiskFull, StorageError
from companion.events import Events
from companion.home import Home, put_in_place, writing
from companion.store import changes, files, keys, restrictions, sharing
from companion.store.keys import Secret
from companion.store.locks import Locks
from companion.store.migrations import MIGRATIONS

_LONG_WRITE = "long-write"


class Transaction(sqlmodel.Session):
    def __init__(self, engine: Engine, *, expire_on_commit: bool = True) -> None:
        super().__init__(engine, expire_on_commit=expire_on_commit)
        self.changed: set[str] = set()
        """The tables that it has written to."""
        self._connection: Any = None

    def flush(self, objects: Sequence[Any] | None = None) -> None:
        if self.identity_map.check_modified() or self.new or self.deleted:
            modified = (row for row in self.dirty if self.is_modified(row))
            self.changed.update(row.__tablename__ for row in (*self.new, *modified, *self.deleted))
            super().flush(objects)

    def sql(self, statement: str, parameters: Sequence[Any] | Mapping[str, Any] = ()) -> list[Any]:
        """Rows straight from the driver, for virtual tables and for paths where the ORM is too slow."""
        cursor = self._driver().execute(statement, parameters)
        rows = list(cursor.fetchall())
        self._note_change(statement, cursor)
        return rows

    def number(self, statement: str, *parameters: object) -> int | None:
        """The first row's only value, or None without a row."""
        return next((value for (value,) in self.sql(statement, parameters)), None)

    def sql_many(self, statement: str, rows: Sequence[Sequence[Any]]) -> None:
        self._note_change(statement, self._driver().executemany(statement, rows))

    def stream(self, statement: str, parameters: Sequence[Any] | Mapping[str, Any] = ()) -> Iterator[Any]:
        """As `sql`, for more rows than should be in memory at once."""
        yield from self._driver().execute(statement, parameters)

    def insert(self, table: str, values: Mapping[str, Any]) -> int:
        """Store a row without the ORM, which is several times faster. Returns its ID."""
        stored = [json.dumps(value) if isinstance(value, list | dict) else value for value in values.values()]
        columns = ", ".join(f'"{name}"' for name in values)
        statement = f"INSERT INTO {table} ({columns}) VALUES ({', '.join('?' * len(values))})"
        self.changed.add(table)
        return int(self._driver().execute(statement, stored).lastrowid)

    def _note_change(self, statement: str, cursor: Any) -> None:
        if cursor.rowcount > 0 and (table := changes.table_written_by(statement)):
            self.changed.add(table)

    def _driver(self) -> Any:
        self.flush()
        if self._connection is None:
            self._connection = self.connection().connection.driver_connection
        return self._connection


class Database:
    def __init__(self, home: Home, passphrase: str | None = None) -> None:
        self._home, self._locks = home, Locks(home)
        self.events = Events()
        self._traffic, self._presence = sharing.Traffic(), ExitStack()
        self.path = home.database
        with sharing.door(home):
            self.secret = keys.unlock(home, passphrase)
            self._is_read_only = files.has_no_room_to_open(self.path, self.secret.key)
            if not self._is_read_only:
                self._prepare()
            self._name = sharing.enter(home, self._presence)
        self._engine = create_engine(
            "sqlite://",
            module=sqlcipher3.dbapi2,
            creator=lambda: files.connect(self.path, self.secret.key, read_only=self._is_read_only),
            poolclass=QueuePool,
            pool_use_lifo=True,  # The connection used last has the warm page cache.
            max_overflow=-1,
            hide_parameters=True,  # No one's words in a traceback.
        )

    @contextmanager
    def read(self) -> Iterator[Transaction]:
        """One consistent view. Rows stay readable after the block."""
        with self.in_use(), Transaction(self._engine) as tx:
            tx.sql("BEGIN")
            yield tx

    @contextmanager
    def write(self, *, announce: bool = True) -> Iterator[Transaction]:
        """All of the block or none of it. Never call a model inside one.

        The commit announces what changed. A draft, or a reply that is still growing, isn't worth announcing.
        """
        if self._is_read_only:
            raise DiskFull(f"The disk that holds {self.path} is full. Free some space, and start Companion again.")
        with self.in_use(), Transaction(self._engine, expire_on_commit=False) as tx:
            while not self._begin(tx):
                pass
            yield tx
            tx.flush()
            tx.commit()
        if restrictions.CHANGED in tx.changed:
            with self.read() as after:
                restrictions.save(self._home.root, after.sql)
        for event in changes.events_for(tx.changed) if announce else ():
            self.events.announce(event)

    @contextmanager
    def long_write(self) -> Iterator[Transaction]:
        """One that may take minutes. Other writers wait for it, where they would give up on another program."""
        with ExitStack() as lock, self.write() as tx:
            lock.enter_context(self._locks.hold(_LONG_WRITE, 5, "Another import is running. Try again afterwards."))
            yield tx

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """The file and its key stay as they are during the block."""
        with self._traffic.passing(), files.failures(self.path):
            yield

    def rewrite(self) -> None:
        """Write the file afresh and empty its log, so that nothing deleted is left in either."""
        with self.in_use(), files.connected(self.path, self.secret.key) as connection:
            connection.execute("VACUUM")
            if connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise DatabaseLocked(
                    f"Another program is reading {self.path}, so deleted text is still in its log. "
                    "Close that program and run `companion work`."
                )

    @contextmanager
    def let_go(self, *others: Secret) -> Iterator[None]:
        """No one has the file open in the block. It may be replaced, by one under this secret or one of `others`."""
        with sharing.door(self._home), self._traffic.stopped():
            sharing.require_alone(self._home, self._name)
            self._engine.dispose()
            try:
                yield
            finally:
                self.secret = next((each for each in others if files.opens(self.path, each.key)), self.secret)
                self._prepare()

    def close(self) -> None:
        self._engine.dispose()
        self._presence.close()

    def _begin(self, tx: Transaction) -> bool:
        try:
            with files.failures(self.path):
                tx.sql("BEGIN IMMEDIATE")
        except DatabaseLocked:
            if self._locks.is_held(_LONG_WRITE):
                return False
            raise
        return True

    def _prepare(self) -> None:
        with writing(self.path):
            if not self.path.exists():
                self.path.touch(mode=0o600)
        with files.connected(self.path, self.secret.key) as connection:
            version = files.version(connection, self.path)
            if 0 < version < len(MIGRATIONS):
                self._take_snapshot(version)
            connection.execute("PRAGMA journal_mode = WAL")
            if version < len(MIGRATIONS):
                _migrate(connection, version)
        with suppress(StorageError):
            files.remove(files.unfinished(self.path))
            files.wipe(files.replaced(self.path))
            keys.settle(self._home, self.secret)

    def _take_snapshot(self, version: int) -> None:
        snapshot, key = self._home.snapshots / f"format-{version}.db", self.secret.key
        with files.copying(self.path, key, snapshot, key) as copy:
            put_in_place(copy, snapshot)


@contextmanager
def writing_copy(path: Path, key: files.Key) -> Iterator[Transaction]:
    """Change a copy that no one else has open. It is brought to today's format, and nothing deleted is left in it."""
    with files.connected(path, key) as connection:
        connection.execute("PRAGMA journal_mode = MEMORY")
        if (version := files.version(connection, path)) < len(MIGRATIONS):
            _migrate(connection, version)
        engine = create_engine(
            "sqlite://",
            module=sqlcipher3.dbapi2,
            creator=lambda: connection,
            poolclass=StaticPool,
            hide_parameters=True,
        )
        with Transaction(engine, expire_on_commit=False) as tx:
            tx.sql("BEGIN IMMEDIATE")
            yield tx
            tx.commit()
        connection.execute("VACUUM")


def _migrate(connection: Any, version: int) -> None:
    connection.execute("BEGIN IMMEDIATE")
    for statements in MIGRATIONS[version:]:
        for statement in statements:
            if callable(statement):
                statement(connection)
            else:
                connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {files.APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
    connection.execute("COMMIT")

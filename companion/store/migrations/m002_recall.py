"""Traces, and the queue through which the indexes learn of every change.

The indexes' own tables are derived, so `companion.index` makes them and no migration does.
"""


def _queued(table: str, event: str, row: str, when: str = "1") -> str:
    name = f"{table}_{event.split()[0].lower()}_queued"
    return f"""CREATE TRIGGER {name} AFTER {event} ON {table} WHEN {when}
        BEGIN INSERT OR IGNORE INTO index_queue VALUES ('{table}', {row}.id); END"""


STATEMENTS = (
    """CREATE TABLE index_queue (
        source TEXT NOT NULL, row_id INTEGER NOT NULL, PRIMARY KEY (source, row_id)) WITHOUT ROWID""",
    _queued("messages", "INSERT", "new", "new.state != 'streaming'"),
    _queued("messages", "UPDATE OF text, kept, state", "new", "new.state != 'streaming'"),
    _queued("messages", "DELETE", "old"),
    _queued("artifacts", "INSERT", "new"),
    _queued("artifacts", "UPDATE", "new"),
    _queued("artifacts", "DELETE", "old"),
    "CREATE TABLE trace_parts (digest TEXT NOT NULL PRIMARY KEY, text TEXT NOT NULL)",
    """CREATE TABLE traces (
        message_id INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
        epoch REAL NOT NULL,
        system_digest TEXT NOT NULL REFERENCES trace_parts,
        working JSON NOT NULL,
        body JSON NOT NULL)""",
    "CREATE INDEX traces_by_age ON traces (epoch)",
    "CREATE INDEX traces_by_part ON traces (system_digest)",
)

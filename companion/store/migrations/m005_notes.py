"""The user's notes, aliases for merged sessions, and the name under which this store's backups are filed."""

from companion.store.migrations.m001_transcripts import RECORD

STATEMENTS = (
    f"""CREATE TABLE notes ({RECORD},
        space_id INTEGER NOT NULL REFERENCES spaces,
        name TEXT NOT NULL,
        path TEXT NOT NULL,
        signature TEXT,
        text TEXT NOT NULL)""",
    "CREATE INDEX notes_by_space ON notes (space_id)",
    *(
        f"""CREATE TRIGGER notes_{event.split()[0].lower()}_queued AFTER {event} ON notes
            BEGIN INSERT OR IGNORE INTO index_queue VALUES ('notes', {row}.id); END"""
        for event, row in (("INSERT", "new"), ("UPDATE OF text", "new"), ("DELETE", "old"))
    ),
    """CREATE TABLE note_sources (
        space_id INTEGER NOT NULL REFERENCES spaces, path TEXT NOT NULL, PRIMARY KEY (space_id, path))""",
    """CREATE TABLE aliases (
        message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
        written INTEGER NOT NULL,
        session_id INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
        PRIMARY KEY (message_id, written))""",
    "CREATE INDEX aliases_by_session ON aliases (session_id)",
    "INSERT INTO state VALUES ('store', lower(hex(randomblob(4))))",
)

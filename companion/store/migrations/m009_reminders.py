"""Reminders with a zone and a repeat, and ones that belong to no session. SQLite can't drop NOT NULL in place."""

from companion.store.migrations.m001_transcripts import RECORD

_CARRIED = """id, uuid, origin, at, epoch, local_date, space_id, session_id, message_id, text, due, due_epoch, state,
    changed_epoch, notified"""

STATEMENTS = (
    "CREATE TABLE earlier_follow_ups AS SELECT * FROM follow_ups",
    # The counter is put aside, so that the IDs of deleted rows are not used again.
    "UPDATE sqlite_sequence SET name = 'follow_ups counter' WHERE name = 'follow_ups'",
    "DROP TABLE follow_ups",
    f"""CREATE TABLE follow_ups ({RECORD},
        space_id INTEGER NOT NULL REFERENCES spaces,
        session_id INTEGER REFERENCES sessions ON DELETE CASCADE,
        message_id INTEGER REFERENCES messages ON DELETE CASCADE,
        text TEXT NOT NULL,
        due TEXT,
        due_epoch REAL,
        state TEXT NOT NULL,
        changed_epoch REAL NOT NULL,
        notified BOOLEAN NOT NULL,
        starts TEXT,
        zone TEXT,
        repeats TEXT,
        changed_by INTEGER REFERENCES messages ON DELETE SET NULL,
        before JSON)""",
    "UPDATE sqlite_sequence SET name = 'follow_ups' WHERE name = 'follow_ups counter'",
    f"INSERT INTO follow_ups ({_CARRIED}) SELECT {_CARRIED} FROM earlier_follow_ups",
    "DROP TABLE earlier_follow_ups",
    "CREATE INDEX follow_ups_by_state ON follow_ups (state, space_id)",
    "CREATE INDEX follow_ups_by_session ON follow_ups (session_id)",
    "CREATE INDEX follow_ups_by_message ON follow_ups (message_id) WHERE message_id IS NOT NULL",
    "CREATE INDEX follow_ups_by_change ON follow_ups (changed_by) WHERE changed_by IS NOT NULL",
)

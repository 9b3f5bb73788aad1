"""The spectator's annotations."""

from companion.store.migrations.m001_transcripts import RECORD

STATEMENTS = (
    "ALTER TABLE sessions ADD COLUMN watched INTEGER NOT NULL DEFAULT 0",
    f"""CREATE TABLE annotations ({RECORD},
        space_id INTEGER NOT NULL REFERENCES spaces,
        session_id INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
        family TEXT NOT NULL,
        kind TEXT NOT NULL,
        text TEXT NOT NULL,
        numbers JSON NOT NULL,
        model TEXT,
        whispered BOOLEAN NOT NULL,
        disputes JSON NOT NULL)""",
    "CREATE INDEX annotations_by_session ON annotations (session_id)",
    "CREATE INDEX annotations_unwhispered ON annotations (space_id, epoch) WHERE family = 'note' AND NOT whispered",
    *(
        f"""CREATE TRIGGER annotations_{event.split()[0].lower()}_queued AFTER {event} ON annotations
            BEGIN INSERT OR IGNORE INTO index_queue VALUES ('annotations', {row}.id); END"""
        for event, row in (("INSERT", "new"), ("UPDATE OF text, disputes", "new"), ("DELETE", "old"))
    ),
)

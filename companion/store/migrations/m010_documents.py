"""Pictures, the pages that a reply cites, and conversations that span sessions."""

STATEMENTS = (
    """CREATE TABLE pictures (
        note_id INTEGER PRIMARY KEY REFERENCES notes ON DELETE CASCADE,
        thumbnail TEXT NOT NULL,
        jpeg TEXT NOT NULL)""",
    "CREATE INDEX notes_by_name ON notes (space_id, name, path, epoch)",
    "INSERT OR IGNORE INTO index_queue SELECT 'notes', id FROM notes",
    "ALTER TABLE messages ADD COLUMN cited JSON NOT NULL DEFAULT '[]'",
    "ALTER TABLE sessions ADD COLUMN pinned BOOLEAN NOT NULL DEFAULT 0",
    "ALTER TABLE sessions ADD COLUMN conversation TEXT",
    "CREATE INDEX sessions_by_conversation ON sessions (conversation) WHERE conversation IS NOT NULL",
)

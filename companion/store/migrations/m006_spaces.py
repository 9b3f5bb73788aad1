"""Each space's own model, schema and permissions; personas; and sources that the user called irrelevant."""

from companion.store.migrations.m001_transcripts import RECORD

STATEMENTS = (
    "ALTER TABLE spaces ADD COLUMN model TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE spaces ADD COLUMN definition TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE spaces ADD COLUMN reads JSON NOT NULL DEFAULT '[]'",
    "ALTER TABLE artifacts ADD COLUMN labels JSON NOT NULL DEFAULT '{}'",
    "ALTER TABLE messages ADD COLUMN irrelevant JSON NOT NULL DEFAULT '[]'",
    "CREATE INDEX messages_with_irrelevant ON messages (id) WHERE irrelevant != '[]'",
    f"CREATE TABLE personas ({RECORD}, name TEXT NOT NULL UNIQUE, parts JSON NOT NULL, tools JSON NOT NULL)",
)

"""Which of its sources a reply used. For an earlier reply that isn't known, and all of them stand."""

STATEMENTS = (
    "ALTER TABLE messages ADD COLUMN used JSON NOT NULL DEFAULT '[]'",
    "UPDATE messages SET used = sources WHERE sources != '[]'",
)

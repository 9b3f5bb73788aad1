"""How claims bear on one another, and claims as search keys of the messages that they rest on."""

_REINDEX = "INSERT OR IGNORE INTO index_queue SELECT 'messages',"

STATEMENTS = (
    """CREATE TABLE relations (
        claim_id INTEGER NOT NULL REFERENCES claims ON DELETE CASCADE,
        other_id INTEGER NOT NULL REFERENCES claims ON DELETE CASCADE,
        kind TEXT NOT NULL,
        PRIMARY KEY (claim_id, other_id))""",
    "CREATE INDEX relations_by_other ON relations (other_id)",
    f"CREATE TRIGGER evidence_insert_queued AFTER INSERT ON evidence BEGIN {_REINDEX} new.message_id; END",
    f"CREATE TRIGGER evidence_delete_queued AFTER DELETE ON evidence BEGIN {_REINDEX} old.message_id; END",
    f"""CREATE TRIGGER claims_update_queued AFTER UPDATE OF object, ruling ON claims
        BEGIN {_REINDEX} message_id FROM evidence WHERE claim_id = new.id; END""",
)

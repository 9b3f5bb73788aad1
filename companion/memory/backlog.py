"""Closed sessions that have no artifact, which are mostly imported ones, and how long they would take."""

from companion.llm.speed import Speed
from companion.store.database import Transaction
from companion.values import Backlog

# Beyond its transcript, a session is taken to cost this many tokens read and written: a rough estimate.
_INSTRUCTIONS, _WRITTEN = 600, 260
_UNDISTILLED = """FROM sessions s WHERE s.space_id = ? AND s.state = 'closed'
    AND 'S' || s.id NOT IN (SELECT subject FROM jobs WHERE kind = 'distil')"""


def sessions(tx: Transaction, space_id: int) -> list[str]:
    """Newest first."""
    return [ref for (ref,) in tx.sql(f"SELECT 'S' || s.id {_UNDISTILLED} ORDER BY s.epoch DESC", [space_id])]


def estimate(tx: Transaction, space_id: int, speed: Speed) -> Backlog:
    size = "(SELECT total(tokens) FROM messages m WHERE m.session_id = s.id AND m.kept)"
    count, read = tx.sql(f"SELECT count(*), total({size}) {_UNDISTILLED}", [space_id])[0]
    seconds = (read + count * _INSTRUCTIONS) / speed.reading + count * _WRITTEN / speed.writing
    return Backlog(count, round(seconds), speed.measured)

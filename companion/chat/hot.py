"""The hot window: recent messages, verbatim.

It grows by appending and sheds a block at a time, so most turns extend the prompt that the server has
cached. Where it starts is worked out from the transcript alone.
"""

from collections.abc import Sequence

from companion.llm.requests import MESSAGE_OVERHEAD, Line
from companion.store import messages
from companion.store.database import Transaction
from companion.store.tables import MessageRow, SessionRow
from companion.text.quoting import inert

CARRIED_MESSAGES = 6


def window(tx: Transaction, session: SessionRow, before: int, cap: int) -> list[MessageRow]:
    """The kept messages that lead up to message number `before`, within `cap` tokens.

    A boundary at a change of topic doesn't show in it.
    """
    sitting = [session]
    while (earlier := tx.get(SessionRow, sitting[0].follows_id or 0)) and earlier.close_reason == "topic":
        sitting.insert(0, earlier)
    lead_in = carried(tx, sitting[0], cap)
    query = "SELECT id, role, tokens FROM messages WHERE session_id = ? AND kept AND number < ? ORDER BY number"
    own = [
        row for each in sitting for row in tx.sql(query, [each.id, before if each is session else each.last_number + 1])
    ]
    start = _start([(row.role, row.tokens) for row in lead_in] + [(role, size) for _, role, size in own], cap)
    return [*lead_in[start:], *messages.in_order(tx, [number for number, *_ in own[max(0, start - len(lead_in)) :]])]


def carried(tx: Transaction, session: SessionRow, cap: int) -> list[MessageRow]:
    """The last exchanges before a quiet boundary, or of the session that this one continues."""
    rows: list[MessageRow] = []
    earlier: SessionRow | None = session
    while earlier and earlier.follows_id and len(rows) < CARRIED_MESSAGES:
        rows = messages.tail(tx, earlier.follows_id, CARRIED_MESSAGES - len(rows)) + rows
        earlier = tx.get(SessionRow, earlier.follows_id)
    return within(rows, cap // 2)


def within(rows: Sequence[MessageRow], cap: int) -> list[MessageRow]:
    """The longest end of `rows` that fits and starts with the user."""
    size = sum(row.tokens + MESSAGE_OVERHEAD for row in rows)
    for index, row in enumerate(rows):
        if size <= cap and row.role == "user":
            return list(rows[index:])
        size -= row.tokens + MESSAGE_OVERHEAD
    return []


def lines(rows: Sequence[MessageRow]) -> list[Line]:
    return [Line(row.role, inert(row.text)) for row in rows if row.text]


def _start(sizes: Sequence[tuple[str, int]], cap: int) -> int:
    """Replay the session's growth: on each overflow drop whole exchanges, down to half the cap."""
    start = total = last_asked = 0
    for end, (role, size) in enumerate(sizes):
        total += size + MESSAGE_OVERHEAD
        last_asked = end if role == "user" else last_asked
        if total > cap:
            while start <= end and (
                total > cap or (start < last_asked and (total > cap // 2 or sizes[start][0] != "user"))
            ):
                total -= sizes[start][1] + MESSAGE_OVERHEAD
                start += 1
    return start

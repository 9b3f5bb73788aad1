"""Noticing, after a turn, that the user may have corrected something that is known."""

from datetime import datetime

from companion import ids
from companion.case.build import Case
from companion.index.pieces import MESSAGE
from companion.jobs import queue
from companion.jobs.kinds import JobKind
from companion.llm.priority import Priority
from companion.memory.claims import ledger
from companion.store.database import Transaction
from companion.store.tables import MessageRow
from companion.text.sentences import asks

# A correction is short, and is about one of the first few things that are ranked for it.
_LONGEST_TOKENS, _BEST_RANKED = 60, 3


def queue_if_correcting(tx: Transaction, message: MessageRow, case: Case, now: datetime) -> None:
    """Anything else that the message tells waits for the boundary, where it is read with the rest."""
    tells = case.need.kind == "news" or (case.need.kind not in ("request", "chatter") and not asks(message.text))
    is_on_a_project = any(ids.number("P", page.ref) for page in case.opened)
    if not tells or is_on_a_project or message.tokens > _LONGEST_TOKENS:
        return
    # Also those too weak for the case: "we moved to York" shares no word with "I live in Leeds".
    best = [each.piece for each in case.ranked[:_BEST_RANKED]]
    if any(piece.source == MESSAGE and ledger.supports_current_claim(tx, piece.row_id) for piece in best):
        queue.add(tx, JobKind.CLAIMS, message.ref, Priority.DISTIL, now)

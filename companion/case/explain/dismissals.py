""" "This wasn't relevant": a source stays out of the case for messages like the one that it was recalled for."""

from companion.case import queries
from companion.errors import InvalidInput
from companion.store.database import Transaction
from companion.store.tables import MessageRow
from companion.text import words

# Two messages are alike if they share this much of their subject words, taken together.
_ALIKE = 0.5
_LONGEST_READ = 2000


def dismiss(reply: MessageRow, source: str, dismissed: bool) -> None:
    if (ref := source.strip().upper()) not in reply.sources:
        raise InvalidInput(f"{reply.ref} didn't draw on {ref[:60]}. `companion why {reply.ref}` lists what it did.")
    reply.irrelevant = [each for each in reply.irrelevant if each != ref] + ([ref] if dismissed else [])


def for_input(tx: Transaction, space_id: int, text: str) -> frozenset[str]:
    dismissed = queries.dismissed_sources(tx, space_id)
    return frozenset(ref for asked, refs in dismissed if _alike(asked, text) for ref in refs)


def _alike(one: str, other: str) -> bool:
    ours, theirs = (words.content_terms(each[:_LONGEST_READ]) or {words.fold(each)} for each in (one, other))
    return len(ours & theirs) >= _ALIKE * len(ours | theirs)

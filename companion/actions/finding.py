"""Which of the user's messages a request means."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from companion.actions.action import Asking
from companion.case import lookup
from companion.store import messages
from companion.store.database import Transaction
from companion.store.tables import MessageRow, SessionRow
from companion.text import pasted, words
from companion.text.sentences import spans

T = TypeVar("T")

_LOOKED_BACK = 12


def about(asking: Asking, subject: str) -> list[MessageRow]:
    """Best first. The subject may be a recent message's ID. With none, it is the last thing said."""
    refs: list[str] = [row.ref for row in asking.hot if row.ref == subject and row.role == "user"]
    if words.content_words(subject) and not refs:
        everything = replace(asking.situation, alone=True, earlier=(), portrait={}, working={})
        recent = (row.ref for row in recently_about(asking, subject))
        refs = list(dict.fromkeys([*lookup.stating(asking.rt, subject, everything), *recent]))
    with asking.rt.db.read() as tx:
        if not words.content_words(subject):
            return said_before(tx, asking.message)
        rows = [messages.by_id(tx, ref) for ref in refs]
        return [row for row in rows if not messages.was_answered_by_code(tx, row)]


def recently_about(asking: Asking, subject: str) -> list[MessageRow]:
    """Those of this conversation that have most of its words. "The ivf stuff" has no more than one of any."""
    own = [row for row in reversed(asking.hot) if row.role == "user"]
    return sharing_most_words(subject, own, lambda row: pasted.typed(row.text))


def sharing_most_words(text: str, rows: Sequence[T], text_of: Callable[[T], str]) -> list[T]:
    wanted = words.content_terms(text)
    shared = [len(wanted & words.content_terms(text_of(row))) for row in rows]
    most = max(shared, default=0)
    return [row for row, count in zip(rows, shared, strict=True) if count == most > 0]


def said_before(tx: Transaction, message: MessageRow) -> list[MessageRow]:
    """The user's last message of substance, across a quiet boundary too."""
    follows = tx.get_one(SessionRow, message.session_id).follows_id
    rows = messages.tail(tx, follows, _LOOKED_BACK) if follows else []
    rows += messages.tail(tx, message.session_id, _LOOKED_BACK, message.number)
    own = (row for row in rows if row.role == "user" and not words.is_small_talk(row.text))
    return [row for row in own if not messages.was_answered_by_code(tx, row)][-1:]


def holding(asking: Asking, text: str) -> tuple[MessageRow, str] | None:
    """The latest message that has most of `text` among its typed words, with the sentences that do."""
    wanted = words.content_terms(text) or set(words.terms(text))
    for row in (asking.message, *(row for row in reversed(asking.hot) if row.role == "user")):
        typed = pasted.typed(row.text)
        if wanted and 2 * len(wanted.intersection(words.terms(typed))) >= len(wanted):
            own = [span for span in spans(row.text) if row.text[slice(*span)] in typed]
            if telling := [span for span in own if not wanted.isdisjoint(words.terms(row.text[slice(*span)]))]:
                return row, row.text[telling[0][0] : telling[-1][1]]
    return None

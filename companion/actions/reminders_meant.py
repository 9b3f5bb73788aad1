"""Which of the pending reminders a message may be about."""

from collections.abc import Sequence

from companion import ids
from companion.actions.action import Asking
from companion.actions.finding import sharing_most_words
from companion.agenda import queries
from companion.store.memory_tables import FollowUpRow
from companion.text import tokens, words
from companion.text.quoting import one_line

_TASK_TOKENS, _MOST_REMINDERS = 30, 8


def named(text: str, rows: Sequence[FollowUpRow]) -> list[FollowUpRow]:
    """Those that it names by their ID, or else those whose task shares most words with it."""
    if numbers := {ids.number("F", word) for word in words.words(text)} - {None}:
        return [row for row in rows if row.id in numbers]
    return sharing_most_words(text, rows, lambda row: row.text)


def near(asking: Asking) -> Sequence[FollowUpRow]:
    """Those just spoken of, those that it has a word of, and the next."""
    with asking.rt.db.read() as tx:
        pending = queries.open_to_models(tx, asking.space_id)
    spoken_of = [row for row in pending if asking.hot and row.ref in asking.hot[-1].sources]
    in_order = [*named(asking.typed, pending), *spoken_of, *pending]
    return list({row.id: row for row in in_order}.values())[:_MOST_REMINDERS]


def awaited(asking: Asking, rows: Sequence[FollowUpRow]) -> list[FollowUpRow]:
    """The reminders that the last reply asked about: which one is meant, or when it should ring."""
    if len(asking.hot) < 2:
        return []
    spoken_of = [row for row in rows if row.ref in asking.hot[-1].sources]
    is_question = asking.hot[-1].text.partition("\n")[0].endswith(("?", "？"))
    return spoken_of if is_question or (len(spoken_of) == 1 and not spoken_of[0].due) else []


def task(row: FollowUpRow) -> str:
    return one_line(tokens.shorten(row.text, _TASK_TOKENS))

"""Digests: the periods of the calendar tree, with what happened in each."""

from datetime import date

from companion import ids
from companion.errors import NotFound
from companion.memory.periods import Period
from companion.store.database import Transaction
from companion.store.sessions import TITLE, WITH_ARTIFACT
from companion.values import Digest

_IN_PERIOD = "s.space_id = ? AND s.local_date BETWEEN ? AND ?"
_SAMPLE_TITLES = 5


def days(tx: Transaction, space_id: int, period: Period) -> list[date]:
    """The days on which a session began."""
    query = f"SELECT DISTINCT s.local_date FROM sessions s WHERE {_IN_PERIOD} ORDER BY 1"
    return [date.fromisoformat(day) for (day,) in tx.sql(query, [space_id, *period.bounds])]


def sessions_in(tx: Transaction, space_id: int, period: Period) -> list[tuple[int, str, str]]:
    """Each one's number, date and title, oldest first."""
    query = f"SELECT s.id, s.local_date, {TITLE} FROM {WITH_ARTIFACT} WHERE {_IN_PERIOD} ORDER BY 2, s.epoch, s.id"
    return tx.sql(query, [space_id, *period.bounds])


def describe(tx: Transaction, space_id: int, period: Period) -> str:
    """The period's size, and the titles of its longest sessions."""
    arguments = [space_id, *period.bounds]
    (count,) = tx.sql(f"SELECT count(*) FROM sessions s WHERE {_IN_PERIOD}", arguments)[0]
    longest = f"SELECT s.id FROM sessions s WHERE {_IN_PERIOD} ORDER BY s.last_number DESC, s.id LIMIT {_SAMPLE_TITLES}"
    titles = tx.sql(f"SELECT {TITLE} FROM {WITH_ARTIFACT} WHERE s.id IN ({longest}) ORDER BY s.epoch", arguments)
    return f"{count} session{'s' * (count != 1)}: " + "; ".join(dict.fromkeys(title for (title,) in titles))


def open_digest(tx: Transaction, space_id: int, period: Period) -> Digest:
    labels: dict[str, str]
    if period.kind == "week":
        labels = {ids.session_id(n): f"{day}: {title}" for n, day, title in sessions_in(tx, space_id, period)}
    else:
        children = sorted({period.child(day) for day in days(tx, space_id, period)})
        labels = {child.id: f"{child.title}: {describe(tx, space_id, child)}" for child in children}
    if not labels:
        raise NotFound(f"This space has no sessions in {period.title}. `companion catalogue` shows what it has.")
    return Digest(period.id, period.title, describe(tx, space_id, period), tuple(labels), labels)

"""Queries on sessions, and on the artifact that stands for each."""

import json
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from itertools import islice

from sqlmodel import select

from companion import ids
from companion.errors import NotFound
from companion.store import spaces, withheld
from companion.store.database import Transaction
from companion.store.tables import LIVED, ArtifactRow, SessionRow
from companion.text.words import fold
from companion.values import Found, SessionSummary

# For raw queries: `s` is a session and `a` its current artifact, if it has one.
WITH_ARTIFACT = "sessions s LEFT JOIN artifacts a ON a.session_id = s.id AND a.current = 1"
TITLE = "coalesce(s.name, a.title, s.opening)"
HOLDS_BACK = withheld.has("'S' || s.id")
# A fact that is added by hand is kept as a session of one message, which no list shows.
IS_LISTED = f"NOT (s.origin = '{LIVED}' AND s.source_key IS NOT NULL)"
_LIVED = "SELECT id FROM sessions WHERE space_id = ?1 AND source_key IS NULL"
_LATEST = "state = 'open' DESC, epoch DESC, id DESC"


def open_in(tx: Transaction, space_id: int) -> SessionRow | None:
    return tx.exec(select(SessionRow).where(SessionRow.space_id == space_id, SessionRow.state == "open")).first()


def any_is_open(tx: Transaction) -> bool:
    return bool(tx.sql("SELECT 1 FROM sessions WHERE state = 'open' LIMIT 1"))


def any_besides(tx: Transaction, session_id: int) -> bool:
    return bool(tx.sql(f"SELECT 1 FROM sessions s WHERE id != ? AND {IS_LISTED} LIMIT 1", [session_id]))


def lived(tx: Transaction, space_id: int) -> list[int]:
    """The thread's sessions, latest first. Imports are not part of it, and after a merge IDs are not in its order."""
    return [number for (number,) in tx.sql(f"{_LIVED} ORDER BY {_LATEST}", [space_id])]


def last_lived(tx: Transaction, space_id: int, before: int | None = None) -> SessionRow | None:
    query = f"{_LIVED} AND (?2 IS NULL OR (epoch, id) < (SELECT epoch, id FROM sessions WHERE id = ?2))"
    found = tx.sql(f"{query} ORDER BY {_LATEST} LIMIT 1", [space_id, before])
    return tx.get(SessionRow, found[0][0]) if found else None


def artifact(tx: Transaction, session_id: int) -> ArtifactRow | None:
    return tx.exec(select(ArtifactRow).filter_by(session_id=session_id, current=True)).first()


def has_had_artifact(tx: Transaction, session_id: int) -> bool:
    return bool(tx.sql("SELECT 1 FROM artifacts WHERE session_id = ?", [session_id]))


def title(session: SessionRow, current: ArtifactRow | None) -> str:
    return session.name or (current.title if current else session.opening)


def titles(tx: Transaction, space_id: int) -> list[tuple[int, str]]:
    """Newest first."""
    return tx.sql(f"SELECT s.id, {TITLE} FROM {WITH_ARTIFACT} WHERE s.space_id = ? ORDER BY s.id DESC", [space_id])


def by_id(tx: Transaction, ref: str, within: Sequence[int] | None = None) -> SessionRow:
    """The session that a session's or a message's ID names. Outside the spaces `within` there is none."""
    parsed = ids.parse_session(ref)
    session = tx.get(SessionRow, parsed[0]) if parsed else None
    if session is None or (within is not None and session.space_id not in within):
        raise NotFound(f"There is no session {ref[:60]!r}. IDs look like S12; `companion sessions` lists them.")
    return session


def id_for(tx: Transaction, ref: str, space_id: int) -> str:
    """The ID of the latest session with this title, if `ref` is a title. Otherwise `ref`."""
    if ids.parse_session(ref):
        return ref
    wanted = fold(ref.strip())
    return next((ids.session_id(number) for number, name in titles(tx, space_id) if fold(name) == wanted), ref)


def summaries(
    tx: Transaction,
    space_id: int,
    *,
    newest_first: bool = False,
    offset: int = 0,
    limit: int | None = None,
    day: date | None = None,
) -> list[SessionSummary]:
    order = "DESC" if newest_first else "ASC"
    rows = tx.sql(
        f"""SELECT s.id, {TITLE}, s.at, s.state,
                (SELECT count(*) FROM messages m WHERE m.session_id = s.id AND m.kept)
            FROM {WITH_ARTIFACT} WHERE s.space_id = ? AND s.local_date = coalesce(?, s.local_date) AND {IS_LISTED}
            ORDER BY s.local_date {order}, s.epoch {order}, s.id {order} LIMIT ? OFFSET ?""",
        [space_id, day and day.isoformat(), -1 if limit is None else limit, offset],
    )
    return [
        SessionSummary(ids.session_id(number), name, datetime.fromisoformat(at), state, count)
        for number, name, at, state, count in rows
    ]


def by_day(tx: Transaction, space_id: int) -> dict[date, int]:
    query = f"SELECT local_date, count(*) FROM sessions s WHERE space_id = ? AND {IS_LISTED} GROUP BY 1"
    return {date.fromisoformat(day): count for day, count in tx.sql(query, [space_id])}


def titled(tx: Transaction, space_id: int, text: str, limit: int) -> list[Found]:
    """The latest whose titles have every word of `text`, even a half-typed one."""
    wanted = fold(text[:200]).split()
    query = f"SELECT s.id, {TITLE}, s.local_date FROM {WITH_ARTIFACT} WHERE s.space_id = ? ORDER BY s.epoch DESC"
    rows = ((number, name, fold(name), day) for number, name, day in tx.sql(query, [space_id]))
    hits = (
        Found(ids.session_id(number), name, date.fromisoformat(day))
        for number, name, folded, day in rows
        if all(word in folded for word in wanted)
    )
    return list(islice(hits, limit))


def titles_of(tx: Transaction, session_ids: Iterable[int]) -> dict[str, str]:
    query = f"SELECT s.id, {TITLE} FROM {WITH_ARTIFACT} WHERE s.id IN (SELECT value FROM json_each(?))"
    return {ids.session_id(number): name for number, name in tx.sql(query, [json.dumps(list(session_ids))])}


def quoted(tx: Transaction, session_ids: Iterable[int]) -> frozenset[str]:
    """The messages that these sessions' artifacts quote."""
    query = """SELECT quote.value ->> 'message' FROM artifacts a, json_each(a.body, '$.quotes') quote
        WHERE a.current = 1 AND a.session_id IN (SELECT value FROM json_each(?))"""
    return frozenset(ref for (ref,) in tx.sql(query, [json.dumps(list(session_ids))]))


def holds_back(tx: Transaction, session_id: int) -> bool:
    return withheld.includes(tx, ids.session_id(session_id))


def refresh_prompts(tx: Transaction, space_id: int) -> None:
    """Drop the fixed system messages that may tell of this space, so that the next turn has one that is up to date."""
    query = "UPDATE sessions SET system = NULL WHERE system IS NOT NULL AND space_id = ?"
    tx.sql_many(query, [[reader] for reader in spaces.readers(tx, space_id)])


def refresh_prompts_that_show(tx: Transaction, session: SessionRow) -> None:
    """Once a session is closed, any system message in its space may tell of it through a digest."""
    query = """UPDATE sessions SET system = NULL WHERE system IS NOT NULL AND (space_id = ?1 AND ?2 OR EXISTS (
        SELECT 1 FROM json_each(system, '$.shown') WHERE value = ?3 OR value LIKE ?3 || '.%'))"""
    tx.sql(query, [session.space_id, session.state != "open", session.ref])


def any_began_by(tx: Transaction, moment: datetime) -> bool:
    return bool(tx.sql("SELECT 1 FROM sessions WHERE epoch <= ? LIMIT 1", [moment.timestamp()]))


def last_spoken_in_open(tx: Transaction) -> float:
    """The epoch of the latest message in any open session, or 0."""
    return float(tx.sql("SELECT coalesce(max(last_epoch), 0) FROM sessions WHERE state = 'open'")[0][0])


def open_and_unwatched(tx: Transaction, count: int) -> list[str]:
    """The IDs of the open sessions with at least so many messages that the spectator hasn't read."""
    query = "SELECT id FROM sessions WHERE state = 'open' AND last_number - watched >= ?"
    return [ids.session_id(number) for (number,) in tx.sql(query, [count])]


def ids_in(tx: Transaction, space_id: int) -> set[str]:
    return {ids.session_id(number) for (number,) in tx.sql("SELECT id FROM sessions WHERE space_id = ?", [space_id])}

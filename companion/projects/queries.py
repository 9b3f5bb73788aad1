"""Reading projects. What holds is worked out from the messages, so it follows every edit, branch and forget."""

import json
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from decimal import Decimal
from typing import Literal

from sqlmodel import col, select

from companion import ids
from companion.errors import NotFound
from companion.projects import figures
from companion.store import sessions, withheld
from companion.store.database import Transaction
from companion.store.project_tables import EntryRow, ProjectRow
from companion.store.tables import AGENT, MessageRow
from companion.values import Found, Project, ProjectEntry

_LAST = """coalesce((SELECT max(s.last_epoch) FROM project_sessions k JOIN sessions s ON s.id = k.session_id
    WHERE k.project_id = p.id), p.epoch)"""
# A message ends a line for as long as it is on the kept branch, and its session is in the line's project.
_IS_ENDED = """EXISTS (SELECT 1 FROM messages m JOIN project_sessions k USING (session_id)
    WHERE m.id = e.ended_by AND m.kept AND k.project_id = e.project_id)"""
_UNREAD = f"FROM sessions s WHERE s.state = 'distilled' AND NOT s.read_for_projects AND s.origin != '{AGENT}'"


def latest_first(tx: Transaction, space_ids: Sequence[int]) -> list[ProjectRow]:
    query = f"""SELECT p.id FROM projects p WHERE p.space_id IN (SELECT value FROM json_each(?))
        ORDER BY p.state != 'live', {_LAST} DESC, p.id DESC"""
    rows = {row.id: row for row in tx.exec(select(ProjectRow).where(col(ProjectRow.space_id).in_(space_ids)))}
    return [rows[number] for (number,) in tx.sql(query, [json.dumps(list(space_ids))])]


def value(tx: Transaction, row: ProjectRow) -> Project:
    return _value(tx, row, frozenset())


def for_a_model(tx: Transaction, row: ProjectRow) -> Project | None:
    """Without what is held back. None if its name is, or all that it holds."""
    project = _value(tx, row, hidden := withheld.refs(tx))
    is_hidden = row.ref in hidden or not (project.entries or project.sessions or row.is_users)
    return None if is_hidden else project


def goals(tx: Transaction) -> dict[int, str]:
    """For finding a project, and never for a prompt: it includes what is held back."""
    return dict(tx.sql("SELECT project_id, group_concat(text, ' ') FROM entries WHERE kind = 'goal' GROUP BY 1"))


def of_sessions(tx: Transaction, session_ids: Iterable[int]) -> list[tuple[int, int]]:
    """Each as its session and its project."""
    query = "SELECT session_id, project_id FROM project_sessions WHERE session_id IN (SELECT value FROM json_each(?))"
    return tx.sql(query, [json.dumps(list(session_ids))])


def session_titles(tx: Transaction, project_id: int) -> list[Found]:
    """The latest first."""
    query = f"""SELECT 'S' || s.id, {sessions.TITLE}, s.local_date FROM {sessions.WITH_ARTIFACT}
        WHERE s.id IN (SELECT session_id FROM project_sessions WHERE project_id = ?) ORDER BY s.epoch DESC, s.id DESC"""
    return [Found(ref, title, date.fromisoformat(day)) for ref, title, day in tx.sql(query, [project_id])]


def with_notes(tx: Transaction, note_ids: Iterable[int]) -> list[tuple[int, int]]:
    query = "SELECT note_id, project_id FROM project_notes WHERE note_id IN (SELECT value FROM json_each(?))"
    return tx.sql(query, [json.dumps(list(note_ids))])


def entry_rows(tx: Transaction, project_id: int) -> list[EntryRow]:
    return list(
        tx.exec(select(EntryRow).filter_by(project_id=project_id).order_by(col(EntryRow.epoch), col(EntryRow.id)))
    )


def entry_by_id(tx: Transaction, ref: str, space_id: int | None = None) -> EntryRow:
    row = tx.get(EntryRow, ids.number("L", ref) or 0)
    if row is None or space_id not in (None, tx.get_one(ProjectRow, row.project_id).space_id):
        raise NotFound(f"There is no line {ref[:60]!r}. IDs look like L2; `companion projects show P1` lists them.")
    return row


def standing_of(tx: Transaction, message_ids: Collection[int]) -> dict[int, bool]:
    """For each of these messages on which entries rest, whether any of them still holds."""
    query = f"""SELECT e.message_id, max(e.ruling IS NULL AND NOT {_IS_ENDED}) FROM entries e
        WHERE e.message_id IN (SELECT value FROM json_each(?)) GROUP BY 1"""
    return {number: bool(holds) for number, holds in tx.sql(query, [json.dumps(list(message_ids))])}


def resting_on(tx: Transaction, message_id: int) -> Sequence[EntryRow]:
    return tx.exec(select(EntryRow).where(EntryRow.message_id == message_id)).all()


def replaced_prices(tx: Transaction, message_ids: Collection[int]) -> list[tuple[int, Decimal]]:
    """Each of these messages that agreed to an amount which no longer holds, with that amount."""
    query = f"""SELECT e.message_id, e.amount FROM entries e
        WHERE e.message_id IN (SELECT value FROM json_each(?)) AND e.role = 'agreed' AND {_IS_ENDED}"""
    return [(number, Decimal(amount)) for number, amount in tx.sql(query, [json.dumps(list(message_ids))])]


def unread(tx: Transaction) -> int:
    return tx.number(f"SELECT count(*) {_UNREAD}") or 0


def oldest_unread(tx: Transaction) -> str | None:
    """Of those that have no job, which they keep while their reading fails."""
    jobs = "SELECT subject FROM jobs WHERE kind IN ('projects', 'distil')"
    number = tx.number(f"SELECT s.id {_UNREAD} AND 'S' || s.id NOT IN ({jobs}) ORDER BY s.epoch LIMIT 1")
    return ids.session_id(number) if number else None


def _value(tx: Transaction, row: ProjectRow, hidden: frozenset[str]) -> Project:
    held = tx.sql(
        """SELECT 'S' || s.id, s.local_date FROM project_sessions k JOIN sessions s ON s.id = k.session_id
        WHERE k.project_id = ? ORDER BY s.epoch, s.id""",
        [row.id],
    )
    query = "SELECT 'N' || n.id, n.name FROM project_notes k JOIN notes n ON n.id = k.note_id WHERE k.project_id = ?"
    ended = {n for (n,) in tx.sql(f"SELECT id FROM entries e WHERE project_id = ? AND {_IS_ENDED}", [row.id])}
    every = (_entry(tx, each, is_ended=each.id in ended) for each in entry_rows(tx, row.id))
    entries = tuple(each for each in every if each and hidden.isdisjoint([each.id, *each.messages]))
    return Project(
        row.ref,
        row.name,
        row.state,
        tuple(ref for ref, _ in held if ref not in hidden),
        date.fromisoformat(held[-1][1] if held else row.local_date),
        entries,
        figures.totals([each for each in entries if each.status == "current"]),
        row.instructions,
        tuple((ref, name) for ref, name in tx.sql(query, [row.id]) if ref not in hidden),
    )


def _entry(tx: Transaction, row: EntryRow, *, is_ended: bool) -> ProjectEntry | None:
    """None on a branch that was edited away."""
    said = [tx.get_one(MessageRow, number) for number in (row.message_id, row.option_id) if number]
    if not all(message.kept for message in said):
        return None
    status: Literal["current", "replaced", "done"] = "current"
    if row.ruling or is_ended:
        status = "done" if row.ruling or row.kind == "open" else "replaced"
    amount = None if row.amount is None else Decimal(row.amount)
    refs, day = tuple(message.ref for message in said), date.fromisoformat(row.local_date)
    return ProjectEntry(
        row.ref, row.kind, row.text, status, refs, day, amount, row.unit, row.role, bool(row.edited_epoch)
    )

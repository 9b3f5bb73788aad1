"""Carrying out a plan, in one transaction."""

import json
from collections.abc import Callable
from datetime import date, datetime
from typing import Any

from sqlmodel import col, select

from companion.jobs import queue
from companion.jobs.kinds import JobKind
from companion.llm.priority import Priority
from companion.memory import artifacts, digests, periods
from companion.memory.claims import entities, ledger, timeline
from companion.memory.forgetting import scrub
from companion.memory.forgetting.echoes import GAP, cut
from companion.memory.forgetting.plan import Plan, artifacts_of
from companion.store import messages, sessions, tombstones
from companion.store.database import Transaction
from companion.store.memory_tables import DigestRow, MomentRow
from companion.store.tables import MessageRow, SessionRow, SpaceRow
from companion.text import tokens, words

Test = Callable[[str], bool]


def erase(tx: Transaction, plan: Plan, now: datetime) -> None:
    resting = [claim for number in _sessions(tx, plan) for claim in timeline.resting_on_session(tx, number)]
    _claims(tx, plan)
    _messages(tx, plan)
    _whole_records(tx, plan)
    _artifacts(tx, plan, now)
    _digests(tx, plan, now)
    _sessions_left(tx, plan, now)
    timeline.settle(tx, resting)
    _names(tx, plan)
    _working_copies(tx, plan)
    scrub.require(tx)


def _sessions(tx: Transaction, plan: Plan) -> set[int]:
    claimed = (row.message_id for claim in plan.claims for row in ledger.evidence(tx, claim))
    return plan.sources | {tx.get_one(MessageRow, number).session_id for number in (*plan.cuts, *claimed)}


def _claims(tx: Transaction, plan: Plan) -> None:
    for claim in plan.claims:
        for row in ledger.evidence(tx, claim):
            tombstones.add(tx, "evidence", uuid := tx.get_one(MessageRow, row.message_id).uuid, row.text)
            tombstones.add(tx, "claim", uuid, row.text, claim.value_key)
        tx.delete(claim)
    for message_id in plan.cuts:
        for claim_id, text in tx.sql("SELECT claim_id, text FROM evidence WHERE message_id = ?", [message_id]):
            if plan.loses(message_id, text):
                tx.sql("DELETE FROM evidence WHERE claim_id = ? AND message_id = ?", [claim_id, message_id])


def _messages(tx: Transaction, plan: Plan) -> None:
    for message_id, gone in plan.cuts.items():
        row = tx.get_one(MessageRow, message_id)
        row.text, row.thinking = cut(row.text, gone.__contains__)[0], cut(row.thinking, gone.__contains__)[0]
        row.activity = [step for step in row.activity if not cut(step, gone.__contains__)[1]]
        row.tokens = tokens.estimate(row.text)
        tombstones.add(tx, "cut", row.uuid)
        for sentence in gone:
            tombstones.add(tx, "sentence", row.uuid, sentence)
    for row in plan.messages:
        tombstones.add(tx, "message", row.uuid)
        tx.sql(
            "UPDATE messages SET parent_id = (SELECT parent_id FROM messages WHERE id = ?1) WHERE parent_id = ?1",
            [row.id],
        )
        tx.sql("DELETE FROM messages WHERE id = ?", [row.id])
        tx.expunge(row)


def _whole_records(tx: Transaction, plan: Plan) -> None:
    for note in plan.attachments:
        tombstones.add(tx, "attachment", note.uuid)
        tx.delete(note)
    for each in plan.going:
        if table := {"core memory": "moments", "follow-up": "follow_ups", "annotation": "annotations"}.get(each.kind):
            tx.sql(f"DELETE FROM {table} WHERE id = ?", [int(each.id[1:])])
    for moment in tx.exec(select(MomentRow).where(col(MomentRow.space_id).in_(plan.reach))).all():
        moment.reason = cut(moment.reason, plan.secret.is_echoed, "")[0]


def _artifacts(tx: Transaction, plan: Plan, now: datetime) -> None:
    for row in artifacts_of(tx, plan.reach):
        before = row.title, row.body
        row.corrections = _without(row.corrections, plan.secret.is_echoed)
        if row.session_id in plan.sources:  # Only what the user wrote is carried over to the next version.
            artifacts.withdraw(tx, tx.get_one(SessionRow, row.session_id), now)
            row.title, row.body = "", {"summary": "", "quotes": []}
            continue
        row.title, row.body = cut(row.title, plan.secret.is_echoed)[0], _without(row.body, plan.secret.is_echoed)
        if before != (row.title, row.body):
            session = tx.get_one(SessionRow, row.session_id)
            digests.outdate(tx, session.space_id, date.fromisoformat(session.local_date), now, withdraw=True)


def _without(value: Any, goes: Test) -> Any:
    """A quote stays: it is the user's own words, from a message that stays."""
    if isinstance(value, str):
        return cut(value, goes, "")[0]
    if isinstance(value, list):
        items = (
            i | {"context": _without(i["context"], goes)} if isinstance(i, dict) else _without(i, goes) for i in value
        )
        return list(filter(None, items))
    return {key: _without(item, goes) for key, item in value.items()}


def _digests(tx: Transaction, plan: Plan, now: datetime) -> None:
    for row in tx.exec(select(DigestRow).where(col(DigestRow.space_id).in_(plan.reach))).all():
        text, gone = cut(row.text, plan.secret.is_echoed)
        row.text = text
        if gone and not row.edited and (period := periods.parse(row.period)):
            digests.queue_writing(tx, row.space_id, period, now)


def _sessions_left(tx: Transaction, plan: Plan, now: datetime) -> None:
    for session in tx.exec(select(SessionRow).filter_by(space_id=plan.space_id)).all():
        if session.name and plan.secret.is_echoed(session.name):
            session.name = None
        if session.ref not in plan.touched:
            continue
        if not tx.sql("SELECT 1 FROM messages WHERE session_id = ? LIMIT 1", [session.id]):
            tombstones.add(tx, "session", session.uuid)
            tx.sql("DELETE FROM jobs WHERE subject = ?1 OR subject LIKE ?1 || '.%'", [session.ref])
            tx.delete(session)
            continue
        session.opening = messages.opening_of(messages.kept(tx, session.id)) or GAP
        if session.id in plan.sources and tx.sql("SELECT 1 FROM artifacts WHERE session_id = ?", [session.id]):
            queue.add(tx, JobKind.DISTIL, session.ref, Priority.DISTIL, now)
    tx.flush()


def _names(tx: Transaction, plan: Plan) -> None:
    tx.sql("DELETE FROM claims WHERE id NOT IN (SELECT claim_id FROM evidence)")
    entities.remove_unused(tx)
    for entity in entities.every(tx, plan.space_id):
        entity.aliases = [alias for alias in entity.aliases if plan.secret.own.isdisjoint(words.terms(alias))]
        if entity.role and not plan.secret.own.isdisjoint(words.terms(entity.name)):
            entity.name = ""


def _working_copies(tx: Transaction, plan: Plan) -> None:
    """Drafts, fixed system messages, traces and half-done jobs all hold copies of text."""
    space = tx.get_one(SpaceRow, plan.space_id)
    space.draft = cut(space.draft, plan.secret.is_echoed, "")[0]
    for space_id in plan.reach:
        sessions.refresh_prompts(tx, space_id)
    query = """SELECT t.message_id, m.shown, m.parent_id FROM traces t JOIN messages m ON m.id = t.message_id
        JOIN sessions s ON s.id = m.session_id WHERE s.space_id IN (SELECT value FROM json_each(?))"""
    for message_id, shown, parent_id in tx.sql(query, [json.dumps(plan.reach)]):
        own = tx.get_one(MessageRow, message_id).ref.partition(".")[0]
        if (
            own in plan.touched
            or parent_id in plan.cuts
            or '"D' in shown
            or any(f'"{ref}"' in shown for ref in plan.touched)
        ):
            tx.sql("DELETE FROM traces WHERE message_id = ?", [message_id])
    tx.sql("DELETE FROM trace_parts WHERE digest NOT IN (SELECT system_digest FROM traces)")
    tx.sql("DELETE FROM jobs WHERE kind = 'nominate' AND subject NOT IN (SELECT 'M' || id FROM moments)")
    queue.restart_all(tx)

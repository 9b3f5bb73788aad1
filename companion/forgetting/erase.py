"""Carrying out a plan, in one transaction."""

from collections.abc import Callable
from datetime import date, datetime
from functools import partial
from typing import Any

from companion import ids
from companion.forgetting import owed, queries
from companion.forgetting.derived import DRAFT
from companion.forgetting.echoes import cut
from companion.forgetting.plan import Plan
from companion.jobs import queue
from companion.jobs.kinds import JobKind
from companion.llm.priority import Priority
from companion.memory import artifacts, digests, periods
from companion.memory.claims import entities, ledger, timeline
from companion.projects import changes
from companion.projects import queries as projects
from companion.store import imported, messages, sessions, tombstones
from companion.store.database import Transaction
from companion.store.memory_tables import DigestRow, FollowUpRow, MomentRow
from companion.store.project_tables import EntryRow, ProjectRow
from companion.store.tables import MessageRow, SessionRow, SpaceRow
from companion.store.tombstones import GAP
from companion.text import tokens, words
from companion.text.sentences import sentences

_NAME_TOKENS = 12


def erase(tx: Transaction, plan: Plan, now: datetime) -> None:
    resting = [claim for number in _sessions(tx, plan) for claim in timeline.resting_on_session(tx, number)]
    _claims(tx, plan)
    _whole_records(tx, plan)
    _messages(tx, plan)
    _artifacts(tx, plan, now)
    _digests(tx, plan, now)
    _sessions_left(tx, plan, now)
    timeline.settle(tx, resting)
    _projects(tx, plan)
    _names(tx, plan)
    _working_copies(tx, plan)
    owed.require_scrub(tx)


def _sessions(tx: Transaction, plan: Plan) -> set[int]:
    claimed = (row.message_id for claim in plan.claims.values() for row in ledger.evidence(tx, claim))
    return plan.sources | {tx.get_one(MessageRow, number).session_id for number in (*plan.cuts, *claimed)}


def _claims(tx: Transaction, plan: Plan) -> None:
    for claim in plan.claims.values():
        for row in ledger.evidence(tx, claim):
            uuid, beside = tx.get_one(MessageRow, row.message_id).uuid, queries.claimed_in(tx, row.message_id)
            parts = [*_sentences_of(tx, row.message_id), *([text] for text, _ in beside)]
            tombstones.add_words(tx, "evidence", uuid, [row.text], parts)
            tombstones.add_words(tx, "claim", uuid, [row.text, claim.value_key], beside)
        tx.delete(claim)
    for message_id in plan.cuts:
        for claim_id, text in queries.evidence_in(tx, message_id):
            if plan.loses(message_id, text):
                queries.delete_evidence(tx, claim_id, message_id)


def _sentences_of(tx: Transaction, message_id: int) -> list[list[str]]:
    return [[each] for text in queries.every_text_of(tx, message_id) for each in sentences(text)]


def _messages(tx: Transaction, plan: Plan) -> None:
    for message_id, gone in plan.cuts.items():
        row, said = tx.get_one(MessageRow, message_id), _sentences_of(tx, message_id)
        row.text, row.thinking = cut(row.text, gone.__contains__)[0], cut(row.thinking, gone.__contains__)[0]
        row.activity = [step for step in row.activity if not cut(step, gone.__contains__)[1]]
        row.tokens = tokens.estimate(row.text)
        queries.delete_mentions_that_were_cut(tx, row.id, row.text)
        tombstones.add(tx, "cut", row.uuid)
        for sentence in gone:
            tombstones.add_words(tx, "sentence", row.uuid, [sentence], said)
    for row in plan.blanked.values():
        row.text, row.thinking, row.tokens = GAP, "", tokens.estimate(GAP)
        row.activity, row.used, row.cited = [], [], []
        tombstones.add(tx, "reply", row.uuid)
    for row in plan.messages.values():
        tombstones.add(tx, "message", row.uuid)
        if source := imported.source_of(tx, row.id):
            tombstones.add(tx, "imported", source)
        tx.expunge(row)
    queries.delete_messages(tx, plan.messages)


def _whole_records(tx: Transaction, plan: Plan) -> None:
    for note in plan.attachments.values():
        tombstones.add(tx, "attachment", note.uuid)
        tx.delete(note)
    for table, row_id in plan.records:
        if table == "follow_ups" and (row := tx.get_one(FollowUpRow, row_id)).is_reminder:
            tombstones.add(tx, "reminder", row.uuid)
        elif table == "entries":
            tombstones.add(tx, "entry", tx.get_one(EntryRow, row_id).uuid)
        queries.delete_row(tx, table, row_id)
    for moment in queries.in_spaces(tx, MomentRow, plan.reach):
        moment.reason = _without(moment.reason, partial(plan.has_echo, moment.ref))


def _artifacts(tx: Transaction, plan: Plan, now: datetime) -> None:
    for row in queries.artifacts_in(tx, plan.reach):
        if (ref := ids.session_id(row.session_id)) not in plan.touched:
            continue
        session, is_echo, before = (
            tx.get_one(SessionRow, row.session_id),
            partial(plan.has_echo, ref),
            (row.title, row.body),
        )
        row.corrections = _without(row.corrections, is_echo)
        if row.session_id in plan.sources and plan.covers(
            row.uuid
        ):  # Only what the user wrote is carried over to the next version.
            artifacts.withdraw(tx, session, now)
            row.title, row.body = "", {"summary": "", "quotes": []}
            continue
        row.title, row.body = cut(row.title, is_echo)[0], _without(row.body, is_echo)
        if before != (row.title, row.body):
            digests.outdate(tx, session.space_id, date.fromisoformat(session.local_date), now, withdraw=True)


def _without(value: Any, goes: Callable[[str], bool]) -> Any:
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
    for row in queries.in_spaces(tx, DigestRow, plan.reach):
        row.text, gone = cut(row.text, partial(plan.has_echo, row.period))
        if gone and not row.edited and (period := periods.parse(row.period)):
            digests.queue_writing(tx, row.space_id, period, now)


def _sessions_left(tx: Transaction, plan: Plan, now: datetime) -> None:
    for session in queries.in_spaces(tx, SessionRow, [plan.space_id]):
        if session.ref not in plan.touched:
            continue
        session.name = _without(session.name or "", partial(plan.has_echo, session.ref)) or None
        if not messages.any_in(tx, session.id):
            tombstones.add(tx, "session", session.uuid)
            queue.drop_for_session(tx, session.ref)
            tx.delete(session)
            continue
        session.opening = messages.opening_of(messages.kept(tx, session.id)) or GAP
        if session.id in plan.sources and sessions.has_had_artifact(tx, session.id):
            queue.add(tx, JobKind.DISTIL, session.ref, Priority.DISTIL, now)
    tx.flush()


def _projects(tx: Transaction, plan: Plan) -> None:
    """One that loses its name takes that of its first line."""
    changes.remove_empty(tx)
    for project in queries.in_spaces(tx, ProjectRow, plan.reach):
        project.instructions = _without(project.instructions, partial(plan.has_echo, project.ref))
        if plan.has_echo(project.ref, project.name) or cut(project.name, partial(plan.has_echo, project.ref))[1]:
            lines = (row.text for row in projects.entry_rows(tx, project.id))
            project.name = tokens.shorten(next(lines, GAP), _NAME_TOKENS)


def _names(tx: Transaction, plan: Plan) -> None:
    queries.delete_claims_without_evidence(tx)
    entities.remove_unused(tx)
    for entity in (each for each in entities.every(tx, plan.space_id) if plan.covers(each.uuid)):
        entity.aliases = [alias for alias in entity.aliases if plan.forgotten.own.isdisjoint(words.terms(alias))]
        if entity.role and not plan.forgotten.own.isdisjoint(words.terms(entity.name)):
            entity.name = ""


def _working_copies(tx: Transaction, plan: Plan) -> None:
    """Drafts, fixed system messages, traces and half-done jobs all hold copies of text."""
    space = tx.get_one(SpaceRow, plan.space_id)
    space.draft = _without(space.draft, partial(plan.has_echo, DRAFT))
    for space_id in plan.reach:
        sessions.refresh_prompts(tx, space_id)
    queries.delete_traces_that_may_hold(tx, plan.touched, plan.reach)
    queries.delete_jobs_of_lost_moments(tx)
    queue.restart_all(tx)

"""Storing claims. The same fact said again adds evidence to the claim that is there."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Any

from sqlmodel import select

from companion.agenda import plans
from companion.memory.claims import entities, timeline, vocabulary
from companion.memory.claims.statement import Proposal, value_key
from companion.store import tombstones
from companion.store.database import Transaction
from companion.store.memory_tables import ClaimRow, EvidenceRow
from companion.store.tables import dated
from companion.text import dates

IDENTITY = ("subject_id", "predicate", "value_key", "positive", "modality", "day")


def record(tx: Transaction, space_id: int, proposals: Iterable[Proposal], now: datetime) -> list[ClaimRow]:
    claims = [add(tx, space_id, each, now) for each in proposals if not is_closed(tx, each)]
    timeline.settle(tx, (each.id for each in claims))
    return claims


def add(tx: Transaction, space_id: int, proposal: Proposal, now: datetime, *, to: ClaimRow | None = None) -> ClaimRow:
    """`to` is a claim that says the same. What holds is left for the caller to settle."""
    claim = to or _read_before(tx, proposal) or _new(tx, space_id, proposal, now)
    if not proposal.doubtful:  # The user has now said it themselves, which no repetition by others amounts to.
        claim.kind = "stated"
    message = proposal.message
    old = tx.get(EvidenceRow, (claim.id, message.id))
    if old is None or not old.firm:
        tx.merge(
            EvidenceRow(claim_id=claim.id, message_id=message.id, text=proposal.evidence, firm=not proposal.doubtful)
        )
    tx.flush()
    return claim


def kept_verbatim(tx: Transaction, proposal: Proposal) -> ClaimRow | None:
    """The claim that holds the proposal's sentence as it was said: remembered, noted or added."""
    query = """SELECT c.id FROM evidence e JOIN claims c ON c.id = e.claim_id
        WHERE e.message_id = ?1 AND e.text = ?2 AND (c.predicate = ?3 OR c.object = ?2)"""
    return tx.get(ClaimRow, tx.number(query, proposal.message.id, proposal.evidence, vocabulary.REMEMBERED) or 0)


def find_or_add(tx: Transaction, now: datetime, **fields: Any) -> ClaimRow:
    wanted = ClaimRow(value_key=value_key(fields["object"]), **fields, **dated(now))
    found = tx.exec(select(ClaimRow).filter_by(**{key: getattr(wanted, key) for key in IDENTITY})).first()
    if found is None:
        tx.add(wanted)
        tx.flush()
    return found or wanted


def evidence(tx: Transaction, claim: ClaimRow) -> list[EvidenceRow]:
    return list(tx.exec(select(EvidenceRow).filter_by(claim_id=claim.id)))


def is_closed(tx: Transaction, proposal: Proposal) -> bool:
    """Words that the user has ruled on, or had forgotten, are not read again."""
    ruled = """SELECT e.text FROM evidence e JOIN claims c ON c.id = e.claim_id
        WHERE e.message_id = ? AND c.ruling IS NOT NULL AND c.ruled_epoch >= ?"""
    message = proposal.message
    if any(text in proposal.evidence for (text,) in tx.sql(ruled, [message.id, message.epoch])):
        return True
    return tombstones.has_words(tx, "evidence", message.uuid, proposal.evidence)


def _new(tx: Transaction, space_id: int, proposal: Proposal, now: datetime) -> ClaimRow:
    user, said_on = entities.user(tx, space_id, proposal.message), date.fromisoformat(proposal.message.local_date)
    is_plan = proposal.predicate == vocabulary.predicate_for("plans")
    past = next((day for _, day in dates.past_days(proposal.text, said_on)), None)
    day = plans.day_in(proposal.evidence, said_on) if is_plan else past
    return find_or_add(
        tx,
        now,
        space_id=space_id,
        subject_id=entities.resolve(tx, user, proposal.subject, now).id,
        predicate=proposal.predicate,
        object=proposal.text,
        modality="plan" if is_plan else "fact",
        day=day and day.isoformat(),
        kind="inferred",
    )


def _read_before(tx: Transaction, proposal: Proposal) -> ClaimRow | None:
    """This sentence from an earlier pass, under whichever subject the user has since given it."""
    query = """SELECT c.id FROM evidence e JOIN claims c ON c.id = e.claim_id
        WHERE e.message_id = ? AND c.value_key = ? AND c.positive"""
    return tx.get(ClaimRow, tx.number(query, proposal.message.id, value_key(proposal.text)) or 0)


def supports_current_claim(tx: Transaction, message_id: int) -> bool:
    query = """SELECT 1 FROM evidence e JOIN claims c ON c.id = e.claim_id
        WHERE e.message_id = ? AND c.status = 'current'"""
    return bool(tx.sql(query, [message_id]))

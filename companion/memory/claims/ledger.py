"""Storing claims. The same fact said again adds evidence to the claim that is there."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from sqlmodel import select

from companion.memory.claims import entities, timeline, vocabulary
from companion.memory.claims.proposals import Proposal
from companion.memory.claims.statement import value_key
from companion.store import tombstones
from companion.store.database import Transaction
from companion.store.memory_tables import ClaimRow, EvidenceRow
from companion.store.tables import dated

IDENTITY = ("subject_id", "predicate", "value_key", "positive", "modality", "day")


def record(tx: Transaction, space_id: int, proposals: Iterable[Proposal], now: datetime) -> list[ClaimRow]:
    """Words that the user has ruled on, or had forgotten, are not read again."""
    claims = []
    for proposal, stored in [(each, _stored(tx, each)) for each in proposals if not _is_closed(tx, each)]:
        claims.append(claim := stored or _add(tx, space_id, proposal, now))
        timeline.settle(tx, claim.subject_id, claim.predicate, claim.value_key)
    return claims


def find_or_add(tx: Transaction, now: datetime, **fields: Any) -> ClaimRow:
    wanted = ClaimRow(value_key=value_key(fields["object"]), **fields, **dated(now))
    found = tx.exec(select(ClaimRow).filter_by(**{key: getattr(wanted, key) for key in IDENTITY})).first()
    if found is None:
        tx.add(wanted)
        tx.flush()
    return found or wanted


def held_predicates(tx: Transaction, space_id: int) -> set[str]:
    """Those with one value at a time that have a value."""
    query = "SELECT DISTINCT predicate FROM claims WHERE space_id = ? AND status = 'current'"
    return {predicate for (predicate,) in tx.sql(query, [space_id]) if vocabulary.is_single(predicate)}


def evidence(tx: Transaction, claim: ClaimRow) -> list[EvidenceRow]:
    return list(tx.exec(select(EvidenceRow).filter_by(claim_id=claim.id)))


def _add(tx: Transaction, space_id: int, proposal: Proposal, now: datetime) -> ClaimRow:
    message, said = proposal.message, proposal.statement
    speaker = entities.speaker(tx, space_id, message)
    about = entities.resolve(tx, speaker, said.about, now) if said.about else None
    kind = "assistant" if message.role != "user" else "inferred" if proposal.doubtful else "stated"
    claim = find_or_add(
        tx,
        now,
        space_id=space_id,
        subject_id=entities.resolve(tx, speaker, said.subject, now).id,
        predicate=said.predicate,
        object=said.object,
        object_id=about and about.id,
        positive=said.positive,
        modality=said.modality,
        day=said.day and said.day.isoformat(),
        kind=kind,
    )
    if kind == "stated":  # The user has now said it themselves, which no repetition by others amounts to.
        claim.kind = kind
    old = tx.get(EvidenceRow, (claim.id, message.id))
    if old is None or not old.firm:
        tx.merge(
            EvidenceRow(claim_id=claim.id, message_id=message.id, text=proposal.sentence, firm=not proposal.doubtful)
        )
    return claim


def _stored(tx: Transaction, proposal: Proposal) -> ClaimRow | None:
    """This reading from an earlier pass, under whichever subject the user has since given it."""
    query = """SELECT c.id FROM evidence e JOIN claims c ON c.id = e.claim_id
        WHERE e.message_id = ? AND e.firm AND c.predicate = ? AND c.value_key = ? AND c.positive = ?"""
    said = proposal.statement
    found = tx.sql(query, [proposal.message.id, said.predicate, value_key(said.object), said.positive])
    return tx.get(ClaimRow, found[0][0]) if found else None


def _is_closed(tx: Transaction, proposal: Proposal) -> bool:
    ruled = """SELECT 1 FROM evidence e JOIN claims c ON c.id = e.claim_id
        WHERE e.message_id = ? AND e.text = ? AND c.ruling IS NOT NULL AND c.ruled_epoch >= ?"""
    message = proposal.message
    return bool(tx.sql(ruled, [message.id, proposal.sentence, message.epoch])) or tombstones.has(
        tx, "evidence", message.uuid, proposal.sentence
    )

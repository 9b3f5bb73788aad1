"""From a stretch of conversation to stored claims: read it, check it, compare it with what is known, and store it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from companion.cancel import Cancel
from companion.distilling.claims import changes, reading
from companion.distilling.claims.changes import Verdict
from companion.distilling.claims.nearest import Known, Neighbours
from companion.jobs.questions import Ask
from companion.llm.requests import Line
from companion.memory.claims import entities, ledger, relations, timeline
from companion.memory.claims.relations import Relation
from companion.memory.claims.statement import USER, Proposal, Who
from companion.runtime import Runtime
from companion.store.database import Transaction
from companion.store.memory_tables import ClaimRow
from companion.store.tables import MessageRow
from companion.text import words

Asker = Callable[[tuple[Line, ...]], Ask]
"""Gives an `Ask` whose questions follow these lines."""

_LANGUAGE_SAMPLE = 2000


@dataclass(frozen=True)
class Learnt:
    proposal: Proposal
    verdicts: list[tuple[Known, Verdict]] = field(default_factory=list)

    @property
    def changes_something(self) -> bool:
        return any(verdict in (Verdict.CHANGES, Verdict.DOUBT) for _, verdict in self.verdicts)


def learn(rt: Runtime, space_id: int, transcript: Sequence[MessageRow], asker: Asker, cancel: Cancel) -> list[Learnt]:
    """All is read before any is compared, so that the server keeps each task's lesson cached."""
    usual = words.language(" ".join(row.text for row in transcript)[:_LANGUAGE_SAMPLE])
    read = asker(reading.lesson(usual))
    with rt.db.read() as tx:
        known = [Who(name=each.name) for each in entities.every(tx, space_id) if each.name not in ("", USER)]
    proposals = [each for part in reading.parts(transcript) for each in reading.read(part, usual, known, read)]
    with rt.db.read() as tx:
        proposals = [each for each in proposals if not ledger.is_closed(tx, each)]
    neighbours, compare, learnt = Neighbours(rt, space_id, cancel), asker(changes.lesson()), []
    for at, proposal in enumerate(proposals):
        nearest = [] if proposal.doubtful else neighbours.of(proposal, proposals[:at])
        learnt.append(Learnt(proposal, [(each, changes.compare(each, proposal, compare)) for each in nearest]))
    return learnt


def store(tx: Transaction, space_id: int, learnt: Sequence[Learnt], now: datetime) -> None:
    stored: list[tuple[Proposal, ClaimRow]] = []

    def row_of(known: Known) -> ClaimRow | None:
        if known.claim_id:
            return tx.get(ClaimRow, known.claim_id)
        return next((row for proposal, row in stored if proposal is known.proposal), None)

    for each in learnt:
        if ledger.is_closed(tx, each.proposal):
            continue
        judged = [(row, verdict) for known, verdict in each.verdicts if (row := row_of(known))]
        same = next((row for row, verdict in judged if verdict is Verdict.REPEATS), None)
        if sum(other.proposal.evidence == each.proposal.evidence for other in learnt) == 1:
            same = ledger.kept_verbatim(tx, each.proposal) or same
        claim = ledger.add(tx, space_id, each.proposal, now, to=same)
        stored.append((each.proposal, claim))
        for old, verdict in judged:
            _relate(tx, claim, old, verdict)
    timeline.settle(tx, (row.id for _, row in stored))


def _relate(tx: Transaction, new: ClaimRow, old: ClaimRow, verdict: Verdict) -> None:
    if verdict is Verdict.CHANGES:
        # Then the older values stay superseded even if the one between them is forgotten.
        older = [other for other, kind in relations.rivals(tx, old) if kind is Relation.CHANGES]
        for other in (old, *(other for other in older if other.status == "superseded")):
            relations.add(tx, new.id, other.id, Relation.CHANGES)
    elif verdict is Verdict.DOUBT:
        relations.add(tx, new.id, old.id, Relation.DOUBT)
    elif verdict is Verdict.REFINES:
        relations.add(tx, new.id, old.id, Relation.REFINES)
    elif verdict is Verdict.SAYS_LESS:
        relations.add(tx, old.id, new.id, Relation.REFINES)

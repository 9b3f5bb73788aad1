"""Working out what holds. It depends on when things were said, and never on when they were stored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion.memory.claims import relations
from companion.memory.claims.relations import Relation
from companion.store.database import Transaction
from companion.store.memory_tables import ClaimRow

# Each further statement closes half of the gap to certainty. These are by judgement, not calibrated.
_FIRST_CONFIDENCE, _DOUBTFUL_CONFIDENCE = 0.9, 0.4
_VOUCHED = ("accepted", "written")


@dataclass(frozen=True, order=True)
class Saying:
    epoch: float
    session: int
    number: int
    day: str
    firm: bool
    imported: bool

    def follows(self, other: "Saying") -> bool:
        """Imported sessions with the same time have no order, and nor have two things in one message."""
        if self.epoch == other.epoch and self.session != other.session and (self.imported or other.imported):
            return False
        return (self.epoch, self.session, self.number) > (other.epoch, other.session, other.number)


def settle(tx: Transaction, claim_ids: Iterable[int]) -> None:
    """Give these claims and their rivals their status, confidence and lifetime. An ID may be of one that is gone."""
    claims = [tx.get_one(ClaimRow, number) for number in sorted(with_rivals(tx, claim_ids))]
    pinned = [claim for claim in claims if claim.pinned and claim.status != "superseded"]
    for claim in claims:
        said = _counted(claim, _sayings(tx, claim))
        if firm := _weigh(claim, said):
            rivals = [(kind, _firm(other, _sayings(tx, other))) for other, kind in relations.rivals(tx, claim)]
            _place(claim, firm, sorted(each for kind, theirs in rivals if kind is Relation.CHANGES for each in theirs))
    for claim in (claim for claim in claims if claim.status == "current"):
        doubts = (other for other, kind in relations.rivals(tx, claim) if kind is Relation.DOUBT)
        if any(other.status in ("current", "disputed") for other in doubts):
            claim.status = "disputed"
    for old in (claim for claim in pinned if claim.status == "superseded"):
        for claim, _ in relations.rivals(tx, old):  # What was worth pinning still is, with its new value.
            claim.pinned |= claim.status == "current"
    tx.flush()


def with_rivals(tx: Transaction, claim_ids: Iterable[int]) -> set[int]:
    """These claims, their rivals, and the rivals of those."""
    found: set[int] = set()
    waiting = set(claim_ids)
    while waiting:
        if claim := tx.get(ClaimRow, waiting.pop()):
            found.add(claim.id)
            waiting |= {other.id for other, _ in relations.rivals(tx, claim)} - found
    return found


def resting_on_session(tx: Transaction, session_id: int) -> set[int]:
    """With their rivals, which have to be settled even if these claims go."""
    query = "SELECT e.claim_id FROM messages m JOIN evidence e ON e.message_id = m.id WHERE m.session_id = ?"
    return with_rivals(tx, (number for (number,) in tx.sql(query, [session_id])))


def _sayings(tx: Transaction, claim: ClaimRow) -> list[Saying]:
    query = """SELECT m.epoch, m.session_id, m.number, m.local_date, e.firm, s.source_key IS NOT NULL
        FROM evidence e JOIN messages m ON m.id = e.message_id JOIN sessions s ON s.id = m.session_id
        WHERE e.claim_id = ? AND m.kept"""
    return sorted(Saying(*row) for row in tx.sql(query, [claim.id]))


def _counted(claim: ClaimRow, said: list[Saying]) -> list[Saying]:
    """Only saying it anew brings back a claim that the user has rejected or replaced."""
    if claim.ruling in ("rejected", "replaced"):
        return [each for each in said if each.firm and each.epoch > (claim.ruled_epoch or 0)]
    return said


def _firm(claim: ClaimRow, said: list[Saying]) -> list[Saying]:
    return [each for each in _counted(claim, said) if each.firm or claim.ruling in _VOUCHED]


def _weigh(claim: ClaimRow, said: list[Saying]) -> list[Saying]:
    """The sayings that make the claim stand. Without any it is a suggestion, or retracted."""
    vouched, firm = claim.ruling in _VOUCHED, _firm(claim, said)
    claim.status, claim.held_to = "suggested" if said else "retracted", None
    claim.held_from = said[0].day if said else claim.held_from
    claim.confidence = (
        1.0 if vouched else 1 - (1 - _FIRST_CONFIDENCE) / 2 ** min(len(firm) - 1, 3) if firm else _DOUBTFUL_CONFIDENCE
    )
    return firm


def _place(claim: ClaimRow, said: Sequence[Saying], against: Sequence[Saying]) -> None:
    last = said[-1]
    later = [each for each in against if each.follows(last)]
    earlier = [each for each in against if last.follows(each)]
    claim.status = "superseded" if later else "disputed" if len(earlier) < len(against) else "current"
    since = next(each for each in said if not earlier or each.follows(earlier[-1]))
    began = claim.day if claim.modality == "fact" else None
    claim.held_from, claim.held_to = began or since.day, later[0].day if later else None

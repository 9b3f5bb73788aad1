"""Working out what holds. It depends on when things were said, and never on when they were stored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlmodel import select

from companion.memory.claims import vocabulary
from companion.store.database import Transaction
from companion.store.memory_tables import ClaimRow

# Each further statement closes half of the gap to certainty. These are by judgement, not calibrated.
_FIRST_CONFIDENCE, _DOUBTFUL_CONFIDENCE = 0.9, 0.4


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


def are_rivals(one: ClaimRow, other: ClaimRow) -> bool:
    """Whether two claims with the same subject and predicate can't both hold."""
    if one.modality != other.modality:
        return False
    if one.value_key == other.value_key:
        return one.positive != other.positive and one.day == other.day
    return one.positive and other.positive and one.modality == "fact" and vocabulary.is_single(one.predicate)


def settle(tx: Transaction, subject_id: int, predicate: str, value_key: str | None = None) -> None:
    """Give each claim on this subject and predicate its status, confidence and lifetime.

    Where a predicate has many values, only those with one `value_key` can be rivals, so only they are compared.
    """
    query, single = (
        select(ClaimRow).filter_by(subject_id=subject_id, predicate=predicate),
        vocabulary.is_single(predicate),
    )
    groups: dict[str, list[ClaimRow]] = {}
    for claim in tx.exec(query if single or value_key is None else query.filter_by(value_key=value_key)):
        groups.setdefault("" if single else claim.value_key, []).append(claim)
    for claims in groups.values():
        _settle_rivals(tx, claims)
    tx.flush()


def _settle_rivals(tx: Transaction, claims: Sequence[ClaimRow]) -> None:
    pinned = [claim for claim in claims if claim.pinned and claim.status != "superseded"]
    standing = [(claim, said) for claim in claims if (said := _weigh(claim, _sayings(tx, claim)))]
    for claim, said in standing:
        _place(claim, said, sorted(s for other, theirs in standing if are_rivals(claim, other) for s in theirs))
    for old in pinned:
        for claim, _ in standing:  # What was worth pinning still is, with its new value.
            claim.pinned |= old.status == "superseded" and claim.status == "current" and are_rivals(old, claim)


def settle_all(tx: Transaction, identities: Iterable[tuple[int, str]]) -> None:
    for subject_id, predicate in set(identities):
        settle(tx, subject_id, predicate)


def resting_on_session(tx: Transaction, session_id: int) -> list[tuple[int, str]]:
    query = """SELECT DISTINCT subject_id, predicate FROM messages m JOIN evidence e ON e.message_id = m.id
        JOIN claims c ON c.id = e.claim_id WHERE m.session_id = ?"""
    return tx.sql(query, [session_id])


def _sayings(tx: Transaction, claim: ClaimRow) -> list[Saying]:
    query = """SELECT m.epoch, m.session_id, m.number, m.local_date, e.firm, s.source_key IS NOT NULL
        FROM evidence e JOIN messages m ON m.id = e.message_id JOIN sessions s ON s.id = m.session_id
        WHERE e.claim_id = ? AND m.kept"""
    return sorted(Saying(*row) for row in tx.sql(query, [claim.id]))


def _weigh(claim: ClaimRow, said: list[Saying]) -> list[Saying]:
    """The sayings that make the claim stand. Without any it is a suggestion, or retracted."""
    vouched = claim.ruling in ("accepted", "written")
    if claim.ruling in ("rejected", "replaced"):  # Only saying it anew brings it back.
        said = [each for each in said if each.firm and each.epoch > (claim.ruled_epoch or 0)]
    firm = [each for each in said if each.firm or vouched]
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

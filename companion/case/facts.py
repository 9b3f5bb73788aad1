"""Claims in the case. They lead to the words that they rest on, and say whether those words still hold."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from companion import ids
from companion.case.need import Need
from companion.index.pieces import MESSAGE, Piece
from companion.memory.claims import entities, graph, timeline, vocabulary
from companion.memory.claims.statement import USER
from companion.store.database import Transaction
from companion.store.memory_tables import ClaimRow, EntityRow
from companion.text import words

_MOST_ASKED, _MOST_LOOKED_AT = 8, 200
_LATEST_EVIDENCE = """SELECT m.session_id, m.number, e.text FROM evidence e JOIN messages m ON m.id = e.message_id
    WHERE e.claim_id = ? AND m.kept ORDER BY m.epoch DESC, m.id DESC LIMIT 1"""


@dataclass(frozen=True)
class Fact:
    """A claim that is no longer simply what its words say."""

    sentence: str
    state: str
    """`superseded`, `disputed`, `rejected`, `corrected`, or `replaces` for a current value that had another before."""
    ended: date | None
    correction: str
    related: tuple[str, ...]
    """The messages to read beside it: the current value first, then the earlier ones, latest first."""
    is_ancient: bool
    """Superseded, and not the value that the current one replaced."""


@dataclass(frozen=True)
class Facts:
    asked: Mapping[str, str] = field(default_factory=dict)
    """The messages that hold what the input asks for by subject and predicate, each with the sentence that does."""
    changed: Mapping[str, Sequence[Fact]] = field(default_factory=dict)
    stale_notes: frozenset[int] = frozenset()
    """The pieces of artifacts that tell of a value which no longer holds, and can't say so."""

    def changed_in(self, piece: Piece) -> list[Fact]:
        return [fact for fact in self.changed.get(piece.ref, ()) if fact.sentence in piece.sentences]


def asked_for(tx: Transaction, need: Need, space_id: int) -> dict[str, str]:
    """ "Where does my sister live?" finds "Noor moved to Leeds", with which it shares no word."""
    if need.kind in ("chatter", "news"):
        return {}
    named, text = entities.mentioned(tx, space_id, need.text), need.text[:2000]
    values = {name: answers for name, each in vocabulary.predicates().items() if (answers := each.answering(text))}
    favourites = vocabulary.pattern(r"\bfavou?rite_(\w+)").findall(text.lower())
    wanted = [*values, *(f"{vocabulary.FAVOURITE} {thing}" for thing in favourites)]
    relatives = [each.id for each in named if each.role]
    subjects = relatives or [each.id for each in named]
    if not named and words.has_cue(text, "personal"):
        subjects = [
            number for (number,) in tx.sql("SELECT id FROM entities WHERE space_id = ? AND name = ?", [space_id, USER])
        ]
    query = """SELECT id, predicate, object FROM claims WHERE status IN ('current', 'disputed') AND (
        subject_id IN (SELECT value FROM json_each(?1)) AND modality = 'fact'
            AND predicate IN (SELECT value FROM json_each(?2))
        OR object_id IN (SELECT value FROM json_each(?3))) ORDER BY object_id IS NOT NULL, id DESC LIMIT ?4"""
    if need.kind == "request":  # Dinner for my sister turns on what she can't eat.
        subjects, wanted = relatives, ["allergic_to", "condition", "is", "likes"]
    introducing = relatives if words.has_cue(text, "asks_name") else []
    rows = tx.sql(query, [json.dumps(subjects), json.dumps(wanted), json.dumps(introducing), _MOST_LOOKED_AT])
    found = [number for number, predicate, value in rows if predicate not in values or values[predicate].search(value)]
    # Of fifty things that the user likes, the words of the question pick better than the predicate does.
    return dict(_latest(tx, number) for number in found) if len(found) <= _MOST_ASKED else {}


def behind(tx: Transaction, found: Sequence[Piece], asked: Mapping[str, str]) -> Facts:
    refs = {piece.row_id: piece.ref for piece in found if piece.source == MESSAGE}
    query = """SELECT e.message_id, e.text, c.id, c.status, c.ruling, EXISTS (SELECT 1 FROM claims o
            WHERE o.subject_id = c.subject_id AND o.predicate = c.predicate AND o.status = 'superseded')
        FROM evidence e JOIN claims c ON c.id = e.claim_id
        WHERE e.message_id IN (SELECT value FROM json_each(?)) AND c.status != 'suggested'"""
    changed = defaultdict(list)
    for message_id, sentence, number, status, ruling, has_past in tx.sql(query, [json.dumps(list(refs))]):
        unusual = status != "current" or ruling == "written" or has_past
        if unusual and (fact := _fact(tx, tx.get_one(ClaimRow, number), sentence)):
            changed[refs[message_id]].append(fact)
    return Facts(asked, changed, _stale_notes(tx, [p for p in found if p.source != MESSAGE]))


def _stale_notes(tx: Transaction, notes: Sequence[Piece]) -> frozenset[int]:
    query = """SELECT m.session_id, c.object FROM messages m JOIN evidence e ON e.message_id = m.id
        JOIN claims c ON c.id = e.claim_id WHERE m.session_id IN (SELECT value FROM json_each(?))
        AND (c.status = 'superseded' OR c.status = 'retracted' AND c.ruling IS NOT NULL)"""
    ended = tx.sql(query, [json.dumps([piece.session_id for piece in notes])])
    return frozenset(
        piece.id
        for session_id, value in ended
        for piece in notes
        if piece.session_id == session_id and any(f" {term} " in piece.terms for term in words.content_terms(value))
    )


def _fact(tx: Transaction, claim: ClaimRow, sentence: str) -> Fact | None:
    if claim.status == "retracted":
        return Fact(sentence, "rejected", None, "", (), is_ancient=False) if claim.ruling == "rejected" else None
    query = """SELECT id FROM claims WHERE subject_id = ? AND predicate = ?
        AND status IN ('current', 'disputed', 'superseded')
        ORDER BY held_to IS NOT NULL, held_to DESC, id DESC LIMIT 200"""
    alike = (tx.get_one(ClaimRow, number) for (number,) in tx.sql(query, [claim.subject_id, claim.predicate]))
    line = [other for other in alike if other is claim or timeline.are_rivals(claim, other)]
    state = claim.status if claim.status != "current" else "corrected" if claim.ruling == "written" else "replaces"
    if state == "replaces" and len(line) < 2:
        return None
    return Fact(
        sentence,
        state,
        date.fromisoformat(claim.held_to) if claim.held_to else None,
        graph.sentence(tx.get_one(EntityRow, claim.subject_id), claim),
        tuple(_latest(tx, other.id)[0] for other in line[:_MOST_ASKED]),
        is_ancient=claim.status == "superseded" and claim not in line[:2],
    )


def _latest(tx: Transaction, claim_id: int) -> tuple[str, str]:
    session, number, text = tx.sql(_LATEST_EVIDENCE, [claim_id])[0]
    return ids.message_id(session, number), text

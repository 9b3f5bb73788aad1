"""A fact that the model notes during the chat. It counts only as far as the user's words bear it out."""

from datetime import datetime

from companion.memory.claims import entities, graph, ledger, proposals
from companion.memory.claims.proposals import Proposal
from companion.memory.claims.statement import SPEAKER, Statement
from companion.memory.claims.vocabulary import NOTED
from companion.store import messages
from companion.store.database import Transaction
from companion.store.tables import MessageRow
from companion.text import words
from companion.text.sentences import is_question, sentences
from companion.values import Claim

# Far enough back to know whether a role-play is going on.
_LOOKED_BACK = 40
_BORNE_OUT = 0.5


def note(tx: Transaction, space_id: int, asking: MessageRow, fact: str, now: datetime) -> list[Claim]:
    """Code's reading of the sentence that the note is about. If it has none, the note becomes a suggestion."""
    recent = messages.tail(tx, asking.session_id, _LOOKED_BACK, before=asking.number + 1)
    subject = words.content_terms(fact) - {"user"}
    said = [
        (row, each) for row in recent if row.role == "user" for each in sentences(row.text) if not is_question(each)
    ]
    shares = [len(subject.intersection(words.terms(sentence))) for _, sentence in said]
    if not subject or max(shares, default=0) < _BORNE_OUT * len(subject):
        return []
    message, sentence = said[len(shares) - 1 - shares[::-1].index(max(shares))]
    read = proposals.propose(recent, entities.known_names(tx, space_id))
    chosen = proposals.likeliest([each for each in read if (each.message.id, each.sentence) == (message.id, sentence)])
    suggestion = Proposal(message, sentence, Statement(SPEAKER, NOTED, " ".join(fact.split())), doubtful=True)
    return graph.values(tx, ledger.record(tx, space_id, chosen or [suggestion], now))


def suggest(tx: Transaction, space_id: int, message: MessageRow, sentence: str, now: datetime) -> None:
    """Offer the user a sentence of theirs to keep, unless a claim rests on it already."""
    unclaimed = """SELECT 1 FROM messages m WHERE id = ?1 AND instr(m.text, ?2)
        AND NOT EXISTS (SELECT 1 FROM evidence e WHERE e.message_id = ?1 AND e.text = ?2)"""
    if tx.sql(unclaimed, [message.id, sentence]):
        ledger.record(tx, space_id, [Proposal(message, sentence, Statement(SPEAKER, NOTED, sentence), True)], now)

"""Answering "why didn't you remember this?" with the stage that lost it."""

from sqlmodel import col, select

from companion import ids
from companion.case.explain import trace
from companion.case.stages.select import Verdict
from companion.errors import InvalidInput, NotFound
from companion.index import keywords, pieces
from companion.store import messages, spaces
from companion.store.database import Transaction
from companion.store.tables import MessageRow, SessionRow
from companion.text import tokens, words
from companion.values import NO_TRACE, Loss, Trace

# A message is the thing asked about if it has this share of its words.
_SAME_THING = 0.6
_STAGES = {
    Verdict.OUTRANKED: ("ranking", "It was found, but others ranked higher."),
    Verdict.NOT_NEEDED: ("selection", "It was found, but didn't seem needed for that message."),
    Verdict.HELD_BACK: ("access", "You asked for it not to be brought up."),
    Verdict.DISMISSED: ("selection", "You marked it as not relevant to a message like that one."),
    Verdict.OUTDATED: ("integration", "It was found, but something that you said later replaced it."),
    Verdict.REPEATED: ("integration", "It was merged with another that says the same."),
    Verdict.NO_ROOM: ("budget", "It was chosen, but there was no room left for it."),
}
_ORDER = ("never stored", "access", "retrieval", "ranking", "selection", "integration", "budget", "not lost")


def explain(tx: Transaction, reply: MessageRow, missing: str) -> Loss:
    """`missing` is a message's ID, or some of its words. Of several such messages, the one that got furthest."""
    record = trace.load(tx, reply)
    if record.kind is None:
        raise NotFound(f"{reply.ref} {NO_TRACE}")
    by_id = ids.parse_session(missing) is not None
    wanted = set() if by_id else words.content_terms(missing[:2000]) or set(words.terms(missing[:2000]))
    if not (by_id or wanted):
        raise InvalidInput("Say what was missing, in a few of its words or by its message ID.")
    found = [messages.by_id(tx, missing)] if by_id else _holding(tx, wanted, reply)
    never = Loss("never stored", None, "No earlier message says that. Try other words, or a message's ID.")
    losses = [_loss(tx, reply, record, message, wanted) for message in found]
    return max(losses, key=lambda loss: _ORDER.index(loss.stage), default=never)


def _holding(tx: Transaction, wanted: set[str], reply: MessageRow) -> list[MessageRow]:
    hits = [piece for space in spaces.every(tx) for piece in keywords.best(tx, space.id, sorted(wanted), 50)]
    indexed = [piece.row_id for piece in pieces.load(tx, hits, with_vectors=False) if piece.source == pieces.MESSAGE]
    query = select(MessageRow).where(col(MessageRow.id).in_(indexed) | ~col(MessageRow.kept), MessageRow.id < reply.id)
    shares = [
        (len(wanted.intersection(words.terms(row.text))) / len(wanted), row)
        for row in tx.exec(query)
        if row.id != reply.parent_id
    ]
    best = max((share for share, _ in shares), default=0)
    return [row for share, row in shares if share == best >= _SAME_THING]


def _loss(tx: Transaction, reply: MessageRow, record: Trace, message: MessageRow, wanted: set[str]) -> Loss:
    def lost(stage: str, why: str) -> Loss:
        return Loss(stage, message.ref, f"{why} {message.ref} says: {tokens.shorten(message.text, 60)}")

    candidate = next((each for each in record.candidates if each.id == message.ref), None)
    if message.id > reply.id:
        return lost("never stored", "It hadn't been said yet.")
    if message.ref in record.in_prompt:
        return lost("not lost", "It was in the prompt, among the recent messages.")
    in_portrait = words.terms(record.portrait.get(message.ref, ""))
    if in_portrait and wanted.intersection(words.terms(message.text)).issubset(in_portrait):
        return lost("not lost", "It was in the portrait, and the model had it.")
    if message.ref in record.sources:
        if candidate and not wanted.intersection(words.terms(message.text)).issubset(words.terms(record.case)):
            return lost("integration", "Its message was recalled, but cut to other sentences.")
        return lost("not lost", "It was recalled, and the model had it.")
    if candidate:
        return lost(*_STAGES.get(Verdict(candidate.verdict), ("not lost", "It was in the prompt already.")))
    said_in, asked_in = (tx.get_one(SessionRow, each.session_id).space_id for each in (message, reply))
    if said_in not in spaces.readable(tx, asked_in):
        return Loss("access", None, "It is in another space.")
    if not message.kept:
        return lost("access", "It is on a branch that was edited or regenerated away.")
    if record.kind == "chatter":
        return lost("selection", "That message was taken for small talk, which needs no memory.")
    return lost("retrieval", "Neither its words nor its meaning were close enough to be found.")

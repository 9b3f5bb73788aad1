"""Finding all that a forget takes with it. Nothing is changed here."""

from collections.abc import Callable, Mapping, Sequence

from companion import ids
from companion.errors import InvalidInput
from companion.forgetting import derived, queries, tracing
from companion.forgetting.plan import Choices, Plan
from companion.memory.claims import ledger
from companion.store import attachments, messages, records, sessions, spaces
from companion.store.database import Transaction
from companion.store.memory_tables import ClaimRow
from companion.store.tables import MessageRow, NoteRow, SessionRow
from companion.text.sentences import sentences
from companion.values import Going


def space_of(tx: Transaction, ref: str, space_id: int | None = None) -> int:
    if ids.number("C", ref) is not None:
        return records.by_id(tx, ClaimRow, ref, space_id).space_id
    if ids.parse_session(ref) is None:
        raise InvalidInput(f"{ref[:60]!r} is not the ID of a message (S12.4), a session (S12) or a claim (C31).")
    return sessions.by_id(tx, ref, [space_id] if space_id else None).space_id


def make(tx: Transaction, refs: Sequence[str], choices: Choices) -> Plan:
    plan = Plan(space_of(tx, refs[0]), choices)
    for ref in refs:
        _aim_at(tx, plan, ref)
    _widen(tx, plan)
    if plan.messages or plan.cuts:
        tracing.learn_what_goes(tx, plan)
        tracing.through_own_words(tx, plan)
        tracing.through_replies(tx, plan)
    derived.add(tx, plan)
    return plan


def remake(
    tx: Transaction,
    session_id: int,
    refs: Sequence[str],
    cuts: Mapping[int, Sequence[str]],
    is_unseen: Callable[[str], bool] | None,
) -> Plan:
    """From a session's tombstones, which already say which replies echoed it.

    `is_unseen` tells by its UUID a reply that the forget couldn't see, which is then searched for echoes too.
    """
    plan = Plan(tx.get_one(SessionRow, session_id).space_id, Choices())
    rows = [row for number in cuts if (row := tx.get(MessageRow, number))]
    for ref in refs:
        _aim_at(tx, plan, ref)
    for row in (row for row in rows if row.role == "user"):
        plan.cut_words(row, cuts[row.id])
    _widen(tx, plan)
    if plan.messages or plan.cuts:
        tracing.learn_what_goes(tx, plan)
        if is_unseen:
            tracing.through_replies(tx, plan, is_unseen)
    for row in (row for row in rows if row.role != "user"):
        plan.cut_echoes(row, cuts[row.id])
    derived.add(tx, plan)
    return plan


def _aim_at(tx: Transaction, plan: Plan, ref: str) -> None:
    if ids.number("C", ref) is not None:
        claim = records.by_id(tx, ClaimRow, ref)
        plan.claims[claim.id] = claim
        for row in ledger.evidence(tx, claim) if plan.choices.evidence else ():
            message = tx.get_one(MessageRow, row.message_id)
            plan.cut_words(message, [each for each in sentences(message.text) if each in row.text or row.text in each])
        return
    for message in [messages.by_id(tx, ref)] if "." in ref else queries.on_every_branch(tx, sessions.by_id(tx, ref).id):
        plan.delete(message)


def _widen(tx: Transaction, plan: Plan) -> None:
    """To the spaces that may have seen it, and to the files that came with it."""
    plan.reach = [plan.space_id]
    for space in plan.reach:  # It grows meanwhile, since a reader's echo may have been read in turn.
        plan.reach += {*spaces.readers(tx, space), *queries.spaces_shown_sessions_of(tx, space)}.difference(plan.reach)
    for message in list(plan.messages.values()):
        texts = [message.text, *(row.text for row in queries.edited_away(tx, message))]
        for number in attachments.rows_of_message(tx, plan.space_id, "\n".join(texts), message.epoch):
            plan.attachments[number] = note = tx.get_one(NoteRow, number)
            plan.going[Going(note.ref, "attachment", note.name)] = None
            plan.touched.add(note.ref)

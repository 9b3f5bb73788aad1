""" "Keep this, but don't bring it up". All that a forget would take is kept from prompts and from other agents."""

from collections.abc import Sequence
from datetime import date, datetime

from companion import ids
from companion.errors import InvalidInput
from companion.forgetting import planning, queries
from companion.forgetting.echoes import Forgotten, Setting
from companion.forgetting.plan import Choices
from companion.jobs import queue
from companion.jobs.kinds import JobKind
from companion.llm.priority import Priority
from companion.memory import digests
from companion.memory.claims import ledger
from companion.store import attachments, messages, records, restrictions, sessions, spaces, state, withheld
from companion.store.database import Transaction
from companion.store.memory_tables import ClaimRow
from companion.store.tables import MessageRow, NoteRow, SessionRow
from companion.text.sentences import sentences


def messages_behind(tx: Transaction, ref: str, space_id: int | None = None) -> list[MessageRow]:
    """A message, all of a session's, those that a claim rests on, or those that a file came with."""
    if ids.number("C", ref) is not None:
        claim = records.by_id(tx, ClaimRow, ref, space_id)
        return [tx.get_one(MessageRow, row.message_id) for row in ledger.evidence(tx, claim)]
    if ids.number("N", ref) is not None:
        if holders := attachments.holders(tx, records.by_id(tx, NoteRow, ref, space_id).uuid):
            return holders
        raise InvalidInput(f"{ref.upper()} came with no message. `companion notes remove` takes it out of memory.")
    session = sessions.by_id(tx, ref, [space_id] if space_id else None)
    return [messages.by_id(tx, ref)] if "." in ref else messages.kept(tx, session.id)


def hold_back(
    tx: Transaction, rows: Sequence[MessageRow], quiet: bool, now: datetime, *, asked_in: MessageRow | None = None
) -> None:
    """`asked_in` is the message that asked for it. To let that one come up again undoes all that it did."""
    for row in rows:
        others = [] if quiet else [*queries.edited_away(tx, row), *queries.held_back_by(tx, row)]
        for each in (tx.get_one(MessageRow, each.id) for each in (row, *others)):
            if each.quiet != quiet:
                each.quiet, each.held_back_by = quiet, asked_in.id if asked_in else None
    settle(tx, now)


def settle(tx: Transaction, now: datetime) -> None:
    """Work out what is withheld, from the messages that the user has held back."""
    tx.changed.add(restrictions.CHANGED)
    before, hidden = withheld.refs(tx), set(queries.replies_to_quiet(tx))
    for refs in queries.quiet_by_space(tx).values():
        held = (each["uuid"] for ref in refs for each in messages.by_id(tx, ref).attachments)
        plan = planning.make(tx, refs, Choices(also=[f"N{attachments.row_of(tx, each)}" for each in held]))
        hidden |= {each.id for each in plan.going} | set(map(ids.session_id, plan.sources))
    state.remove_if(tx, withheld.OWED, "yes")
    if hidden == before:
        return
    withheld.replace(tx, hidden)
    queue.restart_all(tx)
    for space in spaces.every(tx):
        sessions.refresh_prompts(tx, space.id)
    for number in {parsed[0] for ref in hidden ^ before if (parsed := ids.parse_session(ref))}:
        if session := tx.get(SessionRow, number):
            digests.outdate(tx, session.space_id, date.fromisoformat(session.local_date), now, withdraw=True)
            if session.ref in before - hidden and session.state == "distilled":  # It may have been read without it.
                queue.add(tx, JobKind.DISTIL, session.ref, Priority.BULK, now)


def follow(tx: Transaction, reply: MessageRow) -> None:
    """A new reply that tells of something withheld, because the user asked about it, is withheld in its turn."""
    if not (hidden := withheld.refs(tx)):
        return
    if (asked := tx.get(MessageRow, reply.parent_id or 0)) and asked.ref in hidden:
        withheld.replace(tx, hidden | {reply.ref})
        return
    seen = (row for ref in hidden.intersection(reply.shown) if (row := messages.find(tx, ref)))
    told = Forgotten([each for row in seen for each in sentences(row.text)])
    retells = any(told.is_retold_by(each, Setting(is_about_user=True)) for each in sentences(reply.text))
    if retells or not hidden.isdisjoint(reply.sources):
        withheld.add_asked_for(tx, reply.ref)

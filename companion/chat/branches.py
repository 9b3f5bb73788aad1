"""Editing and regenerating. Nothing is overwritten: each makes a branch, and memory follows the kept one."""

from companion.cancel import Cancel
from companion.chat import boundaries, intake, prompt, turn
from companion.errors import InvalidInput
from companion.jobs import queue
from companion.llm.priority import Priority
from companion.llm.stream import Listener
from companion.memory import artifacts
from companion.runtime import Runtime
from companion.store import messages
from companion.store.database import Transaction
from companion.store.tables import MessageRow, SessionRow, SpaceRow
from companion.values import Turn


def regenerate(rt: Runtime, ref: str, listen: Listener, cancel: Cancel) -> Turn:
    """`ref` is a reply, or the user's message to answer again. If no new reply comes, the old one stays."""
    space, session, message = _locate(rt, ref)
    with turn.floor(rt, space.id):
        with rt.db.write() as tx:
            asked = tx.get(MessageRow, message.parent_id or 0) if message.role == "assistant" else message
            if asked is None or asked.role != "user":
                raise InvalidInput(f"{message.ref} doesn't answer a message of yours, so it can't be regenerated.")
            old_end = messages.last(tx, session.id)
            messages.keep_path_to(tx, tx.get_one(SessionRow, session.id), asked.id)
        try:
            return turn.respond(rt, space, asked, listen, cancel)
        finally:
            with rt.db.write() as tx:
                new_end = messages.last(tx, session.id)
                if old_end and new_end and new_end.id == asked.id:
                    messages.keep_path_to(tx, tx.get_one(SessionRow, session.id), old_end.id)
                else:
                    _changed(rt, tx, session.id)


def edit(rt: Runtime, ref: str, text: str, listen: Listener, cancel: Cancel) -> Turn:
    space, session, message = _locate(rt, ref)
    if message.role != "user":
        raise InvalidInput(f"{message.ref} is a reply. Edit a message of yours, or regenerate the reply.")
    with turn.floor(rt, space.id):
        with intake.keeping_draft(rt, space.id, text):
            text = intake.check(text, prompt.frame_for(rt, space, session))
        with rt.db.write() as tx:
            session = tx.get_one(SessionRow, session.id)
            messages.keep_path_to(tx, session, message.parent_id)
            edited = messages.append(tx, session, "user", text, rt.clock(), speaker=message.speaker)
            _changed(rt, tx, session.id)
        try:
            return turn.respond(rt, space, edited, listen, cancel)
        finally:
            with rt.db.write() as tx:
                _changed(rt, tx, session.id)


def switch(rt: Runtime, ref: str) -> None:
    """Keep the branch that runs through this message."""
    space, session, message = _locate(rt, ref)
    with boundaries.exclusive(rt, space.id), rt.db.write() as tx:
        if not tx.get_one(MessageRow, message.id).kept:
            messages.keep_path_to(tx, tx.get_one(SessionRow, session.id), messages.latest_leaf(tx, message))
            _changed(rt, tx, session.id)


def _locate(rt: Runtime, ref: str) -> tuple[SpaceRow, SessionRow, MessageRow]:
    with rt.db.read() as tx:
        message = messages.by_id(tx, ref)
        session = tx.get_one(SessionRow, message.session_id)
        return tx.get_one(SpaceRow, session.space_id), session, message


def _changed(rt: Runtime, tx: Transaction, session_id: int) -> None:
    """A closed session's artifact told of the old branch, and so may any system message built since."""
    session = tx.get_one(SessionRow, session_id)
    if session.state != "open":
        artifacts.withdraw(tx, session)
        queue.add(tx, boundaries.DISTIL, session.ref, Priority.DISTIL, rt.clock())
        tx.sql("UPDATE sessions SET system = NULL WHERE space_id = ? AND system IS NOT NULL", [session.space_id])

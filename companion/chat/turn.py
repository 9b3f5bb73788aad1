"""One turn: accept the user's words, build the case and the prompt, stream the reply, record it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from companion.cancel import Cancel
from companion.case.build import build_case
from companion.chat import boundaries, intake, prompt
from companion.chat.infer import infer
from companion.chat.recorder import Recorder
from companion.errors import Cancelled, WindowOverflow
from companion.index import upkeep
from companion.llm.priority import Priority
from companion.llm.stream import Listener
from companion.runtime import Runtime
from companion.store import messages
from companion.store.tables import MessageRow, SessionRow, SpaceRow
from companion.values import Delta, Turn


@contextmanager
def floor(rt: Runtime, space_id: int) -> Iterator[None]:
    """The user has the floor: the space is theirs, and background work gives way."""
    with boundaries.exclusive(rt, space_id), rt.precedence.flag(Priority.TURN, space_id):
        yield


def say(rt: Runtime, space: SpaceRow, text: str, listen: Listener, cancel: Cancel) -> Turn:
    with ExitStack() as held:
        with intake.keeping_draft(rt, space.id, text):
            held.enter_context(floor(rt, space.id))
            message = intake.accept(rt, space, text)
        return respond(rt, space, message, listen, cancel)


def respond(rt: Runtime, space: SpaceRow, message: MessageRow, listen: Listener, cancel: Cancel) -> Turn:
    listen(Delta("accepted", message.ref))
    try:
        reply = _reply(rt, space, message, listen, cancel)
    except WindowOverflow:  # The gate has now learnt that this model needs more tokens than estimated.
        with rt.db.write() as tx:
            messages.keep_path_to(tx, tx.get_one(SessionRow, message.session_id), message.id)
        reply = _reply(rt, space, message, listen, cancel)
    upkeep.index_session(rt, message.session_id, cancel)
    with rt.db.read() as tx:
        asked, *answered = messages.values(tx, [message, reply] if reply else [message])
    return Turn(asked, answered[0] if answered else None)


def _reply(rt: Runtime, space: SpaceRow, message: MessageRow, listen: Listener, cancel: Cancel) -> MessageRow | None:
    frame, hot, situation, dateline = prompt.surroundings(rt, space, message)
    reply = Recorder(rt, message, frame.model, listen)
    state = "interrupted"
    try:
        case = build_case(rt, message.text, situation, cancel)
        asked = prompt.Prompt(frame, hot, case.text, dateline, message.text)
        reply.rests_on(asked, case, situation)
        state = "complete" if infer(rt, situation, asked, reply, cancel).finished else "cut"
    except Cancelled:
        state = "stopped"
    finally:
        stored = reply.finish(state)
    return stored

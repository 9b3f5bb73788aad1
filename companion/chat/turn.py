"""One turn: accept the user's words, build the case and the prompt, stream the reply, record it."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace

from companion.agenda import follow_ups
from companion.cancel import Cancel
from companion.case.build import Case, CaseBuilder, build_case
from companion.chat import accepting, boundaries, catching_up, consulting, corrections, reaching
from companion.chat.acting import Acting
from companion.chat.prompt import assembly, openers
from companion.chat.prompt.assembly import Frame, Surroundings
from companion.chat.reply.generating import infer
from companion.chat.reply.recorder import Recorder
from companion.documents import attaching
from companion.errors import Cancelled, FeatureMissing, ModelError, StorageError, WindowOverflow
from companion.events import Present
from companion.index import upkeep
from companion.llm.priority import Priority
from companion.llm.replies.stream import Listener
from companion.memory import annotations
from companion.runtime import Runtime
from companion.store import messages, sessions
from companion.store.tables import MessageRow, SessionRow, SpaceRow
from companion.values import Delta, MessageState, Turn


@contextmanager
def floor(rt: Runtime, space_id: int) -> Iterator[None]:
    """The user has the floor: the space is theirs, and background work gives way."""
    rt.events.announce(Present())
    with boundaries.exclusive(rt, space_id), rt.precedence.flag(Priority.TURN, space_id):
        try:
            yield
        finally:
            rt.events.announce(Present())  # A long reply is no lull.


def say(
    rt: Runtime,
    space: SpaceRow,
    text: str,
    sources: Sequence[attaching.Source],
    listen: Listener,
    cancel: Cancel,
    build: CaseBuilder,
) -> Turn:
    with ExitStack() as held:
        with accepting.keeping_draft(rt, space.id, text):
            files = attaching.read(rt, rt.model(space.id), sources, listen, cancel, space.id) if sources else []
            held.enter_context(floor(rt, space.id))
            message, frame = accepting.accept(rt, space, text, files)
        return respond(rt, space, message, listen, cancel, build, frame)


def respond(
    rt: Runtime,
    space: SpaceRow,
    message: MessageRow,
    listen: Listener,
    cancel: Cancel,
    build: CaseBuilder = build_case,
    frame: Frame | None = None,
) -> Turn:
    """From a stored message to its stored reply."""
    listen(Delta("accepted", message.ref))
    try:
        return _respond(rt, space, message, listen, cancel, build, frame)
    except (WindowOverflow, FeatureMissing):  # The gate has now learnt what this model can take.
        with rt.db.write() as tx:
            messages.keep_path_to(tx, tx.get_one(SessionRow, message.session_id), message.id)
        return _respond(rt, space, message, listen, cancel, build, None)


def _respond(
    rt: Runtime,
    space: SpaceRow,
    message: MessageRow,
    listen: Listener,
    cancel: Cancel,
    build: CaseBuilder,
    frame: Frame | None,
) -> Turn:
    around = assembly.surroundings(rt, space, accepting.session_of(rt, space, message), message, frame)
    reply = Recorder(rt, message, around.frame.model, listen)
    acting = Acting.of(rt, message, around, reply, cancel)
    state: MessageState = "interrupted"
    case = None
    try:
        consulting.check_pictures(rt, around)
        if reaching.read_links(acting):
            around, acting = _looked_around_again(acting, space, reply)
        text = reaching.without_links(message)
        case = build(rt, consulting.typed_or_implied(text, around), around.situation, cancel)
        if catching_up.update_page(acting, case):
            around, acting = _looked_around_again(acting, space, reply)
            case = build(rt, consulting.typed_or_implied(text, around), around.situation, cancel)
        if acting.before_reply(case.need):
            state = "complete"
        else:
            around = replace(around, carried_out=acting.note)
            reply.may_tell_of(around, case)
            prompt, case = consulting.prompt_for(rt, text, around, case, reply.hear, cancel)
            reply.rests_on(prompt, case)
            _tell_if_recall_is_weakened(rt, message, around, case, reply)
            state = "complete" if infer(rt, prompt, acting, case).finished else "cut"
    except Cancelled:
        state = "stopped"
    except ModelError as error:
        acting.name_what_was_not_done(error)
        raise
    finally:
        stored = reply.finish(state)
    if stored and not reply.by_code:
        _move_threads_on(rt, space.id, message, stored, around, case)
    upkeep.index_session(rt, message.session_id, cancel)
    return _turn(rt, message, stored, bool(reply.by_code and reply.by_code.awaits_confirmation))


def _looked_around_again(acting: Acting, space: SpaceRow, reply: Recorder) -> tuple[Surroundings, Acting]:
    rt, message = acting.asking.rt, acting.asking.message
    around = assembly.surroundings(rt, space, accepting.session_of(rt, space, message), message)
    return around, replace(Acting.of(rt, message, around, reply, acting.asking.cancel), note=acting.note)


def _tell_if_recall_is_weakened(
    rt: Runtime, asked: MessageRow, around: Surroundings, case: Case, reply: Recorder
) -> None:
    embedder = rt.settings.current().embed_model
    if not (embedder and case.need.terms and case.need.meaning is None):
        return
    with rt.db.read() as tx:
        has_past = bool(around.hot) or sessions.any_besides(tx, asked.session_id)
    if has_past:
        reply.hear(Delta("activity", f"Recalled by keywords alone, since {embedder} isn't ready"))


def _move_threads_on(
    rt: Runtime, space_id: int, asked: MessageRow, reply: MessageRow, around: Surroundings, case: Case | None
) -> None:
    opener = around.opener
    with suppress(StorageError), rt.db.write() as tx:  # The turn itself is stored.
        follow_ups.after_turn(tx, space_id, asked, reply.text, opener.id if opener else None, rt.clock())
        if case:
            corrections.queue_if_correcting(tx, asked, case, rt.clock())
        if opener:
            openers.note_used(tx, space_id, opener, rt.clock())
        if around.whisper:
            annotations.note_whispered(tx, around.whisper.id)


def _turn(rt: Runtime, message: MessageRow, reply: MessageRow | None, awaits_confirmation: bool) -> Turn:
    with rt.db.read() as tx:
        stored = {row.id: row for row in messages.in_order(tx, [message.id, reply.id if reply else 0])}
        # A confirmation that repeated the secret has gone with it.
        asked, *answered = messages.values(tx, list(({message.id: message} | stored).values()))
    return Turn(asked, answered[0] if answered else None, awaits_confirmation)

"""Keeping the indexes up to date, in small transactions, so that it can stop and resume anywhere."""

import time
from collections.abc import Sequence
from contextlib import suppress

from companion.cancel import Cancel
from companion.errors import Cancelled, ModelError, StorageError
from companion.index import keywords, pieces, profile, schema, vectors
from companion.index.pieces import Piece
from companion.jobs import queue
from companion.jobs.kinds import JobKind
from companion.llm.embedder import Embedder, Vectors
from companion.llm.priority import Priority
from companion.runtime import Runtime
from companion.store import state
from companion.store.tables import JobRow
from companion.values import Progress, Report

_PIECES_A_STEP, _PIECES_A_TURN = 32, 6
# A job takes this many steps and queues itself again, so that more urgent jobs get their turn.
_STEPS_A_JOB = 10
_CHOSEN, _REBUILDING = "index embed_model", "index rebuilding"


def embedder(rt: Runtime, priority: Priority, cancel: Cancel) -> Embedder | None:
    model = rt.settings.current().embed_model
    return Embedder(rt.server.for_embeddings, rt.precedence, model, priority, cancel) if model else None


def embed_queries(rt: Runtime, cancel: Cancel, texts: Sequence[str]) -> tuple[Vectors, profile.Profile] | None:
    """Centred. None while there is no embedder to use, and a turn then goes on by words."""
    with suppress(ModelError):
        if using := embedder(rt, Priority.TURN, cancel):
            tag = profile.tag(using)
            with rt.db.read() as tx:
                known = vectors.profile_for(tx, tag)
            if known:
                return known.centre(using.embed(texts, "query"), "query"), known
    return None


def index_keywords(rt: Runtime) -> int:
    """One batch. Returns its size."""
    with rt.db.read() as tx:
        if not keywords.waiting(tx, limit=1):
            return 0
    with rt.db.write() as tx:
        return keywords.catch_up(tx)


def index_vectors(rt: Runtime, using: Embedder) -> int:
    """One batch. Returns its size."""
    tag, known = _profile(rt, using)
    with rt.db.read() as tx:
        batch = vectors.next_batch(tx, _PIECES_A_STEP)
    if batch:
        _embed(rt, using, tag, known, batch)
    return len(batch)


def index_all(rt: Runtime, report: Report, cancel: Cancel) -> None:
    """Keywords first, so that if the embedder fails everything can still be found."""
    with rt.db.read() as tx:
        done, total = 0, keywords.waiting(tx)
    while step := index_keywords(rt):
        cancel.check()
        report(Progress("Indexing words", done := done + step, total))
    using, done = embedder(rt, Priority.REST, cancel), 0
    while using and (step := index_vectors(rt, using)):
        if not done:
            with rt.db.read() as tx:
                total = step + vectors.waiting(tx)
        report(Progress("Indexing meaning", done := done + step, total))


def reindex(rt: Runtime, report: Report, cancel: Cancel) -> int:
    with rt.db.read() as tx:
        interrupted = bool(state.get(tx, _REBUILDING)) and bool(keywords.waiting(tx, 1) or vectors.waiting(tx, 1))
    if not interrupted:
        if using := embedder(rt, Priority.REST, cancel):
            using.identity()  # Good vectors aren't thrown away while the embedder is out of reach.
        with rt.db.write() as tx:
            schema.recreate(tx)
            state.put(tx, _REBUILDING, "yes")
    index_all(rt, report, cancel)
    with rt.db.write() as tx:
        state.put(tx, _REBUILDING, "")
        return int(tx.sql("SELECT count(*) FROM pieces")[0][0])


def index_session(rt: Runtime, session_id: int, cancel: Cancel) -> None:
    """After a turn: its own messages alone, since the user is waiting. The job takes up any backlog or failure."""
    with suppress(ModelError, StorageError, Cancelled):
        index_keywords(rt)
        if using := embedder(rt, Priority.TURN, cancel):
            with rt.db.read() as tx:
                is_new_store = state.get(tx, _CHOSEN) is None
            if is_new_store:  # The job waits for a pause, which would leave the whole first session without vectors.
                index_vectors(rt, using)
            tag = profile.tag(using)
            with rt.db.read() as tx:
                known, batch = vectors.profile_for(tx, tag), vectors.latest_of(tx, session_id, _PIECES_A_TURN)
            if known and batch:
                _embed(rt, using, tag, known, batch)


def embed_for_a_while(rt: Runtime, piece_ids: Sequence[int], seconds: float, report: Report, cancel: Cancel) -> None:
    """While the user waits: these pieces, in this order, until the time is up. The job takes up the rest."""
    with suppress(ModelError, StorageError):
        if (using := embedder(rt, Priority.TURN, cancel)) is None:
            return
        tag, known = _profile(rt, using)
        with rt.db.read() as tx:
            waiting = vectors.waiting_among(tx, piece_ids)
        began = time.monotonic()
        for done in range(0, len(waiting), _PIECES_A_TURN):
            if (spent := time.monotonic() - began) > seconds:
                return
            report(Progress("Indexing meaning", round(100 * max(spent / seconds, done / len(waiting))), 100))
            with rt.db.read() as tx:
                batch = pieces.load(tx, waiting[done : done + _PIECES_A_TURN], with_vectors=False)
            if batch:
                _embed(rt, using, tag, known, batch)


def index_some(rt: Runtime, cancel: Cancel) -> bool:
    """A few batches. Returns whether more may be waiting."""
    using = embedder(rt, Priority.REST, cancel)
    for _ in range(_STEPS_A_JOB):
        cancel.check()
        if not (index_keywords(rt) or (using and index_vectors(rt, using))):
            return False
    return True


def queue_if_behind(rt: Runtime) -> None:
    model = rt.settings.current().embed_model
    with rt.db.read() as tx:
        behind = keywords.waiting(tx, 1) or (model and (vectors.waiting(tx, 1) or state.get(tx, _CHOSEN) != model))
        job = queue.find(tx, JobKind.INDEX, "")
    if bool(behind) != bool(job):
        with rt.db.write() as tx:
            queue.finish(tx, job) if job else queue.add(tx, JobKind.INDEX, "", Priority.REST, rt.clock())


def run_job(rt: Runtime, _: JobRow, cancel: Cancel) -> None:
    if index_some(rt, cancel):
        with rt.db.write() as tx:
            queue.add(tx, JobKind.INDEX, "", Priority.REST, rt.clock())


def adopt(rt: Runtime, model: str, tag: str, known: profile.Profile) -> None:
    """Make the index this embedder's. Another's vectors go in the same transaction."""
    with rt.db.write() as tx:
        state.put(tx, _CHOSEN, model)
        if vectors.profile_for(tx, tag) is None:
            vectors.start_over(tx, tag, known)


def _profile(rt: Runtime, using: Embedder) -> tuple[str, profile.Profile]:
    """The embedder's tag and profile. A new embedder is learnt first, and the vectors start over."""
    tag = profile.tag(using)
    with rt.db.read() as tx:
        known, chosen = vectors.profile_for(tx, tag), state.get(tx, _CHOSEN)
    if known is None or chosen != using.model:
        adopt(rt, using.model, tag, known := known or profile.learn(using))
    return tag, known


def _embed(rt: Runtime, using: Embedder, tag: str, known: profile.Profile, batch: list[Piece]) -> None:
    try:
        centred = known.centre(using.embed([s for piece in batch for s in piece.sentences], "document"), "document")
    except profile.EmbedderChangedError:
        with rt.db.write() as tx:
            vectors.disown(tx)
        return
    with rt.db.write() as tx:
        if vectors.profile_for(tx, tag):
            vectors.store(tx, batch, centred, known)

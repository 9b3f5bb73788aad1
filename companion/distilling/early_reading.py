"""Reading an open session for claims and projects in its pauses, so that less is left for the close.

Nothing is learnt yet: the job only keeps the model's answers as its progress, and waits for the next message. The
distilling job asks the same questions, and takes over those answers. A question that has changed is asked again.
"""

from contextlib import suppress
from datetime import timedelta

from companion.cancel import Cancel
from companion.distilling import claims_job, projects_job
from companion.errors import ModelError
from companion.jobs import questions, queue
from companion.jobs.kinds import JobKind
from companion.jobs.steps import Steps
from companion.learning.nearest import is_easily_misled
from companion.learning.reading import lesson
from companion.llm import speed
from companion.llm.priority import Priority
from companion.runtime import Runtime
from companion.store import messages, sessions
from companion.store.tables import JobRow
from companion.text import tokens

# Someone who answers sooner than this leaves no time for it.
_PAUSE = timedelta(seconds=3)
# On a server that keeps one prompt, each run reads its lessons again, and a small model then the chat's prompt too.
# Where that takes longer than reading a reply does, it waits for a lull.
_BETWEEN_TURNS_SECONDS = 10
_PROJECT_LESSON_TOKENS = 2000
# With fewer, a project would be named before it is clear what it is.
_MESSAGES_FOR_A_PROJECT = 3
_PARKED = timedelta(days=36_500)
_READ_UP_TO = "read up to"
_WAITING = """SELECT 'S' || s.id, s.space_id, s.last_number FROM sessions s WHERE s.state = 'open' AND s.last_epoch <= ?
    AND NOT EXISTS (SELECT 1 FROM messages m WHERE m.session_id = s.id AND m.state = 'streaming')"""


def queue_due(rt: Runtime) -> None:
    now = rt.clock()
    with rt.db.read() as tx:
        waiting = tx.sql(_WAITING, [(now - _PAUSE).timestamp()])
    for ref, space_id, last_number in waiting:
        with rt.db.read() as tx:
            job = queue.find(tx, JobKind.EARLY_READING, ref)
        is_behind = job is None or (job.due_epoch > now.timestamp() and _read_up_to(job) < last_number)
        if is_behind and _may_pay(rt, space_id):
            with rt.db.write() as tx:
                if sessions.by_id(tx, ref).state == "open":
                    row = queue.find(tx, JobKind.EARLY_READING, ref)
                    queue.add(tx, JobKind.EARLY_READING, ref, Priority.REST, now, row.progress if row else ())


def waits_for_a_lull(rt: Runtime, job: JobRow) -> bool:
    with rt.db.read() as tx:
        session = sessions.by_id(tx, job.subject)
    if rt.gate.feeder.keeps_several(model := rt.model(session.space_id)):
        return False
    with rt.db.read() as tx:
        reading = speed.of(tx, model).reading
        evicted = tokens.estimate(str(session.system)) + sum(row.tokens for row in messages.kept(tx, session.id))
    is_small = is_easily_misled(rt.server.model(model))
    to_read = claims_job.LESSON_TOKENS + (_PROJECT_LESSON_TOKENS + evicted if is_small else 0)
    return to_read / reading > _BETWEEN_TURNS_SECONDS


def run_job(rt: Runtime, job: JobRow, cancel: Cancel) -> None:
    with rt.db.read() as tx:
        session = sessions.by_id(tx, job.subject)
        transcript = messages.readable(tx, session.id)
    with suppress(ModelError):  # The close meets the same fault, and reports it.
        model = rt.server.model(name := rt.model(session.space_id))
        # Asked behind the chat's prompt, a small model would take facts from that prompt for new ones.
        is_apart, steps = is_easily_misled(model) or rt.gate.feeder.keeps_several(name), Steps(rt, job)
        in_chat = None if is_apart else claims_job.asking_in_the_chat(rt, job, session, cancel)
        if in_chat or is_apart:
            ask = in_chat[1] if in_chat else questions.asker(rt, job, name, lesson(), cancel)
            claims_job.read(rt, job, session, transcript, name, ask, steps, cancel)
        if is_apart and sum(row.role == "user" for row in transcript) >= _MESSAGES_FOR_A_PROJECT:
            projects_job.read(rt, job, session, transcript, steps, cancel)
    with rt.db.write() as tx:
        if row := tx.get(JobRow, job.id):
            answers = [step for step in row.progress if step[0] != _READ_UP_TO]
            tx.expunge(row)
            progress = [*answers, [_READ_UP_TO, {"number": session.last_number}]]
            queue.add(tx, JobKind.EARLY_READING, job.subject, Priority.REST, rt.clock() + _PARKED, progress)


def _read_up_to(job: JobRow) -> int:
    return int(dict(job.progress).get(_READ_UP_TO, {}).get("number", 0))


def _may_pay(rt: Runtime, space_id: int) -> bool:
    """Only where the server keeps a prompt cached, and nothing is paid for reading it."""
    with suppress(ModelError):
        return rt.gate.feeder.may_pay(rt.model(space_id))
    return False

"""The job that reads a session into its projects apart from a boundary: an import, an older store, or a second try."""

import hashlib
from collections.abc import Sequence

from companion.cancel import Cancel
from companion.jobs import questions, queue
from companion.jobs.kinds import JobKind
from companion.jobs.questions import Ask
from companion.jobs.steps import Steps
from companion.learning import membership, projects
from companion.learning.nearest import Meanings
from companion.learning.projects import Reading
from companion.llm.priority import Priority
from companion.llm.requests import Line
from companion.projects import queries
from companion.runtime import Runtime
from companion.store import messages, sessions
from companion.store.tables import JobRow, MessageRow, SessionRow
from companion.text import words


def label(rt: Runtime, _: JobRow) -> str:
    with rt.db.read() as tx:
        left = queries.unread(tx)
    return f"Finding projects in earlier chats, {left:,} to go…" if left > 1 else "Updating a project…"


def queue_next(rt: Runtime) -> None:
    """One at a time, the oldest first. One that fails holds up no other."""
    with rt.db.read() as tx:
        is_queued = tx.sql("SELECT 1 FROM jobs WHERE kind = ? AND attempts = 0", [JobKind.PROJECTS])
        ref = None if is_queued else queries.oldest_unread(tx)
    if ref:
        with rt.db.write() as tx:
            queue.add(tx, JobKind.PROJECTS, ref, Priority.BULK, rt.clock())


def run_job(rt: Runtime, job: JobRow, cancel: Cancel) -> None:
    with rt.db.read() as tx:
        session = sessions.by_id(tx, job.subject)
        transcript = messages.readable(tx, session.id)
    reading = read(rt, job, session, transcript, Steps(rt, job), cancel)
    with rt.db.write() as tx:
        if queue.finish(tx, job):
            projects.store(tx, tx.get_one(SessionRow, session.id), reading, rt.clock())
            if reading.updates and not sessions.any_is_open(tx):
                sessions.refresh_prompts(tx, session.space_id)
    queue_next(rt)


def read(
    rt: Runtime, job: JobRow, session: SessionRow, transcript: Sequence[MessageRow], steps: Steps, cancel: Cancel
) -> Reading:
    if len(transcript) < 2 or all(words.is_small_talk(row.text) for row in transcript if row.role == "user"):
        return Reading([], [])
    model = questions.writer(rt, session.space_id, session.own_model)

    def asker(lesson: tuple[Line, ...]) -> Ask:
        """A lesson may be the conversation so far. A project keeps its first name, which stands in every question."""
        ask = questions.asker(rt, job, model, lesson, cancel)
        section = hashlib.sha256(lesson[0].content.encode()).hexdigest()[:12]
        return lambda asked, shape: steps.asking_once("" if shape == membership.NAME else section, ask)(asked, shape)

    return projects.read(rt, session, transcript, rt.server.model(model), asker, Meanings(rt, cancel))

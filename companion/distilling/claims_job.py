"""The job that reads for claims apart from a boundary.

Its subject is a message that may correct what is known, or a session whose claims couldn't be read with its artifact.
"""

from collections.abc import Sequence

from companion.cancel import Cancel
from companion.chat.prompt import assembly, hot_window
from companion.jobs import questions, queue
from companion.jobs.questions import Ask
from companion.jobs.steps import Steps
from companion.learning import claims, openings, work_steps
from companion.learning.projects import Update
from companion.learning.reading import lesson
from companion.llm.requests import Line
from companion.runtime import Runtime
from companion.store import messages, sessions
from companion.store.tables import JobRow, MessageRow, SessionRow, SpaceRow

# The longest lesson with its question and its answer.
LESSON_TOKENS = 1600


def evicts(rt: Runtime, job: JobRow) -> bool:
    with rt.db.read() as tx:
        session = sessions.by_id(tx, job.subject)
    return _chat_so_far(rt, session) is None


def run_job(rt: Runtime, job: JobRow, cancel: Cancel) -> None:
    with rt.db.read() as tx:
        session = sessions.by_id(tx, job.subject)
        transcript = messages.readable(tx, session.id)
    if job.subject != session.ref:  # With the question that it may answer.
        asked = [row.parent_id for row in transcript if row.ref == job.subject]
        transcript = [row for row in transcript if row.ref == job.subject or (row.id in asked and row.role != "user")]
    model = questions.writer(rt, session.space_id, session.own_model)
    model, ask = asking_in_the_chat(rt, job, session, cancel) or (
        model,
        questions.asker(rt, job, model, lesson(), cancel),
    )
    found = read(rt, job, session, transcript, model, ask, Steps(rt, job), cancel)
    if session.state == "open":
        found = claims.Reading([each for each in found.learnt if each.relation])
    with rt.db.write() as tx:
        if queue.finish(tx, job):
            claims.store(tx, session.space_id, found, rt.clock())


def read(
    rt: Runtime,
    job: JobRow,
    session: SessionRow,
    transcript: Sequence[MessageRow],
    model: str,
    ask: Ask,
    steps: Steps,
    cancel: Cancel,
    updates: Sequence[Update] = (),
) -> claims.Reading:
    """`ask` puts its questions after `lesson()`. The `updates` to the session's projects aren't stored yet."""

    def after(own_lesson: tuple[Line, ...]) -> Ask:
        return steps.asking_once("", questions.asker(rt, job, model, own_lesson, cancel))

    reader, ask = rt.server.model(model), steps.asking_once("", ask)
    found = claims.learn(rt, session.space_id, transcript, reader, ask, after(openings.lesson()), cancel)
    if session.state == "open":  # Only changes to known facts are stored before the close.
        return found
    with rt.db.read() as tx:
        projects = work_steps.projects_of(tx, session.id, updates)
    return work_steps.set_aside(found, projects, reader, after(work_steps.lesson()))


def asking_in_the_chat(rt: Runtime, job: JobRow, session: SessionRow, cancel: Cancel) -> tuple[str, Ask] | None:
    """The chat's model, and a way to ask it that extends the chat's prompt."""
    if not (chat := _chat_so_far(rt, session)):
        return None
    frame, said = chat
    lines = (frame.system.line, *hot_window.lines(said), *map(_as_a_turn, lesson()))
    return frame.model, questions.asker(rt, job, frame.model, lines, cancel, frame.tools)


def _chat_so_far(rt: Runtime, session: SessionRow) -> tuple[assembly.Frame, Sequence[MessageRow]] | None:
    """The prompt that the server has cached, while the session is open and there is room to extend it."""
    if session.state != "open":
        return None
    with rt.db.read() as tx:
        space = tx.get_one(SpaceRow, session.space_id)
    frame = assembly.frame_for(rt, space, session)
    with rt.db.read() as tx:
        said = hot_window.window(
            tx, hot_window.sitting(tx, session), session.last_number + 1, frame.budget.hot(frame.fixed)
        )
    used = frame.fixed + sum(line.tokens for line in hot_window.lines(said))
    return (frame, said) if used + LESSON_TOKENS <= frame.budget.window else None


def _as_a_turn(line: Line) -> Line:
    """Templates merge every system message into the first, which would change the cached prefix."""
    return Line("user", line.content) if line.role == "system" else line

"""The job that distils a closed session.

The participant does it as one more turn of the chat's own prompt, which the server still has cached. A
session that doesn't fit the window, or that the model didn't live, is read from the transcript in sections.
Its claims are read last, under a prompt of their own, since a small model needs worked examples for that.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

from companion import resources
from companion.actions import choice_of_driver, native
from companion.cancel import Cancel
from companion.chat import personas
from companion.chat.prompt import hot_window, system
from companion.connections import offers
from companion.distilling import artifact_writing, backgrounds, claims_job, nomination, projects_job, sections
from companion.distilling.artifact_writing import Stretch
from companion.distilling.backgrounds import Background
from companion.errors import BadReply, CompanionError
from companion.index import upkeep
from companion.jobs import questions, queue
from companion.jobs.kinds import JobKind
from companion.jobs.steps import Steps
from companion.learning import claims, projects
from companion.learning.claims import Reading
from companion.learning.projects import Reading as ProjectReading
from companion.learning.reading import lesson
from companion.llm.priority import Priority
from companion.llm.requests import Json, Line, Request, tool_tokens
from companion.memory import artifacts, core, schemas
from companion.memory.artifacts import ArtifactBody
from companion.runtime import Runtime
from companion.store import messages, sessions
from companion.store.database import Transaction
from companion.store.tables import JobRow, MessageRow, SessionRow, SpaceRow
from companion.text.quoting import inert


@dataclass(frozen=True)
class StretchPrompt:
    """A prompt that ends with a stretch of the session, ready for questions about it."""

    reading: Stretch
    lines: tuple[Line, ...]
    tools: tuple[Json, ...] = ()
    shown: tuple[str, ...] = ()


@dataclass
class Outcome:
    notes: ArtifactBody
    model: str | None = None
    shown: tuple[str, ...] = ()
    claims: Reading | None = field(default_factory=Reading)
    """None if the model's replies about them were of no use."""
    for_projects: ProjectReading | None = None
    """None leaves it to a job of its own."""
    marked: tuple[str, str] | None = None
    """The message and the sentence that the model would keep for good."""


def label(rt: Runtime, job: JobRow) -> str:
    with rt.db.read() as tx:
        session = sessions.by_id(tx, job.subject)
    if session.source_key:
        return "Reading an imported chat…"
    day = {0: "today's chat", 1: "yesterday's chat"}.get((rt.clock().date() - session.moment.date()).days)
    return f"Reflecting on {day or 'an earlier chat'}…"


def distil_session(rt: Runtime, job: JobRow, cancel: Cancel) -> None:
    with rt.db.read() as tx:
        session = sessions.by_id(tx, job.subject)
        schema = schemas.of_space(tx.get_one(SpaceRow, session.space_id))
        transcript = messages.readable(tx, session.id)
    if artifact_writing.is_trivial(sections.whole(transcript)):
        outcome = Outcome(artifact_writing.minimal(sections.whole(transcript), schema))
    else:
        outcome = _reflect(rt, job, session, transcript, schema, cancel)
    with rt.db.write() as tx:
        if queue.finish(tx, job):
            _store(tx, tx.get_one(SessionRow, session.id), schema, outcome, rt.clock())
            if outcome.model and len(transcript) > 2 and rt.settings.current().spectator:
                queue.add(tx, JobKind.REVIEW, session.ref, max(Priority(job.priority), Priority.REST), rt.clock())
    projects_job.queue_next(rt)
    with suppress(CompanionError):  # The artifact is stored, and the index has a job of its own.
        upkeep.index_some(rt, cancel)


def _reflect(
    rt: Runtime,
    job: JobRow,
    session: SessionRow,
    transcript: Sequence[MessageRow],
    schema: schemas.Schema,
    cancel: Cancel,
) -> Outcome:
    model = questions.writer(rt, session.space_id, session.own_model)
    with rt.db.read() as tx:
        background = backgrounds.of(tx, session, transcript)
    stretch_prompts = _stretch_prompts(rt, session, transcript, schema, model, background)
    with rt.db.read() as tx:
        may_mark = model == session.participant and core.companion_may_mark(tx, session.space_id, session.moment)
    progress, parts, outcome = Steps(rt, job), [], Outcome({}, model, (*stretch_prompts[0].shown, *background.shown))
    for number, stretch_prompt in enumerate(stretch_prompts):
        refs = [said.ref for said in stretch_prompt.reading.said]
        key = f"{refs[0]} {refs[-1]} {number}/{len(stretch_prompts)}"
        ask = questions.asker(rt, job, model, stretch_prompt.lines, cancel, stretch_prompt.tools)
        notes = progress.once(
            key, partial(artifact_writing.write_notes, stretch_prompt.reading, ask, field_by_field=job.attempts > 0)
        )
        parts.append(notes)
        ask = progress.asking_once(key, ask)
        if may_mark and not outcome.marked and (markable := _markable(stretch_prompt.reading, notes)):
            with suppress(BadReply):
                chosen = nomination.choose_mark(list(markable), ask)
                outcome.marked = (markable[chosen], chosen) if chosen else None
    outcome.notes = sections.join(parts, schema)
    if not session.source_key:  # An import's sessions are distilled newest first, and projects form from the oldest.
        with suppress(BadReply):
            outcome.for_projects = projects_job.read(rt, job, session, transcript, progress, cancel)

    ask = questions.asker(rt, job, model, lesson(), cancel)
    updates = outcome.for_projects.updates if outcome.for_projects else ()
    try:
        outcome.claims = claims_job.read(rt, job, session, transcript, model, ask, progress, cancel, updates)
    except BadReply:
        outcome.claims = None
    return outcome


def _store(tx: Transaction, session: SessionRow, schema: schemas.Schema, outcome: Outcome, now: datetime) -> None:
    session.read_for_projects = outcome.model is None
    if outcome.for_projects:
        projects.store(tx, session, outcome.for_projects, now)
    notes = outcome.notes | {"summary": backgrounds.completed(tx, session, outcome.notes["summary"])}
    shown = tuple(dict.fromkeys([*outcome.shown, *backgrounds.projects_of(tx, session)]))
    artifacts.add_version(tx, session, schema, notes, now, model=outcome.model, shown=shown)
    if outcome.claims is None:  # The artifact is worth storing, and the claims are tried again by themselves.
        queue.add(tx, JobKind.CLAIMS, session.ref, Priority.DISTIL, now)
    else:
        queue.drop_for_session(tx, session.ref, JobKind.CLAIMS)
        claims.store(tx, session.space_id, outcome.claims, now)
    if outcome.marked:
        core.mark(tx, messages.by_id(tx, outcome.marked[0]), outcome.marked[1], core.BY_COMPANION, now)


def _markable(reading: Stretch, notes: ArtifactBody) -> dict[str, str]:
    """The quotes, by their words, and the user's opening: a small model quotes the feeling and leaves out the event."""
    opening = list(artifact_writing.quotable(reading.said).items())[:1]
    return dict(opening) | {quote["text"]: quote["message"] for quote in notes["quotes"]}


def _stretch_prompts(
    rt: Runtime,
    session: SessionRow,
    transcript: Sequence[MessageRow],
    schema: schemas.Schema,
    model: str,
    background: Background,
) -> list[StretchPrompt]:
    budget = rt.sizing.budget(model)
    reading = Stretch(sections.whole(transcript), schema, "", has_lead_in=True, background=background)
    room = budget.window - questions.answer_tokens(budget) - Line("user", artifact_writing.instruction(reading)).tokens
    if model == session.participant and (head := system.reuse(session.system, budget)):
        with rt.db.read() as tx:
            allowed = native.names_for(personas.of_space(tx, session.space_id).tools)
            outside = offers.as_tools(offers.in_space(rt, tx.get_one(SpaceRow, session.space_id).name), budget)
            offered = native.tools(allowed) + outside if choice_of_driver.is_native(rt, model) else ()
            lead_in = hot_window.carried(tx, session, budget.hot(head.line.tokens + tool_tokens(offered)).tokens)
        lines = (head.line, *hot_window.lines([*lead_in, *transcript]))
        if Request(model, lines, 0, offered).tokens <= room:
            other_memory = "\n".join([head.memory, *(row.text for row in lead_in)])
            reading = Stretch(reading.said, schema, head.wording, other_memory, bool(lead_in), background)
            return [StretchPrompt(reading, lines, offered, (*head.shown, *(row.ref for row in lead_in)))]
    reader = Line("system", resources.prompt("distil.reader"))
    return [
        StretchPrompt(
            Stretch(said, schema, reader.content, background=background),
            (reader, *(Line(s.role, inert(s.text)) for s in said)),
        )
        for said in sections.cut(transcript, room - reader.tokens)
    ]

"""The job that distils a closed session.

The participant does it as one more turn of the chat's own prompt, which the server still has cached. A
session that doesn't fit the window, or that the model didn't live, is read from the transcript in sections.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from companion import resources
from companion.cancel import Cancel
from companion.chat import hot, system, tools
from companion.errors import CloudRefused, CompanionError, ModelMissing
from companion.events import SessionsChanged
from companion.index import upkeep
from companion.jobs import queue
from companion.llm import structured
from companion.llm.budget import Budget
from companion.llm.client import Json
from companion.llm.priority import Priority
from companion.llm.requests import Line, Request
from companion.memory import artifacts, distil, schemas, sections
from companion.memory.artifacts import Notes
from companion.memory.distil import Reading
from companion.runtime import Runtime
from companion.store import messages, sessions
from companion.store.tables import JobRow, MessageRow, SessionRow, SpaceRow
from companion.text.quoting import inert

# A retry at the first temperature would make the same mistake again.
_FIRST_TEMPERATURE, _RETRY_TEMPERATURE = 0.1, 0.5


@dataclass(frozen=True)
class Sitting:
    """A prompt that ends with a stretch of the session, ready for questions about it."""

    reading: Reading
    lines: tuple[Line, ...]
    tools: tuple[Json, ...] = ()
    shown: tuple[str, ...] = ()


def distil_session(rt: Runtime, job: JobRow, cancel: Cancel) -> None:
    with rt.db.read() as tx:
        session = sessions.by_id(tx, job.subject)
        schema = schemas.load(tx.get_one(SpaceRow, session.space_id).schema_name)
        transcript = messages.kept(tx, session.id)
    model, shown = None, tuple[str, ...]()
    if distil.is_trivial(sections.whole(transcript)):
        notes = distil.minimal(sections.whole(transcript), schema)
    else:
        model = _writer(rt, session)
        sittings = _sittings(rt, session, transcript, schema, model)
        notes, shown = sections.join(_notes(rt, job, model, sittings, cancel), schema), sittings[0].shown
    with rt.db.write() as tx:
        if queue.finish(tx, job):
            session = tx.get_one(SessionRow, session.id)
            artifacts.add_version(tx, session, schema.name, notes, rt.clock(), model=model, shown=shown)
    rt.events.announce(SessionsChanged())
    with suppress(CompanionError):  # The artifact is stored, and the index has a job of its own.
        upkeep.index_some(rt, cancel)


def _writer(rt: Runtime, session: SessionRow) -> str:
    if session.participant:
        with suppress(ModelMissing, CloudRefused):
            return rt.server.model(session.participant).name
    return rt.server.model(rt.gate.chosen_model()).name


def _sittings(
    rt: Runtime, session: SessionRow, transcript: Sequence[MessageRow], schema: schemas.Schema, model: str
) -> list[Sitting]:
    budget = rt.gate.budget(model)
    reading = Reading(sections.whole(transcript), schema, "", has_lead_in=True)
    room = budget.window - _answer_tokens(budget) - Line("user", distil.instruction(reading)).tokens
    if model == session.participant and (head := system.reuse(session.system, budget)):
        offered = tools.offered(rt, model)
        with rt.db.read() as tx:
            lead_in = hot.carried(tx, session, budget.hot(tools.fixed_tokens(head, offered)))
        lines = (head.line, *hot.lines([*lead_in, *transcript]))
        if Request(model, lines, 0, offered).tokens <= room:
            other_memory = "\n".join([head.memory, *(row.text for row in lead_in)])
            reading = Reading(reading.said, schema, head.wording, other_memory, bool(lead_in))
            return [Sitting(reading, lines, offered, (*head.shown, *(row.ref for row in lead_in)))]
    reader = Line("system", resources.prompt("distil.reader"))
    return [
        Sitting(Reading(said, schema, reader.content), (reader, *(Line(s.role, inert(s.text)) for s in said)))
        for said in sections.cut(transcript, room - reader.tokens)
    ]


def _notes(rt: Runtime, job: JobRow, model: str, sittings: Sequence[Sitting], cancel: Cancel) -> list[Notes]:
    """Each section's notes are saved as they come, under a key that changes if the sections do."""
    saved = dict(job.progress)
    keys = [f"{s.reading.said[0].ref} {s.reading.said[-1].ref} {n}/{len(sittings)}" for n, s in enumerate(sittings)]
    for key, sitting in zip(keys, sittings, strict=True):
        if key not in saved:
            ask = _asker(rt, job, model, sitting, cancel)
            saved[key] = distil.write_notes(sitting.reading, ask, field_by_field=job.attempts > 0)
            with rt.db.write() as tx:
                queue.save_progress(tx, job, list(saved.items()))
    return [saved[key] for key in keys]


def _asker(rt: Runtime, job: JobRow, model: str, sitting: Sitting, cancel: Cancel) -> distil.Ask:
    sampling = {"temperature": _RETRY_TEMPERATURE if job.attempts else _FIRST_TEMPERATURE}

    def ask(instruction: str, shape: Json) -> Json:
        lines = (*sitting.lines, Line("user", instruction))
        request = Request(
            model,
            lines,
            _answer_tokens(rt.gate.budget(model)),
            sitting.tools,
            shape,
            sampling,
            insist_on_schema=job.attempts > 0,
        )
        return structured.parse(rt.gate.complete(request, Priority(job.priority), cancel), shape)

    return ask


def _answer_tokens(budget: Budget) -> int:
    """Room for every field at its longest, where the window allows."""
    return min(1200, budget.window // 3)

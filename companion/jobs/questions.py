"""Putting a job's questions to a model, and getting replies that fit a schema."""

from collections.abc import Callable
from contextlib import suppress

from companion.cancel import Cancel
from companion.errors import CloudRefused, ModelMissing
from companion.llm.budget import Budget
from companion.llm.priority import Priority
from companion.llm.replies import structured
from companion.llm.requests import Json, Line, Request
from companion.runtime import Runtime
from companion.store.tables import JobRow

Ask = Callable[[str, Json], Json]
"""Put an instruction to the model after the conversation, and return its reply under a JSON schema."""

# A retry at the first temperature would make the same mistake again.
_FIRST_TEMPERATURE, _RETRY_TEMPERATURE = 0.1, 0.5


def writer(rt: Runtime, space_id: int, preferred: str | None = None) -> str:
    """The preferred model while it is there, or else the space's."""
    if preferred:
        with suppress(ModelMissing, CloudRefused):
            return rt.server.model(preferred).name
    return rt.server.model(rt.model(space_id)).name


def asker(
    rt: Runtime, job: JobRow, model: str, lines: tuple[Line, ...], cancel: Cancel, tools: tuple[Json, ...] = ()
) -> Ask:
    return asker_at(rt, Priority(job.priority), model, lines, cancel, tools, is_retry=job.attempts > 0)


def asker_at(
    rt: Runtime,
    priority: Priority,
    model: str,
    lines: tuple[Line, ...],
    cancel: Cancel,
    tools: tuple[Json, ...] = (),
    *,
    is_retry: bool = False,
) -> Ask:
    sampling = {"temperature": _RETRY_TEMPERATURE if is_retry else _FIRST_TEMPERATURE}

    def ask(instruction: str, shape: Json) -> Json:
        room = answer_tokens(rt.sizing.budget(model))
        asked = (*lines, Line("user", instruction))
        request = Request(model, asked, room, tools, shape, sampling, insist_on_schema=is_retry)
        return structured.parse(rt.gate.complete(request, priority, cancel), shape)

    return ask


def answer_tokens(budget: Budget) -> int:
    """Room for every field of an artifact at its longest, where the window allows."""
    return min(1200, budget.window // 3)

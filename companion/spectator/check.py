"""Which notes on tone a model may write. It earns each kind by reading a few invented stretches without a mistake."""

from collections.abc import Sequence
from typing import Any

from companion import resources
from companion.cancel import Cancel
from companion.errors import BadReply
from companion.jobs import questions
from companion.jobs.kinds import JobKind
from companion.llm import abilities
from companion.llm.priority import Priority
from companion.llm.requests import Line
from companion.runtime import Runtime
from companion.spectator import notes
from companion.store.tables import JobRow, MessageRow, dated
from companion.text import tokens
from companion.text.quoting import inert
from companion.values import Check

KINDS = ("frustration", "weight", "dropped")
_TOKENS_EACH = 200


def findings(rt: Runtime, model: str) -> dict[str, bool | None]:
    """Whether it passed, for each kind. None until it has been checked."""
    described = rt.server.model(model)
    with rt.db.read() as tx:
        return {kind: abilities.found(tx, described, f"note {kind}") for kind in KINDS}


def passed(rt: Runtime, job: JobRow, model: str, cancel: Cancel, *, again: bool = False) -> list[str]:
    """Each result is stored as it comes, so an interrupted check goes on where it was."""
    described = rt.server.model(model)
    for kind in (kind for kind, found in findings(rt, model).items() if again or found is None):
        trials = resources.table("spectator_check")[kind]
        is_able = all(_reads_rightly(rt, job, model, kind, trial, cancel) for trial in trials)
        with rt.db.write() as tx:
            abilities.note(tx, described, f"note {kind}", is_able)
    return [kind for kind, found in findings(rt, model).items() if found]


def check_notes(rt: Runtime, model: str, cancel: Cancel) -> Check:
    """Check afresh, while the user waits. A model that passes none is still fit to use."""
    job = JobRow(kind=JobKind.WATCH, subject="", priority=Priority.TURN, due_epoch=0)
    with rt.precedence.flag(Priority.TURN, 0):
        kinds = ", ".join(passed(rt, job, model, cancel, again=True))
    detail = f"It may write these notes on tone: {kinds}." if kinds else "It misread tone, so it writes no notes on it."
    return Check("observer", True, detail)


def reader(rt: Runtime, job: JobRow, model: str, rows: Sequence[MessageRow], cancel: Cancel) -> questions.Ask:
    """Asks after these messages alone, in a prompt of the spectator's own."""
    each = min(_TOKENS_EACH, rt.sizing.budget(model).window // (2 * len(rows) or 1))
    read = (Line(row.role, inert(tokens.shorten(row.text, each))) for row in rows)
    return questions.asker(rt, job, model, (Line("system", resources.prompt("spectator.reader")), *read), cancel)


def _reads_rightly(rt: Runtime, job: JobRow, model: str, kind: str, trial: dict[str, Any], cancel: Cancel) -> bool:
    now = dated(rt.clock())
    rows = [
        MessageRow(session_id=0, number=number, role="user" if number % 2 else "assistant", text=text, **now)
        for number, text in enumerate(trial["messages"], 1)
    ]
    try:
        found = notes.read(rows, [kind], reader(rt, job, model, (), cancel))
    except BadReply:
        return False
    return found.kind == kind and found.cited.number in trial["at"] if found else not trial["at"]

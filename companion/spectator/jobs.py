"""The spectator's two jobs: watching a session that is going on, and reviewing one that has its artifact."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from companion.cancel import Cancel
from companion.chat.prompt import assembly, hot_window
from companion.errors import BadReply
from companion.jobs import questions, queue
from companion.jobs.kinds import JobKind
from companion.jobs.questions import Ask
from companion.llm.priority import Priority
from companion.memory import annotations, artifacts
from companion.memory.annotations import AUDIT, MOVE, NOTE
from companion.runtime import Runtime
from companion.spectator import audit, check, moves, notes
from companion.spectator.finding import Finding
from companion.store import messages, sessions
from companion.store.tables import JobRow, MessageRow, SessionRow, SpaceRow

# A note is of use while it is fresh, so a long import has only its last stretches read.
_MOST_READ = 4
# Moves are written once the hot window is this full, while their messages are still in the cached prompt.
_NEARLY_FULL = 0.6


@dataclass(frozen=True)
class _Seat:
    """From where the spectator sees a session."""

    model: str
    in_view: frozenset[int]
    """The messages in the chat's own prompt, if the spectator can extend that."""
    leaving: bool
    """Whether messages have left the hot window or soon will."""
    asker: Callable[[Sequence[MessageRow]], Ask]


def queue_due(rt: Runtime) -> None:
    if not rt.settings.current().spectator:
        return
    with rt.db.read() as tx:
        due = [ref for ref in sessions.open_and_unwatched(tx, moves.STRETCH) if not queue.find(tx, JobKind.WATCH, ref)]
    for ref in due:
        with rt.db.write() as tx:
            queue.add(tx, JobKind.WATCH, ref, Priority.REST, rt.clock())


def evicts(rt: Runtime, job: JobRow) -> bool:
    """Whether this job would need a prompt of its own on the chat's model."""
    with rt.db.read() as tx:
        session = sessions.by_id(tx, job.subject)
    if not rt.settings.current().spectator or _model(rt, session) != questions.writer(rt, session.space_id):
        return False
    if session.state != "open":
        return True
    seat = _seat(rt, job, session, Cancel())
    unread = _unread(rt, session)
    if unread and None in check.findings(rt, seat.model).values():
        return True
    return not all(row.id in seat.in_view for rows in (*_unwritten(rt, seat, session), *unread) for row in rows)


def watch(rt: Runtime, job: JobRow, cancel: Cancel) -> None:
    with rt.db.read() as tx:
        session = sessions.by_id(tx, job.subject)
    if not rt.settings.current().spectator or session.state != "open":
        return
    seat = _seat(rt, job, session, cancel)
    _write_moves(rt, seat, session)
    _write_notes(rt, job, seat, session, cancel)
    with rt.db.write() as tx:
        if queue.finish(tx, job):
            tx.get_one(SessionRow, session.id).watched = session.last_number


def review(rt: Runtime, job: JobRow, cancel: Cancel) -> None:
    with rt.db.read() as tx:
        session = sessions.by_id(tx, job.subject)
        transcript, artifact = messages.readable(tx, session.id), sessions.artifact(tx, session.id)
    if not rt.settings.current().spectator or artifact is None or len(transcript) < audit.FEWEST_MESSAGES:
        return
    seat = _seat(rt, job, session, cancel)
    if not session.source_key:
        _write_moves(rt, seat, session)
    _write_notes(rt, job, seat, session, cancel)
    ask = check.reader(rt, job, seat.model, (), cancel)
    with suppress(BadReply):
        for finding in audit.omissions(transcript, f"{artifact.title} {artifacts.prose(artifact)}", ask):
            _store(rt, seat, AUDIT, finding)


def _unwritten(rt: Runtime, seat: _Seat, session: SessionRow) -> list[list[MessageRow]]:
    """The stretches of the session's sitting that have no move, once messages are leaving the hot window."""
    if not seat.leaving:
        return []
    found = []
    with rt.db.read() as tx:
        for each in hot_window.sitting(tx, session):
            covered = {number for move in annotations.of_sessions(tx, [each.id], MOVE) for number in move.numbers}
            said = [row for row in messages.readable(tx, each.id) if row.state != "streaming"]
            found += moves.stretches(said, covered, closed=each.state != "open")
    return found


def _unread(rt: Runtime, session: SessionRow) -> list[list[MessageRow]]:
    """The latest stretches with a message that hasn't been watched. The earliest may reach back, to be whole."""
    with rt.db.read() as tx:
        said = messages.readable(tx, session.id, session.watched - moves.STRETCH)
    said = [row for row in said if row.state != "streaming"]
    ends = range(len(said), 0, -moves.STRETCH)[:_MOST_READ] if len(said) >= notes.FEWEST_MESSAGES else ()
    return [said[max(0, end - moves.STRETCH) : end] for end in reversed(ends) if said[end - 1].number > session.watched]


def _write_moves(rt: Runtime, seat: _Seat, session: SessionRow) -> None:
    """Each is stored as it comes, so an interrupted job goes on where it was."""
    for stretch in _unwritten(rt, seat, session):
        kind, text = moves.write(stretch, seat.asker(stretch))
        with rt.db.write() as tx:
            annotations.add(tx, MOVE, kind, text, stretch, seat.model, rt.clock())


def _write_notes(rt: Runtime, job: JobRow, seat: _Seat, session: SessionRow, cancel: Cancel) -> None:
    for stretch in _unread(rt, session):
        # The question quotes the stretch. It follows the chat's prompt only so that this stays cached.
        ask = seat.asker(stretch) if seat.in_view else check.reader(rt, job, seat.model, (), cancel)
        with suppress(BadReply):
            kinds = [*check.passed(rt, job, seat.model, cancel), *notes.FOR_EVERY_MODEL]
            if finding := notes.read(stretch, kinds, ask):
                _store(rt, seat, NOTE, finding)


def _store(rt: Runtime, seat: _Seat, family: str, finding: Finding) -> None:
    with rt.db.write() as tx:
        annotations.add(tx, family, finding.kind, finding.text, [finding.cited], seat.model, rt.clock())


def _model(rt: Runtime, session: SessionRow) -> str:
    return questions.writer(rt, session.space_id, rt.settings.current().spectator_model)


def _seat(rt: Runtime, job: JobRow, session: SessionRow, cancel: Cancel) -> _Seat:
    with rt.db.read() as tx:
        frame = assembly.frame_for(rt, tx.get_one(SpaceRow, session.space_id), session)
        limits, sitting = frame.budget.hot(frame.fixed), hot_window.sitting(tx, session)
        window = hot_window.window(tx, sitting, session.last_number + 1, limits)
    model = _model(rt, session)
    shares = session.state == "open" and model == questions.writer(rt, session.space_id)
    in_view = frozenset(row.id for row in window if shares)
    said, size = sum(each.last_number for each in sitting), sum(row.tokens for row in window)
    leaving = said > _NEARLY_FULL * limits.messages or said > len(window) or size > _NEARLY_FULL * limits.tokens

    def asker(rows: Sequence[MessageRow]) -> Ask:
        if in_view.issuperset(row.id for row in rows):
            return questions.asker(rt, job, model, (frame.system.line, *hot_window.lines(window)), cancel, frame.tools)
        return check.reader(rt, job, model, rows, cancel)

    return _Seat(model, in_view, leaving, asker)

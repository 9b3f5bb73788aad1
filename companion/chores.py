"""Every kind of background job, and working out which have fallen due."""

from companion import safekeeping
from companion.archive import notes
from companion.case import trace
from companion.chat import boundaries, reflection, revising
from companion.events import RemindersDue, SessionsChanged
from companion.index import upkeep
from companion.jobs.kinds import JobKind
from companion.jobs.worker import Handler
from companion.memory import digest_writing, follow_ups, nomination
from companion.memory.forgetting import scrub
from companion.runtime import Runtime
from companion.spectator import jobs as spectator

HANDLERS: dict[str, Handler] = {
    JobKind.DISTIL: Handler("Reflect on a session", reflection.distil_session, reflection.label),
    JobKind.CLAIMS: Handler(
        "Update what I know", revising.run_job, lambda *_: "Updating what I know…", revising.evicts
    ),
    JobKind.WATCH: Handler(
        "Follow a conversation", spectator.watch, lambda *_: "Following the conversation…", spectator.evicts
    ),
    JobKind.REVIEW: Handler(
        "Check the notes on a session", spectator.review, lambda *_: "Checking my notes…", spectator.evicts
    ),
    JobKind.NOMINATE: Handler("Think back on a moment", nomination.run_job, lambda *_: "Thinking back on a moment…"),
    JobKind.DIGEST: Handler("Write up a period", digest_writing.run_job, lambda *_: "Writing up our story…"),
    JobKind.INDEX: Handler("Index", upkeep.run_job, lambda *_: "Indexing…", lambda *_: False),
    JobKind.BACKUP: Handler("Back up", safekeeping.run_job, lambda *_: "Backing up…", lambda *_: False),
}


def reconcile(rt: Runtime) -> None:
    """Work out what has fallen due, from the store and the wall clock."""
    boundaries.reconcile(rt)
    notes.keep_up_now_and_then(rt)
    upkeep.queue_if_behind(rt)
    trace.expire(rt.db, rt.clock())
    nomination.queue_cooled(rt)
    spectator.queue_due(rt)
    if rt.sizing.refit():
        rt.events.announce(SessionsChanged())  # The next session's prompt is another.
    follow_ups.expire(rt.db, rt.clock())
    with rt.db.read() as tx:
        reminders = follow_ups.due(tx, rt.clock())
    if reminders:
        rt.events.announce(RemindersDue())
    scrub.finish(rt)
    safekeeping.queue_if_due(rt)

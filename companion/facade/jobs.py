from collections.abc import Iterator
from contextlib import contextmanager, suppress

from companion import safekeeping
from companion.archive import notes
from companion.cancel import Cancel
from companion.case import trace
from companion.chat import boundaries, reflection
from companion.errors import StorageError
from companion.events import Done, RemindersDue, SessionsChanged
from companion.index import upkeep
from companion.jobs import queue
from companion.jobs.background import Background
from companion.jobs.worker import Handler, Worker
from companion.memory import annotations, digest_writing, digests, distil, follow_ups, nomination
from companion.memory.forgetting import scrub
from companion.runtime import Runtime
from companion.spectator import jobs as spectator
from companion.values import Job, WorkDone

HANDLERS = {
    distil.JOB: Handler(reflection.distil_session, reflection.label),
    annotations.WATCH_JOB: Handler(spectator.watch, lambda *_: "Following the conversation…", spectator.evicts),
    annotations.REVIEW_JOB: Handler(spectator.review, lambda *_: "Checking my notes…", spectator.evicts),
    nomination.JOB: Handler(nomination.run_job, lambda *_: "Thinking back on a moment…"),
    digests.JOB: Handler(digest_writing.run_job, lambda *_: "Writing up our story…"),
    upkeep.JOB: Handler(upkeep.run_job, lambda *_: "Indexing…", lambda *_: False),
    safekeeping.JOB: Handler(safekeeping.run_job, lambda *_: "Backing up…", lambda *_: False),
}
_LABELS = {
    distil.JOB: "Reflect on a session",
    annotations.WATCH_JOB: "Follow a conversation",
    annotations.REVIEW_JOB: "Check the notes on a session",
    nomination.JOB: "Think back on a moment",
    digests.JOB: "Write up a period",
    upkeep.JOB: "Index",
    safekeeping.JOB: "Back up",
}


def reconcile(rt: Runtime) -> None:
    """Work out what has fallen due, from the store and the wall clock."""
    boundaries.reconcile(rt)
    notes.keep_up_now_and_then(rt)
    upkeep.queue_if_behind(rt)
    trace.expire(rt.db, rt.clock())
    nomination.queue_cooled(rt)
    spectator.queue_due(rt)
    if rt.gate.refit():
        rt.events.announce(SessionsChanged())  # The next session's prompt is another.
    follow_ups.expire(rt.db, rt.clock())
    with rt.db.read() as tx:
        reminders = follow_ups.due(tx, rt.clock())
    if reminders:
        rt.events.announce(RemindersDue())
    scrub.finish(rt)
    safekeeping.queue_if_due(rt)


class Jobs:
    def __init__(self, rt: Runtime, worker: Worker) -> None:
        self._rt = rt
        self._worker = worker
        self._background: Background | None = None

    def list(self) -> list[Job]:
        """Those that are due or have failed. The digest of a period that isn't over is neither."""
        with self._rt.db.read() as tx:
            jobs = queue.outstanding(tx, self._rt.clock())
        return [Job(job.kind, job.subject, job.state, job.attempts, job.error, _LABELS[job.kind]) for job in jobs]

    def retry(self, kind: str, subject: str) -> None:
        """Give a job that has failed all its attempts again, from now."""
        with self._rt.db.write() as tx:
            if job := queue.find(tx, kind, subject):
                job.state, job.attempts, job.error, job.due_epoch = "pending", 0, None, self._rt.clock().timestamp()
        self._rt.events.announce(Done())

    def work(self, cancel: Cancel | None = None) -> WorkDone:
        """Run what is due, and retry once what has failed."""
        reconcile(self._rt)
        return self._worker.run_due(cancel or Cancel(), retry=True)

    def start(self) -> None:
        """Keep closing idle sessions and running jobs, on background threads, until `stop`."""
        self._background = self._background or Background(self._rt, self._worker, reconcile)

    def pause(self, paused: bool = True) -> None:
        """Stop background work where it is, in every window, or let it go on. `work` and `close` still run jobs."""
        self._rt.settings.update(paused=paused)
        if self._background:
            self._background.reconsider()

    def stop(self) -> None:
        background, self._background = self._background, None
        if background:
            background.stop()

    @contextmanager
    def suspended(self) -> Iterator[None]:
        was_running = self._background is not None
        self.stop()
        try:
            yield
        finally:
            if was_running:
                with suppress(StorageError):
                    self.start()

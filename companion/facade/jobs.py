from collections.abc import Iterator
from contextlib import contextmanager, suppress

from companion.cancel import Cancel
from companion.errors import StorageError
from companion.events import Done
from companion.job_table import HANDLERS, reconcile
from companion.jobs import queue
from companion.jobs.background import Background
from companion.jobs.worker import Worker
from companion.runtime import Runtime
from companion.values import Job, WorkDone


class Jobs:
    def __init__(self, rt: Runtime) -> None:
        self._rt = rt
        self._worker = Worker(rt, HANDLERS)
        self._background: Background | None = None

    def list(self) -> list[Job]:
        """Those that are due or have failed. The digest of a period that isn't over is neither."""
        with self._rt.db.read() as tx:
            jobs = queue.outstanding(tx, self._rt.clock())
        return [Job(job.kind, job.subject, job.state, job.attempts, job.error, HANDLERS[job.kind].name) for job in jobs]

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

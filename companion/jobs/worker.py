"""Running jobs. One process at a time holds the lease, for one job at a time."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass

from companion import crashes
from companion.cancel import Cancel
from companion.errors import (
    Cancelled,
    CloudRefused,
    CompanionError,
    ModelMissing,
    ServerDown,
    SetupNeeded,
    StorageError,
)
from companion.events import WorkFailed, Working
from companion.jobs import queue
from companion.llm.priority import JOB_LEASE
from companion.runtime import Runtime
from companion.store.tables import JobRow
from companion.values import WorkDone

_POLL_SECONDS = 0.1
_NOT_THE_JOBS_FAULT = (ServerDown, SetupNeeded, ModelMissing, CloudRefused, StorageError)


@dataclass(frozen=True)
class Handler:
    name: str
    run: Callable[[Runtime, JobRow, Cancel], None]
    label: Callable[[Runtime, JobRow], str]
    """For the status line."""
    evicts: Callable[[Runtime, JobRow], bool] = lambda *_: True
    """Whether it takes the chat's place in the server's cache."""


class Worker:
    def __init__(self, rt: Runtime, handlers: Mapping[str, Handler]) -> None:
        self._rt = rt
        self.handlers = handlers

    def run_due(self, cancel: Cancel, *, retry: bool = False) -> WorkDone:
        """Run each due job once, those that become due on the way included."""
        done, failed = 0, dict[int, str]()
        while True:
            with self._rt.db.read() as tx:
                job = queue.next_due(tx, self._rt.clock(), retry=retry, skip=failed)
            if job is None:
                return WorkDone(done, tuple(failed.values()))
            if problem := self.run(job, cancel):
                failed[job.id] = problem
            else:
                done += 1

    def run(self, job: JobRow, cancel: Cancel) -> str | None:
        """Run this job, or wait while the lease's holder does. Returns what went wrong, if anything."""
        while True:
            cancel.check()
            # The end is announced once the lease is free, since warming waits for that.
            with ExitStack() as announced, self._rt.locks.attempt(JOB_LEASE, wait=_POLL_SECONDS) as leased:
                with self._rt.db.read() as tx:
                    now = tx.get(JobRow, job.id)
                if now is None:
                    return None
                if now.due_epoch != job.due_epoch:
                    return now.error
                if leased:
                    announced.callback(self._rt.events.announce, Working(""))
                    return self._attempt(now, cancel)

    def _attempt(self, job: JobRow, cancel: Cancel) -> str | None:
        rt, handler = self._rt, self.handlers[job.kind]
        try:
            rt.events.announce(Working(handler.label(rt, job)))
            handler.run(rt, job, cancel)
        except Cancelled:
            raise
        except CompanionError as error:
            problem, own_fault = str(error), not isinstance(error, _NOT_THE_JOBS_FAULT)
        except Exception as error:  # One job's bug must not block the jobs behind it.
            crashes.report(f"The job {job.kind} {job.subject} crashed", error)
            problem, own_fault = f"A bug in Companion ({type(error).__name__}) stopped this job.", True
        else:
            with rt.db.write() as tx:
                queue.finish(tx, job)
            return None
        with rt.db.write() as tx:
            queue.postpone(tx, job, problem, rt.clock(), own_fault=own_fault)
        rt.events.announce(WorkFailed(problem))
        return problem

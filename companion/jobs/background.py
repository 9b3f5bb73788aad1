"""The clock behind an open window or chat.

APScheduler only ticks. What is due is worked out on each tick from the database and the wall clock, so a
late tick after sleep, or the first one after a restart, catches up on everything.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC

from companion.cancel import Cancel
from companion.errors import Cancelled, CompanionError
from companion.events import Done, Event, MemoryChanged, Present, SessionsChanged, WorkFailed
from companion.jobs import queue
from companion.jobs.policy import Policy
from companion.jobs.worker import Worker
from companion.runtime import Runtime
from companion.store.tables import JobRow

TICK_SECONDS = 5
# Enough for a cancelled call to unwind. Quitting never waits longer.
_STOP_SECONDS = 0.5
_FINGERPRINT = """SELECT (SELECT max(id) FROM messages), (SELECT max(id) FROM artifacts),
    (SELECT count(*) FROM sessions WHERE state = 'open'), (SELECT count(*) FROM messages WHERE state = 'streaming'),
    (SELECT count(*) FROM tombstones), (SELECT max(id) FROM annotations),
    (SELECT max(id) FROM claims), (SELECT group_concat(state) FROM moments)"""


class Background:
    def __init__(self, rt: Runtime, worker: Worker, reconcile: Callable[[Runtime], None]) -> None:
        from apscheduler.schedulers.background import BackgroundScheduler  # Late: most commands never tick.

        self._rt = rt
        self._worker = worker
        self._reconcile = reconcile
        self._seen: object = None
        self._wake = threading.Event()
        self._cancel = Cancel()
        self._policy = Policy(rt)
        self._attempt, self._evicts = Cancel(), False
        self._thread = threading.Thread(target=self._work, name="jobs", daemon=True)
        self._scheduler = BackgroundScheduler(timezone=UTC)
        self._scheduler.add_job(self._tick, "interval", seconds=TICK_SECONDS, coalesce=True, misfire_grace_time=None)
        self._unsubscribe = rt.events.subscribe(self._notice)
        self._tick()
        self._scheduler.start()
        self._thread.start()

    def stop(self) -> None:
        self._unsubscribe()
        self._scheduler.shutdown(wait=False)
        self._cancel.set()
        self._wake.set()
        self._thread.join(_STOP_SECONDS)

    def reconsider(self) -> None:
        if self._rt.settings.current().paused:
            self._attempt.set()
        self._wake.set()

    def _notice(self, event: Event) -> None:
        if isinstance(event, Present):
            # Resumed between turns, it and the chat would evict each other every time. It keeps its progress.
            self._policy.typed_epoch = self._rt.clock().timestamp()
            if self._evicts:
                self._attempt.set()
        elif isinstance(event, Done):
            self._policy.typed_epoch = 0
            self._wake.set()
        elif isinstance(event, SessionsChanged | MemoryChanged):
            self._wake.set()

    def _tick(self) -> None:
        try:
            self._reconcile(self._rt)
            with self._rt.db.read() as tx:
                seen, self._seen = self._seen, tx.sql(_FINGERPRINT)
        except CompanionError as error:
            self._rt.events.announce(WorkFailed(str(error)))
            return
        if seen not in (None, self._seen):  # Perhaps another process's doing.
            self._rt.events.announce(SessionsChanged())
            self._rt.events.announce(MemoryChanged())
        self.reconsider()

    def _work(self) -> None:
        while self._wake.wait() and not self._cancel.is_set():
            self._wake.clear()
            try:
                worked = False
                while found := self._next(after_own_work=worked):
                    self._run(*found)
                    worked = True
            except Cancelled:
                continue
            except CompanionError as error:
                self._rt.events.announce(WorkFailed(str(error)))

    def _next(self, *, after_own_work: bool) -> tuple[JobRow, bool] | None:
        """The most urgent job that may start now, and whether it evicts the chat. Jobs of a kind wait alike."""
        with self._rt.db.read() as tx:
            firsts = queue.first_of_each_kind(tx, self._rt.clock())
        for job in firsts:
            evicts = True
            with suppress(CompanionError):  # The job itself meets the same fault, and reports it.
                evicts = self._worker.handlers[job.kind].evicts(self._rt, job)
            if self._policy.admits(job, evicts=evicts, after_own_work=after_own_work):
                return job, evicts
        return None

    def _run(self, job: JobRow, evicts: bool) -> None:
        self._attempt, self._evicts = Cancel(), evicts
        with self._cancel.calling(self._attempt.set):
            self._worker.run(job, self._attempt)

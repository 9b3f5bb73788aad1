"""The clock behind an open window or chat.

APScheduler only ticks. What is due is worked out on each tick from the database and the wall clock, so a
late tick after sleep, or the first one after a restart, catches up on everything.
"""

import threading
from collections.abc import Callable
from datetime import UTC

from companion.cancel import Cancel
from companion.errors import Cancelled, CompanionError
from companion.events import Event, MemoryChanged, SessionsChanged, WorkFailed
from companion.jobs.worker import Worker
from companion.runtime import Runtime

TICK_SECONDS = 5
# Enough for a cancelled call to unwind. Quitting never waits longer.
_STOP_SECONDS = 0.5
_FINGERPRINT = """SELECT (SELECT max(id) FROM messages), (SELECT max(id) FROM artifacts),
    (SELECT count(*) FROM sessions WHERE state = 'open'), (SELECT count(*) FROM messages WHERE state = 'streaming'),
    (SELECT count(*) FROM tombstones), (SELECT max(id) FROM claims), (SELECT group_concat(state) FROM moments)"""


class Background:
    def __init__(self, rt: Runtime, worker: Worker, reconcile: Callable[[Runtime], None]) -> None:
        from apscheduler.schedulers.background import BackgroundScheduler  # Late: most commands never tick.

        self._rt = rt
        self._worker = worker
        self._reconcile = reconcile
        self._seen: object = None
        self._wake = threading.Event()
        self._cancel = Cancel()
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

    def _notice(self, event: Event) -> None:
        if isinstance(event, SessionsChanged | MemoryChanged):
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
        self._wake.set()

    def _work(self) -> None:
        while self._wake.wait() and not self._cancel.is_set():
            self._wake.clear()
            try:
                self._worker.run_due(self._cancel)
            except Cancelled:
                return
            except CompanionError as error:
                self._rt.events.announce(WorkFailed(str(error)))

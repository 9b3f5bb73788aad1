"""Who goes first at the model, across threads and processes.

Urgent work raises a flag, which is a file lock. Work below it waits for the flag to drop, and a call that
is already under way is cut off and made again.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import TypeVar

from companion.cancel import Cancel
from companion.errors import Cancelled
from companion.store.locks import Locks

T = TypeVar("T")

JOB_LEASE = "jobs"
_POLL_SECONDS = 0.05


class Priority(IntEnum):
    TURN = 0
    WARM = 1
    DISTIL = 2
    REST = 3
    BULK = 4
    """Imported sessions and digests, which wait for an idle machine."""


class Precedence:
    def __init__(self, locks: Locks) -> None:
        self._locks = locks

    @contextmanager
    def flag(self, priority: Priority, space_id: int) -> Iterator[None]:
        with self._locks.attempt(f"waiting-{priority.value}-{space_id}", wait=1):
            yield

    def outranked(self, priority: Priority) -> bool:
        flags = (name for name in self._locks.names("waiting-") if int(name.split("-")[1]) < priority)
        return any(self._locks.is_held(name) for name in flags)

    def job_is_running(self) -> bool:
        return self._locks.is_held(JOB_LEASE)

    def run(self, priority: Priority, call: Callable[[Cancel], T], cancel: Cancel) -> T:
        if priority is Priority.TURN:
            return call(cancel)
        while True:
            while self.outranked(priority):
                cancel.sleep(_POLL_SECONDS)
            try:
                with self._watching(priority) as attempt, cancel.calling(attempt.set):
                    return call(attempt)
            except Cancelled:
                cancel.check()

    @contextmanager
    def _watching(self, priority: Priority) -> Iterator[Cancel]:
        attempt, over = Cancel(), threading.Event()

        def watch() -> None:
            while not over.wait(_POLL_SECONDS):
                if self.outranked(priority):
                    attempt.set()

        threading.Thread(target=watch, name="yield-to-user", daemon=True).start()
        try:
            yield attempt
        finally:
            over.set()

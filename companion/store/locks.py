"""Locks between threads and processes.

They are the operating system's file locks, so a killed process never leaves one behind.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from filelock import FileLock, Timeout

from companion.errors import Busy
from companion.home import Home, writing


class Locks:
    def __init__(self, home: Home) -> None:
        self._folder = home.locks

    @contextmanager
    def attempt(self, name: str, wait: float = 0) -> Iterator[bool]:
        """Yield whether the lock was taken within `wait` seconds."""
        lock = FileLock(self._folder / f"{name}.lock", thread_local=False, mode=0o600)
        with writing(self._folder), suppress(Timeout):
            lock.acquire(timeout=wait, poll_interval=0.01)
        try:
            yield lock.is_locked
        finally:
            lock.release()

    @contextmanager
    def hold(self, name: str, wait: float, busy: str) -> Iterator[None]:
        with self.attempt(name, wait) as taken:
            if not taken:
                raise Busy(busy)
            yield

    def is_held(self, name: str) -> bool:
        """Looking takes the lock for an instant, so a short wait tells a holder from another onlooker."""
        with self.attempt(name, wait=0.02) as taken:
            return not taken

    def names(self, prefix: str) -> list[str]:
        return [path.stem for path in self._folder.glob(f"{prefix}*.lock")]

"""Who has the database open. Its file is replaced only while no one does, in this process or another."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from uuid import uuid4

from companion.errors import Busy, StorageError
from companion.home import Home
from companion.store.locks import Locks

_PRESENT = "open-"
_LONGEST_CHANGE_SECONDS, _DRAIN_SECONDS = 600, 30


@contextmanager
def door(home: Home) -> Iterator[None]:
    """Held to open the database, and for as long as it is being upgraded or replaced."""
    with Locks(home).hold("door", _LONGEST_CHANGE_SECONDS, "Another Companion is changing the database. Try again."):
        yield


def enter(home: Home, held: ExitStack) -> str:
    """Call at the door. Others see that the database is open here until `held` is closed."""
    name = f"{_PRESENT}{uuid4().hex}"
    others(home)
    with suppress(StorageError):  # On a full disk the past can still be read.
        held.callback(_sweep, home, name)
        held.enter_context(Locks(home).attempt(name))
    return name


def others(home: Home, own: str = "") -> int:
    """Call at the door. What killed processes left is cleared away."""
    locks, count = Locks(home), 0
    for name in set(locks.names(_PRESENT)) - {own}:
        with locks.attempt(name) as free:
            count += not free
        if free:
            _sweep(home, name)
    return count


def require_alone(home: Home, own: str = "") -> None:
    if others(home, own):
        raise Busy("Another Companion window, command or agent has this memory open. Close it and try again.")


def _sweep(home: Home, name: str) -> None:
    with suppress(OSError):
        (home.locks / f"{name}.lock").unlink()


class Traffic:
    """This process's transactions. A thread may nest them."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._depths: dict[int, int] = {}
        self._stopped = False

    @contextmanager
    def passing(self) -> Iterator[None]:
        thread = threading.get_ident()
        with self._changed:
            self._changed.wait_for(lambda: not self._stopped or thread in self._depths)
            self._depths[thread] = self._depths.get(thread, 0) + 1
        try:
            yield
        finally:
            with self._changed:
                self._depths[thread] -= 1
                if not self._depths[thread]:
                    del self._depths[thread]
                    self._changed.notify_all()

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """Those under way finish, and new ones wait."""
        try:
            with self._changed:
                self._stopped = True
                if not self._changed.wait_for(lambda: not self._depths, _DRAIN_SECONDS):
                    raise Busy("An import, an export or a backup is under way. Try again when it has finished.")
            yield
        finally:
            with self._changed:
                self._stopped = False
                self._changed.notify_all()

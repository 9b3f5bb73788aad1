"""The one way between the GUI thread and the core: run a function on a worker, get its result as a signal."""

import logging
import threading
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, TypeVar

import shiboken6
from PySide6.QtCore import QObject, Qt, Signal

from companion.errors import CompanionError

if TYPE_CHECKING:
    from companion import Companion

T = TypeVar("T")

log = logging.getLogger(__name__)


class Bridge(QObject):
    announced = Signal(object)
    """An event from the core."""
    failed = Signal(object)
    """An error that its caller had no place for."""
    _arrived = Signal(object)

    def __init__(self, open_app: Callable[[], "Companion"]) -> None:
        super().__init__()
        self._open_app = open_app
        self._app: Companion | None = None
        self._opening = threading.Lock()
        self._closed = False
        self._queue: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._arrived.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._worker = threading.Thread(target=self._serve, name="bridge", daemon=True)
        self._worker.start()

    def run(
        self,
        owner: QObject,
        work: Callable[["Companion"], T],
        done: Callable[[T], object] | None = None,
        failed: Callable[[CompanionError], object] | None = None,
        *,
        slow: bool = False,
    ) -> None:
        """Quick work runs in order on one thread. `slow` work, which waits on a server, gets its own.

        Neither callback is called once `owner` has been deleted.
        """

        def task() -> None:
            try:
                result = work(self._core())
            except Exception as error:
                self.to_gui(owner, failed or self.failed.emit)(_presentable(error))
            else:
                if done:
                    self.to_gui(owner, done)(result)

        if slow:
            threading.Thread(target=task, name="bridge-slow", daemon=True).start()
        else:
            self._queue.put(task)

    def to_gui(self, owner: QObject, callback: Callable[[T], object]) -> Callable[[T], None]:
        """A function that any thread may call, and that calls `callback` on the GUI thread."""

        def send(value: T) -> None:
            if not self._closed:
                self._arrived.emit((owner, partial(callback, value)))

        return send

    def close(self, last_work: Callable[["Companion"], object], seconds: float) -> None:
        """Finish the quick work, do `last_work`, and close the core. Waits at most `seconds`."""

        def finish() -> None:
            if self._app:
                try:
                    last_work(self._app)
                except CompanionError as error:
                    log.warning("While quitting: %s", error)
                finally:
                    self._app.close()

        self._closed = True
        self._queue.put(finish)
        self._queue.put(None)
        self._worker.join(seconds)

    def _core(self) -> "Companion":
        with self._opening:
            if self._app is None:
                self._app = self._open_app()
                self._app.events.subscribe(self.to_gui(self, self.announced.emit))
            return self._app

    def _serve(self) -> None:
        while task := self._queue.get():
            task()

    def _deliver(self, parcel: tuple[QObject, Callable[[], Any]]) -> None:
        owner, call = parcel
        if not self._closed and shiboken6.isValid(owner):
            call()


def _presentable(error: Exception) -> CompanionError:
    if isinstance(error, CompanionError):
        return error
    log.error("A bug stopped a task", exc_info=error)
    return CompanionError(f"A bug in Companion ({type(error).__name__}) stopped that. Please try again.")

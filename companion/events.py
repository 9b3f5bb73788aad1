"""What the core announces. Listeners run on the thread that made the change."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class SessionsChanged:
    """A session was opened, closed, distilled, renamed or added to, here or in another process."""


@dataclass(frozen=True)
class MemoryChanged:
    """A claim, a core memory, a follow-up or a digest changed."""


@dataclass(frozen=True)
class SpacesChanged:
    """A space was added, or its model, persona, schema or permissions changed."""


@dataclass(frozen=True)
class RemindersDue:
    """`follow_ups.take_due` has something to show."""


@dataclass(frozen=True)
class Present:
    """The user is typing or has sent a message, in this process."""


@dataclass(frozen=True)
class Done:
    """The user has ended the session, or asked for a job. Work needn't wait for a lull."""


@dataclass(frozen=True)
class Warming:
    """The next prompt is being read in, and that is taking a while. False when it is done."""

    busy: bool


@dataclass(frozen=True)
class Working:
    """What background work is under way, in words. Empty when there is none."""

    label: str


@dataclass(frozen=True)
class WorkFailed:
    problem: str


Event = SessionsChanged | MemoryChanged | SpacesChanged | RemindersDue | Present | Done | Warming | Working | WorkFailed


class Events:
    def __init__(self) -> None:
        self._listeners: list[Callable[[Event], None]] = []

    def subscribe(self, listener: Callable[[Event], None]) -> Callable[[], None]:
        """Returns the function that ends the subscription."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def announce(self, event: Event) -> None:
        for listener in list(self._listeners):
            listener(event)

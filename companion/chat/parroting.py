"""A small model may open its reply by copying the lines that stand beside the user's words."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.llm.stream import Listener
from companion.values import Delta


class EchoedReminderError(Exception):
    """The model is retelling its reminder in place of an answer."""


@contextmanager
def watching_for(reminder: str, listen: Listener) -> Iterator[Listener]:
    """Raises before anything is heard. The model rewords the rest, so the bracket and two words decide."""
    opening, held = " ".join(reminder.split()[:2]), ""
    passing = not reminder

    def hear(delta: Delta) -> None:
        nonlocal held, passing
        if passing or delta.kind != "text":
            listen(delta)
            return
        held += delta.text
        if held.lstrip().startswith(opening):
            raise EchoedReminderError
        if passing := not opening.startswith(held.lstrip()):
            listen(Delta("text", held))

    yield hear
    if held.strip() and not passing:
        listen(Delta("text", held))


@contextmanager
def without_opening(line: str, listen: Listener) -> Iterator[Listener]:
    """Drops the date line, which every later reply would otherwise copy too.

    Text is held back only while it could still turn out to be `line`. If that is all there is, it is the reply.
    """
    held, passing = "", False

    def hear(delta: Delta) -> None:
        nonlocal held, passing
        if passing or delta.kind != "text":
            listen(delta)
            return
        held += delta.text
        rest = held.lstrip().removeprefix(line).lstrip() if held.lstrip().startswith(line) else held
        if passing := bool(rest) and not line.startswith(held.lstrip()):
            listen(Delta("text", rest))

    yield hear
    if held.strip() and not passing:
        listen(Delta("text", held))

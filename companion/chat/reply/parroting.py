"""A small model may open its reply by copying the lines that stand beside the user's words."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from companion.llm.replies.stream import Listener
from companion.values import Delta


class EchoedReminderError(Exception):
    """The model is retelling its reminder in place of an answer."""


def watching_for(reminder: str, listen: Listener) -> AbstractContextManager[Listener]:
    """Raises before anything is heard. The model rewords the rest, so the bracket and two words decide."""

    def refuse(_: str) -> str:
        raise EchoedReminderError

    return _holding_back(" ".join(reminder.split()[:2]), refuse, listen) if reminder else nullcontext(listen)


def without_opening(line: str, listen: Listener) -> AbstractContextManager[Listener]:
    """Drops the date line, which every later reply would otherwise copy too. If it is all there is, it is the reply."""
    return _holding_back(line, str.lstrip, listen)


@contextmanager
def _holding_back(opening: str, after_it: Callable[[str], str], listen: Listener) -> Iterator[Listener]:
    """Text is held back only while it could still turn out to be `opening`. `after_it` gets what follows that."""
    held, passing = "", False

    def hear(delta: Delta) -> None:
        nonlocal held, passing
        if passing or delta.kind != "text":
            listen(delta)
            return
        held += delta.text
        start = held.lstrip()
        rest = after_it(start.removeprefix(opening)) if start.startswith(opening) else held
        if passing := bool(rest) and not opening.startswith(start):
            listen(Delta("text", rest))

    yield hear
    if held.strip() and not passing:
        listen(Delta("text", held))

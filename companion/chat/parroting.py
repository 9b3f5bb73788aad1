"""Dropping the date line when a small model opens its reply by copying it. Left in, every later reply would too."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.llm.stream import Listener
from companion.values import Delta


@contextmanager
def without_opening(line: str, listen: Listener) -> Iterator[Listener]:
    """Text is held back only while it could still turn out to be `line`. If that is all there is, it is the reply."""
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

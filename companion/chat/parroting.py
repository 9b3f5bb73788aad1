"""Dropping the date line when a small model opens its reply by copying it. Left in, every later reply would too."""

from companion.llm.stream import Listener
from companion.values import Delta


def without_opening(line: str, listen: Listener) -> Listener:
    """Text is held back only while it could still turn out to be `line`."""
    held: str | None = ""

    def hear(delta: Delta) -> None:
        nonlocal held
        if held is None or delta.kind != "text":
            listen(delta)
            return
        held += delta.text
        rest = held.lstrip().removeprefix(line).lstrip() if held.lstrip().startswith(line) else held
        if rest and not line.startswith(held.lstrip()):
            held = None
            listen(Delta("text", rest))

    return hear

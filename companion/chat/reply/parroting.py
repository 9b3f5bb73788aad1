"""A small model may copy its prompt: the lines beside the user's words at its start, and the frame at its end."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache

from companion import resources
from companion.llm.replies.stream import Listener
from companion.values import Delta

_LONGEST_ASIDE = 60
_ASIDE = re.compile(r"\s*\([^()\n]*\) *\n\s*(?=\S)")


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


def without_an_aside(listen: Listener) -> AbstractContextManager[Listener]:
    """Drops a short first line in brackets, such as "(Réponse en français)", which imitates those of the prompt."""

    def released(held: str) -> str:
        if aside := _ASIDE.match(held):
            return held[aside.end() :]
        return held if len(held) > _LONGEST_ASIDE or held.lstrip()[:1] not in ("", "(") else ""

    return _holding_until(released, listen)


@contextmanager
def without_the_frame(listen: Listener) -> Iterator[Listener]:
    """A reply ends where it begins to write out one of the prompt's headings. If it opens with one, only that goes."""
    held, has_begun, has_ended = "", False, False

    def hear(delta: Delta) -> None:
        nonlocal held, has_begun, has_ended
        if delta.kind != "text":
            listen(delta)
        if delta.kind != "text" or has_ended:
            return
        held += delta.text
        if found := _headings().search(held):
            has_ended = has_begun or bool(held[: found.start()].strip())
            held = held[: found.start()].rstrip() if has_ended else held[found.end() :].lstrip()
        unsure = len(held) if has_ended else _start_of_heading(held)
        if shown := held[:unsure]:
            held, has_begun = held[unsure:], has_begun or bool(shown.strip())
            listen(Delta("text", shown))

    yield hear
    if held:
        listen(Delta("text", held))


def _heading_texts() -> list[str]:
    names = ("case", "portrait", "memory", "outline")
    return [resources.table("prompts/chat")[name].strip().splitlines()[0] for name in names]


@cache
def _headings() -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, _heading_texts())))


def _start_of_heading(text: str) -> int:
    """Where the end of `text` could still become one."""
    starts = range(max(0, len(text) - max(map(len, _heading_texts()))), len(text))
    return next((at for at in starts if any(each.startswith(text[at:]) for each in _heading_texts())), len(text))


def _holding_back(opening: str, after_it: Callable[[str], str], listen: Listener) -> AbstractContextManager[Listener]:
    """Text is held back only while it could still turn out to be `opening`. `after_it` gets what follows that."""

    def released(held: str) -> str:
        start = held.lstrip()
        rest = after_it(start.removeprefix(opening)) if start.startswith(opening) else held
        return "" if opening.startswith(start) else rest

    return _holding_until(released, listen)


@contextmanager
def _holding_until(released: Callable[[str], str], listen: Listener) -> Iterator[Listener]:
    """The start of a reply is held until `released` gives some of it to pass on. All later text passes."""
    held, passing = "", False

    def hear(delta: Delta) -> None:
        nonlocal held, passing
        if passing or delta.kind != "text":
            listen(delta)
            return
        held += delta.text
        if passing := bool(rest := released(held)):
            listen(Delta("text", rest))

    yield hear
    if held.strip() and not passing:
        listen(Delta("text", held))

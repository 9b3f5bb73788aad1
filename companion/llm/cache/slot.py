"""What the server's cache for a model is believed to hold: the last prompt, or on some servers the last few.

Ollama doesn't say. We know our own requests, and a stamp file has hashes of any other process's.
Another program's request goes unseen, and only makes the next piece a long one.
"""

import hashlib
import os
import threading
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from uuid import uuid4

from companion.home import Home
from companion.llm.requests import MESSAGE_OVERHEAD, Line, Request
from companion.text import tokens

Place = tuple[int, int]
"""In a prompt: the number of a line, and of a character in it."""

START: Place = (0, 0)
_A_FEW = 40
# The chat, and the lessons of one session's readings.
_MOST_KEPT = 12


class Slots:
    def __init__(self, home: Home) -> None:
        self._folder = home.locks
        self._lock = threading.Lock()
        self._last: dict[str, tuple[Request, str]] = {}
        self._earlier: dict[str, list[Request]] = {}
        """For a model whose server keeps several prompts: the latest request with each other system message."""

    def expect_several(self, model: str, keeps_several: bool) -> None:
        with self._lock:
            if keeps_several:
                self._earlier.setdefault(model, [])
            else:
                self._earlier.pop(model, None)

    def note(self, request: Request, keep_alive: float) -> None:
        """Call when a request is sent. The server reads it to its end even if it is then cancelled."""
        # The last line may be a draft, of which nothing is written down.
        stamp = " ".join(
            [uuid4().hex, str(int(time.time() + keep_alive)), *([] if request.private else _hashes(request)[:-1])]
        )
        with self._lock:
            if request.model in self._earlier:
                held = self._held(request.model, self._stamp(request.model))
                others = [each for each in held if not (each.private or _opens_alike(each, request))]
                self._earlier[request.model] = others[-_MOST_KEPT:]
            self._last[request.model] = request, stamp
            with suppress(OSError), open(self._path(request.model), "w", opener=_private) as file:
                file.write(stamp)

    def lose(self, model: str) -> None:
        with self._lock:
            self._last.pop(model, None)
            with suppress(OSError):
                os.truncate(self._path(model), 0)

    def shared(self, request: Request) -> Place:
        """Where `request` parts from what is cached."""
        with self._lock:
            held = self._held(request.model, stamp := self._stamp(request.model))
        if held:
            return max(_parting(request, each) for each in held)
        return sum(ours == theirs for ours, theirs in zip(_hashes(request), _hashes_in(stamp) or (), strict=False)), 0

    def holds_another(self, request: Request) -> bool:
        """Whether the cache is known to hold next to nothing of this request."""
        with self._lock:
            last, own = self._last.get(request.model, (None, ""))
            if last is None or self._stamp(request.model) != own or request.model in self._earlier:
                return False
        # With other tools, a template may still share the system message.
        return not _opens_alike(last, request) and not (request.tools and last.tools == request.tools)

    def last_line(self, model: str) -> str:
        with self._lock:
            return self._last[model][0].lines[-1].content if model in self._last else ""

    def idle_seconds(self, model: str) -> float:
        """Since any process's last request."""
        with suppress(OSError):
            return time.time() - self._path(model).stat().st_mtime
        return float("inf")

    def _held(self, model: str, stamp: str) -> list[Request]:
        """Nothing is known once another process has sent a request, or the model has been unloaded."""
        last, own = self._last.get(model, (None, ""))
        if last is None or stamp != own or _hashes_in(stamp) is None:
            return []
        return [*self._earlier.get(model, ()), last]

    def _stamp(self, model: str) -> str:
        with suppress(OSError, ValueError):
            return self._path(model).read_text()
        return ""

    def _path(self, model: str) -> Path:
        return self._folder / f"slot-{hashlib.sha256(model.encode()).hexdigest()[:16]}"


def unread(request: Request, place: Place) -> int:
    """The tokens from `place` to the end."""
    if place == START:
        return request.tokens
    number, offset = place
    rest = request.lines[number:]
    return sum(line.tokens for line in rest) - (tokens.estimate(rest[0].content[:offset]) if offset else 0)


def advance(request: Request, place: Place, size: int) -> Place:
    """The place about `size` tokens on. It is never inside the system message, which a template may put tools after."""
    number, offset = place
    if number == 0 and request.lines[0].role == "system":
        number, offset, size = 1, 0, size - request.lines[0].tokens
    while number < len(request.lines) and size > 0:
        rest = request.lines[number].content[offset:]
        if (taken := tokens.head(rest, size)) < len(rest):
            return number, offset + max(taken, 1)
        number, offset, size = number + 1, 0, size - tokens.estimate(rest) - MESSAGE_OVERHEAD
    return number, offset


def up_to(request: Request, place: Place) -> Request:
    """A request that makes the server read this far, and write one token. Zero would mean no limit."""
    number, offset = place
    lines = list(request.lines[:number])
    if offset:
        lines.append(replace(request.lines[number], content=request.lines[number].content[:offset]))
    if all(line.role != "user" for line in lines):  # Some templates refuse a prompt without one.
        lines.append(Line("user", "."))
    return Request(request.model, tuple(lines), 1, request.tools, think=request.think, private=request.private)


def _parting(request: Request, cached: Request) -> Place:
    if cached.tools != request.tools:
        return START
    for number, (line, old) in enumerate(zip(request.lines, cached.lines, strict=False)):
        if line != old:
            return number, same_start(line.content, old.content) if line.role == old.role else 0
    return min(len(request.lines), len(cached.lines)), 0


def _opens_alike(one: Request, other: Request) -> bool:
    ours, theirs = one.lines[0].content, other.lines[0].content
    return ours == theirs or same_start(ours, theirs) >= _A_FEW


def _hashes_in(stamp: str) -> list[str] | None:
    """None once the stamp has lapsed."""
    until, *hashes = stamp.split()[1:] or [""]
    return hashes if until.isdecimal() and time.time() <= int(until) else None


def _hashes(request: Request) -> list[str]:
    """One for each line, of all that leads up to its end."""
    running, hashes = hashlib.sha256(repr(request.tools).encode()), []
    for line in request.lines:
        running.update(f"\0{line.role}\0{line.content}".encode())
        hashes.append(running.hexdigest()[:12])
    return hashes


def same_start(one: str, other: str) -> int:
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)

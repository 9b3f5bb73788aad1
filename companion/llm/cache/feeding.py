"""Reading a prompt in ahead of its request, as growing prefixes.

Hanging up stops the server writing, but not reading. Fed in pieces, a prompt holds the user up for one piece at most.
Each piece ends in the template's closing marks, so the next one has to rewind the cache a little. A hybrid model
can't, and would read everything again. Each model is therefore tried first, and watched afterwards.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from uuid import uuid4

from companion import resources
from companion.cancel import Cancel
from companion.errors import RequestRefused, StorageError
from companion.llm import speed
from companion.llm.cache import slot
from companion.llm.cache.slot import Slots
from companion.llm.requests import Completion, Line, Request
from companion.llm.server.connection import Server
from companion.llm.transport import Transport
from companion.store import state
from companion.store.database import Database

_PIECE_SECONDS = 1.5
# Every piece repeats some ten tokens of the template, which would add too much to a smaller one.
_SMALLEST_PIECE = 64
# A piece has missed the cache if it took as long as reading this share of what was cached, besides its own words.
_READ_AGAIN = 0.6
# Another program's request, or a busy machine, can cause one miss.
_MISSES, _TELLING_PREFIX = 2, 300
# A verdict against is tried again after this long, in case the machine was only busy.
_RETRY_SECONDS = 24 * 3600
# Most of a read that is quicker than this may be what any request costs, so a longer text is tried before a verdict.
_TELLING_SECONDS, _TIMES_LONGER = 2, 5
_KEEPS_ONE, _KEEPS_SEVERAL = "one", "several"


class Feeder:
    def __init__(self, server: Server, db: Database, transport: Transport, slots: Slots) -> None:
        self._server = server
        self._db = db
        self._transport = transport
        self._slots = slots
        self._misses: dict[str, int] = {}
        self._unstored: dict[str, str] = {}

    def may_pay(self, model: str) -> bool:
        """A cloud model is paid for by the token, and its cache is not ours."""
        return not self._server.is_metered(model) and self._rewinds(model) is not False

    def keeps_several(self, model: str) -> bool:
        """Whether another prompt leaves the chat's in the cache, as on `llama-server`."""
        return self._verdict(model) == _KEEPS_SEVERAL

    def seconds_to_read(self, request: Request) -> float:
        """An estimate, for the part that isn't cached. Zero until the model's speed has been measured."""
        with self._db.read() as tx:
            known = speed.of(tx, request.model)
        place = self._slots.shared(request) if self.may_pay(request.model) else slot.START
        return slot.unread(request, place) / known.reading if known.measured else 0

    def feed(self, request: Request, cancel: Cancel, before_piece: Callable[[], None], *, to_the_end: bool) -> None:
        """From where the cache parts from it. Unless `to_the_end`, the last piece is left for the request itself."""
        model, place = request.model, self._slots.shared(request)
        if not self.may_pay(model):
            return
        with suppress(RequestRefused):  # A template may refuse a part of a prompt, and still take the whole.
            if self._rewinds(model) is None and place == slot.START:
                before_piece()
                self.try_cache(model, cancel)
            with self._db.read() as tx:
                reading = speed.of(tx, model).reading
            while place[0] < len(request.lines) and self._rewinds(model):
                end = slot.advance(request, place, max(_SMALLEST_PIECE, int(reading * _PIECE_SECONDS)))
                if end[0] == len(request.lines) and not to_the_end:
                    return
                before_piece()
                piece = slot.up_to(request, end)
                is_cold = self._slots.holds_another(piece)
                self._watch(piece, slot.unread(piece, place), self._transport.send(piece, cancel), reading, is_cold)
                place = end

    def send(self, piece: Request, cancel: Cancel) -> None:
        self._transport.send(piece, cancel)

    def try_cache(self, model: str, cancel: Cancel) -> bool:
        """Whether the cache rewinds, by reading a short text and then the same with another ending. It evicts.

        If it does, another prompt follows, and then the text once more.
        """

        def read(opening: str, text: str) -> tuple[Request, Completion]:
            request = Request(model, (Line("system", opening), Line("user", text)), 1)
            return request, self._transport.send(request, cancel)

        def is_cached(ending: str) -> bool:
            return read(own, f"{passage} {ending}")[1].reading_seconds <= _READ_AGAIN * cold.reading_seconds

        own, other, passage = f"a{uuid4().hex[:3]}", f"b{uuid4().hex[:3]}", resources.prompt("check.passage")
        read(own, "Ready")  # The first request after a load is slow for other reasons.
        request, cold = read(own, f"{passage} Yes")
        if not (rewinds := is_cached("No")) and cold.reading_seconds < _TELLING_SECONDS:
            passage = f"Again. {passage * _TIMES_LONGER}"
            request, cold = read(own, f"{passage} Yes")
            rewinds = is_cached("No")
        if rewinds:
            read(other, "Ready")
            self._decide(model, _KEEPS_SEVERAL if cold.reading_seconds and is_cached("Maybe") else _KEEPS_ONE)
        else:
            self._decide(model, None)
        if cold.reading_seconds:
            self._note(model, {"reading": request.lines[-1].tokens / cold.reading_seconds})
        return rewinds

    def _watch(self, piece: Request, fresh: int, completion: Completion, reading: float, is_cold: bool) -> None:
        model, cached = piece.model, piece.tokens - fresh
        self._note(model, speed.measured_by(piece, completion, is_cold=is_cold))
        if cached < max(_TELLING_PREFIX, 4 * fresh):
            return
        missed = completion.reading_seconds * reading > fresh + _READ_AGAIN * cached
        self._misses[model] = self._misses.get(model, 0) + 1 if missed else 0
        if self._misses[model] >= _MISSES:
            self._decide(model, None)

    def _rewinds(self, model: str) -> bool | None:
        """None if it has to be tried."""
        if (verdict := self._verdict(model)) in (_KEEPS_ONE, _KEEPS_SEVERAL):
            return True
        return False if verdict and time.time() < float(verdict) else None

    def _verdict(self, model: str) -> str | None:
        """The slots are told on each reading, since another process may have made it."""
        key = self._key(model)
        with self._db.read() as tx:
            verdict = self._unstored.get(key) or state.get(tx, key)
        self._slots.expect_several(model, verdict == _KEEPS_SEVERAL)
        return verdict

    def _decide(self, model: str, keeps: str | None) -> None:
        """None if it doesn't rewind. That verdict is stored as the time at which it lapses."""
        key, verdict = self._key(model), keeps or str(int(time.time() + _RETRY_SECONDS))
        self._misses[model], self._unstored[key] = 0, verdict
        with suppress(StorageError):
            with self._db.write() as tx:
                state.put(tx, key, verdict)
            del self._unstored[key]

    def _note(self, model: str, measured: dict[str, float]) -> None:
        if measured:
            with suppress(StorageError), self._db.write() as tx:
                speed.note(tx, model, measured)

    def _key(self, model: str) -> str:
        described = self._server.model(model)
        return f"cache keeps {model} {described.digest} {described.server_version}"

"""Reading a prompt in as growing prefixes.

Hanging up stops the server writing, but not reading. Fed in short pieces, a prompt never holds the user up for
longer than one piece.
"""

import time
from collections.abc import Callable

from companion.llm import slot
from companion.llm.requests import Completion, Request
from companion.llm.slot import Place

PIECE_SECONDS = 0.5
_FIRST, _SMALLEST, _LARGEST, _GROWTH = 32, 16, 4096, 4
# A model that can't rewind its cache reads the whole prefix for every piece, so small ones take long again and again.
_MISS_SECONDS, _MISSES, _LONG_PREFIX = 2.5, 3, 300
_RETRY_SECONDS = 3600
# A shorter piece measures the request's overhead more than the model.
_MEASURED_FROM = 16


class Feeder:
    def __init__(self, note_speed: Callable[[str, float], None]) -> None:
        self._note_speed = note_speed
        self._rates: dict[str, float] = {}
        self._misses: dict[str, int] = {}
        self._useless_until: dict[str, float] = {}

    def pays(self, model: str) -> bool:
        return time.monotonic() >= self._useless_until.get(model, 0)

    def feed(
        self, request: Request, place: Place, send: Callable[[Request], Completion], seconds: float, *, to_the_end: bool
    ) -> None:
        """From `place` on. Unless `to_the_end`, the last piece is left for the request itself."""
        model, read, spent = request.model, 0, 0.0
        try:
            while place[0] < len(request.lines) and self.pays(model):
                size = int(min(max(self._rates.get(model, _FIRST / seconds) * seconds, _SMALLEST), _LARGEST))
                end = slot.advance(request, place, size)
                if end[0] == len(request.lines) and not to_the_end:
                    return
                piece, began = slot.up_to(request, end), time.monotonic()
                reading = send(piece).reading_seconds
                fresh = slot.unread(piece, place)
                self._learn(piece, fresh, time.monotonic() - began, reading, size / seconds)
                read, spent, place = read + fresh, spent + reading, end
        finally:
            if spent and read >= 4 * _MEASURED_FROM and not self._misses.get(model):
                self._note_speed(model, read / spent)

    def _learn(self, piece: Request, fresh: int, took: float, reading: float, assumed: float) -> None:
        model = piece.model
        if fresh >= _MEASURED_FROM:
            self._rates[model] = min(max(fresh / max(took, 1e-3), assumed / _GROWTH), assumed * _GROWTH)
        missed = reading > _MISS_SECONDS and fresh <= 3 * _SMALLEST and piece.tokens > _LONG_PREFIX
        self._misses[model] = (self._misses.get(model, 0) + 1) * missed
        if self._misses[model] >= _MISSES:
            self._useless_until[model], self._misses[model] = time.monotonic() + _RETRY_SECONDS, 0

"""The one gate that every call to a chat model passes.

It sends the same load options on each call, so the model is never reloaded, and it sends nothing that
could overflow the window, so the server never truncates.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from companion.cancel import Cancel
from companion.errors import Cancelled, ModelError, SetupNeeded, StorageError, WindowOverflow
from companion.llm import fitting, slot, speed
from companion.llm.budget import Budget
from companion.llm.client import Json
from companion.llm.feeding import PIECE_SECONDS, Feeder
from companion.llm.markers import MarkerFilter
from companion.llm.models import Model
from companion.llm.priority import Precedence, Priority
from companion.llm.requests import Completion, Request
from companion.llm.server import Server
from companion.llm.slot import Slots
from companion.llm.stream import Listener, read_stream
from companion.settings import SettingsFile
from companion.store import state
from companion.store.database import Database, Transaction

# How far real token counts may be assumed to exceed the estimate, before and after calibration.
_FIRST_MARGIN, _WIDEST_MARGIN = 1.08, 2.5
_AFTER_OVERFLOW = 1.3
# A count below this share of the estimate has left something out.
_CREDIBLE = 0.5
# In a shorter prompt the template's own tokens swamp the ratio.
_CALIBRATE_FROM_TOKENS = 500
_OLLAMA_DEFAULT_KEEP_ALIVE = 300
# Between sessions, the next message takes seconds to type and has a new prefix to read, so pieces can be longer.
_PIECE_SECONDS_ALONE = 2.0
_WRITING_MEASURED_FROM = 20


class Gate:
    def __init__(
        self, server: Server, settings: SettingsFile, db: Database, precedence: Precedence, slots: Slots
    ) -> None:
        self.slots = slots
        self._feeder = Feeder(partial(self._note_speed, "reading"))
        self._server = server
        self._settings = settings
        self._db = db
        self._precedence = precedence
        self._unstored_margins: dict[str, float] = {}

    def chosen_model(self) -> str:
        if model := self._settings.current().model:
            return model
        raise SetupNeeded("No chat model is chosen yet. Run `companion setup`.")

    def budget(self, model: str) -> Budget:
        """Works without the server too, from the settings alone."""
        window = self._settings.current().context_tokens
        with suppress(ModelError):
            window = self._window(self._server.model(model)) if model else window
        return Budget.divide(int(window / self._margin(model)), self._fit(model).share)

    def refit(self) -> bool:
        """Follow the measured reading speed. Only between sessions, since a new budget is a new prefix.

        Returns whether the budget changed.
        """
        with self._db.read() as tx:
            models = {self._settings.current().model, *(name for (name,) in tx.sql("SELECT model FROM spaces") if name)}
            steps = {
                model: fitting.due(tx, model, is_loaded=self.slots.idle_seconds(model) < self._server.keep_alive)
                for model in (() if _in_session(tx) else models)
            }
        for model, step in steps.items():
            if step is not None:
                with self._db.write() as tx:
                    fitting.move(tx, model, step)
        return any(step is not None for step in steps.values())

    def can_warm(self, model: str) -> bool:
        """A cloud model is paid for by the token, and its cache is not ours."""
        return not self._server.model(model).cloud and self._feeder.pays(model)

    def seconds_to_read(self, request: Request) -> float:
        """An estimate, for the part that isn't cached. Zero until the model's speed has been measured."""
        with self._db.read() as tx:
            known = speed.of(tx, request.model)
        return slot.unread(request, self.slots.shared(request)) / known.reading * known.measured

    def read_ahead(self, request: Request, cancel: Cancel, outdated: Callable[[], bool]) -> None:
        """Get the prompt into the server's cache. It stops between two pieces once it is `outdated`."""

        sent = 0

        def send(piece: Request) -> Completion:
            nonlocal sent
            # However fast the user types, a long way to go gets a piece shorter each time.
            far_behind = not sent and len(piece.lines) < len(request.lines)
            if (outdated() and not far_behind) or self._precedence.outranked(Priority.WARM):
                raise Cancelled
            sent += 1
            return self._send(piece, Priority.WARM, cancel)

        self._feeder.feed(request, self.slots.shared(request), send, PIECE_SECONDS, to_the_end=True)

    def complete(
        self, request: Request, priority: Priority, cancel: Cancel, listen: Listener | None = None
    ) -> Completion:
        margin = self._margin(request.model)
        self._room(request)

        def call(attempt: Cancel) -> Completion:
            if priority is not Priority.TURN and self.can_warm(request.model) and not self._as_generate(request):
                self._feed(request, priority, attempt)
                if self._precedence.outranked(priority):
                    attempt.set()
            return self._send(request, priority, attempt, listen)

        try:
            completion = self._precedence.run(priority, call, cancel)
        except WindowOverflow:
            window = self._window(self._server.model(request.model))
            self._set_margin(request, max(margin, window / request.tokens) * _AFTER_OVERFLOW)
            raise
        if completion.written_tokens >= _WRITING_MEASURED_FROM and completion.writing_seconds and not request.private:
            self._note_speed("writing", request.model, completion.written_tokens / completion.writing_seconds)
        seen = completion.prompt_tokens / request.tokens
        # Not on every small change: a new budget can move the hot window, and that costs the cached prefix.
        if request.tokens >= _CALIBRATE_FROM_TOKENS and (seen > margin or _CREDIBLE < seen < margin / _AFTER_OVERFLOW):
            self._set_margin(request, seen * _FIRST_MARGIN)
        return completion

    def _feed(self, request: Request, priority: Priority, attempt: Cancel) -> None:
        def send(piece: Request) -> Completion:
            if self._precedence.outranked(priority):
                attempt.set()
            return self._send(piece, priority, attempt)

        with self._db.read() as tx:
            seconds = PIECE_SECONDS if _in_session(tx) else _PIECE_SECONDS_ALONE
        self._feeder.feed(request, self.slots.shared(request), send, seconds, to_the_end=False)

    def _send(self, request: Request, priority: Priority, cancel: Cancel, listen: Listener | None = None) -> Completion:
        cancel.check()
        path, body = "/api/chat", self._body(request, priority)
        self.slots.note(request, body["keep_alive"])
        if self._as_generate(request):
            path, body = "/api/generate", _generate_body(body)
            self.slots.lose(request.model)
        markers = None if request.schema else MarkerFilter(tool["function"]["name"] for tool in request.tools)
        try:
            return read_stream(self._server.client().stream(path, body, cancel), listen, markers)
        except ModelError:
            self.slots.lose(request.model)
            raise

    def _as_generate(self, request: Request) -> bool:
        """Before Ollama 0.31.2, /api/chat ignores `format` on some models when thinking is off."""
        if not (request.insist_on_schema and "thinking" in self._server.model(request.model).capabilities):
            return False
        return tuple(map(int, re.findall(r"[0-9]+", self._server.client().version())[:3])) < (0, 31, 2)

    def _room(self, request: Request) -> int:
        model = self._server.model(request.model)
        if (room := self._window(model) - round(request.tokens * self._margin(request.model))) <= 0:
            raise WindowOverflow(f"The prompt doesn't fit the window of {model.name}. Raise context_tokens.")
        return room

    def _body(self, request: Request, priority: Priority) -> Json:
        model, max_tokens = self._server.model(request.model), min(request.max_tokens, self._room(request))
        with self._db.read() as tx:
            in_session = request.private or _in_session(tx)
        body: Json = {
            "model": request.model,
            "messages": [line.wire() for line in request.lines],
            "stream": True,
            "truncate": False,
            "shift": False,
            "keep_alive": self._server.keep_alive if in_session else _OLLAMA_DEFAULT_KEEP_ALIVE,
            "options": {**request.sampling, "num_ctx": self._window(model), "num_predict": max_tokens},
        }
        if "thinking" in model.capabilities:
            body["think"] = request.think
        if request.tools and "tools" in model.capabilities:
            body["tools"] = request.tools
        if request.schema:
            body["format"] = request.schema
        return body

    def _window(self, model: Model) -> int:
        settings = self._settings.current()
        widening = 1 if "context_tokens" in settings.model_fields_set else self._fit(model.name).widening
        return min(wanted := settings.context_tokens * widening, model.window or wanted)

    def _fit(self, model: str) -> fitting.Fit:
        with self._db.read() as tx:
            return fitting.current(tx, model, self._settings.current())

    def _note_speed(self, kind: str, model: str, tokens_a_second: float) -> None:
        with suppress(StorageError), self._db.write() as tx:
            speed.note(tx, model, kind, tokens_a_second)

    def _margin(self, model: str) -> float:
        with self._db.read() as tx:
            return self._unstored_margins.get(model) or float(state.get(tx, f"token-margin {model}") or _FIRST_MARGIN)

    def _set_margin(self, request: Request, margin: float) -> None:
        model, margin = request.model, min(_WIDEST_MARGIN, max(margin, _FIRST_MARGIN))
        if request.private:
            self._unstored_margins[model] = margin
        elif margin != self._margin(model):
            self._unstored_margins.pop(model, None)
            with suppress(StorageError), self._db.write() as tx:
                state.put(tx, f"token-margin {model}", f"{margin:.3f}")


def _in_session(tx: Transaction) -> bool:
    return bool(tx.sql("SELECT 1 FROM sessions WHERE state = 'open' LIMIT 1"))


def _generate_body(body: Json) -> Json:
    system, *said = body["messages"]
    prompt = "\n\n".join(f"{message['role']}: {message['content']}" for message in said)
    rest = {key: value for key, value in body.items() if key not in ("messages", "tools")}
    return rest | {"system": system["content"], "prompt": prompt}

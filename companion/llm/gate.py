"""The one gate that every call to a chat model passes.

It sends the same load options on each call, so the model is never reloaded, and it sends nothing that
could overflow the window, so the server never truncates.
"""

from contextlib import suppress

from companion.cancel import Cancel
from companion.errors import ModelError, SetupNeeded, StorageError, WindowOverflow
from companion.llm.budget import Budget
from companion.llm.client import Json
from companion.llm.models import Model
from companion.llm.priority import Precedence, Priority
from companion.llm.requests import Completion, Request
from companion.llm.server import Server
from companion.llm.stream import Listener, read_stream
from companion.settings import SettingsFile
from companion.store import state
from companion.store.database import Database

# How far real token counts may be assumed to exceed the estimate, before and after calibration.
_FIRST_MARGIN, _WIDEST_MARGIN = 1.08, 2.5
_AFTER_OVERFLOW = 1.3
# A count below this share of the estimate has left something out.
_CREDIBLE = 0.5
# In a shorter prompt the template's own tokens swamp the ratio.
_CALIBRATE_FROM_TOKENS = 500
_OLLAMA_DEFAULT_KEEP_ALIVE = 300


class Gate:
    def __init__(self, server: Server, settings: SettingsFile, db: Database, precedence: Precedence) -> None:
        self._server = server
        self._settings = settings
        self._db = db
        self._precedence = precedence

    def chosen_model(self) -> str:
        if model := self._settings.current().model:
            return model
        raise SetupNeeded("No chat model is chosen yet. Run `companion setup`.")

    def budget(self, model: str) -> Budget:
        """Works without the server too, from the settings alone."""
        window = self._settings.current().context_tokens
        with suppress(ModelError):
            window = self._window(self._server.model(model)) if model else window
        return Budget.divide(int(window / self._margin(model)))

    def complete(
        self, request: Request, priority: Priority, cancel: Cancel, listen: Listener | None = None
    ) -> Completion:
        model = self._server.model(request.model)
        margin = self._margin(request.model)
        room = self._window(model) - round(request.tokens * margin)
        if room <= 0:
            raise WindowOverflow(f"The prompt doesn't fit the window of {model.name}. Raise context_tokens.")
        body = self._body(request, model, min(request.max_tokens, room))
        path = "/api/chat"
        if request.insist_on_schema and "thinking" in model.capabilities:
            # Before Ollama 0.31.2, /api/chat ignores `format` on some models when thinking is off.
            path, body = "/api/generate", _as_generate(body)

        def call(attempt: Cancel) -> Completion:
            return read_stream(self._server.client().stream(path, body, attempt), listen)

        try:
            completion = self._precedence.run(priority, call, cancel)
        except WindowOverflow:
            self._set_margin(request.model, max(margin, self._window(model) / request.tokens) * _AFTER_OVERFLOW)
            raise
        seen = completion.prompt_tokens / request.tokens
        # Not on every small change: a new budget can move the hot window, and that costs the cached prefix.
        if request.tokens >= _CALIBRATE_FROM_TOKENS and (seen > margin or _CREDIBLE < seen < margin / _AFTER_OVERFLOW):
            self._set_margin(request.model, seen * _FIRST_MARGIN)
        return completion

    def _body(self, request: Request, model: Model, max_tokens: int) -> Json:
        with self._db.read() as tx:
            in_session = tx.sql("SELECT 1 FROM sessions WHERE state = 'open' LIMIT 1")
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
        wanted = self._settings.current().context_tokens
        return min(wanted, model.window or wanted)

    def _margin(self, model: str) -> float:
        with self._db.read() as tx:
            return float(state.get(tx, f"token-margin {model}") or _FIRST_MARGIN)

    def _set_margin(self, model: str, margin: float) -> None:
        margin = min(_WIDEST_MARGIN, max(margin, _FIRST_MARGIN))
        if margin != self._margin(model):
            with suppress(StorageError), self._db.write() as tx:
                state.put(tx, f"token-margin {model}", f"{margin:.3f}")


def _as_generate(body: Json) -> Json:
    system, *said = body["messages"]
    prompt = "\n\n".join(f"{message['role']}: {message['content']}" for message in said)
    rest = {key: value for key, value in body.items() if key not in ("messages", "tools")}
    return rest | {"system": system["content"], "prompt": prompt}

"""How much fits a model's window. Token counts are estimates, so each model has a margin, learnt from real counts."""

from contextlib import suppress

from companion.errors import ModelError, StorageError, WindowOverflow
from companion.llm import fitting
from companion.llm.budget import Budget
from companion.llm.cache.slot import Slots
from companion.llm.requests import Request
from companion.llm.server.connection import Server
from companion.llm.server.models import Model
from companion.settings import SettingsFile
from companion.store import sessions, spaces, state
from companion.store.database import Database

# How far real token counts may be assumed to exceed the estimate, before and after calibration.
_FIRST_MARGIN, _WIDEST_MARGIN = 1.08, 2.5
_AFTER_OVERFLOW = 1.3
# A count below this share of the estimate has left something out.
_CREDIBLE = 0.5
# In a shorter prompt the template's own tokens swamp the ratio.
_CALIBRATE_FROM_TOKENS = 500


class Sizing:
    def __init__(self, server: Server, settings: SettingsFile, db: Database, slots: Slots) -> None:
        self._server = server
        self._settings = settings
        self._db = db
        self._slots = slots
        self._unstored_margins: dict[str, float] = {}

    def budget(self, model: str) -> Budget:
        """Works without the server too, from the settings alone."""
        window = self._settings.current().context_tokens
        with suppress(ModelError):
            window = self.window(self._server.model(model)) if model else window
        return Budget.divide(int(window / self._margin(model)), self._fit(model).share)

    def window(self, model: Model) -> int:
        settings = self._settings.current()
        widening = 1 if "context_tokens" in settings.model_fields_set else self._fit(model.name).widening
        return min(wanted := settings.context_tokens * widening, model.window or wanted)

    def room_after(self, request: Request) -> int:
        """The tokens left for the reply."""
        model = self._server.model(request.model)
        if (room := self.window(model) - round(request.tokens * self._margin(request.model))) <= 0:
            raise WindowOverflow(f"The prompt doesn't fit the window of {model.name}. Raise context_tokens.")
        return room

    def note_count(self, request: Request, prompt_tokens: int) -> None:
        """The margin moves only on a clear difference, since a new budget can cost the cached prefix."""
        if request.has_pictures:  # They say nothing of how it counts text.
            return
        seen, margin = prompt_tokens / request.tokens, self._margin(request.model)
        if request.tokens >= _CALIBRATE_FROM_TOKENS and (seen > margin or _CREDIBLE < seen < margin / _AFTER_OVERFLOW):
            self._set_margin(request, seen * _FIRST_MARGIN)

    def note_overflow(self, request: Request) -> None:
        at_least = self.window(self._server.model(request.model)) / request.tokens
        self._set_margin(request, max(self._margin(request.model), at_least) * _AFTER_OVERFLOW)

    def refit(self) -> bool:
        """Follow the measured reading speed, and return whether a budget changed.

        It waits until no session is open, since a new budget is a new prefix.
        """
        with self._db.read() as tx:
            if sessions.any_is_open(tx):
                return False
            models = {self._settings.current().model, *(space.model for space in spaces.every(tx) if space.model)}
            due = {
                model: fitting.due(tx, model, is_loaded=self._slots.idle_seconds(model) < self._server.keep_alive)
                for model in models
            }
        steps = {model: step for model, step in due.items() if step is not None}
        for model, step in steps.items():
            with self._db.write() as tx:
                fitting.move(tx, model, step)
        return bool(steps)

    def _fit(self, model: str) -> fitting.Fit:
        with self._db.read() as tx:
            return fitting.current(tx, model, self._settings.current())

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

"""Fitting the prompt to the machine: less of the past where reading is slow, and a wider window where it is fast."""

from dataclasses import dataclass

from companion.llm import speed
from companion.settings import Settings
from companion.store import state
from companion.store.database import Transaction


@dataclass(frozen=True)
class Fit:
    from_speed: float
    """Tokens read in a second."""
    share: float
    """Of the catalogue and the hot window, which have to be read again whenever the cache is lost."""
    widening: int
    """Of the window, unless the user has set it."""


# By judgement: at each step a cold prompt is read in well under a minute. The last two were never run on a model.
STEPS = (Fit(0, 0.5, 1), Fit(70, 0.75, 1), Fit(130, 1, 1), Fit(1200, 1, 2), Fit(3000, 1, 4))
_DEFAULT = 2
# A speed has to be this far past a step's edge, or a prompt would change back and forth.
_CLEARLY = 1.2


def current(tx: Transaction, model: str, settings: Settings) -> Fit:
    return STEPS[_step(tx, model) if settings.fit_budgets else _DEFAULT]


def due(tx: Transaction, model: str, *, is_loaded: bool) -> int | None:
    """The step to move to, if any. A new window would reload the model, so that waits until it has lapsed."""
    measured, now = speed.of(tx, model), _step(tx, model)
    low, high = (
        max(n for n, fit in enumerate(STEPS) if fit.from_speed <= measured.reading * k)
        for k in (1 / _CLEARLY, _CLEARLY)
    )
    wanted = min(max(now, low), high)
    reloads = is_loaded and STEPS[wanted].widening != STEPS[now].widening
    return wanted if measured.measured and wanted != now and not reloads else None


def move(tx: Transaction, model: str, step: int) -> None:
    state.put(tx, f"fit {model}", str(step))


def _step(tx: Transaction, model: str) -> int:
    return int(state.get(tx, f"fit {model}") or _DEFAULT)

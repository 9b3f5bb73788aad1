"""How fast a model reads and writes on this server, learnt from the calls that are made anyway."""

from dataclasses import dataclass

from companion.store import state
from companion.store.database import Transaction

# Tokens a second, for a laptop without a GPU.
_TYPICAL = {"reading": 60.0, "writing": 12.0}
# The weight of a new measurement.
_ADAPTS = 0.3


@dataclass(frozen=True)
class Speed:
    reading: float
    writing: float
    measured: bool


def of(tx: Transaction, model: str) -> Speed:
    reading, writing = (state.get(tx, f"{kind} speed {model}") for kind in _TYPICAL)
    return Speed(float(reading or _TYPICAL["reading"]), float(writing or _TYPICAL["writing"]), bool(reading))


def note(tx: Transaction, model: str, kind: str, tokens_a_second: float) -> None:
    before = float(state.get(tx, key := f"{kind} speed {model}") or tokens_a_second)
    state.put(tx, key, f"{before ** (1 - _ADAPTS) * tokens_a_second**_ADAPTS:.2f}")

"""How a model's window is divided, in estimated tokens."""

from dataclasses import dataclass

# The shares below are for a window of 8,192 tokens less the estimate's margin.
_REFERENCE = 7585
# Past twice the reference, more recalled text slows a reply more than it helps; the hot window takes the rest.
_LARGEST_SCALE = 2.0


@dataclass(frozen=True)
class Budget:
    window: int
    reply: int
    catalogue: int
    core: int
    pins: int
    follow_ups: int
    case: int
    case_floor: int
    page: int
    """One page of a tool's result."""

    @classmethod
    def divide(cls, window: int) -> "Budget":
        scale = min(window / _REFERENCE, _LARGEST_SCALE)
        shares = {
            "reply": 1024,
            "catalogue": 1400,
            "core": 500,
            "pins": 300,
            "follow_ups": 120,
            "case": 1000,
            "case_floor": 300,
            "page": 600,
        }
        return cls(window, **{part: int(tokens * scale) for part, tokens in shares.items()})

    def room(self, fixed: int) -> int:
        """What is left for messages and the case, after the reply and a system message of `fixed` tokens."""
        return self.window - self.reply - fixed

    def hot(self, fixed: int) -> int:
        return max(0, self.room(fixed) - self.case - self.page)

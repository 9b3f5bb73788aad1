"""Working memory: a few IDs that are in play. They return as candidates, and fade when unused."""

from collections.abc import Iterable, Mapping

SIZE = 8
# Turns that an ID stays for without being needed anew.
LIFE = 4


def advance(working: Mapping[str, int], used: Iterable[str]) -> dict[str, int]:
    """After a turn. `used` is what was recalled or opened for its own sake, most needed first."""
    fresh = dict.fromkeys(list(dict.fromkeys(used))[: SIZE - 2], 0)
    older = {ref: age + 1 for ref, age in working.items() if age + 1 < LIFE and ref not in fresh}
    return dict(list((fresh | older).items())[:SIZE])

"""Access: what a turn may see. It is applied inside each query, before anything is ranked.

A space sees itself alone. Abandoned branches are taken out of the indexes, and until that has happened
`pieces.load` leaves them out.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.index import pieces
from companion.memory import quiet
from companion.store.database import Transaction


@dataclass(frozen=True)
class Situation:
    """Where an input is said. The defaults are those of a session that has just begun."""

    space_id: int
    budget: int
    asking: str = ""
    """The ID of the message that the case is for. It is stored already, and must not be its own answer."""
    earlier: tuple[str, ...] = ()
    """The user's side of the hot window."""
    in_prompt: frozenset[str] = frozenset()
    """IDs whose whole text the prompt holds already."""
    standing_in_prompt: frozenset[str] = frozenset()
    """Those that the system message holds. A question about one still gets it beside the question."""
    working: Mapping[str, int] = field(default_factory=dict)
    """Working memory: the IDs in play, each with the turns since it was last used."""


@dataclass(frozen=True)
class Scope:
    space_id: int
    size: int
    in_play: tuple[int, ...]
    """The pieces of working memory that may still be seen."""
    own: tuple[int, ...]
    """The pieces of the input itself."""
    held_back: frozenset[str]
    """IDs that come up only if the user asks about them."""


def access(tx: Transaction, situation: Situation) -> Scope:
    in_play = (piece for ref in situation.working for piece in pieces.of_ref(tx, situation.space_id, ref))
    own = pieces.of_ref(tx, situation.space_id, situation.asking)
    size = pieces.count(tx, situation.space_id) - len(own)
    return Scope(situation.space_id, size, tuple(in_play), tuple(own), quiet.held_back(tx))

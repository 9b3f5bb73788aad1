"""Access: what a turn may see. It is applied inside each query, before anything is ranked.

A space sees itself, and those that the user lets it read. Abandoned branches are taken out of the indexes,
and until that has happened `pieces.load` leaves them out.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.case.explain import dismissals
from companion.index import pieces
from companion.store import spaces, withheld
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
    """Those that the system message holds as a pin or a core memory."""
    portrait: Mapping[str, str] = field(default_factory=dict)
    """By message, the words that the portrait holds."""
    continues: int | None = None
    """The old session that the user chose to go on with."""
    project: int | None = None
    """The project that they chose to go on with."""
    is_on_its_page: bool = False
    """Whether all that the hot window tells has been read into its project."""
    is_for_a_small_model: bool = False
    """Such a one retells a project's page, whatever it is told."""
    working: Mapping[str, int] = field(default_factory=dict)
    """Working memory: the IDs in play, each with the turns since it was last used."""
    alone: bool = False
    """Whether to do without the spaces that this one may read."""
    is_users_own: bool = False
    """Whether the input is the user's. Only they can ask for what is held back: no model's search, and no agent."""
    searched: tuple[int, ...] = ()
    """The rows of the documents that the input is known to ask about."""

    def spaces(self, tx: Transaction) -> tuple[int, ...]:
        """Its own comes first."""
        return (self.space_id,) if self.alone else spaces.readable(tx, self.space_id)


@dataclass(frozen=True)
class Scope:
    spaces: tuple[int, ...]
    size: int
    in_play: tuple[int, ...]
    """The pieces of working memory that may still be seen."""
    own: tuple[int, ...]
    """The pieces of the input itself."""
    held_back: frozenset[str]
    """IDs that come up only if the user asks about them."""
    dismissed: frozenset[str]
    """IDs that the user found irrelevant to a message like this one."""
    searched: tuple[list[int], ...]
    """The pieces of each document that is asked about."""


def access(tx: Transaction, situation: Situation, text: str) -> Scope:
    seen = situation.spaces(tx)
    in_play = (piece for space in seen for ref in situation.working for piece in pieces.of_ref(tx, space, ref))
    own = pieces.of_ref(tx, situation.space_id, situation.asking)
    size = sum(pieces.count(tx, space) for space in seen) - len(own)
    dismissed = dismissals.for_input(tx, situation.space_id, text)
    searched = tuple(pieces.of_note(tx, number) for number in situation.searched)
    return Scope(seen, size, tuple(in_play), tuple(own), withheld.refs(tx), dismissed, searched)

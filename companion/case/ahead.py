"""Making a case agree with the one that was read in for the draft, so that the server's cache of it survives.

The cache holds up to the first difference. So the draft's excerpts stay in their order for as long as each is
still right for the new text, and what is missing comes after them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from companion.case.integrate import Excerpt
from companion.case.rank import Ranked
from companion.case.select import Selection, Verdict
from companion.text import tokens
from companion.text.quoting import one_line

# How far down the ranking an excerpt that is no longer chosen may have slipped and still stay, in a draft and on
# sending. Cutting it while the user types costs nothing.
_STAYS_IN_DRAFT, _STAYS_ON_SEND = 10, 40
# Of the budget, the most that such excerpts may take.
_SPARE = 0.4
# On sending, a match this far below the best, in log odds, is not worth a wait. At 2.5, typed questions lost
# evidence in `benchmarks.drafts`.
_WORTH_WAITING = 3.3


@dataclass(frozen=True)
class Ahead:
    excerpts: Sequence[Excerpt] = ()
    """Those of the last draft's case, in its order."""
    is_draft: bool = False

    def as_far_as(self, read: str) -> "Ahead":
        """For the message that is sent: the excerpts that the server has got to the end of, in the text `read`."""
        return Ahead(tuple(takewhile(lambda each: one_line(each.text) in read, self.excerpts)))


def arrange(
    ahead: Ahead, wanted: Sequence[Excerpt], ranked: Sequence[Ranked], selection: Selection, budget: int
) -> tuple[list[Excerpt], list[Excerpt]]:
    """Those that stay where they were, and those that come after them."""
    by_piece = {each.piece.id: each for each in wanted}
    near = ranked[: _STAYS_IN_DRAFT if ahead.is_draft else _STAYS_ON_SEND] if selection.answers else ()
    harmless = [each.piece for each in near if selection.dropped.get(each.piece.id) is Verdict.OUTRANKED]
    staying, spare = [], budget * _SPARE
    for old in ahead.excerpts:
        new = by_piece.get(old.piece.id)
        if new is None and old.piece in harmless and old.verdict is Verdict.MATCH:
            spare -= tokens.estimate(old.text)
        elif not (new and _serves(old, new)):
            break
        if spare < 0:
            break
        staying.append(old)
    placed = {each.piece.id for each in staying}
    added = [each for each in wanted if each.piece.id not in placed]
    if staying and selection.answers and not ahead.is_draft:
        scores = {each.piece.id: each.score for each in ranked}
        floor = max((scores[each.piece.id] for each in wanted), default=0) - _WORTH_WAITING
        added = [
            each for each in added if each.verdict is not Verdict.MATCH or each.facts or scores[each.piece.id] >= floor
        ]
    return staying, added


def _serves(old: Excerpt, new: Excerpt) -> bool:
    same_heading = (old.verdict is Verdict.STANDING) == (new.verdict is Verdict.STANDING)
    return old.piece == new.piece and same_heading and old.facts == new.facts and new.key in old.text

"""Making a case agree with the one that was read in for the draft, so that the server's cache of it survives.

The cache holds up to the first difference. So the draft's excerpts stay in their order for as long as each is
still right for the new text, and what is missing comes after them.
"""

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from companion.case.stages.integrate import Excerpt
from companion.case.stages.need import Need
from companion.case.stages.rank import Ranked
from companion.case.stages.select import Selection, Verdict
from companion.index.pieces import ARTIFACT, MESSAGE
from companion.text import tokens, words
from companion.text.quoting import one_line

# How far down the ranking an excerpt that is no longer chosen may have slipped and still stay, in a draft and on
# sending. Cutting it while the user types costs nothing.
_STAYS_IN_DRAFT, _STAYS_ON_SEND = 10, 40
# Of the budget, the most that such excerpts may take.
_SPARE = 0.4
# Every token of a typed message's case may be waited for. So a match that is this far below the best, in log odds, is
# cut to its key sentence. Leaving the weakest out lost evidence in simulated typing, which `benchmarks.drafts` checks.
_WORTH_ITS_LENGTH = 1.5
# From two letters on, a guess at the word saved time in the same simulation.
_BEGUN_WORD = re.compile(r"(?<!\S)\w{2,40}\Z")


@dataclass(frozen=True)
class Ahead:
    """What the last draft left."""

    excerpts: Sequence[Excerpt] = ()
    """Those of its case, in their order."""
    is_final: bool = False
    """Whether the text that follows it is sent, or looks ready to be."""
    needs: Mapping[Hashable, Need] = field(default_factory=dict)
    """How it was read, which saves embedding the same words again."""
    nearby: Sequence[str] = ()
    """The texts that were ranked for it, best first."""

    def as_far_as(self, read: str, *, is_final: bool) -> "Ahead":
        """With the excerpts that the server has got to the end of, in the text `read`. The rest can still move."""
        reached = tuple(takewhile(lambda each: one_line(each.text) in read, self.excerpts))
        return replace(self, excerpts=reached, is_final=is_final)

    def completing(self, draft: str) -> str:
        """The draft, with a word that is still being typed guessed from what it has recalled so far, or left out.

        The telling word often comes last, and the seconds that it takes to type are enough to read its evidence in.
        """
        if begun := _BEGUN_WORD.search(draft):
            like_it = re.compile(rf"\b{re.escape(begun[0])}(\w*)", re.IGNORECASE)
            for word in (word for text in self.nearby for word in like_it.finditer(text)):
                if words.content_words(word[0]):
                    return draft + word[1].lower()
        return whole_words(draft)


def whole_words(draft: str) -> str:
    """Half a word would recall the wrong things, and be read again anyway."""
    return ("".join(draft.rsplit(maxsplit=1)[:-1]) if draft[-1:].isalnum() else draft).strip()


def arrange(
    ahead: Ahead, wanted: Sequence[Excerpt], ranked: Sequence[Ranked], selection: Selection, budget: int
) -> tuple[list[Excerpt], list[Excerpt]]:
    """Those that stay where they were, and those that come after them."""
    by_piece = {each.piece.id: each for each in wanted}
    near = ranked[: _STAYS_ON_SEND if ahead.is_final else _STAYS_IN_DRAFT] if selection.answers else ()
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
    if selection.answers:
        scores = {each.piece.id: each.score for each in ranked}
        best = max((scores[each.piece.id] for each in wanted), default=0)
        added = _lean(added, staying, {number: best - score for number, score in scores.items()})
    return staying, added


def _lean(added: Sequence[Excerpt], staying: Sequence[Excerpt], behind: Mapping[int, float]) -> list[Excerpt]:
    """Notes on a session aren't waited for either, where its own words are in the case."""

    def is_optional(each: Excerpt) -> bool:
        return each.verdict is Verdict.MATCH and not each.facts

    quoted = {each.piece.session_id for each in (*staying, *added) if each.piece.source == MESSAGE}
    return [
        each.cut_to_key() if is_optional(each) and behind[each.piece.id] >= _WORTH_ITS_LENGTH else each
        for each in added
        if each.piece.source != ARTIFACT or each.piece.session_id not in quoted
    ]


def _serves(old: Excerpt, new: Excerpt) -> bool:
    same_heading = (old.verdict is Verdict.STANDING) == (new.verdict is Verdict.STANDING)
    return old.piece == new.piece and same_heading and old.facts == new.facts and new.key in old.text
